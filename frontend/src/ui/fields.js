/** Fields that hold a number, which takes effect when the field is left. */
/** @import {Key} from "../model/text.js" */

import { plain, readNumber } from "../model/notation.js";
import { t } from "../model/text.js";
import { toast } from "./notices.js";

/**
 * Returns a field's number. If it holds none that it may, this says so and returns nothing.
 * @param {HTMLInputElement} field
 * @param {Key} complaint It may name the field's `least` and `most`.
 */
export function numberIn(field, complaint) {
  const isBlank = field.value === "" && !field.validity.badInput;
  const value = isBlank && field.placeholder ? 0 : readNumber(field.value);
  const [least, most] = [Number(field.min || -Infinity), Number(field.max || Infinity)];
  const isWhole = field.type === "number";
  if (value >= least && value <= most && (!isWhole || Number.isInteger(value))) return value;
  toast(t(complaint, { least: plain(least), most: plain(most) }));
  return undefined;
}

/** Makes Esc take back what has been typed, which leaving the field would otherwise apply. */
export function cancelTypingOnEscape() {
  for (const field of document.querySelectorAll("input[data-number]")) {
    if (!(field instanceof HTMLInputElement)) continue;
    /** @type {string | undefined} */
    let before;
    field.addEventListener("beforeinput", () => (before ??= field.value));
    for (const type of ["change", "blur"]) field.addEventListener(type, () => (before = undefined));
    field.addEventListener("keydown", ({ key }) => {
      if (key !== "Escape") return;
      field.value = before ?? field.value;
      field.blur();
    });
  }
}
