/**
 * @import {Spread} from "../../model/protocol.js"
 */
import { classesOf } from "../../model/network.js";
import { t } from "../../model/text.js";
/**
 * Says in one line how the students' labs are doing.
 * @param {Spread} spread
 */
export function summaryOf({ labs, solved, training, network, simulated, rank }) {
  const parts = [t(classesOf(network) ? "spread.solved" : "spread.labs", { count: labs, solved })];
  if (simulated) parts.push(t("spread.simulatedCount", { count: simulated }));
  if (training > 0) parts.push(t("spread.training", { count: training }));
  else if (rank) parts.push(t("spread.rank", { rank }));
  return parts.join(" · ");
}
