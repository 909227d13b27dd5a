/** @import {Recording} from "./recording.js" */
import { asRefusal, send } from "../link/api.js";

const SLICE_MS = 12;
const POLL_MS = 3000;

const wait = (/** @type {number} */ ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * Adds lines in short slices, so that the first picture shows at once and the player stays lively.
 * @param {Recording} recording
 * @param {string[]} lines
 * @param {() => void} grown
 */
export async function addLines(recording, lines, grown) {
  let sliceEnd = performance.now() + SLICE_MS;
  for (const line of lines) {
    if (line) recording.add(line);
    if (performance.now() < sliceEnd) continue;
    grown();
    await wait(0);
    sliceEnd = performance.now() + SLICE_MS;
  }
  grown();
}

/**
 * Streams a recording from the server, and goes on for as long as its room is live.
 * A broken download resumes where it stopped. It throws if there is nothing to show,
 * or once the link has been withdrawn.
 * @param {Recording} recording
 * @param {string} key
 * @param {() => void} grown
 */
export async function download(recording, key, grown) {
  for (;;) {
    try {
      await downloadRest(recording, key, grown);
      if (!recording.header?.live) return;
    } catch (error) {
      if (recording.length === 0 || asRefusal(error).code !== "unavailable") throw error;
    }
    do await wait(POLL_MS);
    while (document.hidden);
  }
}

/** @type {typeof download} */
async function downloadRest(recording, key, grown) {
  const response = await send(
    "GET",
    `recordings/${encodeURIComponent(key)}?after=${recording.seqs[recording.length - 1] ?? 0}`,
  );
  const reader = /** @type {ReadableStream<Uint8Array>} */ (response.body).getReader();
  const decoder = new TextDecoder();
  let unfinished = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (unfinished + decoder.decode(chunk.value, { stream: true })).split("\n");
    unfinished = lines.pop() ?? "";
    await addLines(recording, lines, grown);
  }
}
