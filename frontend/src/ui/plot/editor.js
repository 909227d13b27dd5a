/**
 * @import {Edits} from "../../link/edits.js"
 * @import {Point} from "../../model/types.js"
 * @import {Place, Probe} from "./probe.js"
 */
import { classesOf } from "../../model/network.js";
import { t } from "../../model/text.js";
import { toast } from "../notices.js";
import { CROWD, CURVE_KIND, markerRadius } from "./markers.js";

/** What a tap, a drag or a key does to the points, whichever of them asked. */
export class Editor {
  /** @type {number | "select" | "erase"} A number is the class to add. */
  tool = 1;
  /** @type {(point: Point | undefined) => void} */
  onSelect = () => {};
  /** @type {(place: Place, slack: number) => ((to: Place) => void) | undefined} Returns how to drag the line there. */
  grabLine = () => undefined;
  /** @type {Editor["grabLine"]} Likewise on a curve's plot. */
  grabCurve = () => undefined;
  /** @type {((from: Place, to: Place, done: boolean) => void) | undefined} Follows a drag with the eraser. */
  eraseArea;
  /** @type {((place: Place) => void) | undefined} Takes the next tap, in place of the tool. */
  nextTap;
  /** @type {((place: Place) => void) | undefined} Follows a drag with the brush. */
  paint;
  isBrush = false;

  /**
   * @param {Probe} probe
   * @param {Edits} edits
   */
  constructor(probe, edits) {
    this.probe = probe;
    this.plot = probe.plot;
    this.screen = probe.plot.screen;
    this.edits = edits;
  }

  get selection() {
    const { selected } = this.screen;
    return selected === undefined ? undefined : this.screen.points.find(({ id }) => id === selected);
  }

  /** Whether this screen may change no point just now. */
  get isReadOnly() {
    const { ended, watching, exploring } = this.screen.state?.class ?? {};
    return Boolean(ended || ((watching || exploring || this.isBallTime) && !this.screen.mayUse("points")));
  }

  /** Whether the class is dropping balls, when a stray point would change the surface under them. */
  get isBallTime() {
    const { task, watching, exploring } = this.screen.state?.class ?? {};
    return task === "balls" && !watching && !exploring;
  }

  /** The one class that this student may add, if the teacher has dealt the colours out. */
  get givenClass() {
    const seat = this.screen.you?.seat;
    const { colours, exploring } = this.screen.state?.class ?? {};
    return seat && this.classes > 0 && colours && !exploring ? seat % this.classes : undefined;
  }

  get classes() {
    return this.screen.state ? classesOf(this.screen.state.setup.network) : 2;
  }

  /** @param {Point} point */
  mayChange(point) {
    return !this.isReadOnly && this.owns(point);
  }

  /** @param {Point} point */
  owns(point) {
    return this.screen.you !== undefined && (point.author === this.edits.author || this.screen.mayUse("points"));
  }

  /** @param {Editor["tool"]} tool */
  choose(tool) {
    this.tool = this.plot.heights && typeof tool === "number" ? CURVE_KIND : tool;
    this.isBrush &&= typeof tool === "number";
    this.nextTap = undefined;
    this.screen.redraw();
  }

  toggleBrush() {
    this.isBrush = !this.isBrush;
    this.choose(typeof this.tool === "number" ? this.tool : 1);
  }

  /** The label that a new point gets. */
  get label() {
    return this.classes === 0 ? 2 * Number(this.tool) - 1 : Number(this.tool);
  }

  /** @param {Point | undefined} point */
  select(point) {
    this.screen.change({ selected: point?.id });
    this.onSelect(point);
  }

  /**
   * Returns the point that a tap at a place means, preferring one's own.
   * @param {Place} place
   * @param {number} slack How far off its marker the tap may be, in pixels.
   */
  pointAt({ x1, x2 }, slack) {
    const { surface } = this.plot;
    const { points } = this.screen;
    if (!surface || this.isBrush) return undefined;
    const adding = typeof this.tool === "number";
    const radius = markerRadius(surface, points.length);
    /** @type {Point | undefined} */
    let best;
    let least = 1;
    for (const point of points) {
      const isOwn = point.author > 0 && point.author === this.edits.author;
      if (point.heldOut && !isOwn && this.screen.state?.setup.hideHeldOut) continue;
      // A crowded plot has no empty space left, yet a tap on it must still add.
      if (adding && points.length > CROWD && !isOwn && point.id !== this.screen.selected) continue;
      const reach = (isOwn ? 10 * surface.unit : radius) + (adding && !this.mayChange(point) ? 0 : slack);
      const at = this.plot.placeOf(point);
      const distance = Math.hypot(surface.left(at.x1) - surface.left(x1), surface.top(at.x2) - surface.top(x2));
      const remoteness = distance / reach - (isOwn && distance < reach ? 1 : 0);
      if (remoteness < least) [best, least] = [point, remoteness];
    }
    return best;
  }

  /**
   * @param {Place} place
   * @param {Point | undefined} point What is there.
   */
  tap(place, point) {
    if (this.nextTap) {
      this.nextTap(place);
      this.nextTap = undefined;
    } else if (this.isBrush && !this.isBallTime) {
      this.paint?.(place);
    } else if (point && this.tool === "erase") {
      this.erase(point);
    } else if (point || typeof this.tool !== "number" || this.isReadOnly || this.isBallTime) {
      this.select(point);
    } else {
      this.select(undefined);
      this.edits.add({ y: this.label, ...this.plot.fieldsAt(place) });
    }
  }

  /** @param {Place} place */
  moveSelection(place) {
    this.#changeIfOwn(this.selection, ({ id }) => this.edits.change(id, this.plot.fieldsAt(place)));
  }

  /** @param {Point | undefined} point */
  recolour(point) {
    if (this.plot.heights) return;
    this.#changeIfOwn(point, ({ id, y }) => this.edits.change(id, { y: this.classes ? (y + 1) % this.classes : -y }));
  }

  /** @param {Point | undefined} point */
  erase(point) {
    this.#changeIfOwn(point, ({ id }) => this.edits.remove(id));
  }

  /**
   * @param {Point | undefined} point
   * @param {(point: Point) => void} change
   */
  #changeIfOwn(point, change) {
    if (!point || this.isReadOnly) return;
    if (this.mayChange(point)) change(point);
    else toast(t("tools.notYours"));
  }
}
