/** @import {Walk} from "./walk.js" */

import { figure } from "../../model/notation.js";
import { t } from "../../model/text.js";
import { html } from "../../ui/dom.js";
import { sideTable } from "./side-table.js";

// The server sends this for any larger slope, and the last two links are then shown as one.
const OVERFLOW = 1e300;

/**
 * Lists the chain rule from the chosen weight to the cost: each link's slope, and their product so far.
 * @param {Walk} walk
 */
export function chainRuleTable(walk) {
  const { chosen, output, row } = walk;
  const neuron = walk.neuron(chosen.l, chosen.j);
  const isHidden = neuron.l < walk.outputLayer;
  /** @type {[to: string, slope: number][]} */
  const links = [[neuron.names.sum, chosen.input]];
  if (isHidden) links.push([neuron.names.output, neuron.slope]);
  // Where the path forks, one last link stands for all its branches.
  if (walk.shape.outputs > 1 || neuron.l < walk.outputLayer - 1) {
    links.push(["Cₚ", isHidden ? neuron.error : neuron.delta]);
  } else {
    if (isHidden) links.push([output.names.sum, walk.weightsLeaving(neuron)[0].value]);
    if (Math.abs(row.costSlope) >= OVERFLOW) links.push(["Cₚ", output.delta]);
    else links.push([output.names.output, output.slope], ["Cₚ", row.costSlope]);
  }

  let [from, product] = [chosen.name, 1];
  const rows = links.map(([to, slope], k) => {
    const name = html("i", {}, `${from} → ${to}`);
    [from, product] = [to, k === links.length - 1 ? row.pulls[chosen.index] : product * slope];
    return { name, tint: k < 3 ? chosen.tint : undefined, cells: [figure(slope), figure(product)] };
  });
  return sideTable(
    t("step.chain.title", { weight: chosen.name }),
    [t("step.chain.link"), t("step.chain.slope"), t("step.chain.product")],
    rows,
  );
}
