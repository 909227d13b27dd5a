/**
 * A slide in its fixed shape. A page that uses it needs slide.css.
 * @import {Block, PdfPage, Slide} from "../model/protocol.js"
 */
import { runsIn } from "../model/prose.js";
import { t } from "../model/text.js";
import { html } from "./dom.js";
import { fitType } from "./fit.js";
import { drawPicture } from "./picture.js";
import { drawProse } from "./prose.js";

// Markdown is laid out at one size in pixels and then scaled, so that its lines break alike on every screen.
const ALONE = { width: 1920, height: 1080 };
const BESIDE = { width: 960, height: 960 };
const TITLE_SLIDE = { lines: 2, characters: 160 };
/** @type {[number, number]} */
const TYPE_PERCENTS = [20, 100];

/** @type {ResizeObserver | undefined} */
let observer;

/**
 * Returns a slide's width over its height.
 * @param {Slide} slide
 */
export function shapeOf({ page, alone }) {
  const { width, height } = page?.width && page.height ? page : page || alone ? ALONE : BESIDE;
  return Number(width) / Number(height);
}

/**
 * Whether a slide is only a heading and a line or two, which are then centred.
 * @param {Block[]} blocks
 */
function isTitleSlide(blocks) {
  const rest = blocks[0]?.kind === "heading" ? blocks.slice(1) : blocks;
  const runs = runsIn(rest);
  return (
    rest.length <= TITLE_SLIDE.lines &&
    rest.every(({ kind }) => kind === "paragraph" || kind === "heading") &&
    !runs.some(({ picture, display }) => picture || display) &&
    runs.reduce((sum, { text }) => sum + text.length, 0) <= TITLE_SLIDE.characters
  );
}

/**
 * Returns a slide that is as wide as its container, and keeps its shape.
 * @param {Slide} slide
 */
export function drawSlide(slide) {
  const element = html("div", { class: "slide" }, slide.page ? drawPage(slide.page) : drawMarkdown(slide));
  element.style.aspectRatio = String(shapeOf(slide));
  if (!slide.page) {
    observer ??= new ResizeObserver((entries) => entries.forEach(scaleToFit));
    observer.observe(element);
  }
  return element;
}

/** @param {PdfPage} page */
function drawPage({ picture, text }) {
  return drawPicture(picture, text || t("slide.pageWithNoText"));
}

/** @param {Slide} slide */
function drawMarkdown({ prose, alone }) {
  const { width, height } = alone ? ALONE : BESIDE;
  const layout = html("div", { class: "slide-layout", "data-beside": !alone }, drawWords({ prose, alone }));
  Object.assign(layout.style, { width: `${width}px`, height: `${height}px` });
  return layout;
}

/**
 * Returns a slide's Markdown as running text.
 * @param {Slide} slide
 */
export function drawWords({ prose = [], alone }) {
  const isTitle = Boolean(alone) && isTitleSlide(prose);
  return html("div", { class: "slide-words", "data-title": isTitle }, ...drawProse(prose, "h2"));
}

/** @param {ResizeObserverEntry} entry */
function scaleToFit({ target, contentRect: { width } }) {
  const layout = /** @type {HTMLElement} */ (target.firstElementChild);
  if (width === 0) return;
  if (!layout.style.transform) {
    fitWords(/** @type {HTMLElement} */ (layout.firstElementChild));
    target.parentElement?.style.setProperty("--filled", String(filledShare(layout)));
  }
  layout.style.transform = `scale(${width / layout.offsetWidth})`;
}

/**
 * Returns how far down a slide its words reach, so that a cramped layout can leave out the empty rest.
 * @param {HTMLElement} layout
 */
function filledShare(layout) {
  const last = layout.firstElementChild?.lastElementChild;
  return last instanceof HTMLElement
    ? Math.min((last.offsetTop + last.offsetHeight) / layout.offsetHeight + 0.02, 1)
    : 1;
}

/** @param {HTMLElement} words */
function fitWords(words) {
  const excess = () => Math.max(words.scrollHeight / words.clientHeight, words.scrollWidth / words.clientWidth);
  fitType(words, TYPE_PERCENTS, () => excess() > 1.002);
  // What is too long even in the smallest type is scaled down whole, since nothing may be cut off.
  if (excess() > 1.002) words.style.transform = `scale(${1 / excess()})`;
}
