/**
 * Where a replay comes from: a server, or the saved page itself.
 * @import {Player} from "./player.js"
 * @import {ReadSegment} from "./segment-files.js"
 * @typedef {{path: string, token?: string}} Origin A recording's place in the API.
 * @typedef {() => boolean} MustYield Whether loading should give way, so that sound can start.
 * @typedef {{load: (mustYield: MustYield) => Promise<void>, readSegment: ReadSegment}} Source
 */

import { asRefusal, isTemporary, Refused, send } from "../../link/api.js";
import { wait } from "../../link/wait.js";
import { unpack } from "../../model/state.js";
import { t } from "../../model/text.js";
import { reloadInPlace } from "./place.js";

const FIRST_PICTURE_MS = 50;
const SLICE_MS = 25;
const REPORT_MS = 250;
const POLL_MS = 3000;
// An ended class can be reopened, so its recording may still grow.
const ENDED_POLL_MS = 20_000;
const PARSER_POLL_MS = 10;
const SOUND_LINE = /^\{"sound":"([^"]+)"/;

let [sliceEnd, nextReport] = [0, 0];

/**
 * Adds lines in short slices, so that the first picture shows at once and the player stays lively.
 * @param {Player} player
 * @param {string[]} lines
 * @param {MustYield} mustYield
 */
async function addLines(player, lines, mustYield) {
  const { recording } = player;
  for (const line of lines) {
    try {
      if (line) recording.add(line);
    } catch {
      throw new Refused({ code: "bad-recording", message: t("replay.damaged") });
    }
    if (recording.length === 0 || performance.now() < sliceEnd) continue;
    if (performance.now() > nextReport) {
      player.arrived();
      nextReport = performance.now() + REPORT_MS;
    }
    await wait(recording.length === 1 ? FIRST_PICTURE_MS : 0);
    while (mustYield()) await wait(SLICE_MS);
    sliceEnd = performance.now() + SLICE_MS;
  }
}

/**
 * Reads the recording that a saved page carries. It is in many parts, so that it plays while the browser is still reading the rest.
 * @param {Player} player
 * @returns {Source}
 */
export function savedSource(player) {
  const { recording } = player;
  const parts = document.getElementsByClassName("recording");
  /** @type {Map<string, string>} Each segment's line, which is decoded only if it is played. */
  const soundLines = new Map();
  /** @type {string[]} The other lines, which take far longer to add than to find. */
  let unadded = [];
  const isParsed = () => document.readyState !== "loading";

  const collect = () => {
    // The last part may still be growing.
    while (parts.length > (isParsed() ? 0 : 1)) {
      for (const line of parts[0].textContent.split("\n").slice(0, -1)) {
        const name = SOUND_LINE.exec(line)?.[1];
        if (name) soundLines.set(name, line);
        else unadded.push(line);
      }
      parts[0].remove();
    }
  };
  return {
    async load(mustYield) {
      for (collect(); unadded.length > 0 || !isParsed(); collect()) {
        const lines = unadded;
        unadded = [];
        await (lines.length > 0 ? addLines(player, lines, mustYield) : wait(PARSER_POLL_MS));
      }
      if (recording.length === 0) throw new Refused({ code: "bad-recording", message: t("replay.noPicture") });
      recording.finish();
      player.arrived();
    },
    async readSegment(name) {
      for (collect(); !soundLines.has(name) && !isParsed(); collect()) await wait(PARSER_POLL_MS);
      return unpack(JSON.parse(soundLines.get(name) ?? "").data).buffer;
    },
  };
}

/**
 * Streams a recording from the server, and then follows it and its sound as they grow.
 * A broken download resumes where it stopped. Loading throws if the link leads nowhere, or has been withdrawn.
 * @param {Player} player
 * @param {Origin} origin
 * @param {() => void} delayed
 * @returns {Source}
 */
export function servedSource(player, origin, delayed) {
  const { recording } = player;
  const { path, token } = origin;
  const fetchSoundList = soundListFetcher(player, origin);
  return {
    async load(mustYield) {
      for (;;) {
        void fetchSoundList();
        try {
          await downloadRest(player, origin, mustYield).finally(() => player.arrived());
        } catch (error) {
          if (!isTemporary(asRefusal(error))) throw error;
          delayed();
        }
        const isOver = recording.isWhole && !recording.header?.live && !recording.lacksSoundList;
        do await wait(isOver ? ENDED_POLL_MS : POLL_MS);
        while (document.hidden && !player.playing);
      }
    },
    async readSegment(name, signal) {
      return (await send("GET", `${path}/sound/${encodeURIComponent(name)}`, { token, signal })).arrayBuffer();
    },
  };
}

/**
 * Returns a function that brings the list of segments, cuts and captions up to date. The pictures never wait for it.
 * @param {Player} player
 * @param {Origin} origin
 */
function soundListFetcher(player, { path, token }) {
  const { recording } = player;
  let [known, asked, answered] = ["", 0, 0];
  return async () => {
    const turn = ++asked;
    try {
      const text = await (await send("GET", `${path}/sound`, { token })).text();
      if (turn < answered) return;
      if (text !== known) {
        const cutsBefore = cutsWithin(recording);
        player.setSound(JSON.parse(text));
        // The teacher has cut something that this page still holds.
        if (known && player.reloadsAtCuts && cutsWithin(recording) !== cutsBefore) reloadInPlace(player);
      }
      [known, answered] = [text, turn];
    } catch {
      recording.lacksSoundList = !known;
    }
  };
}

/** @param {Player["recording"]} recording */
function cutsWithin({ soundtrack, roomTimes }) {
  return JSON.stringify(soundtrack.cuts.filter(({ from }) => from <= (roomTimes.at(-1) ?? -1)));
}

/**
 * @param {Player} player
 * @param {Origin} origin
 * @param {MustYield} mustYield
 */
async function downloadRest(player, { path, token }, mustYield) {
  const response = await send("GET", `${path}?after=${player.recording.seqs.at(-1) ?? 0}`, { token });
  const reader = /** @type {ReadableStream<Uint8Array>} */ (response.body).getReader();
  const decoder = new TextDecoder();
  let unfinished = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (unfinished + decoder.decode(chunk.value, { stream: true })).split("\n");
    unfinished = lines.pop() ?? "";
    await addLines(player, lines, mustYield);
  }
}
