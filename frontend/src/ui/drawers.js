/** A drawer is a panel over the page, opened by the button that names it in aria-controls. One is open at a time. */
import { find, set } from "./dom.js";

/** @type {string | undefined} */
let openId;

/** @param {string} [id] Without it, any drawer counts. */
export function isDrawerOpen(id) {
  return openId !== undefined && openId === (id ?? openId);
}

/** @param {string} id */
export function openDrawer(id) {
  if (id !== openId) closeDrawer();
  openId = id;
  set(find(`[aria-controls=${id}]`), { "aria-expanded": "true" });
  set(find(`#${id}`), { hidden: false }).focus();
}

export function closeDrawer() {
  if (openId === undefined) return;
  const [drawer, opener] = [find(`#${openId}`), find(`[aria-controls=${openId}]`)];
  openId = undefined;
  if (drawer.contains(document.activeElement)) opener.focus();
  set(opener, { "aria-expanded": "false" });
  set(drawer, { hidden: true });
}

/** @param {string} id */
export function toggleDrawer(id) {
  if (id === openId) closeDrawer();
  else openDrawer(id);
}
