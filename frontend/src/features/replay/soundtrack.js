import { lastUpTo } from "../../model/search.js";

/**
 * All times here are the room's, in ms.
 * @typedef {{from: number, to: number}} Span
 * @typedef {{name: string, t: number, length: number}} Segment A whole file of sound, which starts at `t`.
 * @typedef {Span & {name: string, t: number}} Clip The part of a segment that is heard.
 * @typedef {{segments?: Segment[], cuts?: Span[], captions?: (Span & {text: string})[]}} SoundList
 */

// Neighbours overlap, and a codec's first moments are soft, so the later one takes over this far in.
const HANDOVER_MS = 100;
// Places that differ by less than this differ only by rounding.
const ROUNDING_MS = 0.01;

/** What is to be heard and captioned at each moment of a room's time. */
export class Soundtrack {
  /** @param {SoundList} [list] */
  constructor({ segments, cuts, captions } = {}) {
    this.cuts = joined(cuts ?? []);
    /** In order, and never overlapping. */
    this.clips = this.cuts.reduce(without, clipsOf(segments ?? []));
    /** The unbroken stretches of sound. */
    this.stretches = joined(this.clips);
    this.captions = this.cuts.reduce(without, captions ?? []);
  }

  /**
   * Returns the index of the first clip that has not ended by a time, or the number of clips.
   * @param {number} time
   */
  indexFrom(time) {
    return lastUpTo(this.clips.length, (k) => this.clips[k].to, time + ROUNDING_MS) + 1;
  }

  /**
   * @param {number} time
   * @returns {Clip | undefined} The clip at that time, or else the next.
   */
  clipFrom(time) {
    return this.clips[this.indexFrom(time)];
  }

  /** @param {number} time */
  clipAt(time) {
    const clip = this.clipFrom(time);
    return clip && clip.from <= time + ROUNDING_MS ? clip : undefined;
  }

  /** @param {number} time */
  captionAt(time) {
    const cues = this.captions.filter(({ from, to }) => from <= time && time < to);
    return cues.map(({ text }) => text).join("\n");
  }
}

/** @param {Segment[]} segments */
function clipsOf(segments) {
  /** @type {Clip[]} */
  const clips = [];
  for (const { name, t, length } of [...segments].sort((a, b) => a.t - b.t || b.length - a.length)) {
    const clip = { name, t, from: t, to: t + length };
    const last = clips.at(-1);
    if (last && clip.to <= last.to) continue;
    if (last && t < last.to) last.to = clip.from = t + Math.min(HANDOVER_MS, Math.floor((last.to - t) / 2));
    clips.push(clip);
  }
  return clips.filter(({ from, to }) => from < to);
}

/**
 * Returns spans in order, with those that touch made one.
 * @param {Span[]} spans
 */
function joined(spans) {
  /** @type {Span[]} */
  const result = [];
  for (const { from, to } of [...spans].sort((a, b) => a.from - b.from)) {
    const last = result.at(-1);
    if (last && from <= last.to) last.to = Math.max(last.to, to);
    else result.push({ from, to });
  }
  return result;
}

/**
 * @template {Span} T
 * @param {T[]} spans
 * @param {Span} cut
 * @returns {T[]}
 */
function without(spans, cut) {
  return spans.flatMap((span) => {
    if (span.to <= cut.from || span.from >= cut.to) return [span];
    const ends = [
      { ...span, to: cut.from },
      { ...span, from: cut.to },
    ];
    return ends.filter(({ from, to }) => from < to);
  });
}
