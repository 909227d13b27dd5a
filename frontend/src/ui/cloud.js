/**
 * The spots that a class has tapped. A page that uses it needs cloud.css.
 * @import {Question, RoundResult} from "../model/protocol.js"
 */
import { REGION_SIDE } from "../model/protocol.js";
import { readRegion } from "../model/question.js";
import { svg } from "./dom.js";

// In cells of a region, which are the picture's units.
const [ONE_VOTER, LARGEST] = [1.5, 4.5];

/**
 * Returns a square picture that fills its container. Once there is an answer, it veils the rest of the plot.
 * @param {Question} question
 * @param {RoundResult | undefined} result
 * @param {number[]} [range] That of the plot beneath, if it may have changed since the question was asked.
 */
export function drawCloud({ solution, target, range: asked = [-1, 1] }, result, range = asked) {
  const dots = [...(result?.cloud ?? [])].sort((a, b) => b[2] - a[2]);
  // A dot's area follows its voters, on a scale that shrinks if the largest would hide its neighbours.
  const scale = Math.min(ONE_VOTER, LARGEST / Math.sqrt(dots[0]?.[2] ?? 1));
  const cellsTo = (/** @type {number} */ x) => ((x - range[0]) / (range[1] - range[0])) * REGION_SIDE;
  const circles = dots.map(([x1, x2, voters, isRight]) =>
    svg("circle", {
      cx: cellsTo(x1),
      cy: REGION_SIDE - cellsTo(x2),
      r: Math.max(scale * Math.sqrt(voters), ONE_VOTER / 2),
      class: solution && (isRight ? "right" : "wrong"),
    }),
  );
  const holds = solution?.region ? readRegion(solution.region) : undefined;
  const veil = holds ? [svg("path", { class: "veil", d: pathOver((column, row) => !holds(column, row)) })] : [];
  // The plot is palest along its boundary, so the veil alone would not set that apart.
  if (holds && target === "boundary") veil.push(svg("path", { class: "band", d: pathOver(holds) }));
  return svg(
    "svg",
    { class: "cloud", viewBox: `0 0 ${REGION_SIDE} ${REGION_SIDE}`, "aria-hidden": "true" },
    ...veil,
    ...circles,
  );
}

/**
 * Returns a path over some cells, with a rectangle for each stretch of a row.
 * @param {(column: number, row: number) => boolean} covers
 */
function pathOver(covers) {
  let path = "";
  for (let row = 0; row < REGION_SIDE; row++) {
    for (let [start, end] = [0, 0]; end <= REGION_SIDE; end++) {
      if (end < REGION_SIDE && covers(end, row)) continue;
      if (end > start) path += `M${start} ${REGION_SIDE - row}H${end}v-1H${start}z`;
      start = end + 1;
    }
  }
  return path;
}
