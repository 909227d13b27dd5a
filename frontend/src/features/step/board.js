/**
 * The board beside the lab: Step's equations, the matrices, and the sum of the lines.
 * @import {Send} from "../../link/live.js"
 * @import {LiveRoom} from "../../link/live.js"
 * @import {State} from "../../model/types.js"
 * @import {Screen, Spotlight, View} from "../../model/screen.js"
 * @import {Diagram} from "../../ui/diagram/diagram.js"
 * @import {Showing} from "./slides.js"
 * @import {Walk} from "./walk.js"
 */

import { latestOnly } from "../../link/latest.js";
import { changeDetector } from "../../model/screen.js";
import { readPoint } from "../../model/state.js";
import { BEFORE_UPDATE, batchesDone, EPOCH_END } from "../../model/walk.js";
import { weightKeys } from "../../ui/diagram/keys.js";
import { find, html, measure, set, setText } from "../../ui/dom.js";
import { fitType } from "../../ui/fit.js";
import { contextOf } from "./context.js";
import { lightDiagram } from "./lights.js";
import { followOwnPoint } from "./mine.js";
import { phaseList } from "./phases.js";
import { precise } from "./precision.js";
import { awaitsStep, showingOf } from "./slides.js";

const READABLE_PX = 11;
const CURVE_DIGITS = 7; // the curve is sent as float32

/**
 * @typedef {object} BoardOptions
 * @property {Diagram} diagram
 * @property {LiveRoom} [room] On a live screen.
 * @property {Send} [send] On the console.
 */

/**
 * @param {Screen} screen
 * @param {BoardOptions} options
 */
export function showBoard(screen, { diagram, room, send }) {
  const [work, beside, caption] = ["#work", "#beside .canvas", "#caption"].map((selector) => find(selector));
  const [workBox, besideBox] = [work, beside].map((element) => measure(element, screen.redraw));
  const toggle = document.querySelector("#mine");
  const ownRowOf = room && toggle ? followOwnPoint(room, toggle) : () => undefined;
  const pointer = watchCells(screen, send);
  if (send) obeyClicks(screen, send);
  const [listPhases, offerWeights] = [phaseList(send !== undefined), weightKeys(diagram)];
  screen.show(batchReadout());
  const changed = {
    slide: changeDetector(),
    fit: changeDetector(),
    beside: changeDetector(),
    lights: changeDetector(),
    paint: changeDetector(),
  };
  /** @type {Showing | undefined} */
  let showing;

  screen.show(({ state, weights }) => {
    const { setup, focus, trace, run, points } = state;
    const ownRow = ownRowOf(state);
    const place = [focus.view, focus.part, focus.page, focus.weight, focus.check?.gap, !trace && run.running].join();
    if (changed.slide(setup, trace, ownRow, place, focus.view === "truth" && points, !trace && awaitsStep(state))) {
      showing = showingOf(state, ownRow);
      pointer.cell = undefined;
      write(showing, send !== undefined);
      listPhases(showing?.phases);
      screen.change({ spotlight: spotlightOf(showing) });
    }
    const { slide, walk } = showing ?? {};
    if (changed.lights(slide, diagram.layout)) lightDiagram(diagram, slide, walk);
    offerWeights(
      !state.class.ended && (send !== undefined || Boolean(state.exploration && !trace && screen.mayUse("hand"))),
    );
    if (!showing || !slide) return;
    setText(find("#errors"), errorLine(showing, state));
    if (changed.fit(slide, workBox.width, workBox.height)) {
      slide.paint?.(weights); // a table is only as wide as the numbers in it
      fit(work);
    }
    if (changed.beside(slide, besideBox.width, besideBox.height) && slide.beside && besideBox.width > 0) {
      beside.replaceChildren(slide.beside.draw(besideBox));
    }
    if (changed.paint(slide, weights, workBox.width, workBox.height)) slide.paint?.(weights);
    const spelled = slide.point?.(pointer.cell ?? focus.cell);
    setText(
      set(caption, { "data-spelled": spelled !== undefined }),
      spelled ?? [...(walk ? contextOf(walk, state, screen) : []), slide.caption].join(" "),
    );
  });
}

/**
 * @param {Showing | undefined} showing
 * @param {boolean} steerable
 */
function write(showing, steerable) {
  set(document.body, { "data-board": showing?.layout, "data-walk": Boolean(showing?.walk) });
  set(find("#board"), { hidden: !showing });
  set(find("#beside"), { hidden: !showing?.slide.beside });
  setText(find("#board-title"), showing?.slide.title ?? "");
  setText(find("#page-count"), showing?.count ? `${(showing.page ?? 0) + 1} of ${showing.count}` : "");
  setText(find("#beside-title"), showing?.slide.beside?.title ?? "");
  find("#work").replaceChildren(html("div", {}, ...(showing?.slide.work ?? [])));
  set(find("#board"), { "data-steerable": steerable });
}

/**
 * Shows beside the epoch how many of its batches the weights on screen have had since.
 * @returns {View}
 */
function batchReadout() {
  const label = html("dd", { id: "batches-done", hidden: true });
  find("[data-testid=epoch]").after(label);
  return ({ state }) => {
    const done = batchesDone(state);
    set(document.body, { "data-mid-epoch": done > 0 });
    setText(set(label, { hidden: done === 0 }), done > 0 ? `+ ${done}/${state.trace?.batches}` : "");
  };
}

/**
 * Shrinks a slide that is too large for the board, as a big network's can be. In a hall, tables grow to fill it.
 * Elsewhere they stay readable, and scroll if they must.
 * @param {HTMLElement} work
 */
function fit(work) {
  const slide = find("div", HTMLElement, work);
  const overflows = () => slide.scrollWidth > work.clientWidth + 1 || slide.offsetHeight > work.clientHeight + 1;
  const hasTables = slide.querySelector(".matrix, .truth") !== null;
  if (!hasTables) fitType(slide, [40, 100], overflows);
  else if (document.documentElement.matches(".hall")) fitType(slide, [40, 130], overflows);
  else {
    const fullSize = Number.parseFloat(getComputedStyle(work).fontSize);
    fitType(slide, [Math.min(5 * Math.ceil((20 * READABLE_PX) / fullSize), 100), 100], overflows);
  }
  // The keyboard can scroll only what it can reach.
  for (const part of [work, ...slide.querySelectorAll(".matrix > div")]) {
    const scrolls = hasTables && (part.scrollWidth > part.clientWidth + 1 || part.scrollHeight > part.clientHeight + 1);
    set(part, { tabindex: scrolls && 0 });
  }
}

/**
 * @param {Showing} showing
 * @param {State} state
 */
function errorLine({ layout, walk }, { curve }) {
  const last = curve[curve.length - 1];
  if (layout !== "matrices" || !walk || !last) return "";
  const { trace, page, words } = walk;
  const batch = walk.isBatched && page.frame !== EPOCH_END ? `, batch ${trace.batch} of ${trace.batches}` : "";
  const now = `${words.cost === "error" ? "Error" : "Cost"} ${page.frame > 0 ? "after" : "before"} ${precise(trace.costs[page.frame], 6)}`;
  return `Iteration ${trace.epoch + 1}${batch} · ${now} · Final ${words.cost} ${precise(last.cost, 6, CURVE_DIGITS)}`;
}

/**
 * @param {Showing | undefined} showing
 * @returns {Spotlight | undefined}
 */
function spotlightOf(showing) {
  if (!showing?.walk) return undefined;
  const { walk, slide } = showing;
  return {
    point: readPoint(walk.row.point),
    note: slide.note ? `P: ${slide.note}` : "P",
    neuron: slide.line,
    ghost: ghostOf(walk),
  };
}

/**
 * Returns the weights that the page's "before" is about, once the lines have moved on from them.
 * @param {Walk} walk
 */
function ghostOf({ page, trace }) {
  if (page.frame === BEFORE_UPDATE) return undefined;
  const start = page.frame === EPOCH_END ? trace.batched?.startWeights : undefined;
  return Float32Array.from(start ?? trace.before);
}

/**
 * Follows the cell that this screen points at. The teacher's is shown to all.
 * @param {Screen} screen
 * @param {Send | undefined} send
 */
function watchCells(screen, send) {
  /** @type {{cell: number[] | undefined}} */
  const pointer = { cell: undefined };
  const stream = send && latestOnly(send);
  document.addEventListener("pointerover", ({ target }) => {
    const text = target instanceof Element ? target.closest("[data-cell]")?.getAttribute("data-cell") : undefined;
    if (text === pointer.cell?.join()) return;
    pointer.cell = text?.split(",").map(Number);
    if (!screen.state?.class.ended) void stream?.send({ type: "focus", cell: pointer.cell ?? [] });
    screen.redraw();
  });
  return pointer;
}

/**
 * @param {Screen} screen
 * @param {Send} send
 */
function obeyClicks(screen, send) {
  document.addEventListener("click", ({ target }) => {
    if (!screen.state?.trace || !(target instanceof Element)) return;
    for (const field of ["weight", "page"]) {
      const value = target.closest(`[data-${field}]`)?.getAttribute(`data-${field}`);
      if (value) void send({ type: "focus", [field]: Number(value) });
    }
  });
}
