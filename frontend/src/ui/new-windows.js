/** The way out of an LMS's frame, in which only an instructor's home page and results may stand. */
import { request } from "../link/api.js";
import { currentKey, isFramed } from "../link/sign-in.js";
import { t } from "../model/text.js";
import { button, html } from "./dom.js";
import { toastFailure } from "./notices.js";
import { act, takeOverLeaving } from "./presses.js";

/** In a frame, makes every other page open in a window of its own, signed in. */
export function openPagesInNewWindows() {
  if (!isFramed) return;
  takeOverLeaving(leave);
  addEventListener("click", (event) => {
    const link = event.target instanceof Element ? event.target.closest("a") : null;
    const base = new URL("./", location.href).href;
    if (event.defaultPrevented || !link?.href.startsWith(base) || link.hasAttribute("download")) return;
    const address = link.href.slice(base.length);
    if (!/^(?!lms)[a-z-]*(#|$)/.test(address)) return;
    event.preventDefault();
    act(link, () => leave(address).catch(toastFailure));
  });
}

/**
 * The sign-in goes as a ticket, since a frame shares no storage with a window, and perhaps none with its own next page.
 * @param {string} address
 */
async function leave(address) {
  const key = currentKey();
  const ticket = key && (await request("POST", "tickets", { token: key })).ticket;
  if (!ticket) openWindow(address || "./");
  else if (!address) location.assign(`lms#ticket=${ticket}`);
  else if (address.startsWith("results#")) location.assign(`lms-${address}~${ticket}`);
  else openWindow(`./#ticket=${ticket}&then=${encodeURIComponent(withoutToken(address))}`);
}

/**
 * A window's history would keep a console's or a report's token past signing out, and its sign-in can get both anyway.
 * @param {string} address
 */
const withoutToken = (address) => address.replace(/^((?:console|report)#[^.]*)\..*/, "$1");

/** @type {(() => Promise<unknown>) | undefined} */
let refreshPage;

/** @param {() => Promise<unknown>} refresh It shows the class or the lesson that has been made for another window. */
export function onOtherWindowsWork(refresh) {
  refreshPage = refresh;
}

/** If the network is down, the lists that are shown will do. */
function catchUp() {
  if (!document.hidden && !document.querySelector("dialog[open]")) refreshPage?.().catch(() => {});
}

/** @param {string} address */
function openWindow(address) {
  // A window beside this one never hides it.
  catchUp();
  document.addEventListener("visibilitychange", catchUp);
  const opened = window.open(address, "_blank");
  if (opened) {
    opened.opener = null;
    return;
  }
  // A browser opens a window only just after a press, and the network may have taken longer.
  const link = html("a", { class: "button", href: address, target: "_blank" }, t("framed.open"));
  const cancel = button(t("common.cancel"), () => dialog.close());
  const dialog = html(
    "dialog",
    { "aria-label": t("framed.open") },
    html("p", {}, t("framed.needsWindow")),
    html("div", { class: "row" }, cancel, link),
  );
  link.addEventListener("click", (event) => {
    event.stopPropagation();
    dialog.close();
  });
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  link.focus();
}
