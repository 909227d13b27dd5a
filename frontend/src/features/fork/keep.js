/** @import {App} from "../../ui/app.js" */
import { request } from "../../link/api.js";
import { currentKey } from "../../link/sign-in.js";
import { staffLink } from "../../link/staff.js";
import { sceneOf } from "../../model/scene.js";
import { asDrawn } from "../../model/state.js";
import { find, onSubmit, set } from "../../ui/dom.js";
import { toastFailure } from "../../ui/notices.js";
import { leaveFor } from "../../ui/presses.js";

/**
 * Lets a teacher start a class from a private lab.
 * @param {App} app
 */
export function mount({ screen }) {
  const hostKey = find("#new-class input", HTMLInputElement);
  hostKey.value = currentKey() ?? "";
  // A console refuses to be framed, so an embedded lab cannot lead to one.
  set(find("#teachers"), { hidden: window !== top });
  onSubmit(find("#new-class"), async () => {
    if (!screen.state) return;
    try {
      const body = { scene: sceneOf(asDrawn(screen.state)) };
      const made = await request("POST", "rooms", { token: hostKey.value.trim(), body });
      await leaveFor(staffLink("console", made.code, made.teacherToken));
    } catch (error) {
      toastFailure(error);
    }
  });
}
