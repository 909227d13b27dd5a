import { pass, passOnArrival } from "../../link/learner.js";
import { t } from "../../model/text.js";
import { button, html } from "../../ui/dom.js";
import { forgetLearnerButton } from "../../ui/forget-learner.js";

/** Asks someone who has joined by a room's code whether they are the learner whose seat this browser has given them. */
export function mount() {
  if (!pass || passOnArrival) return;
  const yes = button(t("learner.itWasMe"), () => dialog.close(), { class: "primary", autofocus: true });
  const dialog = html(
    "dialog",
    { "aria-label": t("learner.wasItYou") },
    html("h2", {}, t("learner.wasItYou")),
    html("p", {}, t("learner.seatOfLastLaunch")),
    html("div", { class: "row" }, forgetLearnerButton(t("learner.itWasNotMe")), yes),
  );
  document.body.append(dialog);
  dialog.showModal();
}
