import { mountEditor, openDraft } from "../features/editor/editor.js";
import { asRefusal, isTemporary } from "../link/api.js";
import { readFragment } from "../link/fragment.js";
import { tabStorage } from "../link/storage.js";
import { t } from "../model/text.js";
import { find, onSubmit, set, setText } from "../ui/dom.js";
import { showDeadEnd, showStillTrying } from "../ui/notices.js";

const RETRY_MS = 2000;

const id = readFragment().join(".");
const unlock = find("#unlock");
const keyField = find("input", HTMLInputElement, unlock);

/** @param {string} reason */
function askForKey(reason) {
  set(find("#curtain"), { hidden: true });
  set(unlock, { hidden: false });
  setText(find(".error", HTMLElement, unlock), reason);
  keyField.focus();
}

/** @param {string} hostKey */
async function open(hostKey) {
  const draft = await openDraft(id, hostKey).catch((error) => {
    const refusal = asRefusal(error);
    if (refusal.code === "not-found") return deadEnd();
    if (!isTemporary(refusal) || !unlock.hidden) return askForKey(refusal.message);
    showStillTrying();
    setTimeout(() => open(hostKey), RETRY_MS);
  });
  if (!draft) return;
  tabStorage.set("hostKey", hostKey);
  set(unlock, { hidden: true });
  set(document.body, { "data-ready": true });
  mountEditor(draft, hostKey);
}

function deadEnd() {
  set(find("#curtain"), { hidden: false });
  set(unlock, { hidden: true });
  showDeadEnd(t("edit.noLesson"), t("edit.noLessonWhy"));
}

onSubmit(find("form", HTMLElement, unlock), () => open(keyField.value.trim()));
const hostKey = tabStorage.get("hostKey");
if (!id) deadEnd();
else if (hostKey) void open(hostKey);
else askForKey("");
