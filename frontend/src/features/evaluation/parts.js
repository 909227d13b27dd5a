/**
 * Which parts of the evaluation a screen shows, and how they share its box.
 * @import {PanelName} from "../../model/protocol.js"
 *
 * @typedef {"threshold" | "confusion" | "measures" | "roc"} PartName
 * @typedef {Record<PartName | "accuracy", boolean>} Wanted
 * @typedef {{name: PartName, width: number, height: number}} Need The room that a part needs, in em.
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
    isBinary && wanted.threshold && { name: "threshold", width: 21, height: hasControls ? 12.5 : 10.5 },
    (wanted.confusion || margin > 0) && { name: "confusion", ...matrix },
    wanted.accuracy && { name: "measures", width: 20, height: measuresHeight },
    isBinary && wanted.roc && { name: "roc", width: 18, height: 18 },
  ];
  return needs.filter((need) => need !== false);
}

/** @param {Need[]} column */
export function widthOf(column) {
  return Math.max(...column.map(({ width }) => width), 1);
}

/**
 * Yields every way to cut a list into columns, starting with a single one.
 * @param {Need[]} needs
 * @returns {Generator<Need[][]>}
 */
function* cuts(needs) {
  yield [needs];
  for (let first = needs.length - 1; first > 0; first--)
    for (const rest of cuts(needs.slice(first))) yield [needs.slice(0, first), ...rest];
}

/**
 * Returns the columns that let the parts be largest in a box, and the factor by which their type can then grow.
 * @param {Need[]} needs
 * @param {{width: number, height: number}} box In em.
 * @param {number} otherHeight What the heading and any remark take.
 */
export function arrange(needs, box, otherHeight) {
  const span = (/** @type {number[]} */ sizes, /** @type {number} */ gap) =>
    sizes.reduce((sum, size) => sum + size + gap, -gap);
  let best = { columns: [needs], scale: 0, slack: 0 };
  for (const columns of cuts(needs)) {
    const widths = columns.map(widthOf);
    const heights = columns.map((column) =>
      span(
        column.map(({ height }) => height),
        GAP.down,
      ),
    );
    const fits = [box.width / span(widths, GAP.across), box.height / (Math.max(...heights) + otherHeight)];
    const [scale, slack] = [Math.min(...fits), Math.max(...fits)];
    // Of two that are nearly as large, the one with more to spare in the other direction is the better balanced.
    if (scale * slack ** 0.2 > best.scale * best.slack ** 0.2) best = { columns, scale, slack };
  }
  return best;
}
