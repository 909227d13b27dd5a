/** What a page needs that is read, printed and saved like a document. */
import { asRefusal } from "../link/api.js";
import { keepTrying } from "../link/retry.js";
import { t } from "../model/text.js";
import { find, html, onClick, set, setText } from "./dom.js";
import { showDeadEnd, showStillTrying } from "./notices.js";
import { sharpenPictures } from "./picture.js";
import { save } from "./save.js";

/**
 * Fetches what the page is about, and keeps trying while the network is at fault.
 * @template T
 * @param {() => Promise<T>} load
 * @param {string} refusedTitle
 * @returns {Promise<T | undefined>}
 */
export function loadPatiently(load, refusedTitle) {
  const giveUp = (/** @type {unknown} */ error) => void showDeadEnd(refusedTitle, asRefusal(error).message);
  return keepTrying(load, () => showStillTrying()).catch(giveUp);
}

/**
 * Shows the page, once its main element has been filled.
 * @param {string} title
 */
export function showPaper(title) {
  setText(find("title", HTMLTitleElement), title);
  set(document.body, { "data-ready": true });
  // Pictures otherwise wait until they are scrolled to, which a printer never does. Slides are scaled in the first frame.
  requestAnimationFrame(() => requestAnimationFrame(() => sharpenPictures(document.body)));
}

/** Wires the buttons that print and save the page. */
export function offerCopies() {
  onClick("#print", () => print());
  onClick("#save", () => save(new Blob([standalone()], { type: "text/html" }), `${document.title}.html`));
  // Not every browser leaves a dark theme behind when it prints.
  addEventListener("beforeprint", () => document.documentElement.classList.add("on-stage"));
  addEventListener("afterprint", () => document.documentElement.classList.remove("on-stage"));
}

/** Returns the page as it stands, as HTML that needs no script and no server. */
function standalone() {
  const copy = /** @type {HTMLElement} */ (document.documentElement.cloneNode(true));
  const PICTURES = "main :is(canvas, img)";
  const originals = /** @type {NodeListOf<HTMLCanvasElement | HTMLImageElement>} */ (
    document.querySelectorAll(PICTURES)
  );
  copy.querySelectorAll(PICTURES).forEach((picture, k) => {
    const alt = picture.getAttribute("alt") ?? "";
    picture.replaceWith(html("img", { class: picture.className, alt, src: dataUrlOf(originals[k]) }));
  });
  for (const element of copy.querySelectorAll("script, body > :not(main), .screen-only")) element.remove();
  for (const link of copy.querySelectorAll("a")) set(link, { href: link.href });
  return `<!doctype html>\n${copy.outerHTML}`;
}

/** @param {HTMLCanvasElement | HTMLImageElement} picture */
function dataUrlOf(picture) {
  if (picture instanceof HTMLCanvasElement) return picture.toDataURL();
  if (!picture.naturalWidth) return undefined;
  const canvas = html("canvas", { width: picture.naturalWidth, height: picture.naturalHeight });
  canvas.getContext("2d")?.drawImage(picture, 0, 0);
  return canvas.toDataURL();
}

/** @param {{title: string}} summary */
export function titleOfClass({ title }) {
  return title || t("title.untitledClass");
}
