/**
 * @import {AssistantRow} from "../../model/protocol.js"
 * @import {EditingApp} from "../../ui/app.js"
 */

import { request, roomPath } from "../../link/api.js";
import { changeDetector } from "../../model/screen.js";
import { t } from "../../model/text.js";
import { confirmed } from "../../ui/confirm.js";
import { button, find, html, set, setText } from "../../ui/dom.js";
import { toast, toastFailure } from "../../ui/notices.js";
import { drawQR } from "../../ui/qr.js";

/** @param {{id: number, name?: string}} assistant */
const labelOf = ({ id, name }) => (name ? t("assistants.named", { name, id }) : t("assistants.numbered", { id }));

/**
 * Makes, lists and revokes a room's assistants. On an assistant's own console, it hides what is marked data-owner-only.
 * @param {EditingApp} app
 */
export function mount({ screen, room: { code, token } }) {
  /** @type {(method: string, path: string, body?: object) => Promise<any>} */
  const call = (method, path, body) =>
    request(method, `${roomPath(code)}/${path}`, { token, body }).catch(toastFailure);
  const [name, list] = [find("#assistants input", HTMLInputElement), find("#assistants ul")];
  // Enter presses the form's button, which runs the action.
  find("#assistants form").addEventListener("submit", (event) => event.preventDefault());

  const add = async () => {
    const given = name.value.trim();
    const made = await call("POST", "assistants", { name: given });
    if (!made) return;
    name.value = "";
    find("#assistants").scrollIntoView({ block: "center" }); // so that the new row shows once the dialog closes
    setText(find("#assistant-name"), labelOf({ id: made.id, name: given }));
    drawQR(find("#assistant-qr", SVGSVGElement), made.qr);
    find("#assistant input", HTMLInputElement).value = made.teacherUrl;
    find("#assistant", HTMLDialogElement).showModal();
  };

  /** @param {AssistantRow} assistant */
  const revoke = async (assistant) => {
    const who = labelOf(assistant);
    if (!(await confirmed(t("assistants.revokeWarning", { who }), t("assistants.revoke")))) return;
    if (!(await call("DELETE", `assistants/${assistant.id}`))) return;
    find("#class").focus(); // the button that had it has gone
    toast(t("assistants.revoked", { who }));
  };

  const endOthers = async () => {
    if (!(await confirmed(t("assistants.endOthersWarning"), t("assistants.endThem")))) return;
    if (await call("DELETE", "consoles")) toast(t("assistants.othersEnded"));
  };

  /** @type {Map<number, HTMLElement>} A row stays while its assistant comes and goes, so that its button keeps the focus. */
  const rows = new Map();
  /** @param {AssistantRow} assistant */
  const addRow = (assistant) => {
    const [action, subject] = [t("assistants.revoke"), labelOf(assistant)];
    const words = html("span", {}, html("b", {}, subject), " ", html("span", { class: "aside" }));
    const press = button(action, () => revoke(assistant), { "aria-label": t("common.actionOn", { action, subject }) });
    const row = list.appendChild(html("li", { class: "row" }, words, press));
    rows.set(assistant.id, row);
    return row;
  };

  const changed = changeDetector();
  const draw = () => {
    if (!changed(screen.you, screen.host)) return;
    set(document.body, { "data-assistant": Boolean(screen.you?.assistant) });
    const assistants = screen.host?.assistants ?? [];
    for (const [id, row] of rows) if (!assistants.some((each) => each.id === id) && rows.delete(id)) row.remove();
    for (const each of assistants) {
      const presence = find(".aside", HTMLElement, rows.get(each.id) ?? addRow(each));
      setText(presence, t(each.connected ? "roster.connected" : "roster.notConnected"));
    }
    set(list, { hidden: assistants.length === 0 });
  };
  return { draw, add, endOthers };
}
