/**
 * @import {StudentList} from "../../model/protocol.js"
 * @import {View} from "../../model/screen.js"
 * @import {EditingApp} from "../../ui/app.js"
 */

import { request, roomPath } from "../../link/api.js";
import { changeDetector } from "../../model/screen.js";
import { t } from "../../model/text.js";
import { confirmed } from "../../ui/confirm.js";
import { find, set } from "../../ui/dom.js";
import { toastFailure } from "../../ui/notices.js";

/**
 * Wires the rule that admits only the students whom the course's LMS has launched.
 * @param {EditingApp} app
 */
export function mount({ screen, room: { code, token }, send }) {
  const [label, box] = [find("#learners-only"), find("#learners-only input", HTMLInputElement)];
  const show = () => {
    box.checked = Boolean(screen.state?.class.learnersOnly);
  };

  /** Asks first if the rule would shut anybody out. */
  const mayTurnOn = async () => {
    /** @type {StudentList | void} */
    const list = await request("GET", `${roomPath(code)}/students`, { token }).catch(toastFailure);
    if (!list) return false;
    const count = list.students.filter(({ learner, removed }) => !learner && !removed).length;
    return count === 0 || confirmed(t("classDrawer.learnersOnlyWarning", { count }), t("classDrawer.shutOut"));
  };
  let changes = 0;
  box.addEventListener("change", async () => {
    const [learnersOnly, change] = [box.checked, ++changes];
    const isAgreed = !learnersOnly || (await mayTurnOn());
    // A later press has the last word.
    if (isAgreed && change === changes) await send({ type: "setRules", learnersOnly });
    if (change === changes) show();
  });

  const changed = changeDetector();
  /** @type {View} */
  const draw = ({ state }) => {
    const { learnersOnly } = state.class;
    set(label, { hidden: !learnersOnly && !screen.host?.hasLms });
    if (changed(learnersOnly)) show();
  };
  return { draw };
}
