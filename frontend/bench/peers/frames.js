/** As long as Chalknet's update for 17 weights. */
const FRAME = { seq: 1000, t: 100_000, frames: ["A".repeat(120)] };
const training = new Set();

/** Sends a room 30 frames a second from now on, unless it has them already. */
export function train(room, send) {
  if (!training.has(room)) setInterval(() => send(FRAME), 1000 / 30);
  training.add(room);
}
