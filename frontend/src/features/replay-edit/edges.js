/**
 * The server drops every segment that a cut touches, and cannot split one. So the page first records their kept parts again.
 * @import {EditedReplay, Segment, Span} from "./edited-replay.js"
 * @typedef {Span & {segment: Segment}} Edge
 */

import { chooseFormat, recordSound } from "../../link/sound-recorder.js";
import { wait } from "../../link/wait.js";

/** Less than this is not worth a segment. */
const SHORTEST_MS = 50;
/** A recorder lags a little behind what it is given. */
const TAIL_MS = 150;
/** A browser that allows no sound never says so. */
const PATIENCE_MS = 5000;

/**
 * Returns the sound on either side of a cut that would go with it.
 * @param {Segment[]} segments In order. Neighbours may overlap.
 * @param {Span} cut
 * @returns {Edge[]}
 */
export function edgesOf(segments, cut) {
  const touched = segments.filter(({ t, length }) => t < cut.to && t + length > cut.from);
  const [first, last] = [touched[0], touched[touched.length - 1]];
  if (!first) return [];
  return [
    { segment: first, from: first.t, to: cut.from },
    { segment: last, from: cut.to, to: last.t + last.length },
  ].filter(({ from, to }) => to - from >= SHORTEST_MS);
}

/**
 * Returns a file for each edge. It takes as long as the longest, and nobody hears it.
 * @param {Edge[]} edges
 * @param {EditedReplay} replay
 */
export async function recordEdges(edges, replay) {
  const context = new AudioContext();
  try {
    const format = await chooseFormat();
    const sounds = await Promise.all(edges.map(({ segment }) => replay.decode(segment, context)));
    await within(PATIENCE_MS, context.resume());
    return await Promise.all(edges.map((edge, k) => record(context, sounds[k], edge, format)));
  } finally {
    void context.close();
  }
}

/**
 * @param {AudioContext} context
 * @param {AudioBuffer} buffer
 * @param {Edge} edge
 * @param {string} format
 */
async function record(context, buffer, { segment, from, to }, format) {
  const source = new AudioBufferSourceNode(context, { buffer });
  const output = new MediaStreamAudioDestinationNode(context, { channelCount: 1 });
  source.connect(output);
  const take = recordSound(output.stream, format);
  // Only the kept samples are ever played, so no lateness can let the cut ones in.
  source.start(0, (from - segment.t) / 1000, (to - from) / 1000);
  await within(to - from + PATIENCE_MS, new Promise((resolve) => source.addEventListener("ended", resolve)));
  await wait(TAIL_MS);
  const file = await take.stop();
  if (file.size === 0) throw new Error("The recorder gave no sound");
  return file;
}

/**
 * @param {number} ms
 * @param {Promise<unknown>} work
 */
async function within(ms, work) {
  if (await Promise.race([work.then(() => false), wait(ms).then(() => true)])) throw new Error("No sound is playing");
}
