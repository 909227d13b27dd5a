/**
 * Works out what the surface's picture holds, with no page.
 * @import {Pin, Surface} from "../../model/protocol.js"
 * @import {State} from "../../model/types.js"
 */

import { weightNamesOf } from "../../model/notation.js";
import { costAt, readHeights, readPath } from "../../model/surface.js";

/**
 * @typedef {object} Chart A surface, unpacked.
 * @property {Surface} surface
 * @property {number[]} weights
 * @property {string[]} names
 * @property {number} others How many weights are held still.
 * @property {number[]} x
 * @property {number[]} [y]
 * @property {number[]} upwards The ends of the upright axis: the second weight's, or along one weight the cost's.
 * @property {Float64Array} heights
 * @property {(x: number) => number} heightAt Along one weight, how far up the chart the curve is, from 0 to 1.
 * @property {(place: number[]) => number[]} partsOf How far across and up the chart some values of the weights lie.
 *
 * @typedef {object} Standing Where the lab is on a chart.
 * @property {number} epoch
 * @property {number[]} at
 * @property {number} [cost]
 * @property {number[]} [slope]
 * @property {number} [step]
 * @property {number[][]} corners The path, which ends at `at`.
 * @property {number} beads How many of its first corners are one epoch apart.
 */

/**
 * Returns nothing for a blank surface.
 * @param {State} state
 * @returns {Chart | undefined}
 */
export function chartOf({ surface, setup }) {
  if (!surface?.side || !surface.x) return undefined;
  const { weights, x, y, side, low = 0, high = 0 } = surface;
  const [heights, allNames] = [readHeights(surface), weightNamesOf(setup.network)];
  const margin = (high - low || high || 1) / 12;
  const upwards = y ?? [Math.max(low - margin, -margin / 2), high + margin];
  /** @param {number} value */
  const heightAt = (value) => {
    const place = partOf(x, value) * (side - 1);
    const left = Math.min(Math.max(Math.floor(place), 0), side - 2);
    return partOf(upwards, costAt(surface, heights[left] + (place - left) * (heights[left + 1] - heights[left])));
  };
  /** @param {number[]} place */
  const partsOf = ([first, second]) => [partOf(x, first), y ? partOf(y, second) : heightAt(first)];
  const names = weights.map((index) => allNames[index]);
  return {
    surface,
    weights,
    names,
    others: allNames.length - weights.length,
    x,
    y,
    upwards,
    heights,
    heightAt,
    partsOf,
  };
}

/**
 * @param {number[]} ends
 * @param {number} value
 */
export function partOf([low, high], value) {
  return (value - low) / (high - low);
}

/**
 * A surface that is behind keeps the dot of its own moment. On any other, the dot follows the frames.
 * @param {State} state
 * @param {number[]} weights
 * @returns {Standing | undefined}
 */
export function standingOf({ track, behind, frame, sinceTrack, setup }, weights) {
  if (!track) return undefined;
  const { epoch, path, cost } = track;
  const marks = setup.surface?.marks || "all";
  const [slope, step] = [
    marks === "dot" || (marks === "tangent" && weights.length > 1) ? undefined : track.slope,
    marks === "all" ? track.step : undefined,
  ];
  const at = track.at.map(Math.fround);
  const corners = [...(path ? readPath(path).slice(0, -1) : []), at];
  const tracked = { epoch, at, cost, slope, step, corners, beads: path?.beads ?? 0 };
  if (behind) return tracked;

  // A recording leaves most tracks out, so there the frames since the last one carry the path on.
  const frames = [];
  for (let link = sinceTrack; link; link = link.before) frames.push(link.frame);
  /** @type {Standing} */
  let now = tracked;
  for (const later of [...frames.reverse(), frame]) {
    const place = weights.map((index) => later.weights[index]);
    if (later.epoch === now.epoch && place.every((value, k) => value === now.at[k])) continue;
    const goesOn = later.epoch > now.epoch;
    if (!goesOn) corners.length = 0;
    const isNextBead = goesOn && later.epoch === now.epoch + 1 && Math.max(now.beads, 1) === corners.length;
    corners.push(place);
    now = {
      epoch: later.epoch,
      at: place,
      corners,
      beads: isNextBead ? corners.length : goesOn ? now.beads : 0,
    };
  }
  return { ...now, cost: frame.cost };
}

/**
 * Returns the pinned runs that ran on this very surface, with their paths.
 * @param {State} state
 * @param {Chart} chart
 * @returns {{pin: Pin, corners: number[][]}[]}
 */
export function pinnedPaths({ pinned = [], setup }, { weights, others }) {
  /** @param {State["setup"]} each */
  const costOf = ({ network, training }) =>
    JSON.stringify([{ ...network, threshold: 0 }, training.loss, training.reduction]);
  return pinned.flatMap((pin) => {
    if (
      others > 0 ||
      !pin.path ||
      pin.path.units.length !== weights.length ||
      pin.otherPoints ||
      costOf(pin.setup) !== costOf(setup)
    )
      return [];
    const corners = readPath(pin.path).map((corner) => weights.map((index) => corner[index]));
    return { pin, corners };
  });
}
