/**
 * The part of the diagram that a page is about, for a screen with no room for the whole: one neuron with the
 * weights that come into it, or on the way back with those that leave it.
 * @import {Screen} from "../../model/screen.js"
 * @import {Layout, Refresh} from "../../ui/diagram/diagram.js"
 * @import {Node} from "../../ui/diagram/layout.js"
 * @import {Box} from "../../ui/dom.js"
 * @import {Content} from "./content.js"
 * @import {Walk} from "./walk.js"
 */

import { changeDetector } from "../../model/screen.js";
import { drawNetwork } from "../../ui/diagram/diagram.js";
import { cardWidth, layOut, ROW, ROW_GAP, VALUE_OVERHANG } from "../../ui/diagram/layout.js";
import { find, measure } from "../../ui/dom.js";
import { highlightDiagram } from "./diagram-highlights.js";

// In ems.
const LEAST_EDGE = 1.6;
const SPACING = 4;

/**
 * @param {Screen} screen
 * @returns {(content: Content, walk: Walk, weights: Float32Array) => void}
 */
export function closeUpView(screen) {
  const picture = find("#close-up svg", SVGSVGElement);
  const box = measure(find("#close-up"), screen.redraw);
  const changed = { layout: changeDetector(), weights: changeDetector() };
  /** @type {Refresh | undefined} */
  let refresh;
  return (content, walk, weights) => {
    if (box.width === 0) return;
    if (changed.layout(content, box.width, box.height)) {
      const whole = layOut(walk.shape, box, true);
      const layout = layOutPart(whole, partFor(whole.nodes, content, walk), box);
      refresh = drawNetwork(picture, layout);
      highlightDiagram({ picture, layout }, content, walk);
    }
    if (changed.weights(refresh, weights)) refresh?.(weights, 3);
  };
}

/**
 * Picks two columns of nodes. Term i of each target comes from source i, and a bias comes last.
 * @param {Node[]} nodes
 * @param {Content} content
 * @param {Walk} walk
 */
function partFor(nodes, { errorArrivesAt, nodes: subjects }, { chosen }) {
  const inLayer = (/** @type {number} */ l) => nodes.filter(({ layer }) => layer === l);
  if (errorArrivesAt) {
    const { l, j } = errorArrivesAt;
    return { sources: [inLayer(l)[j]], targets: inLayer(l + 1).map((node) => ({ ...node, terms: [node.terms[j]] })) };
  }
  const [l, j] = subjects?.[0].split(".").map(Number) ?? [chosen.l, chosen.j];
  return { sources: inLayer(l - 1), targets: [inLayer(l)[j]] };
}

/**
 * @param {Layout} whole
 * @param {{sources: Node[], targets: Node[]}} part
 * @param {Box} box
 * @returns {Layout}
 */
function layOutPart(whole, { sources, targets }, { width, height, em: fullEm }) {
  const rows = targets[0].terms.length;
  const margin = whole.hasLongNames && sources[0].layer < 0 ? 3 : 0.1;
  const em = Math.min(
    fullEm,
    height / (targets.length * (rows * ROW + ROW_GAP)),
    width / (margin + 2 + LEAST_EDGE + cardWidth(whole.shape) + 2.3 + VALUE_OVERHANG),
  );
  const radius = Math.min(em, (0.47 * height) / Math.max(sources.length, targets.length));
  const card = cardWidth(whole.shape) * em;
  /** @type {(column: Node[], x: number) => Node[]} */
  const place = (column, x) => {
    const spacing = Math.min(height / column.length, SPACING * em);
    // The top node's value is written above it, if the column leaves room.
    const middle = height / 2 + Math.min((height - spacing * column.length) / 2, 0.5 * em);
    return column.map((node, k) => ({ ...node, x, y: middle + (k - (column.length - 1) / 2) * spacing }));
  };
  const left = place(sources, margin * em + radius).map((node) => ({ ...node, terms: [] }));
  const right = place(targets, width - VALUE_OVERHANG * em - radius).map((node) => ({
    ...node,
    terms: node.terms.map((term, i) => ({
      ...term,
      from: left[i] && { x: left[i].x + radius, y: left[i].y },
      to: { x: node.x - radius - 0.3 * em - card, y: node.y + (i - (rows - 1) / 2) * ROW * em },
    })),
  }));
  const nodes = [...left, ...right];
  return { ...whole, nodes, labelled: true, hasLargeNodes: true, em, radius, card, rowHeight: ROW * em };
}
