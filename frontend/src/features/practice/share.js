/** @import {EditingApp} from "../../ui/app.js" */

import { request, roomPath } from "../../link/api.js";
import { sceneOf } from "../../model/scene.js";
import { asDrawn } from "../../model/state.js";
import { copyText } from "../../ui/copy.js";
import { find, onClick } from "../../ui/dom.js";
import { toastFailure } from "../../ui/notices.js";
import { drawQR } from "../../ui/qr.js";

/**
 * Wires Share, which gives a link to a copy of the network as it is drawn at that moment.
 * @param {EditingApp} app
 */
export function mount({ screen, room }) {
  const [dialog, field] = [find("#share-dialog", HTMLDialogElement), find("#share-address", HTMLInputElement)];

  async function share() {
    if (!screen.state) return;
    const { data, ...rest } = sceneOf(asDrawn(screen.state));
    // A scene's words may have come from the student's own file, and students type nothing that another sees.
    const scene = { ...rest, title: undefined, notes: undefined, data: { ...data, legend: undefined } };
    const { url, qr } = await request("POST", `${roomPath(room.code)}/shares`, { token: room.token, body: { scene } });
    field.value = url;
    drawQR(find(".qr", SVGElement, dialog), qr);
    dialog.showModal();
  }

  onClick("#open-share", () => share().catch(toastFailure));
  onClick("#copy-share", () => copyText(field.value));
  field.addEventListener("focus", () => field.select());
}
