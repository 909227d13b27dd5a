/**
 * Keeps the viewer's place in the address, as KEY.SEQ, or as KEY.SEQ.T between two updates of a replay with sound.
 * @import {Player} from "./player.js"
 */

import { leaveInFragment } from "../../link/fragment.js";
import { tabStorage } from "../../link/storage.js";

const ADDRESS_DELAY_MS = 400;

/**
 * Returns the fragment of a link to where a player is.
 * @param {Player} player
 * @param {string} key
 */
export function fragmentOf({ moment: { seq, roomTime } }, key) {
  return roomTime === undefined ? `${key}.${seq}` : `${key}.${seq}.${Math.round(roomTime)}`;
}

/**
 * Loads the replay afresh, which then carries on as it was.
 * @param {Player} player
 */
export function reloadInPlace({ playing }) {
  if (playing) tabStorage.set("carryOn", "yes");
  location.reload();
}

/**
 * Sends a player to the moment that a link names, and returns a function to call whenever the player has moved.
 * @param {Player} player
 * @param {string} key
 * @param {string[]} linked The parts of the fragment.
 */
export function keepPlace(player, key, linked) {
  let inAddress = linked.join(".");
  // The address stands still during play, since a browser's history would keep every one. The tab notes the rest.
  const [leftAddress, leftPlace] = tabStorage.get(`place.${key}`)?.split(" ") ?? [];
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  const isReturn = arrival?.type !== "navigate" && leftAddress === inAddress;
  const [, seq, roomTime] = isReturn ? leftPlace.split(".") : linked;
  player.seekSeq(Number(seq) || 0, /^\d+$/.test(roomTime) ? Number(roomTime) : undefined);
  // The way back from a fork sets this too.
  player.playsOnArrival = Boolean(tabStorage.get("carryOn"));
  tabStorage.set("carryOn", undefined);

  const isSettled = () => player.state && !player.isSeeking;
  const note = () => isSettled() && tabStorage.set(`place.${key}`, `${inAddress} ${fragmentOf(player, key)}`);
  for (const type of ["pagehide", "visibilitychange"]) addEventListener(type, note);

  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  const write = () => {
    if (!isSettled()) return;
    inAddress = fragmentOf(player, key);
    leaveInFragment(inAddress);
    note();
  };
  return () => {
    clearTimeout(timer);
    timer = setTimeout(write, ADDRESS_DELAY_MS);
  };
}
