/** @import {LiveRoom} from "../../link/live.js" */

import { request } from "../../link/api.js";
import { keepTrying } from "../../link/retry.js";
import { tabStorage } from "../../link/storage.js";
import { t } from "../../model/text.js";
import { toast, toastFailure } from "../../ui/notices.js";

/**
 * Takes a shared network's name off a link, and returns the rest. The name is kept until
 * that network has opened, so that it outlasts the start card and a reload.
 * @param {string[]} fragment
 */
export function noteShare([first, second = ""]) {
  // An assignment's id has hyphens, and the room's code in a personal link has none.
  if (!first.includes("-")) return [first, second];
  const name = second.match(/^[a-z\d]+/i)?.[0];
  if (name) tabStorage.set(`share.${first.toLowerCase()}`, name);
  return [first];
}

/**
 * Adds the network that this tab's link named, if any, to the student's own lab as a new scene.
 * @param {LiveRoom} room
 * @param {string} assignment
 */
export async function receiveShare(room, assignment) {
  const name = tabStorage.get(`share.${assignment}`);
  if (!name) return;
  /** @type {() => Promise<{alias: string, scene: object}>} */
  const load = () => request("GET", `assignments/${assignment}/shares/${name}`);
  const share = await keepTrying(load, toast).catch(toastFailure);
  if (share) {
    const { alias } = share;
    const { error } = await room.send({
      type: "load",
      scene: { ...share.scene, title: t("practice.from", { alias }) },
    });
    // The name stays, so that a reload opens it once the student has made room.
    if (error) return toast(t("practice.notOpened", { reason: error.message }));
    toast(t("practice.opened", { alias }));
  }
  tabStorage.set(`share.${assignment}`, undefined);
}
