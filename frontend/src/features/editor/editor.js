/**
 * @import {Unsaved} from "./draft.js"
 * @import {Merged} from "./merge.js"
 */

import { asRefusal } from "../../link/api.js";
import { leaveInFragment } from "../../link/fragment.js";
import { holderOf, onSignInLost } from "../../link/sign-in.js";
import { tabStorage } from "../../link/storage.js";
import { changeDetector } from "../../model/screen.js";
import { loadServerSentences, t } from "../../model/text.js";
import { find, onClick, set, setText } from "../../ui/dom.js";
import { toast } from "../../ui/notices.js";
import { Draft } from "./draft.js";
import { mountFiles } from "./files.js";
import { mountForm } from "./form.js";
import { mountLabDialog } from "./lab-dialog.js";
import { placeOf } from "./lesson.js";
import { mountPreview } from "./preview.js";
import { Previews } from "./previews.js";
import { mountSceneActions } from "./scene-actions.js";
import { mountSceneList } from "./scene-list.js";
import { storeFor } from "./store.js";
import { mountTopBar } from "./top-bar.js";

/**
 * A teacher's unsaved work is stored under their id, so that nobody who signs in after them is given it.
 * @param {string} id
 * @param {string} token
 */
const unsavedName = (id, token) => ["unsaved", holderOf(token), id].filter(Boolean).join(".");

/**
 * Fetches a lesson, and returns it with any work on it that this tab had not saved. It throws if it is refused.
 * @param {string} id
 * @param {string} token The host key.
 */
export async function openDraft(id, token) {
  const store = storeFor(token);
  /** @type {Unsaved | null} */
  const unsaved = JSON.parse(tabStorage.get(unsavedName(id, token)) ?? "null");
  const loading = store.load(id).catch((error) => {
    // Unsaved work on a lesson that has been deleted can still become a new one.
    if (unsaved && asRefusal(error).code === "not-found") return unsaved.saved;
    throw error;
  });
  const [saved] = await Promise.all([loading, loadServerSentences()]);
  return new Draft(store, unsaved ?? { saved });
}

/**
 * @param {Draft} draft
 * @param {string} token The host key.
 */
export function mountEditor(draft, token) {
  draft.choose(tabStorage.get(`chosen.${draft.saved.id}`) ?? draft.chosen);
  const previews = new Previews(draft, token);
  const actions = mountSceneActions(draft);
  mountTopBar(draft, token);
  mountSceneList(draft, previews, actions);
  mountForm(draft, previews);
  mountPreview(draft, previews);
  mountFiles(draft, actions, token);
  mountLabDialog(draft, token);
  keepOverReloads(draft, token);

  draft.onMerged = explainMerge;
  onClick("#merged button", () => set(find("#merged"), { "data-shown": false }));
  addEventListener("online", () => draft.save());
  addEventListener("focus", () => draft.refresh());
  void draft.save();
}

/**
 * @param {Draft} draft
 * @param {string} token
 */
function keepOverReloads(draft, token) {
  let { id, builtIn } = draft.saved;
  const keep = () => {
    const { unsaved } = draft;
    tabStorage.set(unsavedName(id, token), unsaved && JSON.stringify(unsaved));
    tabStorage.set(`chosen.${id}`, draft.chosen);
  };
  const newOutcome = changeDetector();
  leaveInFragment(id);
  draft.watch(() => {
    if (draft.saved.id !== id) {
      if (builtIn) toast(t("edit.nowYourCopy"));
      tabStorage.set(unsavedName(id, token), undefined);
      ({ id, builtIn } = draft.saved);
      leaveInFragment(id);
    }
    // Writing a large lesson out takes too long to do for every key.
    if (newOutcome(draft.saved, draft.failure)) keep();
  });
  addEventListener("pagehide", keep);
  document.addEventListener("visibilitychange", () => {
    keep();
    void (document.hidden ? draft.save() : draft.refresh());
  });
  let isSignedOut = false;
  onSignInLost(() => {
    isSignedOut = true;
    keep();
  });
  addEventListener("beforeunload", (event) => {
    keep();
    if (!draft.isSaved && !isSignedOut) event.preventDefault();
  });
}

/** @param {Merged} merged */
function explainMerge({ lesson, rivals, rivalTitle }) {
  const numbers = rivals.map(({ id }) => String(placeOf(lesson, id) + 1));
  const sentences = [
    numbers.length > 0 && t("edit.rivalScenes", { count: numbers.length, numbers }),
    rivalTitle && t("edit.rivalTitle", { title: rivalTitle }),
  ].filter(Boolean);
  if (sentences.length === 0) return toast(t("edit.mergedIn"));
  set(find("#merged"), { "data-shown": true });
  setText(find("#merged p"), sentences.join(" "));
}
