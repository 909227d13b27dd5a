import { set } from "./dom.js";

/**
 * Takes files that are dropped anywhere on the page. The body has `data-dropping` while they are held over it.
 * @param {(files: File[]) => unknown} take
 */
export function onFileDrop(take) {
  const hasFiles = (/** @type {DragEvent} */ event) => event.dataTransfer?.types.includes("Files");
  const mark = (/** @type {boolean} */ isDropping) => set(document.body, { "data-dropping": isDropping });
  addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    mark(true);
  });
  addEventListener("dragleave", ({ relatedTarget }) => relatedTarget || mark(false));
  addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    mark(false);
    take([...(event.dataTransfer?.files ?? [])]);
  });
}
