/**
 * @import {Detail} from "../../model/detail.js"
 * @import {Shape} from "../../model/protocol.js"
 * @import {Point} from "../../model/types.js"
 * @import {Moment, Screen} from "../../model/screen.js"
 * @import {Chord} from "./lines.js"
 * @import {Place} from "./probe.js"
 * @import {Surface} from "./surface.js"
 */

import { classesOf, cutOf, Forward, isCurve, linesOf, predict } from "../../model/network.js";
import { shownPanels } from "../../model/panels.js";
import { changeDetector } from "../../model/screen.js";
import { find, html, measure, reducedMotion, set, setText } from "../dom.js";
import { Field, labelScaleOf } from "./field.js";
import { heightsOf, outlineThrough, rescale, shortened, sweepOf } from "./heights.js";
import { drawLabels } from "./labels.js";
import { chordOf, drawGhosts, drawLines, drawPerpendicular, Trails } from "./lines.js";
import { CURVE_KIND, Markers, PALEST, STYLE } from "./markers.js";
import { Outline } from "./outline.js";
import { Pen } from "./pen.js";
import { surfaceOf } from "./surface.js";

const MAX_RIPPLES = 16;
const FINE_SIDE = 101;
const CURVE_SAMPLES = 241;
const NO_CONTOURS = { boundary: new Outline(), faint: new Outline() };
// A network that takes more work than this at each place gets a coarser field while it moves.
const SMALL_WORK = 640;
// During a run the markers get this long in each frame, so that many changing at once do not hold up the boundary.
const MARKERS_MS = 2;

/**
 * Returns how many values across a moving field has.
 * @param {Shape} network
 * @param {number} weightCount
 * @param {Detail} detail
 */
function roughSide({ hidden }, weightCount, { side }) {
  const work = weightCount + 8 * hidden.reduce((sum, count) => sum + count, 0);
  return Math.round(side * Math.min(Math.sqrt(SMALL_WORK / work), 1));
}

/** The picture. The network and the points have a canvas each, so either can stand still. */
export class Plot {
  element = find("#plot");
  /** @type {Surface | undefined} */ surface;
  /** @type {(Chord | undefined)[]} */ chords = [];
  /** @type {number[] | undefined} Set only on a curve: the values at the foot and the top of its y axis. */ heights;
  /** @type {Forward | undefined} A curve's network, run from the left edge to the right. */ sweep;
  showsCurve = false;
  /** @type {string | undefined} What this screen's viewer may drag on a curve. */ dragHint;
  /** @type {(place: Place, slack: number) => number | undefined} Returns the neuron whose share of a curve is there. */
  shareAt = () => undefined;

  #pen = new Pen(find("#field", HTMLCanvasElement));
  #shading = find("#shading");
  #markers = new Markers(find("#markers", HTMLCanvasElement));
  #ripples = find("#ripples");
  #trails = new Trails();
  #paints = 0;
  #isScoreRough = false;
  #contours = NO_CONTOURS;
  /** @type {Record<number, Field>} By side. */ #fields = {};
  /** @type {Forward | undefined} */ onPoints;
  /** @type {Point[] | undefined} */ #lastPoints;
  /** @type {Point[]} Each at its place on the plot. */ #placed = [];
  #changed = {
    kind: changeDetector(),
    surface: changeDetector(),
    setup: changeDetector(),
    network: changeDetector(),
    range: changeDetector(),
    placed: changeDetector(),
    places: changeDetector(),
    markers: changeDetector(),
    styles: changeDetector(),
    labels: changeDetector(),
  };
  #box;
  #dark = matchMedia("(prefers-color-scheme: dark)");

  /** @param {Screen} screen */
  constructor(screen) {
    this.screen = screen;
    this.#box = measure(this.element, screen.redraw);
    this.#dark.addEventListener("change", screen.redraw);
    // A window dragged to a projector may change its pixel ratio and nothing else.
    const watchRatio = () => {
      matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", watchRatio, { once: true });
      screen.redraw();
    };
    watchRatio();
  }

  /** @param {Moment} moment */
  draw = (moment) => {
    const { setup } = moment.state;
    const box = this.#box;
    this.#place(moment);
    const isOfCurve = this.heights !== undefined;
    if (this.#changed.kind(isOfCurve, moment.detail))
      set(this.element, { "data-curve": isOfCurve, "data-detail": moment.detail?.level });
    if (box.width < 1) {
      // Other views read these, which would go stale while the plot is out of sight.
      [this.surface, this.onPoints, this.chords] = [undefined, undefined, []];
      return false;
    }
    if (
      this.#changed.surface(box.width, box.em, devicePixelRatio, this.#dark.matches, isOfCurve, ...setup.range) ||
      !this.surface
    ) {
      this.surface = surfaceOf(this.element, box, setup.range);
    }
    if (this.#changed.labels(setup)) drawLabels(setup);
    if (this.heights) this.#drawCurve(moment, this.surface, this.heights);
    else this.#drawNetwork(moment, this.surface);
    this.#drawPoints(moment, this.surface);
    return (!isOfCurve && this.#trails.fading) || this.#markers.isStale;
  };

  /**
   * Returns a point with the coordinates at which it is drawn. On a curve, one that is off the axis is at its end.
   * @param {Point} point
   * @returns {Point}
   */
  placeOf(point) {
    const { heights } = this;
    const range = this.screen.state?.setup.range;
    if (!heights || !range) return point;
    return { ...point, x2: rescale(Math.min(Math.max(point.y, heights[0]), heights[1]), heights, range) };
  }

  /**
   * Returns what a point at a place has: its x₁ and x₂, or on a curve its x₁ and y.
   * @param {Place} place
   * @returns {{x1: number, x2?: number, y?: number}}
   */
  fieldsAt({ x1, x2 }) {
    const { heights } = this;
    const range = this.screen.state?.setup.range;
    return heights && range ? { x1, y: shortened(rescale(x2, range, heights), heights) } : { x1, x2 };
  }

  /** @param {Moment} moment */
  #place({ state: { setup, class: rules }, points }) {
    const isSelected = this.screen.selected !== undefined;
    if (!this.#changed.placed(setup, points, isSelected)) return;
    const [foot, top] = heightsOf(setup.range, points);
    // An axis that shrank as its highest point was dragged down would pull that point from under the finger.
    const held = (!this.#changed.range(rules.sceneId, ...setup.range) && isSelected && this.heights) || [foot, top];
    this.heights = isCurve(setup.network) ? [Math.min(foot, held[0]), Math.max(top, held[1])] : undefined;
    this.#placed = this.heights ? points.map((point) => this.placeOf(point)) : points;
  }

  /**
   * The rest of a curve's picture is in features/plot/fit.js, which may load after the first plot.
   * @param {Moment} moment
   * @param {Surface} surface
   * @param {number[]} heights
   */
  #drawCurve({ state, weights, detail }, surface, heights) {
    const { setup, focus, trace } = state;
    const { screen } = this;
    if (this.#changed.setup(setup) || !this.sweep) this.sweep = sweepOf(setup.network, setup.range, CURVE_SAMPLES);
    const isNeeded = trace !== undefined || (screen.you?.role === "student" && screen.mayUse("hand"));
    this.showsCurve = focus.view !== "sum" && (isNeeded || shownPanels(state, screen).boundary);
    if (!this.#changed.network(surface, setup, weights, detail, this.showsCurve, ...heights)) return;
    this.chords = [];
    this.#shading.replaceChildren();
    const curve = outlineThrough(this.sweep.run(weights)[0], heights, surface.size);
    this.#pen.clear(surface, detail);
    if (this.showsCurve) this.#pen.stroke(curve, surface.palette.ink, 2.6 * surface.unit);
    this.#pen.finish();
  }

  /**
   * @param {Moment} moment
   * @param {Surface} surface
   */
  #drawNetwork({ state, weights, points, now, detail }, surface) {
    const { setup } = state;
    const { litNeuron: lit, shownNode: node, spotlight } = this.screen;
    const panels = shownPanels(state, this.screen);
    if (this.#changed.setup(setup)) this.#fields = {};
    const labelScale = labelScaleOf(setup.network, points);
    const changed = this.#changed.network(surface, setup, panels, weights, lit, node, spotlight, labelScale, detail);
    // While the weights move, the trails can wait for them.
    if (!changed && (detail || !this.#trails.fading)) return;

    if (panels.boundary || node !== undefined) {
      const side = detail ? roughSide(setup.network, weights.length, detail) : FINE_SIDE;
      this.#fields[side] ??= new Field(setup, side);
      const field = this.#fields[side];
      const isOnShow = field.grid.canvas.parentNode === this.#shading;
      // Each canvas that changes costs a slow phone a millisecond, and so soft an image hardly shows a frame's delay.
      const keepsShading = isOnShow && detail?.ratio === 1 && this.#paints++ % 2 === 0;
      if (changed)
        this.#contours = field.paint(surface, weights, { labelScale, hard: setup.hard, node, detail, keepsShading });
      // The browser stretches the small image, at no cost to this thread.
      if (!isOnShow) {
        this.#shading.replaceChildren(field.grid.canvas);
        this.#shading.style.setProperty("--cells", String(side - 1));
      }
    } else {
      this.#contours = NO_CONTOURS;
      this.#shading.replaceChildren();
    }
    const { boundary, faint } = this.#contours;

    const pen = this.#pen;
    const { size, unit, palette, left, top } = surface;
    pen.clear(surface, detail);
    // Rounding the ends of a thousand segments is slow, and would not show.
    pen.context.lineCap = "butt";
    pen.hairline(faint, palette.ink, 0.1 * unit);
    const axes = new Outline(0, top(0), size, top(0));
    axes.moveTo(left(0), 0);
    axes.lineTo(left(0), size);
    pen.hairline(axes, palette.ink, 0.085 * unit);

    const chordsOf = (/** @type {Float32Array} */ some) =>
      linesOf(setup.network, some).map((line) => chordOf(line, surface));
    this.chords = panels.lines ? chordsOf(weights) : [];
    const leavesTrails = state.run.running && !reducedMotion.matches && !this.screen.jumped && detail?.level;
    if (changed && leavesTrails && this.chords.length > 0) this.#trails.record(this.chords, surface, now);
    this.#trails.draw(pen, surface, now);
    if (!detail) pen.context.lineCap = "round";
    pen.stroke(boundary, palette.ink, 2.2 * unit);
    if (spotlight?.ghost) drawGhosts(pen, surface, chordsOf(spotlight.ghost), 0.4);
    const measured = this.chords[spotlight?.neuron ?? -1];
    if (spotlight && measured) drawPerpendicular(pen, surface, measured, spotlight.point);
    drawLines(pen, surface, this.chords, lit ?? spotlight?.neuron);
  }

  /**
   * @param {Moment} moment
   * @param {Surface} surface
   */
  #drawPoints({ state, weights, moving, isTurn }, surface) {
    const points = this.#placed;
    const { setup, trace, altered, focus } = state;
    const { network } = setup;
    if (this.#changed.places(network, points) || !this.onPoints) {
      this.onPoints = new Forward(network, points);
      this.#ripple(points, surface);
    }
    const { you, selected, spotlight } = this.screen;
    const { mistakes } = shownPanels(state, this.screen);
    const isEdited = this.#changed.markers(
      mistakes,
      surface,
      setup,
      points,
      selected,
      you,
      spotlight,
      focus,
      trace,
      altered,
    );
    const mayWait = moving && state.run.running && !isEdited && !this.screen.jumped;
    const deadline = mayWait ? performance.now() + MARKERS_MS : undefined;
    const isDue = !mayWait || (isTurn(0) && !this.#markers.isStale);
    const isRescored = isDue && (this.#changed.styles(weights) || (this.#isScoreRough && !mayWait));
    if (!isEdited && !isRescored) return this.#markers.paint(deadline);
    this.#isScoreRough = mayWait;

    const [classifies, labelScale] = [classesOf(network) > 0, labelScaleOf(network, points)];
    /** @param {Point} point */
    const plainStyle = ({ y }) => {
      if (this.heights) return CURVE_KIND;
      return classifies
        ? y
        : Number(y > 0) + STYLE.PALER * Math.round(PALEST * (1 - Math.min(Math.abs(y) / labelScale, 1)));
    };
    const z = this.onPoints.run(weights, mayWait);
    const cut = cutOf(network);
    const cell = classifies && focus.view === "evaluation" && focus.cell?.length ? focus.cell : undefined;
    const isOfTest = focus.of ? focus.of === "test" : state.frame.heldOutTotal > 0;
    const moved = new Set(altered);
    const picked = spotlight ? this.placeOf(spotlight.point) : points.find(({ id }) => id === focus.point);
    const author = you?.role === "student" ? you.number : -1;
    const styles = new Uint16Array(points.length + 1);
    let isPickedDrawn = false;
    for (let p = 0; p < points.length; p++) {
      const point = points[p];
      const predicted = predict(z, p, cut);
      const isLit = cell?.[0] === point.y && cell[1] === predicted && Boolean(point.heldOut) === isOfTest;
      // A walk's batch is frozen, so later edits wait for the next epoch.
      const faint = trace
        ? point.heldOut || point.id < 0 || point.id > trace.lastId || moved.has(point.id)
        : cell && !isLit;
      const isPicked = point.id === picked?.id && !faint;
      isPickedDrawn ||= isPicked;
      let style = plainStyle(point);
      if (faint) style += STYLE.FAINT;
      else if (mistakes && classifies && predicted !== point.y) style += STYLE.WRONG;
      if (isLit) style += STYLE.LIT;
      if (point.heldOut) style += STYLE.HOLLOW;
      if (point.author === author) style += STYLE.OWN;
      else if (point.heldOut && setup.hideHeldOut && !isLit) style += STYLE.HIDDEN;
      if (isPicked || point.id === selected) style += STYLE.RINGED;
      styles[p] = style;
    }
    const extra = isPickedDrawn ? undefined : picked;
    if (extra) styles[points.length] = plainStyle(extra) + STYLE.RINGED;
    this.#labelP(picked, spotlight?.note ?? "P", surface);
    this.#markers.draw(surface, extra ? [...points, extra] : points, styles, deadline);
  }

  /**
   * @param {Point | undefined} point
   * @param {string} note
   * @param {Surface} surface
   */
  #labelP(point, note, surface) {
    const label = set(find("#picked"), { hidden: !point });
    if (!point) return;
    const [x, y] = [surface.left(point.x1), surface.top(point.x2)];
    setText(find("#picked span"), note);
    set(label, { "data-flip-x": x > surface.size / 2, "data-flip-y": y < 4 * surface.em });
    label.style.transform = `translate(${x}px, ${y}px)`;
  }

  /**
   * @param {Point[]} points
   * @param {Surface} surface
   */
  #ripple(points, surface) {
    const before = this.#lastPoints ?? points;
    this.#lastPoints = points;
    if (reducedMotion.matches || this.screen.jumped) return;
    // Ids only rise, and this screen's unconfirmed ones only fall.
    const highest = before.reduce((most, { id }) => Math.max(most, id), 0);
    const lowest = before.reduce((least, { id }) => Math.min(least, id), 0);
    const fresh = points.filter(({ id }) => id > highest || id < lowest);
    if (fresh.length + this.#ripples.childElementCount > MAX_RIPPLES) return;
    for (const { x1, x2 } of fresh) {
      // One's own point has rippled already, before the server gave it its id.
      if (before.some((old) => old.id < 0 && old.x1 === x1 && old.x2 === x2)) continue;
      const ripple = html("span");
      Object.assign(ripple.style, { left: `${surface.left(x1)}px`, top: `${surface.top(x2)}px` });
      this.#ripples.append(ripple);
      setTimeout(() => ripple.remove(), 700);
    }
  }
}
