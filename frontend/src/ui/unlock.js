import { asRefusal, isTemporary } from "../link/api.js";
import { currentKey, enterWithKey } from "../link/sign-in.js";
import { find, onSubmit, set, setText } from "./dom.js";
import { showStillTrying } from "./notices.js";
import { offerSignOn } from "./sign-on.js";

const RETRY_MS = 2000;

/**
 * Opens one of the teacher's pages with this tab's host key, or else asks for the key.
 * @template Loaded
 * @param {object} page
 * @param {(hostKey: string) => Promise<Loaded>} page.load It throws if it is refused.
 * @param {(loaded: Loaded, hostKey: string) => void} page.show
 * @param {(reason: string) => void} page.missing It shows a dead end, since what the link names is not there.
 */
export function openWithHostKey({ load, show, missing }) {
  const unlock = find("#unlock");
  const keyField = find("input", HTMLInputElement, unlock);
  const showForm = (/** @type {boolean} */ isShown) => {
    set(find("#curtain"), { hidden: isShown });
    set(unlock, { hidden: !isShown });
  };

  /** @param {string} reason */
  function askForKey(reason) {
    showForm(true);
    setText(find(".error", HTMLElement, unlock), reason);
    keyField.focus();
  }

  /** @param {string} hostKey */
  async function open(hostKey) {
    const loaded = await load(hostKey).catch((error) => {
      const refusal = asRefusal(error);
      if (refusal.code === "not-found") {
        showForm(false);
        return missing(refusal.message);
      }
      if (!isTemporary(refusal) || !unlock.hidden) return askForKey(refusal.message);
      showStillTrying();
      setTimeout(() => open(hostKey), RETRY_MS);
    });
    if (!loaded) return;
    showForm(false);
    set(document.body, { "data-ready": true });
    show(loaded, hostKey);
  }

  onSubmit(find("form", HTMLElement, unlock), () =>
    enterWithKey(keyField.value.trim()).then(open, (error) => askForKey(asRefusal(error).message)),
  );
  void offerSignOn(location.href);
  const hostKey = currentKey();
  if (hostKey) void open(hostKey);
  else askForKey("");
}
