/**
 * @import {Spread} from "../../model/protocol.js"
 */
import { classesOf } from "../../model/network.js";
import { t } from "../../model/text.js";
/**
 * Says in one line how the students' labs are doing.
 * @param {Spread} spread
 */
export function summaryOf({ labs, solved, training, network }) {
  const result = t(classesOf(network) ? "spread.solved" : "spread.labs", { count: labs, solved });
  return training > 0 ? `${result} · ${t("spread.training", { count: training })}` : result;
}
