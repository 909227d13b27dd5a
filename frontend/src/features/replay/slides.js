/**
 * What a replay needs to know of a slide.
 * @import {Slide, Words} from "../../model/protocol.js"
 */
import { runsIn } from "../../model/prose.js";
import { plainTex } from "../../ui/math/plain.js";

const LONGEST_HEADING = 80;
// With no voice over it, a slide stays for a glance and then for its words, at 200 a minute.
const READING_MS = { glance: 4000, word: 300, formula: 2000, longest: 40_000 };

/** @param {Words[]} runs */
export function plainText(runs) {
  return runs.map(({ text, tex }) => (tex ? plainTex(text) : text)).join("");
}

/**
 * Returns a slide's first line as plain text, or "" if it has no words.
 * @param {Slide} [slide]
 */
export function headingOf({ page, prose = [] } = {}) {
  const runs = prose
    .map((block) => (block.runs.length > 0 ? block.runs : runsIn([block])))
    .find(({ length }) => length);
  const words = page?.text ?? plainText(runs ?? []);
  const letters = [...words.trim().split("\n")[0].trim()];
  return letters.slice(0, LONGEST_HEADING).join("") + (letters.length > LONGEST_HEADING ? "…" : "");
}

/**
 * Returns how long a slide takes to read, in ms.
 * @param {Slide} slide
 */
export function readingTime({ page, prose = [] }) {
  const { glance, word, formula, longest } = READING_MS;
  const timeFor = (/** @type {string} */ text) => word * (text.match(/\S+/g)?.length ?? 0);
  const times = runsIn(prose).map(({ text, display, picture }) => timeFor(text) + (display || picture ? formula : 0));
  // A page may be all picture, which takes time too.
  const forPage = page ? Math.max(timeFor(page.text ?? ""), glance) : 0;
  return Math.min(
    times.reduce((sum, time) => sum + time, glance + forPage),
    longest,
  );
}
