/**
 * The board, which shows one page at a time: Step's equations, the matrices, or the sum of the lines.
 * @import {LiveRoom, Send} from "../../link/live.js"
 * @import {Screen, Spotlight, View} from "../../model/screen.js"
 * @import {Diagram} from "../../ui/diagram/diagram.js"
 * @import {Caption} from "./content.js"
 * @import {BoardPage} from "./pages.js"
 * @import {Walk} from "./walk.js"
 */

import { latestOnly } from "../../link/latest.js";
import { isCurve } from "../../model/network.js";
import { showsBoard } from "../../model/panels.js";
import { changeDetector } from "../../model/screen.js";
import { readPoint } from "../../model/state.js";
import { t } from "../../model/text.js";
import { BEFORE_UPDATE, EPOCH_END } from "../../model/walk.js";
import { onWeightClick } from "../../ui/diagram/diagram.js";
import { weightKeys } from "../../ui/diagram/keys.js";
import { find, html, measure, set, setText } from "../../ui/dom.js";
import { captionPreface } from "./caption-preface.js";
import { closeUpView } from "./close-up.js";
import { highlightDiagram } from "./diagram-highlights.js";
import { fitBody } from "./fit-body.js";
import { followOwnPoint } from "./own-point.js";
import { pageFor } from "./pages.js";
import { phaseList } from "./phase-list.js";
import { batchReadout, iterationStatus } from "./progress.js";
import { askedWeight } from "./weight-matrices.js";

/**
 * @typedef {object} BoardOptions
 * @property {Diagram} diagram
 * @property {LiveRoom} [room] Present on a live screen.
 * @property {Send} [send] Present on a screen that steers the walk.
 */

/**
 * @param {Screen} screen
 * @param {BoardOptions} options
 * @returns {View}
 */
export function boardView(screen, { diagram, room, send }) {
  const [frame, side, caption] = ["#work", "#beside .canvas", "#caption"].map((selector) => find(selector));
  const [frameBox, sideBox] = [frame, side].map((element) => measure(element, screen.redraw));
  const body = frame.appendChild(html("div"));
  set(find("#board"), { "data-steerable": send !== undefined });
  /** @type {BoardPage | undefined} */
  let page;

  const toggle = document.querySelector("#mine");
  const ownRowOf = room && toggle ? followOwnPoint(room, toggle) : () => undefined;
  const pointer = followPointer(screen, send, (element) => page?.content.cells?.positionOf(element));
  if (send) followChosenWeight(screen, diagram, send);
  const listPhases = phaseList(send && ((index) => send({ type: "focus", page: index })));
  const offerWeights = weightKeys(diagram);
  const changed = {
    page: changeDetector(),
    fit: changeDetector(),
    side: changeDetector(),
    highlights: changeDetector(),
    weights: changeDetector(),
  };

  const drawBatch = batchReadout();
  const drawCloseUp = closeUpView(screen);
  return (moment) => {
    drawBatch(moment);
    const { state, weights } = moment;
    const { setup, focus, trace, run, points } = state;
    const ownRow = ownRowOf(state);
    const place = [focus.view, focus.part, focus.page, focus.weight, focus.check?.gap, !trace && run.running].join();
    const asked = !trace && askedWeight(state.question);
    if (
      changed.page(
        showsBoard(state),
        setup,
        trace,
        ownRow,
        place,
        asked,
        (focus.view === "truth" || (focus.view === "sum" && isCurve(setup.network))) && points,
      )
    ) {
      page = pageFor(state, ownRow);
      pointer.cell = undefined;
      drawHeadings(page);
      body.replaceChildren(...(page?.content.body ?? []));
      listPhases(page?.phases);
      screen.change({ spotlight: spotlightOf(page) });
    }
    const { content, walk, layout } = page ?? {};
    if (changed.highlights(content, diagram.layout)) highlightDiagram(diagram, content, walk);
    offerWeights(
      !state.class.ended && (send !== undefined || Boolean(state.exploration && !trace && screen.mayUse("hand"))),
    );
    if (!content) return;
    if (walk) drawCloseUp(content, walk, weights);
    setText(find("#errors"), walk && layout === "matrices" ? iterationStatus(walk, state) : "");
    // The caption comes before the fit, since it takes its lines from the same card.
    const arithmetic = content.cells?.explain(pointer.cell ?? focus.cell);
    const preface = walk ? captionPreface(walk, state, screen) : [];
    set(caption, { "data-arithmetic": arithmetic !== undefined });
    writeSentences(caption, arithmetic ? [arithmetic] : [...preface, ...content.caption]);
    if (changed.fit(content, frameBox.width, frameBox.height, screen.isStage) && frameBox.width > 0) {
      // A table is only as wide as the numbers in it, so they are drawn before it is measured.
      content.drawWeights?.(weights);
      fitBody(body, frame, { hasTables: content.hasTables, isStage: screen.isStage });
    }
    if (changed.side(content, sideBox.width, sideBox.height) && content.sideFigure && sideBox.width > 0) {
      side.replaceChildren(content.sideFigure.draw(sideBox));
    }
    if (changed.weights(content, weights, frameBox.width, frameBox.height)) content.drawWeights?.(weights);
  };
}

/**
 * Gives each sentence an element, so that a wide layout can break its lines between them.
 * @param {HTMLElement} element
 * @param {Caption} caption
 */
function writeSentences(element, caption) {
  const sentences = caption.flatMap((sentence) => sentence || []);
  if (element.textContent === sentences.join(" ")) return;
  element.replaceChildren(...sentences.flatMap((sentence) => [" ", html("span", {}, sentence)]).slice(1));
}

/**
 * Shows or hides the board and the figure beside it, and writes their headings.
 * @param {BoardPage | undefined} page
 */
function drawHeadings(page) {
  const { layout, walk, content, position } = page ?? {};
  set(document.body, { "data-board": layout, "data-walk": Boolean(walk) });
  set(find("#board"), { hidden: !content });
  set(find("#beside"), { hidden: !content?.sideFigure });
  setText(find("#board-title"), content?.title ?? "");
  setText(
    find("#page-count"),
    position ? t("step.pageCount", { page: position.index + 1, pages: position.count }) : "",
  );
  setText(find("#beside-title"), content?.sideFigure?.title ?? "");
}

/**
 * Returns what the plot should pick out for a page of a walk.
 * @param {BoardPage | undefined} page
 * @returns {Spotlight | undefined}
 */
function spotlightOf(page) {
  if (!page?.walk) return undefined;
  const { walk, content } = page;
  return {
    point: readPoint(walk.row.point),
    note: content.pointLabel ?? "P",
    neuron: content.line,
    ghost: earlierWeights(walk),
  };
}

/**
 * Returns the weights that the page's "before" is about, once the lines have moved on from them.
 * @param {Walk} walk
 */
function earlierWeights({ page, trace }) {
  if (page.frame === BEFORE_UPDATE) return undefined;
  const start = page.frame === EPOCH_END ? trace.batched?.startWeights : undefined;
  return Float32Array.from(start ?? trace.before);
}

/**
 * Follows the matrix cell that this screen points at. The teacher's is sent to everyone.
 * @param {Screen} screen
 * @param {Send | undefined} send
 * @param {(element: EventTarget | null) => number[] | undefined} positionOf
 */
function followPointer(screen, send, positionOf) {
  /** @type {{cell: number[] | undefined}} */
  const pointer = { cell: undefined };
  const stream = send && latestOnly(send);
  document.addEventListener("pointerover", ({ target }) => {
    const cell = positionOf(target);
    if (cell === pointer.cell) return;
    pointer.cell = cell;
    if (!screen.state?.class.ended) void stream?.send({ type: "focus", cell: cell ?? [] });
    screen.redraw();
  });
  return pointer;
}

/**
 * During a walk, choosing a weight in the diagram or in one of the board's lists turns to that weight's gradient.
 * @param {Screen} screen
 * @param {Diagram} diagram
 * @param {Send} send
 */
function followChosenWeight(screen, diagram, send) {
  const follow = (/** @type {number} */ weight) => void (screen.state?.trace && send({ type: "focus", weight }));
  diagram.onChoose(follow);
  for (const panel of ["#board", "#beside"]) onWeightClick(find(panel), follow);
}
