/** As long as Chalknet's update for 17 weights. */
const FRAME = { seq: 1000, t: 100_000, frames: ["A".repeat(120)] };
const training = new Set();

/**
 * Returns a function that hands a room's messages to send as a list. If the program is given a number, it gathers
 * them for so many milliseconds first, as Chalknet's hub does.
 */
export function batching(send) {
  const pulse = Number(process.argv[2]);
  if (!pulse) return (room, message) => send(room, [message]);
  const waiting = new Map();
  return (room, message) => {
    if (!waiting.has(room)) setInterval(() => send(room, waiting.get(room).splice(0)), pulse);
    waiting.getOrInsert(room, []).push(message);
  };
}

/** Sends a room 30 frames a second from now on, unless it has them already. A timer that is late makes up for it. */
export function train(room, send) {
  if (training.has(room)) return;
  training.add(room);
  let last = performance.now();
  setInterval(() => {
    for (const now = performance.now(); last + 1000 / 30 <= now + 1; last += 1000 / 30) send(FRAME);
  }, 1000 / 30);
}
