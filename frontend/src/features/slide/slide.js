/**
 * @import {Slide} from "../../model/protocol.js"
 * @import {View} from "../../model/screen.js"
 * @import {App} from "../../ui/app.js"
 */
import { changeDetector } from "../../model/screen.js";
import { t } from "../../model/text.js";
import { button, find, html, set } from "../../ui/dom.js";
import { sharpenPictures } from "../../ui/picture.js";
import { drawSlide, drawWords, shapeOf } from "../../ui/slide.js";

// A window is fetched a larger picture once it has stopped growing.
const SETTLE_MS = 300;

/**
 * Shows the scene's slide on its sheet. On a phone, Markdown is set as running text, and a PDF's page can be enlarged.
 * @param {App} app
 */
export function mount({ page, screen }) {
  const element = find("#slide");
  const [frame, sheet] = [".sheet-frame", ".sheet"].map((selector) => find(selector, HTMLElement, element));
  const smallScreen = matchMedia("(max-width: 44rem), (max-height: 30rem)");
  smallScreen.addEventListener("change", screen.redraw);

  let isZoomed = false;
  const zoom = (/** @type {boolean} */ wanted) => {
    isZoomed = wanted;
    set(frame, { "data-zoomed": isZoomed, tabindex: isZoomed && 0 });
    set(zoomButton, { "aria-pressed": String(isZoomed) });
  };
  const zoomButton = button(t("slide.zoom"), () => zoom(!isZoomed), { id: "slide-zoom" });
  frame.addEventListener("click", ({ clientX, clientY }) => {
    if (!zoomButton.isConnected) return;
    // What was under the finger stays there.
    const before = sheet.getBoundingClientRect();
    zoom(!isZoomed);
    const after = sheet.getBoundingClientRect();
    frame.scrollLeft += after.left + ((clientX - before.left) / before.width) * after.width - clientX;
    frame.scrollTop += after.top + ((clientY - before.top) / before.height) * after.height - clientY;
  });

  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  const sharpenSoon = () => {
    clearTimeout(timer);
    timer = setTimeout(() => sharpenPictures(element), SETTLE_MS);
  };
  new ResizeObserver(sharpenSoon).observe(sheet);
  visualViewport?.addEventListener("resize", sharpenSoon);

  // The pen's ink is also in the sheet, and stays there.
  const [onSheet, underSheet] = [slot((part) => sheet.prepend(part)), slot((part) => element.append(part))];
  const [newSheet, newText] = [changeDetector(), changeDetector()];
  /** @type {View} */
  const draw = ({ state: { slide = {}, ink = [] } }) => {
    const isPhone = (page === "student" || page === "replay") && smallScreen.matches;
    const reflows = isPhone && !slide.page;
    const hasSheet = !reflows || ink.some(({ on }) => on === "slide");
    const contents = [slide.text, slide.page?.picture, slide.page?.text, slide.alone];
    if (newSheet(...contents, hasSheet)) {
      element.style.setProperty("--shape", String(shapeOf(slide)));
      sheet.style.removeProperty("--filled");
      onSheet(hasSheet ? drawSlide(slide) : undefined);
    }
    if (newText(...contents, isPhone)) {
      zoom(false);
      underSheet(!isPhone ? undefined : reflows ? drawWords(slide) : drawPageTools(slide, zoomButton));
    }
    set(element, { "data-phone": isPhone });
    // Beside its running text, the sheet is only a picture for the ink.
    set(frame, { hidden: !hasSheet, inert: reflows });
  };
  const leave = () => {
    for (const changed of [newSheet, newText]) changed(null);
    for (const show of [onSheet, underSheet]) show(undefined);
  };
  return { draw, element, leave };
}

/**
 * Returns a function that shows an element in place of the one that it last showed.
 * @param {(part: HTMLElement) => void} insert
 */
function slot(insert) {
  /** @type {HTMLElement | undefined} */
  let shown;
  return (/** @type {HTMLElement | undefined} */ part) => {
    shown?.remove();
    shown = part;
    if (part) insert(part);
  };
}

/**
 * @param {Slide} slide
 * @param {HTMLElement} zoomButton
 */
function drawPageTools({ page }, zoomButton) {
  const text = page?.text
    ? html("details", {}, html("summary", {}, t("slide.pageText")), html("p", {}, page.text))
    : "";
  return html("div", { class: "page-tools" }, zoomButton, text);
}
