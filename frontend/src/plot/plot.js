/**
 * @import {Point} from "../model/types.js"
 * @import {Moment, Screen} from "../screen.js"
 * @import {Chord} from "./lines.js"
 * @import {Surface} from "./surface.js"
 */
import { find, html, measure, reducedMotion, set, setText } from "../dom.js";
import { classesOf, Forward, linesOf, predict } from "../model/network.js";
import { plain } from "../model/words.js";
import { changeDetector } from "../screen.js";
import { Field, labelScaleOf } from "./field.js";
import { chordOf, drawGhosts, drawLines, drawPlumbLine, Trails } from "./lines.js";
import { Markers } from "./markers.js";
import { blank, stroke, surfaceOf } from "./surface.js";

const MOST_RIPPLES = 16;

/** The picture. The network and the points have a canvas each, so either can stand still. */
export class Plot {
  element = find("#plot");
  /** @type {Surface | undefined} */ surface;
  /** @type {(Chord | undefined)[]} */ chords = [];

  #fieldCanvas = find("#field", HTMLCanvasElement);
  #markers = new Markers(find("#markers", HTMLCanvasElement));
  #ripples = find("#ripples");
  #trails = new Trails();
  /** @type {Field | undefined} */ #field;
  /** @type {Forward | undefined} */ #onPoints;
  /** @type {Point[] | undefined} */ #lastPoints;
  #changed = {
    surface: changeDetector(),
    setup: changeDetector(),
    network: changeDetector(),
    places: changeDetector(),
    markers: changeDetector(),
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
    if (box.width === 0) return false;
    if (
      this.#changed.surface(box.width, box.em, devicePixelRatio, this.#dark.matches, ...setup.range) ||
      !this.surface
    ) {
      this.surface = surfaceOf(this.element, box, setup.range);
      for (const label of this.element.querySelectorAll("[data-end]")) {
        setText(label, plain(setup.range[Number(label.getAttribute("data-end"))]));
      }
    }
    set(find(".slice"), { hidden: !setup.hasX3 });
    this.#drawNetwork(moment, this.surface);
    this.#drawPoints(moment, this.surface);
    return this.#trails.fading;
  };

  /**
   * @param {Moment} moment
   * @param {Surface} surface
   */
  #drawNetwork({ state, weights, points, now }, surface) {
    const { setup } = state;
    const { litNeuron: lit, spotlight } = this.screen;
    if (this.#changed.setup(JSON.stringify([setup.network, setup.range])) || !this.#field)
      this.#field = new Field(setup, weights.length);
    const labelScale = labelScaleOf(setup.network, points);
    const changed = this.#changed.network(surface, setup, weights, lit, spotlight, labelScale);
    if (!changed && !this.#trails.fading) return;

    const context = blank(this.#fieldCanvas, surface);
    const boundary = this.#field.paint(context, surface, weights, labelScale);
    const axes = new Path2D(`M0 ${surface.top(0)}H${surface.size}M${surface.left(0)} 0V${surface.size}`);
    stroke(context, axes, surface.palette.ink, 0.7 * surface.unit, 0.12);

    const lines = linesOf(setup.network, weights);
    if (changed && state.run.running && !reducedMotion.matches && !this.screen.leapt) this.#trails.record(lines, now);
    this.#trails.draw(context, surface, now);
    stroke(context, boundary, surface.palette.ink, 2.2 * surface.unit);
    this.chords = lines.map((line) => chordOf(line, surface));
    if (spotlight?.ghost) drawGhosts(context, surface, linesOf(setup.network, spotlight.ghost), 0.4);
    const measured = this.chords[spotlight?.neuron ?? -1];
    if (spotlight && measured) drawPlumbLine(context, surface, measured, spotlight.point);
    drawLines(context, surface, this.chords, lit ?? spotlight?.neuron);
  }

  /**
   * @param {Moment} moment
   * @param {Surface} surface
   */
  #drawPoints({ state, weights, points }, surface) {
    const { network } = state.setup;
    if (this.#changed.places(network, points) || !this.#onPoints) {
      this.#onPoints = new Forward(network, points);
      this.#ripple(points, surface);
    }
    const { you, selected, spotlight } = this.screen;
    const { trace, altered, focus } = state;
    if (!this.#changed.markers(surface, points, weights, selected, you, spotlight, focus.point, trace, altered)) return;
    const classifies = classesOf(network) > 0;
    const kindOf = (/** @type {Point} */ { y }) => (classifies ? y : Number(y > 0));
    const z = this.#onPoints.run(weights);
    const moved = new Set(altered);
    const picked = spotlight?.point ?? points.find(({ id }) => id === focus.point);
    const marks = points.map((point, p) => {
      // A walk's batch is frozen, so later edits wait for the next epoch.
      const faint = trace !== undefined && (point.id < 0 || point.id > trace.lastId || moved.has(point.id));
      return {
        point,
        kind: kindOf(point),
        faint,
        wrong: classifies && !faint && predict(z, p) !== point.y,
        own: you?.role === "student" && point.author === you.number,
        ringed: point.id === selected || (point.id === picked?.id && !faint),
      };
    });
    if (picked && !marks.some(({ point, faint }) => point.id === picked.id && !faint)) {
      marks.push({
        point: { ...picked, id: 0 },
        kind: kindOf(picked),
        faint: false,
        wrong: false,
        own: false,
        ringed: true,
      });
    }
    this.#labelP(picked, spotlight?.note ?? "P", surface);
    this.#markers.draw(surface, marks);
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
    const known = new Set(before.map(({ id }) => id));
    const fresh = points.filter(({ id }) => !known.has(id));
    if (reducedMotion.matches || this.screen.leapt || fresh.length + this.#ripples.childElementCount > MOST_RIPPLES)
      return;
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
