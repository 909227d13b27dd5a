import { LOST_SECONDS } from "../../model/protocol.js";

/**
 * Returns how many students are still lost, and how recently they said so: from 1 for just now, down to 0.
 * @param {number[]} counts How many said so in each second, counting back.
 * @param {number} secondsSince The time since those were counted.
 */
export function stillLost(counts, secondsSince) {
  let [count, sum] = [0, 0];
  for (const [ago, students] of counts.entries()) {
    const left = 1 - (ago + secondsSince) / LOST_SECONDS;
    if (left > 0) [count, sum] = [count + students, sum + students * left];
  }
  return { count, recency: count && sum / count };
}
