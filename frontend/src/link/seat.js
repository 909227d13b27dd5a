/** A student's place in a room. */
import { request, roomPath } from "./api.js";
import { randomName } from "./ids.js";
import { browserStorage } from "./storage.js";

/**
 * Returns this device's seat in a room, and joins the room if it has none. The device's secret finds
 * the same seat under any of the room's codes, and also after an answer that the network lost.
 * @param {string} code
 * @param {string} [key] From the QR code.
 * @returns {Promise<{code: string, token: string, isRemembered?: boolean}>}
 */
export async function takeSeat(code, key) {
  const token = browserStorage.get(`student.${code}`);
  if (token) return { code, token, isRemembered: true };
  const device = browserStorage.get("device") ?? randomName();
  browserStorage.set("device", device);
  const seat = await request("POST", `${roomPath(code)}/join`, { body: { key, device } });
  browserStorage.set(`student.${seat.code}`, seat.token);
  return seat;
}

/**
 * Forgets a token that its room no longer takes.
 * @param {string} code
 */
export function forgetSeat(code) {
  browserStorage.set(`student.${code}`, undefined);
}
