/**
 * What a page of a walk must say before its own caption: whose point P is, and which batch this is.
 * @import {State} from "../../model/types.js"
 * @import {Screen} from "../../model/screen.js"
 * @import {Caption} from "./content.js"
 * @import {Walk} from "./walk.js"
 */

import { beforeAndAfter } from "../../model/notation.js";
import { t } from "../../model/text.js";

/**
 * @param {Walk} walk
 * @param {State} state
 * @param {Screen} screen
 * @returns {Caption}
 */
export function captionPreface(walk, state, screen) {
  const isFirstPage = !walk.focus.page && !walk.focus.check;
  return [
    walk.isOwnPoint ? ownPointSentence(walk, state, screen) : isFirstPage && pickedPointSentence(walk, state),
    isFirstPage && walk.isBatched && batchSentence(walk),
  ];
}

/**
 * Says why P is not the point that the teacher picked, if it is not.
 * @param {Walk} walk
 * @param {State} state
 */
function pickedPointSentence({ row, focus }, { points }) {
  const picked = points.find(({ id }) => id === focus.point);
  if (!picked || picked.id === row.point[0]) return undefined;
  return t(picked.heldOut ? "step.point.pickedHeldOut" : "step.point.pickedAbsent");
}

/**
 * Tells a student whether P is theirs, and why not if it is not.
 * @param {Walk} walk
 * @param {State} state
 * @param {Screen} screen
 */
function ownPointSentence({ row, page }, { points }, { you, selected }) {
  if (page.phase === "epoch") return undefined;
  const [id, author] = row.point;
  const own = points.filter((point) => point.author === you?.number);
  const wanted = own.find((point) => point.id === selected);
  if (author === you?.number) {
    if (!wanted || wanted.id === id) return t("step.point.yours");
    return t(wanted.heldOut ? "step.point.selectedHeldOut" : "step.point.selectedAbsent");
  }
  if (own.length === 0) return t("step.point.lent");
  return t((wanted ?? own[0]).heldOut ? "step.point.ownHeldOut" : "step.point.ownAbsent");
}

/** @param {Walk} walk */
function batchSentence({ trace, saysIteration, saysError }) {
  const place = { batch: trace.batch, batches: trace.batches, count: trace.batch - 1 };
  if (trace.batch === 1) return t("step.batch.first", place);
  // A recording from the first release does not have the cost at the epoch's start.
  if (!trace.batched) return t(saysIteration ? "step.batch.inIteration" : "step.batch.inEpoch", place);
  const values = { ...place, change: beforeAndAfter(trace.batched.startCost, trace.costs[0]) };
  if (!saysIteration) return t("step.batch.inEpochWithCost", values);
  return t(saysError ? "step.batch.inIterationWithError" : "step.batch.inIterationWithCost", values);
}
