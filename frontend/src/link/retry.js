import { asRefusal, isTemporary } from "./api.js";
import { wait } from "./wait.js";

/**
 * Repeats a request for as long as the network or a busy server is at fault. Any other refusal is thrown.
 * @template T
 * @param {() => Promise<T>} ask
 * @param {(reason: string) => void} delayed It is told of each try that has failed.
 * @returns {Promise<T>}
 */
export async function keepTrying(ask, delayed) {
  for (;;) {
    try {
      return await ask();
    } catch (error) {
      const refusal = asRefusal(error);
      if (!isTemporary(refusal)) throw error;
      delayed(refusal.message);
      // The wait is random, so that a whole class does not come back in one instant.
      await wait(500 + 2000 * Math.random());
    }
  }
}
