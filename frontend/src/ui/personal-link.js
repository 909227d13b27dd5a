/** @import {Enrolment, OwnRoom} from "../link/enrolment.js" */

import { canRemember, readPersonalLink } from "../link/enrolment.js";
import { reloadWithStorage } from "../link/storage.js";
import { t } from "../model/text.js";
import { confirmed } from "./confirm.js";
import { copyText } from "./copy.js";
import { find, onClick, set, setText } from "./dom.js";
import { drawQR } from "./qr.js";

/**
 * Wires the dialog that takes a student's work to another device, or off this one. Any button marked
 * data-opens="personal-link" opens it, and so does the function that is returned.
 * @param {string} page
 * @param {OwnRoom} room
 * @param {Enrolment} enrolment
 */
export function wirePersonalLink(page, room, enrolment) {
  const { code, token, alias } = room;
  const [dialog, field] = [find("#personal-link", HTMLDialogElement), find("#personal-address", HTMLInputElement)];
  setText(find("#personal-about"), t("personal.about", { alias }));
  set(find("#personal-warning"), { hidden: Boolean(enrolment.learner) || canRemember() });
  field.addEventListener("focus", () => field.select());
  onClick("#copy-personal-link", () => copyText(field.value));

  const forget = onClick("#forget-me", async () => {
    const warning = t(enrolment.learner ? "personal.forgetLearner" : "personal.forgetWarning", { alias });
    if (!(await confirmed(warning, t("personal.forget")))) return;
    enrolment.forget();
    reloadWithStorage();
  });
  setText(forget, t("personal.notMe", { alias }));

  const open = () => {
    // This one needs no network. The server's is better, since this page may know it only as localhost.
    field.value ||= new URL(`${page}#${code}.${token}`, location.href).href;
    dialog.showModal();
    readPersonalLink(room).then(
      ({ url, qr }) => {
        field.value = url;
        drawQR(set(find(".qr", SVGSVGElement, dialog), { hidden: false }), qr);
      },
      () => {},
    );
  };
  for (const opener of document.querySelectorAll("[data-opens=personal-link]")) opener.addEventListener("click", open);
  return open;
}
