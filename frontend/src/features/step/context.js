/**
 * What a page of a walk must say before its own caption: whose point P is, and which batch this is.
 * @import {State} from "../../model/types.js"
 * @import {Screen} from "../../model/screen.js"
 * @import {Walk} from "./walk.js"
 */
import { beforeAndAfter, counted } from "../../model/notation.js";

/**
 * @param {Walk} walk
 * @param {State} state
 * @param {Screen} screen
 */
export function contextOf(walk, state, screen) {
  const isFirstPage = !walk.focus.page && !walk.focus.check;
  const sentences = [
    walk.isOwn ? ownPointNote(walk, state, screen) : isFirstPage && pickedPointNote(walk, state),
    isFirstPage && walk.isBatched && batchNote(walk),
  ];
  return sentences.filter(Boolean);
}

/**
 * @param {State["points"][number]} point
 */
const whyNot = ({ heldOut }) => (heldOut ? "is held out and never trains" : "took no part in this epoch");

/**
 * @param {Walk} walk
 * @param {State} state
 */
function pickedPointNote({ row, focus }, { points }) {
  const picked = points.find(({ id }) => id === focus.point);
  return picked && picked.id !== row.point[0] && `The picked point ${whyNot(picked)}, so P is another.`;
}

/**
 * @param {Walk} walk
 * @param {State} state
 * @param {Screen} screen
 */
function ownPointNote({ row, page }, { points }, { you, selected }) {
  if (page.phase === "epoch") return undefined;
  const [id, author] = row.point;
  const own = points.filter((point) => point.author === you?.number);
  const wanted = own.find((point) => point.id === selected);
  if (author === you?.number) {
    return wanted && wanted.id !== id ? `That point ${whyNot(wanted)}, so P is another of yours.` : "P is yours.";
  }
  return own.length > 0
    ? `Your point ${whyNot(wanted ?? own[0])}, so P is lent to you.`
    : "P is lent to you for this epoch.";
}

/** @param {Walk} walk */
function batchNote({ trace, words }) {
  const place = `This is batch ${trace.batch} of ${trace.batches}`;
  if (trace.batch === 1) return `${place}.`;
  const earlier = `${place}, after ${counted(trace.batch - 1, "update")} in this ${words.epoch}`;
  if (!trace.batched) return `${earlier}.`;
  return `${earlier} (${words.cost} ${beforeAndAfter(trace.batched.startCost, trace.costs[0])}).`;
}
