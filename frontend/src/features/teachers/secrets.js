import { dateAndTime } from "../../model/dates.js";
import { t } from "../../model/text.js";
import { copyText } from "../../ui/copy.js";
import { answerTo } from "../../ui/dialogs.js";
import { button, find, html, set, setText, svg } from "../../ui/dom.js";
import { drawQR } from "../../ui/qr.js";

/**
 * @param {string} secret
 * @param {string} label
 */
const copyable = (secret, label) =>
  html(
    "div",
    { class: "secret" },
    html("code", {}, secret),
    button(label, () => copyText(secret)),
  );

/**
 * Shows a link, a key or both, which the server cannot show again. It resolves once they have been put away.
 * @param {string} title
 * @param {string} linkNote
 * @param {{url?: string, qr?: string[], expires?: string, key?: string}} secrets
 * @returns {Promise<void>}
 */
export async function showSecrets(title, linkNote, { url, qr = [], expires = "", key }) {
  const dialog = find("#secrets", HTMLDialogElement);
  const body = find("#secrets-body");
  setText(find("h2", HTMLElement, dialog), title);
  if (url) {
    const picture = svg("svg", { class: "qr", role: "img", "aria-label": t("secrets.qr") });
    drawQR(picture, qr);
    const notes = [linkNote, t("secrets.worksOnce", { date: dateAndTime(expires) })].map((note) => html("p", {}, note));
    const side = html("div", {}, ...notes, copyable(url, t("assign.copyLink")));
    body.append(html("div", { class: "link" }, side, set(picture, { hidden: qr.length === 0 })));
  }
  if (key) body.append(html("div", {}, html("p", {}, t("secrets.keyNote")), copyable(key, t("secrets.copyKey"))));
  await answerTo(dialog);
  body.replaceChildren();
}
