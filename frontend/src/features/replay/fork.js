/** @import {Player} from "./player.js" */

import { request } from "../../link/api.js";
import { leaveInFragment } from "../../link/fragment.js";
import { staffLink } from "../../link/staff.js";
import { tabStorage } from "../../link/storage.js";
import { sceneOf } from "../../model/scene.js";
import { asDrawn, packCurve } from "../../model/state.js";
import { t } from "../../model/text.js";
import { toast, toastFailure } from "../../ui/notices.js";
import { leaveFor } from "../../ui/presses.js";
import { saveScene } from "../../ui/save.js";
import { fragmentOf } from "./place.js";

/**
 * Opens a private lab at the moment on screen. With no server, it saves that moment as a scene.
 * @param {Player} player
 * @param {string} key Empty in a page that was saved to disk.
 */
export async function tryFromHere(player, key) {
  player.pause();
  const { recording, index } = player;
  const fragment = fragmentOf(player, key);
  const state = asDrawn(recording.stillAt(index));
  if (!key) {
    saveScene(state);
    return toast(t("replay.savedAsScene"));
  }
  try {
    const ghost = recording.curveThrough(index);
    const body = {
      scene: sceneOf(state),
      epoch: state.frame.epoch,
      ghost: packCurve(ghost.length > 1 ? ghost : []),
      pinned: state.pinned,
    };
    const { code, token } = await request("POST", `recordings/${key}/forks`, { body });
    // Both the lab's link and the browser's Back button then return to this moment.
    leaveInFragment(fragment);
    tabStorage.set(`origin.${code}`, `replay#${fragment}`);
    if (recording.hasSound) tabStorage.set(`listening.${code}`, "yes");
    const link = staffLink("lab", code, token);
    tabStorage.set(`labOf.${key}`, link);
    await leaveFor(link);
  } catch (error) {
    toastFailure(error);
  }
}
