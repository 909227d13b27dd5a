/** A student's place in a room. */
import { request, roomPath } from "./api.js";
import { randomName } from "./ids.js";
import { keepPass, latestPass, pass } from "./learner.js";
import { browserStorage, entryStorage } from "./storage.js";

/**
 * Returns this device's seat in a room, and joins the room if it has none. The device's secret finds
 * the same seat under any of the room's codes, and also after an answer that the network lost.
 * In a room of their course, a learner's pass finds their own seat instead, which only this page keeps.
 * @param {string} code
 * @param {string} [key] From the QR code.
 * @returns {Promise<{code: string, token: string, isRemembered?: boolean}>}
 */
export async function takeSeat(code, key) {
  const learner = latestPass();
  const token = learner ? entryStorage.get(code + learner) : browserStorage.get(`student.${code}`);
  if (token) return { code, token, isRemembered: true };
  const device = browserStorage.get("device") ?? randomName();
  browserStorage.set("device", device);
  const seat = await request("POST", `${roomPath(code)}/join`, { body: { key, device, learner } }).catch((error) => {
    // An old pass must not keep out the next person at this browser.
    if (error.code === "expired" && !pass) keepPass("");
    throw error;
  });
  if (learner && seat.learner) {
    entryStorage.set(seat.code + learner, seat.token);
    keepPass(learner);
  } else browserStorage.set(`student.${seat.code}`, seat.token);
  return seat;
}

/**
 * Forgets a token that its room no longer takes.
 * @param {string} code
 */
export function forgetSeat(code) {
  browserStorage.set(`student.${code}`, undefined);
  entryStorage.set(code + latestPass(), undefined);
}
