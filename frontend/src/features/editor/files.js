/**
 * @import {Draft} from "./draft.js"
 * @import {SceneActions} from "./scene-actions.js"
 */

import { asRefusal } from "../../link/api.js";
import { pictureAddress } from "../../link/pictures.js";
import { upload } from "../../link/upload.js";
import { t } from "../../model/text.js";
import { answerTo } from "../../ui/dialogs.js";
import { find, onClick, onFile, set, setText } from "../../ui/dom.js";
import { onFileDrop } from "../../ui/file-drop.js";
import { toast } from "../../ui/notices.js";
import { placeOf } from "./lesson.js";
import { lessonPath } from "./store.js";

/** @typedef {Parameters<typeof upload>[1]} Upload */

/**
 * Takes PDFs and pictures, whether they are chosen, dropped or pasted.
 * @param {Draft} draft
 * @param {SceneActions} actions
 * @param {string} token The host key.
 */
export function mountFiles(draft, actions, token) {
  const dialog = find("#upload-dialog", HTMLDialogElement);
  const [progress, note] = [find("progress", HTMLProgressElement, dialog), find("p", HTMLElement, dialog)];
  const slideField = find("[name=slide]", HTMLTextAreaElement);
  const stop = onClick("#stop-upload", () => dialog.close());

  /**
   * Shows an upload's progress, and then any reason that it failed. It returns the server's answer, if there is one.
   * @param {File} file
   * @param {(details: Upload) => Promise<any>} send
   */
  async function withProgress(file, send) {
    const aborter = new AbortController();
    /** @type {(sentence: string, value?: number) => void} */
    const show = (sentence, value) => {
      setText(note, sentence);
      set(progress, { value, hidden: false });
    };
    setText(find("h2", HTMLElement, dialog), file.name);
    setText(stop, t("common.cancel"));
    set(note, { class: false });
    show(t("edit.sending"));
    const closed = answerTo(dialog).then(() => aborter.abort());
    try {
      const answer = await send({
        token,
        file,
        signal: aborter.signal,
        onSent: (fraction) => (fraction < 1 ? show(t("edit.sending"), fraction) : show(t("edit.reading"))),
        onProgress: ({ done, total }) => show(t("edit.pagesDone", { done, total }), done / total),
      });
      if (!aborter.signal.aborted) dialog.close();
      return answer;
    } catch (error) {
      // Once this upload is cancelled, the dialog may be showing the next.
      if (aborter.signal.aborted) return undefined;
      setText(set(note, { class: "error" }), asRefusal(error).message);
      set(progress, { hidden: true });
      setText(stop, t("common.close"));
    } finally {
      await closed;
    }
  }

  /** @param {File} file */
  async function addPdf(file) {
    const { chosen, lesson, place } = draft;
    let choice = "add";
    // Any other file is refused, so there is nothing to ask about it.
    if (lesson.scenes.some(({ page }) => page) && (file.type === "application/pdf" || /\.pdf$/i.test(file.name))) {
      setText(find("#pdf-dialog [value=add]"), t("edit.addAfter", { number: place + 1 }));
      choice = await answerTo(find("#pdf-dialog", HTMLDialogElement));
    }
    if (!choice) return;
    const answer = await withProgress(file, (details) =>
      draft.changeOnServer(({ id, revision, lesson }) => {
        const after = placeOf(lesson, chosen) + 1 || lesson.scenes.length;
        const where = choice === "replace" ? "replace=true" : `after=${after}`;
        return upload(`${lessonPath(id)}/pages?base=${revision}&${where}`, details);
      }),
    );
    if (!answer) return;
    const { added = 0, changed = 0, removed = 0 } = answer;
    toast(
      choice === "add" ? t("edit.pagesAdded", { count: added }) : t("edit.pagesReplaced", { added, changed, removed }),
    );
  }

  /** @param {File} file */
  async function addPicture(file) {
    // A dialog takes the caret away with the focus.
    const caret = slideField.selectionEnd;
    const send = async (/** @type {Upload} */ details) =>
      upload(`${lessonPath(await draft.ownId())}/pictures`, details);
    const picture = await withProgress(file, send);
    if (!picture) return;
    const description = find("#picture-dialog input", HTMLInputElement);
    description.value = "";
    set(find("#picture-dialog img"), { src: pictureAddress(picture.name, 720) });
    if (!(await answerTo(find("#picture-dialog", HTMLDialogElement)))) return;
    insert(`![${description.value.trim().replace(/[[\]\\$`]/g, "\\$&")}](${picture.name})`, caret);
  }

  /**
   * @param {string} markdown A paragraph for the chosen slide.
   * @param {number} caret
   */
  function insert(markdown, caret) {
    // A PDF's page has no text to put it in.
    if (draft.scene.page) return void actions.add({ slide: markdown, panels: [] });
    const { value } = slideField;
    const [before, after] = [value.slice(0, caret).trimEnd(), value.slice(caret).trimStart()];
    const head = [before, markdown].filter(Boolean).join("\n\n");
    slideField.value = `${head}\n\n${after}`;
    // The form takes it as it does a paste, and so gives a live scene the same panels.
    slideField.dispatchEvent(new Event("input", { bubbles: true }));
    slideField.focus();
    slideField.setSelectionRange(head.length + 2, head.length + 2);
  }

  /** @param {Iterable<File>} files */
  async function take(files) {
    if (document.querySelector("dialog[open]")) return;
    for (const file of [...files]) await (file.type.startsWith("image/") ? addPicture(file) : addPdf(file));
  }

  onFile("#choose-pdf", addPdf);
  onFile("#choose-picture", addPicture);
  onFileDrop(take);
  onClick("#drop-picture", () => find("#picture-dialog", HTMLDialogElement).close());
  addEventListener("paste", (event) => {
    const { clipboardData } = /** @type {ClipboardEvent} */ (event);
    // A word processor copies its text together with a picture of that text.
    if (!clipboardData?.files.length || clipboardData.types.includes("text/rtf")) return;
    if (clipboardData.types.includes("text/html") && clipboardData.getData("text/plain").trim()) return;
    event.preventDefault();
    void take(Array.from(clipboardData.files));
  });
}
