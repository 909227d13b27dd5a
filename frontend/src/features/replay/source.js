/** @import {Recording} from "./recording.js" */

import { asRefusal, isTemporary, Refused, send } from "../../link/api.js";
import { wait } from "../../link/wait.js";
import { t } from "../../model/text.js";

const FIRST_PICTURE_MS = 50;
const SLICE_MS = 25;
const REPORT_MS = 250;
const POLL_MS = 3000;
// An ended class can be reopened, so its recording may still grow.
const ENDED_POLL_MS = 20_000;

let [sliceEnd, nextReport] = [0, 0];

/**
 * Adds lines in short slices, so that the first picture shows at once and the player stays lively.
 * @param {Recording} recording
 * @param {string[]} lines
 * @param {() => void} grown
 */
export async function addLines(recording, lines, grown) {
  for (const line of lines) {
    try {
      if (line) recording.add(line);
    } catch {
      throw new Refused({ code: "bad-recording", message: t("replay.damaged") });
    }
    if (recording.length === 0 || performance.now() < sliceEnd) continue;
    if (performance.now() > nextReport) {
      grown();
      nextReport = performance.now() + REPORT_MS;
    }
    await wait(recording.length === 1 ? FIRST_PICTURE_MS : 0);
    sliceEnd = performance.now() + SLICE_MS;
  }
}

/**
 * Streams a recording from the server, and then follows it as it grows.
 * A broken download resumes where it stopped. It throws if the link leads nowhere, or has been withdrawn.
 * @param {Recording} recording
 * @param {string} key
 * @param {() => void} grown
 * @param {() => void} delayed
 */
export async function download(recording, key, grown, delayed) {
  for (;;) {
    try {
      await downloadRest(recording, key, grown).finally(grown);
    } catch (error) {
      if (!isTemporary(asRefusal(error))) throw error;
      delayed();
    }
    do await wait(recording.isWhole && !recording.header?.live ? ENDED_POLL_MS : POLL_MS);
    while (document.hidden);
  }
}

/**
 * @param {Recording} recording
 * @param {string} key
 * @param {() => void} grown
 */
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
