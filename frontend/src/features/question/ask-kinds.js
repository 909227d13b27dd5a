/**
 * @import {AskCommand} from "../../model/protocol.js"
 * @import {State} from "../../model/types.js"
 */

import { className } from "../../model/legend.js";
import { classesOf } from "../../model/network.js";
import { MAX_OPTIONS, MIN_OPTIONS } from "../../model/protocol.js";
import { t } from "../../model/text.js";

/**
 * @typedef {object} AskKind A way to answer that the Ask drawer's form offers.
 * @property {string} label
 * @property {Pick<AskCommand, "kind" | "measure" | "target" | "class">} keys
 * @property {string} note
 * @property {string} [usualTolerance] Without this it has no tolerance.
 */

/**
 * Returns those that suit the scene on show.
 * @param {State} state
 * @returns {AskKind[]}
 */
export function kindsFor({ setup, slide }) {
  const [classes, hasLab, note] = [classesOf(setup.network), !slide?.alone, t("ask.gradedNote")];
  /** @type {(AskKind | false)[]} */
  const kinds = [
    {
      label: t("ask.kindChoice"),
      keys: { kind: "choice" },
      note: t("ask.optionsNote", { least: MIN_OPTIONS, most: MAX_OPTIONS }),
    },
    { label: t("ask.kindNumber"), keys: { kind: "number" }, note: t("ask.numberNote"), usualTolerance: "0" },
    hasLab && { label: t("ask.kindSpot"), keys: { kind: "spot" }, note: t("ask.spotNote") },
    hasLab && {
      label: t("ask.kindCost"),
      keys: { kind: "number", measure: "cost" },
      note,
      usualTolerance: t("ask.usualForCost"),
    },
    hasLab &&
      classes > 0 && {
        label: t("ask.kindCorrect"),
        keys: { kind: "number", measure: "correct" },
        note,
        usualTolerance: t("ask.usualForCorrect"),
      },
    hasLab &&
      classes <= 2 && {
        label: t("ask.kindOutput"),
        keys: { kind: "number", measure: "output" },
        note: t("ask.outputNote"),
        usualTolerance: t("ask.usualForOutput"),
      },
    ...Array.from({ length: hasLab ? classes : 0 }, (_, k) => ({
      label: t("ask.kindColour", { colour: className(setup, k) }),
      keys: /** @type {const} */ ({ kind: "spot", target: "colour", class: k }),
      note,
    })),
    hasLab &&
      classes > 0 && {
        label: t("ask.kindBoundary"),
        keys: { kind: "spot", target: "boundary" },
        note,
        usualTolerance: t("ask.usualForBoundary"),
      },
  ];
  return kinds.filter((kind) => kind !== false);
}
