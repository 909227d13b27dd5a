/** A stored picture, fetched at the size at which it is seen, and again until it comes. */
import { pictureAddress } from "../link/pictures.js";
import { html, set } from "./dom.js";

const FIRST_RETRY_MS = 1000;
const LONGEST_RETRY_MS = 15_000;
// A request on bad Wi-Fi may neither fail nor finish. Each new try gets longer, so that a slow one can end.
const STALLED_MS = 15_000;
// A picture is fetched again only when it is shown this much larger than it was asked for.
const GROWTH = 1.3;
// The eye gains nothing from more pixels than this to a CSS pixel, and a phone is spared the larger sizes.
const FINEST = 2.5;

/** @type {WeakMap<Element, () => void>} */
const fetchers = new WeakMap();
/** @type {IntersectionObserver | undefined} */
let observer;

/**
 * Returns a picture that shows its description until it has come. Nothing is fetched before it is nearly in view.
 * @param {string} name
 * @param {string} description
 */
export function drawPicture(name, description) {
  const image = html("img", { alt: description, draggable: "false" });
  const standIn = html("span", { class: "stand-in", "aria-hidden": "true" }, description);
  const picture = html("span", { class: "picture" }, image, standIn);
  let [asked, failures] = [0, 0];
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;

  const ask = () => {
    clearTimeout(timer);
    if (!picture.isConnected) return;
    // A sharper copy is fetched out of sight, so that the one on show stays if it fails.
    const loader = picture.hasAttribute("data-loaded") ? html("img") : image;
    const retry = () => {
      clearTimeout(timer);
      loader.removeAttribute("src");
      // The phones of a class lose the network together, and must not all come back at once.
      timer = setTimeout(ask, Math.min(FIRST_RETRY_MS * 2 ** failures++, LONGEST_RETRY_MS) * (0.5 + Math.random()));
    };
    loader.onerror = retry;
    loader.onload = () => {
      clearTimeout(timer);
      loader.onload = loader.onerror = null;
      set(image, { src: loader.getAttribute("src") ?? undefined });
      set(picture, { "data-loaded": true });
      picture.style.setProperty("--picture-shape", String(loader.naturalWidth / loader.naturalHeight));
      standIn.remove();
    };
    timer = setTimeout(retry, STALLED_MS * (failures + 1));
    loader.src = pictureAddress(name, asked);
  };

  fetchers.set(picture, () => {
    const wanted =
      picture.getBoundingClientRect().width *
      Math.min(devicePixelRatio, FINEST) *
      Math.max(visualViewport?.scale ?? 1, 1);
    if (wanted <= asked * GROWTH) return;
    asked = wanted;
    ask();
  });
  observer ??= new IntersectionObserver(fetchThoseInView, { rootMargin: "100%" });
  observer.observe(picture);
  return picture;
}

/** @param {IntersectionObserverEntry[]} entries */
function fetchThoseInView(entries) {
  for (const { target, isIntersecting } of entries) if (isIntersecting) fetchers.get(target)?.();
}

/**
 * Fetches larger copies of the pictures in an element, if they have grown since they were asked for.
 * @param {Element} element
 */
export function sharpenPictures(element) {
  for (const picture of element.querySelectorAll(".picture")) fetchers.get(picture)?.();
}
