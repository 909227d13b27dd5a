/**
 * Which parts of the evaluation a screen shows, and how they share its box.
 * @import {PanelName} from "../../model/protocol.js"
 *
 * @typedef {"threshold" | "confusion" | "measures" | "roc"} PartName
 * @typedef {Record<PartName | "accuracy", boolean>} Wanted
 * @typedef {{width: number, height: number}} Size In em.
 * @typedef {Size & {name: PartName}} Need The room that a part needs.
 */

/** The space between parts, in em. The style sheet has the same. */
const GAP = { across: 1.6, down: 1 };

/**
 * Returns the parts that a scene's panels ask for. If they name none, that is all of them.
 * @param {readonly PanelName[]} [panels]
 * @returns {Wanted}
 */
export function wantedParts(panels = []) {
  const names = /** @type {const} */ (["threshold", "confusion", "accuracy", "measures", "roc"]);
  const namesNone = !names.some((name) => panels.includes(name));
  const [threshold, confusion, accuracy, measures, roc] = names.map((name) => namesNone || panels.includes(name));
  return { threshold, confusion, accuracy: accuracy || measures, measures, roc };
}

/**
 * Estimates the width, in em, of a class's mark with the longest word of any name.
 * @param {string[]} names
 */
export function labelWidth(names) {
  const letters = Math.max(...names.flatMap((name) => name.split(/[ -]/)).map((word) => word.length));
  return Math.max(1.4 + 0.55 * letters, 5);
}

/**
 * Returns the parts that there are for two classes or more, in order.
 * @param {Wanted} wanted
 * @param {string[]} names Of the classes, as the matrix has them.
 * @param {boolean} hasControls Buttons take more height than text does.
 * @returns {Need[]}
 */
export function neededParts(wanted, names, hasControls) {
  const [classes, label] = [names.length, labelWidth(names)];
  const isBinary = classes === 2;
  // With more classes, precision and recall are in the margins of the matrix.
  const margin = Number(!isBinary && wanted.measures);
  const matrix = isBinary
    ? { width: label + 16.4, height: 12 }
    : { width: label + Math.max(label - 0.8, 4.8) * (classes + margin), height: 5.6 + 3.6 * (classes + margin) };
  const measuresHeight = isBinary && wanted.measures ? (wanted.confusion ? 12.5 : 15.5) : 4;
  /** @type {(Need | false)[]} */
  const needs = [
    isBinary && wanted.threshold && { name: "threshold", width: 21, height: hasControls ? 13.5 : 11.5 },
    (wanted.confusion || margin > 0) && { name: "confusion", ...matrix },
    wanted.accuracy && { name: "measures", width: 20, height: measuresHeight },
    isBinary && wanted.roc && { name: "roc", width: 20, height: 18 },
  ];
  return needs.filter((need) => need !== false);
}

/**
 * Yields every way to cut a list into groups, starting with a single one.
 * @param {Need[]} needs
 * @returns {Generator<Need[][]>}
 */
function* cuts(needs) {
  yield [needs];
  for (let first = needs.length - 1; first > 0; first--)
    for (const rest of cuts(needs.slice(first))) yield [needs.slice(0, first), ...rest];
}

/**
 * Returns the size of parts that stand side by side, or one above another.
 * @param {Size[]} sizes
 * @param {boolean} isRow
 * @returns {Size}
 */
export function sizeOf(sizes, isRow) {
  const [widths, heights] = [sizes.map(({ width }) => width), sizes.map(({ height }) => height)];
  const inLine = (/** @type {number[]} */ lengths, /** @type {number} */ gap) =>
    lengths.reduce((total, length) => total + length + gap, -gap);
  if (isRow) return { width: inLine(widths, GAP.across), height: Math.max(...heights) };
  return { width: Math.max(...widths), height: inLine(heights, GAP.down) };
}

/**
 * Returns the columns or rows that let the parts be largest in a box, and the factor by which their type can then grow.
 * @param {Need[]} needs
 * @param {Size} box
 * @param {number} otherHeight What the heading and any remark take.
 */
export function arrange(needs, box, otherHeight) {
  const choices = [false, true].flatMap((areRows) =>
    [...cuts(needs)].map((groups) => {
      const { width, height } = sizeOf(
        groups.map((group) => sizeOf(group, areRows)),
        !areRows,
      );
      const fits = [box.width / width, box.height / (height + otherHeight)];
      // Of two that are as large, the more compact is the better balanced. A lone part looks better over two than beside them.
      const merit = Math.min(...fits) * Math.max(...fits) ** 0.02 * (areRows && needs.length === 3 ? 1.02 : 1);
      return { groups, areRows, scale: Math.min(...fits), merit };
    }),
  );
  return choices.reduce((best, choice) => (choice.merit > best.merit ? choice : best));
}
