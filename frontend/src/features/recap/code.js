/** @import {Participation} from "../../model/protocol.js" */
import { t } from "../../model/text.js";
import { copyText } from "../../ui/copy.js";
import { button, html } from "../../ui/dom.js";

/**
 * Returns a student's completion code with its button, or why they have none.
 * @param {Participation} participation
 * @param {boolean} hasEnded
 */
export function drawCode({ completionCode }, hasEnded) {
  if (!completionCode) return html("p", { class: "aside" }, hasEnded ? t("recap.noCode") : t("recap.noCodeYet"));
  return html(
    "div",
    { class: "own-code" },
    html("p", {}, html("small", {}, t("recap.yourCode")), html("b", { class: "room-code" }, completionCode)),
    button(t("recap.copy"), () => copyText(completionCode)),
  );
}
