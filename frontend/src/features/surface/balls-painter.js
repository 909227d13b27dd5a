/**
 * @import {Box} from "../../ui/dom.js"
 * @import {Path} from "./balls-roll.js"
 */

import { lastUpTo } from "../../model/search.js";
import { html } from "../../ui/dom.js";
import { contextOf } from "../../ui/plot/surface.js";
import { tintOf } from "./balls-roll.js";

/**
 * @typedef {[left: number, top: number]} Pixel
 * @typedef {{left: number, top: number, epoch: number}} Stop
 *
 * @typedef {object} Layout Where weights fall in the area. It is replaced when that changes.
 * @property {(x: number, y: number) => Pixel} pixelOf
 * @property {boolean} isAlongOne The balls ride on a curve.
 *
 * @typedef {object} Track A path in pixels.
 * @property {number} id
 * @property {string} tint
 * @property {Stop[]} stops
 * @property {number} painted The last stop that the trail has reached.
 *
 * @typedef {{at: Pixel, landed: number, isOwn: boolean}} WaitingBall With how much of its fall is over, from 0 to 1.
 */

/** More pixels than this for each CSS pixel would cost a phone frames, and show nothing more. */
const MAX_RATIO = 2;
/** Along one weight, a glide is drawn in pieces no wider than this, so that it follows the curve. */
const CURVE_PIECE = 6;
const [OWN_SIZE, LARGEST_SIZE] = [1.7, 2.4];

/** Paints the balls on two canvases. Trails only grow, so theirs is added to, and a frame costs the same at any epoch. */
export class Painter {
  trails = html("canvas");
  balls = html("canvas");
  /** @type {Track[]} */ #tracks = [];
  /** @type {Map<string, HTMLCanvasElement>} */ #sprites = new Map();
  /** @type {Map<string, string>} */ #colours = new Map();
  /** @type {Track | undefined} */ #own;
  #paintedEpoch = Infinity;
  #radius = 4;
  #growth = 1;
  #lineWidth = 1;
  #opacity = 1;

  /** @param {Box} box */
  constructor(box) {
    this.box = box;
  }

  /**
   * Prepares for a size, a theme and some paths.
   * @param {Layout} layout
   * @param {Path[]} paths
   * @param {number | undefined} ownId
   */
  arrange(layout, paths, ownId) {
    const { width, height } = this.box;
    const [ratio, size] = [Math.min(devicePixelRatio, MAX_RATIO), Math.sqrt(width * height)];
    for (const canvas of [this.trails, this.balls]) {
      [canvas.width, canvas.height] = [Math.round(width * ratio), Math.round(height * ratio)];
      contextOf(canvas).scale(ratio, ratio);
    }
    this.#tracks = paths.map((path) => ({
      id: path.id,
      tint: tintOf(path.valley),
      stops: stopsOf(path, layout),
      painted: 0,
    }));
    this.#own = this.#tracks.find(({ id }) => id === ownId);
    this.#radius = Math.max(size / 115, 3.5);
    // The more trails there are, the finer each is, so that where many run together still reads as deeper.
    const crowding = Math.min(Math.sqrt(paths.length / 300), 1.5);
    this.#lineWidth = Math.max((size / 190) * (1 - 0.5 * crowding), 1);
    this.#opacity = (0.9 - (layout.isAlongOne ? 0.52 : 0.33) * crowding) * (this.#own ? 0.7 : 1);
    this.#paintedEpoch = Infinity;
    this.#sprites.clear();
    this.#colours.clear();
  }

  /**
   * @param {object} moment
   * @param {number} moment.epoch
   * @param {number} moment.tailEpoch Where each ball's bright tail begins.
   * @param {number} moment.tinted How far the balls have taken their valleys' colours, from 0 to 1.
   * @param {WaitingBall[]} moment.waiting
   * @returns {Pixel | undefined} Where this screen's own ball is, if it has a path.
   */
  paint({ epoch, tailEpoch, tinted, waiting }) {
    this.#extendTrails(epoch);
    const context = contextOf(this.balls);
    context.clearRect(0, 0, this.box.width, this.box.height);
    context.lineJoin = "round";
    // A few balls are drawn larger than a crowd of them.
    this.#growth = 1 + 0.5 * Math.max(1 - (this.#tracks.length + waiting.length) / 150, 0);
    /** @type {Map<string, {place: Stop, tint: string, count: number}>} The balls on one pixel are drawn as one, which grows with their number. */
    const heaps = new Map();
    for (const track of this.#tracks) {
      const { stops, painted, tint } = track;
      const [place, tail] = [placeAt(stops, epoch), placeAt(stops, tailEpoch)];
      if (this.#showsBehindBall(stops[painted], place))
        this.#stroke(context, [stops[painted], place], tint, this.#lineWidth, this.#opacity);
      if (this.#showsBehindBall(tail, place))
        this.#stroke(context, stopsBetween(stops, tailEpoch, epoch), tint, this.#radius * 0.9, 0.45);
      const pixel = `${Math.round(place.left)} ${Math.round(place.top)}`;
      if (track !== this.#own) heaps.set(pixel, { place, tint, count: (heaps.get(pixel)?.count ?? 0) + 1 });
    }
    for (const { place, tint, count } of [...heaps.values()].sort((a, b) => a.count - b.count))
      this.#ball(context, place, tint, tinted, Math.min(count ** (1 / 6), LARGEST_SIZE));
    for (const { at, landed } of waiting.filter(({ isOwn }) => !isOwn)) this.#fallingBall(context, at, landed, 1);
    for (const { at, landed } of waiting.filter(({ isOwn }) => isOwn)) this.#fallingBall(context, at, landed, OWN_SIZE);
    if (!this.#own) return undefined;

    const [{ stops, tint }, place] = [this.#own, placeAt(this.#own.stops, epoch)];
    for (const [colour, width] of /** @type {const} */ ([
      ["rim", 1.6],
      ["waiting", 0.8],
    ]))
      this.#stroke(context, stopsBetween(stops, 0, epoch), colour, this.#radius * width, 1);
    this.#ball(context, stops[0], "waiting", 1, 1);
    this.#ball(context, place, "waiting", 1, OWN_SIZE * 1.35); // a ring, which sets it apart in a heap of its own colour
    this.#ball(context, place, tint, tinted, OWN_SIZE);
    return this.#keptInside(place);
  }

  /**
   * @param {Stop} from
   * @param {Stop} ball
   */
  #showsBehindBall(from, ball) {
    return Math.abs(from.left - ball.left) + Math.abs(from.top - ball.top) > this.#radius;
  }

  /** @param {number} epoch */
  #extendTrails(epoch) {
    const context = contextOf(this.trails);
    if (epoch < this.#paintedEpoch) {
      context.clearRect(0, 0, this.box.width, this.box.height);
      for (const track of this.#tracks) {
        // A dot stays at each start, so that the finished picture shows which starts lead to which valley.
        Object.assign(context, { fillStyle: this.#colour(track.tint), globalAlpha: 0.9 }).beginPath();
        context.arc(track.stops[0].left, track.stops[0].top, this.#radius * 0.45, 0, 2 * Math.PI);
        context.fill();
        track.painted = 0;
      }
    }
    this.#paintedEpoch = epoch;
    for (const track of this.#tracks) {
      for (const { stops, tint } = track; stops[track.painted + 1]?.epoch <= epoch; track.painted++)
        this.#stroke(context, stops.slice(track.painted, track.painted + 2), tint, this.#lineWidth, this.#opacity);
    }
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Stop[]} stops
   * @param {string} tint
   * @param {number} width
   * @param {number} opacity
   */
  #stroke(context, stops, tint, width, opacity) {
    context.strokeStyle = this.#colour(tint);
    context.lineWidth = width;
    context.globalAlpha = opacity;
    context.beginPath();
    for (const { left, top } of stops) context.lineTo(left, top);
    context.stroke();
  }

  /**
   * A ball that has left the window shows as a cross on its edge.
   * @param {CanvasRenderingContext2D} context
   * @param {{left: number, top: number}} place
   * @param {string} tint
   * @param {number} tinted
   * @param {number} size
   */
  #ball(context, place, tint, tinted, size) {
    const [[left, top], reach] = [this.#keptInside(place), this.#radius * this.#growth * size * SPRITE_REACH];
    const isOutside = Math.abs(left - place.left) + Math.abs(top - place.top) > 0;
    /** @type {(colour: string, opacity: number) => void} */
    const stamp = (colour, opacity) => {
      context.globalAlpha = opacity;
      context.drawImage(this.#sprite(colour, isOutside), left - reach, top - reach, 2 * reach, 2 * reach);
    };
    if (tinted < 1) stamp("waiting", 1);
    if (tinted > 0) stamp(tint, tinted);
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Pixel} at
   * @param {number} landed
   * @param {number} size
   */
  #fallingBall(context, [left, top], landed, size) {
    if (landed < 1) {
      Object.assign(context, {
        strokeStyle: this.#colour("waiting"),
        lineWidth: this.#radius / 4,
        globalAlpha: 0.6 * (1 - landed),
      }).beginPath();
      context.arc(left, top, this.#radius * (1 + 4 * landed), 0, 2 * Math.PI);
      context.stroke();
    }
    this.#ball(context, { left, top }, "waiting", 1, size * (1 + (1 - landed) ** 3));
  }

  /**
   * @param {{left: number, top: number}} place
   * @returns {Pixel}
   */
  #keptInside({ left, top }) {
    const { width, height } = this.box;
    // Half a pixel of rounding must not turn a ball on the very edge into a cross.
    if (left > -1 && left < width + 1 && top > -1 && top < height + 1) return [left, top];
    const within = (/** @type {number} */ value, /** @type {number} */ length) =>
      Math.min(Math.max(value, this.#radius), length - this.#radius);
    return [within(left, width), within(top, height)];
  }

  /** @param {string} tint */
  #colour(tint) {
    const colour = this.#colours.get(tint) ?? getComputedStyle(this.balls).getPropertyValue(`--ball-${tint}`).trim();
    this.#colours.set(tint, colour);
    return colour;
  }

  /**
   * @param {string} tint
   * @param {boolean} isCross
   */
  #sprite(tint, isCross) {
    const key = isCross ? `${tint} cross` : tint;
    const sprite =
      this.#sprites.get(key) ??
      spriteOf(
        this.#colour(tint),
        this.#colour("rim"),
        this.#radius * LARGEST_SIZE * Math.min(devicePixelRatio, MAX_RATIO),
        isCross,
      );
    this.#sprites.set(key, sprite);
    return sprite;
  }
}

/** How far a sprite reaches from its middle, in radii. It has a rim, which keeps it apart from any ground. */
const SPRITE_REACH = 1.3;

/**
 * @param {string} colour
 * @param {string} rim
 * @param {number} radius In device pixels.
 * @param {boolean} isCross
 */
function spriteOf(colour, rim, radius, isCross) {
  const side = Math.ceil(2 * radius * SPRITE_REACH);
  const canvas = html("canvas", { width: side, height: side });
  const context = contextOf(canvas);
  context.setTransform(radius, 0, 0, radius, side / 2, side / 2);
  const shape = new Path2D(isCross ? "M-.7-.7.7.7M-.7.7.7-.7" : "M-1 0A1 1 0 0 0 1 0A1 1 0 0 0-1 0");
  Object.assign(context, { strokeStyle: rim, lineWidth: isCross ? 0.9 : 0.26, lineCap: "round" }).stroke(shape);
  if (isCross) {
    Object.assign(context, { strokeStyle: colour, lineWidth: 0.5 }).stroke(shape);
    return canvas;
  }
  const shine = context.createRadialGradient(-0.35, -0.4, 0, -0.35, -0.4, 1.5);
  shine.addColorStop(0, "#fffc");
  shine.addColorStop(0.45, "#fff0");
  shine.addColorStop(0.5, "#0000");
  shine.addColorStop(1, "#0005");
  for (const fillStyle of [colour, shine]) Object.assign(context, { fillStyle }).fill(shape);
  return canvas;
}

/**
 * Along one weight, a single step is a straight hop from the curve to the curve, and a glide of many follows it.
 * @param {Path} path
 * @param {Layout} layout
 */
function stopsOf({ corners }, { pixelOf, isAlongOne }) {
  const MAX_PIECES = 100;
  return corners.flatMap((to, k) => {
    const from = corners[k - 1] ?? to;
    const width = isAlongOne && to.epoch - from.epoch > 1 ? Math.abs(pixelOf(to.x, 0)[0] - pixelOf(from.x, 0)[0]) : 0;
    const pieces = Math.min(Math.floor(width / CURVE_PIECE) + 1, MAX_PIECES);
    return Array.from({ length: pieces }, (_, piece) => {
      const back = 1 - (piece + 1) / pieces;
      const [left, top] = pixelOf(to.x + back * (from.x - to.x), to.y);
      return { left, top, epoch: to.epoch + back * (from.epoch - to.epoch) };
    });
  });
}

/**
 * @param {Stop[]} stops
 * @param {number} epoch
 * @returns {Stop}
 */
function placeAt(stops, epoch) {
  const k = lastUpTo(stops.length, (each) => stops[each].epoch, epoch);
  const [from, to] = [stops[k], stops[k + 1]];
  if (!to) return from;
  const share = (epoch - from.epoch) / (to.epoch - from.epoch);
  return { left: from.left + share * (to.left - from.left), top: from.top + share * (to.top - from.top), epoch };
}

/**
 * @param {Stop[]} stops
 * @param {number} first
 * @param {number} last
 */
function stopsBetween(stops, first, last) {
  const [from, to] = [first, last].map((epoch) => lastUpTo(stops.length, (k) => stops[k].epoch, epoch) + 1);
  return [placeAt(stops, first), ...stops.slice(from, to), placeAt(stops, last)];
}
