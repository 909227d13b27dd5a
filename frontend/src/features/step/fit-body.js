/** Sizes a page to the board: as large as it can be, with the less important parts giving way before the type does. */

import { find, html, set } from "../../ui/dom.js";
import { fitType } from "../../ui/fit.js";
import { alignEquations } from "./align-equations.js";

// Sizes are percentages of the one that the layout asks for, which on a projector is the least that the back row can read.
const SMALLEST = 40;
const LARGEST = 160;
const LARGEST_TABLES_ON_STAGE = 280;
const READABLE_PX = 11;
/** A page grows until it takes this share of the height. */
const FILLED = 0.95;
/** Once a page has taken this share of the window's height, the figures are too low for a chart. */
const MUCH_TAKEN = 0.12;

/**
 * @param {HTMLElement} body
 * @param {HTMLElement} frame The element that it must fit in. On a phone it grows with the page.
 * @param {{hasTables?: boolean, isStage: boolean}} options
 */
export function fitBody(body, frame, { hasTables = false, isStage }) {
  const overflows = () => body.scrollWidth > frame.clientWidth + 1 || body.offsetHeight > frame.clientHeight + 1;
  body.style.fontSize = "100%";
  const centre = alignEquations(body);
  makeRoom(body, frame);

  // Larger type is not worth a new break in a sum, a result alone on a long line, or a page that has to be scrolled.
  const room = heightWithout(body, frame);
  const all = (/** @type {string} */ selector) => [...body.querySelectorAll(selector)];
  const scrollers = all(".matrix > div");
  const unbroken = all(".equation > span, .tiles").filter((row) => !wraps(row));
  const isWide = frame.clientWidth > 2 * room;
  const results = all(".equation > span:last-child").filter((side) => isWide && !startsLine(side));
  const isTooLarge = () =>
    Number.parseFloat(body.style.fontSize) > 100 &&
    (body.offsetHeight > FILLED * room || unbroken.some(wraps) || results.some(startsLine) || scrollers.some(scrolls));
  // Nobody can scroll a projector. Elsewhere tables stay readable, and scroll if they must.
  const readable = 5 * Math.ceil((20 * READABLE_PX) / Number.parseFloat(getComputedStyle(frame).fontSize));
  const smallest = hasTables && !isStage ? Math.min(readable, 100) : SMALLEST;
  fitType(
    body,
    [smallest, hasTables && isStage ? LARGEST_TABLES_ON_STAGE : LARGEST],
    () => overflows() || isTooLarge(),
  );
  centre();

  // A part that scrolls must be a Tab stop, or the keyboard could not scroll it.
  for (const part of [frame, ...scrollers]) set(part, { tabindex: hasTables && scrolls(part) && 0 });
}

/**
 * Gives up one thing after another, until the page is no taller than its frame. The layouts decide how low the
 * figures may get, and only the stage does without them.
 * @param {HTMLElement} body
 * @param {HTMLElement} frame
 */
function makeRoom(body, frame) {
  const lack = () => body.offsetHeight - frame.clientHeight;
  const showLists = (/** @type {boolean} */ isShown) => {
    for (const list of body.querySelectorAll(".value-list")) set(list, { hidden: !isShown });
  };
  const takeWhatIsLacking = () => {
    takeFromFigures(0);
    takeFromFigures(lack());
  };
  abridgeSums(body, Number.POSITIVE_INFINITY);
  showLists(true);
  takeFromFigures(0);
  const concessions = [
    () => abridgeSums(body, 5),
    () => showLists(false),
    takeWhatIsLacking,
    () => {
      abridgeSums(body, 3);
      takeWhatIsLacking();
    },
    () => set(document.body, { "data-figures": "none" }),
  ];
  for (const concede of concessions) {
    if (lack() <= 1) return;
    concede();
  }
}

/** @param {number} pixels */
function takeFromFigures(pixels) {
  find("main").style.setProperty("--taken", `${Math.max(pixels, 0)}px`);
  set(document.body, { "data-figures": pixels > MUCH_TAKEN * innerHeight && "low" });
}

/**
 * Writes "+ …" in place of all but the first two terms and the last of each long sum.
 * @param {HTMLElement} body
 * @param {number} most A sum with no more terms than this is written in full.
 */
function abridgeSums(body, most) {
  for (const side of body.querySelectorAll(".equation > span")) {
    side.querySelector(".ellipsis")?.remove();
    const laterTerms = [...side.children].filter((term) => term.textContent.startsWith("+"));
    const [isLong, middle] = [laterTerms.length >= most, laterTerms.slice(1, -1)];
    for (const term of middle) set(term, { hidden: isLong });
    if (isLong) middle[0].before(html("span", { class: "ellipsis" }, "+ …"));
  }
}

/**
 * Returns the height that the layout gives a frame when its content does not stretch it.
 * @param {HTMLElement} body
 * @param {HTMLElement} frame
 */
function heightWithout(body, frame) {
  body.style.position = "absolute";
  const height = frame.clientHeight;
  body.style.position = "";
  return height;
}

/** @param {Element} row */
function wraps({ children }) {
  return [...children].some(startsLine);
}

/**
 * Reports whether a part of a row has been moved to a new line.
 * @param {Element} part
 */
function startsLine(part) {
  const [own, before] = [part, part.previousElementSibling].map((element) => element?.getBoundingClientRect());
  return Boolean(own?.width && before && own.left < before.right - 1);
}

/** @param {Element} part */
function scrolls(part) {
  return part.scrollWidth > part.clientWidth + 1 || part.scrollHeight > part.clientHeight + 1;
}
