/** @import {EditingApp} from "../../ui/app.js" */

import { loadScene } from "../../link/load-scene.js";
import { t } from "../../model/text.js";
import { find, onFile } from "../../ui/dom.js";
import { closeDrawer } from "../../ui/drawers.js";
import { toast } from "../../ui/notices.js";
import { openScene } from "./open-scene.js";
import { tableDialog } from "./table-dialog.js";

const SLIDES = /\.(pdf|pptx?|key|odp)$/i;
const LONE_LINK = /^[\s<"']*https?:\/\/\S+\s*$/i;
// It ends before any punctuation of a sentence around it.
const PLAYGROUND_LINK = /(https?:\/\/)?playground\.tensorflow\.org([^\s<>"”’]*[^\s<>"”’'.,;:!?)\]])?/i;

/**
 * Takes a table, a scene, a lesson or a Playground link, dropped or pasted anywhere on the console.
 * @param {EditingApp} app
 */
export function mount({ screen, room, send }) {
  const dialog = find("#table", HTMLDialogElement);
  const load = (/** @type {unknown} */ scene) => loadScene(screen, send, scene).then(() => closeDrawer());
  const table = tableDialog(room, load);
  /** @param {File} file */
  const takeFile = (file) => {
    if (SLIDES.test(file.name)) return toast(t("import.isSlides"));
    if (!/\.json(l|l\.gz)?$/i.test(file.name)) return table.open(file);
    dialog.close();
    if (/\.json$/i.test(file.name)) return openScene(screen, send, file);
    return toast(t("import.isRecording"));
  };
  /** @param {string} text */
  const takeText = (text) => {
    const isScene = text.trim().startsWith("{");
    const link = text.includes("\t") ? undefined : (PLAYGROUND_LINK.exec(text) ?? LONE_LINK.exec(text))?.[0];
    if (!isScene && !link) return table.open(new Blob([text]));
    dialog.close();
    return isScene ? openScene(screen, send, new Blob([text])) : load(link);
  };
  /** @param {DataTransfer | null} carried */
  const take = (carried) => {
    // A spreadsheet puts a picture of the cells on the clipboard, beside their text.
    const [text, file] = [carried?.getData("text/plain"), carried?.files[0]];
    if (file && (!text || !file.type.startsWith("image/"))) void takeFile(file);
    else if (text) void takeText(text);
  };

  onFile("#open-table", takeFile);
  const field = find("#paste-here", HTMLInputElement);
  field.addEventListener("change", () => {
    if (field.value) void takeText(field.value);
    field.value = "";
  });
  const isForField = (/** @type {Event} */ { target }) =>
    target instanceof Element && target !== field && !dialog.open && target.closest("input, textarea, dialog");
  addEventListener("dragover", (event) => event.preventDefault());
  for (const type of ["paste", "drop"]) {
    addEventListener(type, (event) => {
      if (isForField(event)) return;
      event.preventDefault();
      take(event instanceof DragEvent ? event.dataTransfer : /** @type {ClipboardEvent} */ (event).clipboardData);
    });
  }
  return { takeSample: table.takeSample };
}
