/** The button for single sign-on, on every page that asks for a key. */
import { asRefusal, isTemporary, request } from "../link/api.js";
import { isFramed } from "../link/sign-in.js";
import { browserStorage, tabStorage } from "../link/storage.js";
import { find, onClick, set } from "./dom.js";
import { leaveFor } from "./presses.js";

const RETRY_MS = 3000;

/**
 * Shows the button if the server has single sign-on.
 * @param {string} [wanted] The page to come back to, if that is not the home page.
 */
export async function offerSignOn(wanted) {
  if (isFramed) return; // providers refuse to be framed, and a frame has its key from the LMS
  const { url } = await request("GET", "sign-on").catch((error) => {
    if (isTemporary(asRefusal(error))) setTimeout(() => offerSignOn(wanted), RETRY_MS);
    return {};
  });
  if (!url) return;
  set(find("#sign-on"), { hidden: false });
  onClick("#sign-on button", () => {
    tabStorage.set("wantedPage", wanted);
    // The provider still remembers whoever signed out, and would hand their account to the next person.
    return leaveFor(browserStorage.get("signedOut") ? `${url}?switch` : url);
  });
}

/** Follows a sign-in that the provider has just vouched for. It reports whether the page is being left. */
export function finishSignOn() {
  const wanted = tabStorage.get("wantedPage");
  tabStorage.set("wantedPage", undefined);
  browserStorage.set("signedOut", undefined);
  if (wanted) location.replace(wanted);
  return Boolean(wanted);
}
