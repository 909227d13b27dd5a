/** @import {Attempt} from "./library.js" */

import { upload } from "../../link/upload.js";
import { t } from "../../model/text.js";
import { find, onClick, onFile, set, setText } from "../../ui/dom.js";
import { onFileDrop } from "../../ui/file-drop.js";

/**
 * Makes a lesson of a PDF, a lesson's file or its zip, which is chosen or dropped anywhere on the page.
 * @param {string} token The host key.
 * @param {Attempt} attempt
 * @param {() => Promise<void>} refresh Lists the lessons again.
 */
export function offerImport(token, attempt, refresh) {
  const [panel, words, bar] = ["#importing", "#importing [role=status]", "#importing progress"].map((each) =>
    find(each),
  );
  /** @type {AbortController | undefined} Set while a file is on its way. */
  let running;

  /** @param {File} file */
  const take = async (file) => {
    const { name } = file;
    running = new AbortController();
    const { signal } = running;
    setText(words, t("home.sending", { name }));
    set(bar, { value: undefined, max: undefined });
    set(panel, { hidden: false }).scrollIntoView({ block: "nearest" });
    const onSent = (/** @type {number} */ fraction) => void set(bar, { value: fraction < 1 && fraction });
    /** @param {{done: number, total: number}} progress */
    const onProgress = ({ done, total }) => {
      setText(words, t("home.reading", { name, done, total }));
      set(bar, { value: done, max: total });
    };
    try {
      // The editor downloads a lesson with its mistakes, and that file must open again.
      await upload("lessons?draft=true", { token, file, onSent, onProgress, signal });
      await refresh();
    } catch (error) {
      if (!signal.aborted) throw error;
    } finally {
      running = undefined;
      set(panel, { hidden: true });
    }
  };
  // Files go one after another, and a refusal ends the line, so that its reason stays on the page.
  let queue = Promise.resolve(/** @type {unknown} */ (undefined));
  const takeAll = (/** @type {File[]} */ files) => {
    queue = queue.then(() =>
      attempt(async () => {
        for (const file of files) await take(file);
      }),
    );
    return queue;
  };
  onFile("#upload-lesson", (file) => takeAll([file]));
  onFileDrop(takeAll);
  onClick("#cancel-import", () => running?.abort());
}
