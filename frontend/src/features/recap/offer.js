/**
 * @import {Participation} from "../../model/protocol.js"
 * @import {View} from "../../model/screen.js"
 * @import {EditingApp} from "../../ui/app.js"
 */
import { asRefusal, isTemporary, request, roomPath } from "../../link/api.js";
import { pass } from "../../link/learner.js";
import { noteAttended, recapLink } from "../../link/recaps.js";
import { changeDetector } from "../../model/screen.js";
import { t } from "../../model/text.js";
import { button, find, html } from "../../ui/dom.js";
import { forgetLearnerButton } from "../../ui/forget-learner.js";
import { toastFailure } from "../../ui/notices.js";
import { drawCode } from "./code.js";

const RETRY_MS = 2000;
// No class can seem to be over any sooner, so a hall that is filling asks nothing.
const SHORTEST_STAY_MS = 30 * 60_000;

/**
 * Gives a student their completion code and their recap when the class ends. The code is also behind
 * their alias, and shows by itself if they come back to a class that the teacher has left without ending it.
 * @param {EditingApp} app
 */
export function mount({ screen, room: { code, token } }) {
  if (!token) return undefined;
  const joined = noteAttended(code)?.joined ?? Date.now();
  /** @type {() => Promise<Participation>} */
  const load = () => request("GET", `${roomPath(code)}/participation`, { token });
  const linkToRecap = () => html("a", { class: "button", href: recapLink({ code, token }) }, t("recap.open"));

  const dialog = html("dialog", { id: "code-dialog", "aria-label": t("recap.yourCode") });
  /** @param {Participation} own */
  const showDialog = (own) => {
    const hasEnded = Boolean(screen.state?.class.ended);
    const close = button(t("common.close"), () => dialog.close(), { class: "primary", autofocus: Boolean(pass) });
    const forget = pass ? forgetLearnerButton(t("learner.forgetMe")) : "";
    dialog.replaceChildren(
      html("h2", {}, t("recap.youAre", { alias: own.alias })),
      drawCode(own, hasEnded),
      html("p", { class: "aside" }, t("recap.codeNote")),
      html("div", { class: "row" }, forget, hasEnded ? linkToRecap() : "", close),
    );
    if (!dialog.open) dialog.showModal();
  };
  document.body.append(dialog);
  const label = t("recap.yourCode");
  const opener = button("", () => load().then(showDialog, toastFailure), {
    id: "my-code",
    title: label,
    "aria-label": label,
  });
  find("#alias").parentElement?.append(opener);

  let hasReminded = false;
  const remind = async () => {
    if (hasReminded || document.hidden || Date.now() - joined < SHORTEST_STAY_MS || screen.state?.class.ended) return;
    const own = await load().catch(() => undefined);
    hasReminded = Boolean(own?.over && own.completionCode);
    if (own && hasReminded) showDialog(own);
  };
  document.addEventListener("visibilitychange", remind);
  void remind();

  const holder = html("div");
  find("#farewell .replay-links").before(holder);
  find("#farewell").append(linkToRecap());
  const offer = async () => {
    if (!screen.state?.class.ended) return;
    try {
      holder.replaceChildren(drawCode(await load(), true));
    } catch (error) {
      if (isTemporary(asRefusal(error))) setTimeout(offer, RETRY_MS * (1 + Math.random()));
    }
  };
  const changed = changeDetector();
  /** @type {View} */
  const draw = ({ state }) => void (changed(state.class.ended) && offer());
  return { draw };
}
