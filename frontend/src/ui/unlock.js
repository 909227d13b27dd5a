import { asRefusal, isTemporary } from "../link/api.js";
import { currentKey, enterWithKey, isFramed, lostSignIn, useKey } from "../link/sign-in.js";
import { onSignInNews } from "../link/sign-out.js";
import { t } from "../model/text.js";
import { find, onSubmit, set, setText } from "./dom.js";
import { showDeadEnd, showStillTrying } from "./notices.js";
import { offerSignOn } from "./sign-on.js";

const RETRY_MS = 2000;

/**
 * Opens one of the teacher's pages with the key or sign-in that it has, or else asks for one.
 * @template Loaded
 * @param {object} page
 * @param {(key: string) => Promise<Loaded>} page.load It throws if it is refused.
 * @param {(loaded: Loaded, key: string) => void} page.show
 * @param {(reason: string) => void} page.missing It shows a dead end, since what the link names is not there.
 * @param {boolean} [page.isForHost] Single sign-on is then of no use.
 */
export function openWithHostKey({ load, show, missing, isForHost }) {
  const unlock = find("#unlock");
  const keyField = find("input", HTMLInputElement, unlock);
  let [isAsking, isShown] = [false, false];
  const showForm = (/** @type {boolean} */ asks) => {
    isAsking = asks;
    set(find("#curtain"), { hidden: asks });
    set(unlock, { hidden: !asks });
  };

  /** @param {string} reason */
  function askForKey(reason) {
    if (isShown) return;
    if (isFramed) return showDeadEnd(t("signIn.endedTitle"), t("signIn.launchAgain"));
    showForm(true);
    setText(find(".error", HTMLElement, unlock), reason);
    keyField.focus();
  }

  /** @param {string} key */
  async function open(key) {
    const loaded = await load(key).catch((error) => {
      const refusal = asRefusal(error);
      if (refusal.code === "not-found") {
        showForm(false);
        return missing(refusal.message);
      }
      if (!isTemporary(refusal) || isAsking) return askForKey(refusal.message);
      showStillTrying();
      setTimeout(() => open(key), RETRY_MS);
    });
    if (!loaded || isShown) return;
    isShown = true;
    useKey(key);
    keyField.value = "";
    showForm(false);
    set(document.body, { "data-ready": true });
    show(loaded, key);
  }

  function tryCurrentKey() {
    const [lost, key] = [lostSignIn(), currentKey()];
    if (lost) askForKey(t(lost === "ended" ? "signIn.endedHere" : "signIn.changedHere"));
    else if (key) void open(key);
    else askForKey("");
  }

  onSubmit(find("form", HTMLElement, unlock), () =>
    enterWithKey(keyField.value.trim()).then(open, (error) => askForKey(asRefusal(error).message)),
  );
  onSignInNews(() => isAsking && tryCurrentKey());
  if (!isForHost) void offerSignOn(location.href);
  tryCurrentKey();
}
