import { Server } from "../tests/support/server.js";

const [MOST_TRIES, FEWEST_TRIES, SLOW_MS] = [7, 3, 500];

export const median = (times) => times.toSorted((a, b) => a - b)[times.length >> 1];

/** Times an action seven times, or three if it is slow, and leaves out what prepares it. It may return a time of its own. */
async function medianOf(action, prepare) {
  const times = [];
  for (let k = 0; k < MOST_TRIES && (k !== FEWEST_TRIES || median(times) < SLOW_MS); k++) {
    await prepare?.(k);
    const start = performance.now();
    const result = await action(k);
    times.push(typeof result === "number" ? result : performance.now() - start);
  }
  return median(times);
}

/**
 * Prints a table of medians in milliseconds for each group of features, or for those that the script's arguments name.
 * A group is called with a new server, a scale of 1 and then 10, and a way to measure a feature.
 */
export async function timeGroups(groups) {
  const chosen = process.argv.slice(2);
  for (const group of groups.filter(({ name }) => chosen.length === 0 || chosen.includes(name))) {
    const table = {};
    using _ = { [Symbol.dispose]: () => console.table(table) }; // even if a later feature fails
    for (const [column, scale] of Object.entries({ Usual: 1, "Ten times": 10 })) {
      await using server = await new Server().start();
      await group(server, scale, async (feature, action, prepare) => {
        table[feature] = { ...table[feature], [column]: Math.round(await medianOf(action, prepare)) };
      });
    }
  }
}
