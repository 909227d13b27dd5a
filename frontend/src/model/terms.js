import { t } from "./text.js";

/** @typedef {Pick<import("./protocol.js").Homework, "title" | "closes" | "closed">} Terms */

/**
 * Says when an assignment closes or closed, in the device's own time zone. With no closing date it says nothing.
 * @param {Terms} terms
 */
export function closingOf({ closes, closed }) {
  if (!closes) return "";
  const date = new Date(closes).toLocaleString([], { dateStyle: "full", timeStyle: "short" });
  return t(closed ? "terms.closed" : "terms.closes", { date });
}
