/** @import {EditingApp} from "../../ui/app.js" */

import { request, roomPath } from "../../link/api.js";
import { t } from "../../model/text.js";
import { find } from "../../ui/dom.js";
import { toast, toastFailure } from "../../ui/notices.js";
import { drawQR } from "../../ui/qr.js";

/**
 * Wires the ways into the room that the teacher can make: a new code, and a link for an assistant.
 * @param {EditingApp} app
 */
export function mount({ room: { code, token } }) {
  const make = (/** @type {string} */ what) =>
    request("POST", `${roomPath(code)}/${what}`, { token }).catch(toastFailure);

  const changeCode = async () => {
    if (await make("code")) toast(t("classDrawer.codeChanged"));
  };
  const addAssistant = async () => {
    const made = await make("assistants");
    if (!made) return;
    drawQR(find("#assistant-qr", SVGSVGElement), made.qr);
    find("#assistant input", HTMLInputElement).value = made.teacherUrl;
    find("#assistant", HTMLDialogElement).showModal();
  };
  return { changeCode, addAssistant };
}
