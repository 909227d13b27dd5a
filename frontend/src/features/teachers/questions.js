/**
 * The dialogs in which the host is asked for more than a yes.
 * @import {Work} from "./work.js"
 */

import { t } from "../../model/text.js";
import { answerTo } from "../../ui/dialogs.js";
import { find, html, setText } from "../../ui/dom.js";
import { describeWork } from "./work.js";

/**
 * Returns the field's value, or nothing if the dialog is cancelled.
 * @param {HTMLDialogElement} dialog
 * @param {HTMLInputElement | HTMLSelectElement} field
 * @returns {Promise<string | undefined>}
 */
async function answerIn(dialog, field) {
  // Cancel is no submit button, or Enter in the field would press it.
  find("[type=button]", HTMLElement, dialog).onclick = () => dialog.close();
  return (await answerTo(dialog)) === "yes" ? field.value : undefined;
}

/**
 * @param {string} title
 * @param {Work} work
 * @param {{id: string, name: string}[]} takers
 */
export function askWhoTakesOver(title, work, takers) {
  const field = find("#hand-over select", HTMLSelectElement);
  setText(find("#hand-over h2"), title);
  setText(find("#handed-work"), describeWork(work));
  field.replaceChildren(
    html("option", { value: "" }, t("handOver.choose")),
    ...takers.map(({ id, name }) => html("option", { value: id }, name)),
  );
  return answerIn(find("#hand-over", HTMLDialogElement), field);
}

/** @param {string} name */
export function askForName(name) {
  const field = find("#rename-teacher input", HTMLInputElement);
  field.value = name;
  return answerIn(find("#rename-teacher", HTMLDialogElement), field);
}
