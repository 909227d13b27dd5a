/** @typedef {{x: number, y: number}} Spot */

const RINGS = 24;
/** A dot's height is its result, so it moves sideways this many times more readily than up or down. */
const SIDEWAYS = 2;

/** The cells of a honeycomb, in widths of a dot, with the least misleading first. */
const OFFSETS = Array.from({ length: (2 * RINGS + 1) ** 2 }, (_, k) => {
  const [row, column] = [Math.floor(k / (2 * RINGS + 1)) - RINGS, (k % (2 * RINGS + 1)) - RINGS];
  return { x: column + Math.abs(row % 2) / 2, y: row * Math.sqrt(0.75) };
}).sort((a, b) => Math.hypot(a.x, SIDEWAYS * a.y) - Math.hypot(b.x, SIDEWAYS * b.y));

/**
 * Moves each dot to the nearest place where it covers no earlier one. A dot that finds none stays where it belongs.
 * @param {Spot[]} spots
 * @param {{size: number, reach: number, top: number, bottom: number}} room A dot's width, how far it may go sideways, and the edges.
 * @returns {Spot[]}
 */
export function swarm(spots, { size, reach, top, bottom }) {
  /** @type {Spot[]} */
  const placed = [];
  /** @type {Map<string, number>} Equal settings give equal results, so many dots start from one spot. */
  const tried = new Map();
  const least = (0.99 * size) ** 2;
  for (const spot of spots) {
    const key = `${Math.round(spot.x)} ${Math.round(spot.y)}`;
    let [k, found] = [tried.get(key) ?? 0, spot];
    while (k < OFFSETS.length) {
      const offset = OFFSETS[k++];
      const [x, y] = [spot.x + offset.x * size, spot.y + offset.y * size];
      if (Math.abs(x - spot.x) > reach || y < top || y > bottom) continue;
      if (placed.some((other) => (other.x - x) ** 2 + (other.y - y) ** 2 < least)) continue;
      found = { x, y };
      break;
    }
    tried.set(key, k);
    placed.push(found);
  }
  return placed;
}
