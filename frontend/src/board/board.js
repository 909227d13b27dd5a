/**
 * The board beside the lab: Step's equations, the matrices, and the sum of the lines.
 * @import {Send} from "../console/controls.js"
 * @import {LiveRoom} from "../link/live.js"
 * @import {State} from "../model/types.js"
 * @import {Screen, Spotlight} from "../screen.js"
 * @import {Diagram} from "../views/diagram.js"
 * @import {Showing} from "./slides.js"
 */
import { find, html, measure, set, setText } from "../dom.js";
import { latestOnly } from "../link/latest.js";
import { readPoint } from "../model/state.js";
import { figure } from "../model/words.js";
import { changeDetector } from "../screen.js";
import { fitType } from "../views/fit.js";
import { lightDiagram } from "./lights.js";
import { followOwnPoint } from "./mine.js";
import { awaitsStep, showingOf } from "./slides.js";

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
      screen.change({ spotlight: spotlightOf(showing) });
    }
    const { slide, walk } = showing ?? {};
    if (changed.lights(slide, diagram.layout)) lightDiagram(diagram, slide, walk);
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
      spelled ?? lentNote(showing, screen) + slide.caption,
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
  const phases = (showing?.phases ?? []).map(({ name, page, current }) =>
    html("li", { "aria-current": current && "step", "data-page": page }, name),
  );
  find("#phases").replaceChildren(...phases);
  set(find("#board"), { "data-steerable": steerable });
}

/**
 * Shrinks a slide that is too large for the board, as a big network's can be. In a hall, tables grow to fill it.
 * @param {HTMLElement} work
 */
function fit(work) {
  const slide = find("div", HTMLElement, work);
  const overflows = () => slide.scrollWidth > work.clientWidth + 1 || slide.offsetHeight > work.clientHeight + 1;
  const largest = slide.querySelector(".matrix, .truth") && document.documentElement.matches(".hall") ? 130 : 100;
  fitType(slide, [40, largest], overflows);
}

/**
 * @param {Showing} showing
 * @param {State} state
 */
function errorLine({ layout, walk }, { curve }) {
  const last = curve[curve.length - 1];
  if (layout !== "matrices" || !walk || !last) return "";
  const { epoch, costs } = walk.trace;
  return `Iteration ${epoch + 1} · Error ${walk.page.frame > 0 ? "after" : "before"} ${figure(costs[walk.page.frame], 6)} · Final error ${figure(last.cost, 6)}`;
}

/**
 * @param {Showing} showing
 * @param {Screen} screen
 */
function lentNote({ walk }, { you }) {
  if (!walk?.isOwn) return "";
  return walk.row.point[1] === you?.number ? "P is yours. " : "P is lent to you for this epoch. ";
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
    ghost: walk.page.frame > 0 ? walk.trace.frames[0].weights : undefined,
  };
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
