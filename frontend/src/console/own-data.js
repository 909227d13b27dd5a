/**
 * @import {LiveRoom} from "../link/live.js"
 * @import {Send} from "./controls.js"
 */
import { find, html, onClick, onFile, set, setText } from "../dom.js";
import { asRefusal, request, roomPath } from "../link/api.js";
import { toast } from "../views/notices.js";
import { openDrawer } from "./drawers.js";
import { openScene } from "./files.js";
import { loadScene } from "./scene-menu.js";

/**
 * @typedef {object} Preview
 * @property {string[]} names
 * @property {string[][]} rows
 * @property {number[]} columns
 * @property {object | null} scene
 * @property {string} report
 * @property {string} [problem]
 * @property {boolean} [tooMany]
 */

const LARGEST_TABLE = 10 << 20;
const LINK = /^[\s<"']*(https?:\/\/|playground\.)/i;

/**
 * Takes a table, a scene or a Playground link, dropped or pasted anywhere on the console.
 * @param {LiveRoom} room
 * @param {Send} send
 */
export function acceptOwnData(room, send) {
  const { screen } = room;
  const openTable = tableDialog(room, send);
  const takeFile = (/** @type {File} */ file) =>
    /\.json$/i.test(file.name) ? openScene(screen, send, file) : openTable(file);
  /** @param {string} text */
  const takeText = (text) => {
    if (text.trim().startsWith("{")) return openScene(screen, send, new Blob([text]));
    return LINK.test(text)
      ? loadScene(screen, send, text).then(() => openDrawer(undefined))
      : openTable(new Blob([text]));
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
    target instanceof Element && target !== field && target.closest("input, textarea, dialog");
  addEventListener("dragover", (event) => event.preventDefault());
  for (const type of ["paste", "drop"]) {
    addEventListener(type, (event) => {
      if (isForField(event)) return;
      event.preventDefault();
      take(event instanceof DragEvent ? event.dataTransfer : /** @type {ClipboardEvent} */ (event).clipboardData);
    });
  }
}

/**
 * @param {LiveRoom} room
 * @param {Send} send
 * @returns {(table: Blob) => Promise<void>}
 */
function tableDialog({ screen, code, token }, send) {
  const dialog = find("#table", HTMLDialogElement);
  const choices = [...dialog.querySelectorAll("select")];
  /** @type {{body?: Blob, sample?: boolean, preview?: Preview}} */
  let table = {};
  let asked = 0;

  /** @param {number[]} columns With none, the server guesses. */
  const read = async (columns) => {
    const turn = ++asked;
    set(find("#table-use"), { disabled: true });
    const query = `sample=${Boolean(table.sample)}${columns.length > 0 ? `&columns=${columns}` : ""}`;
    try {
      const preview = await request("POST", `${roomPath(code)}/tables?${query}`, { token, body: table.body });
      if (turn !== asked) return;
      table.preview = preview;
      drawPreview(preview, choices);
      if (columns.length === 0) dialog.showModal();
    } catch (error) {
      dialog.close();
      toast(asRefusal(error).message);
    }
  };
  const readAgain = () => read(choices.map(({ selectedIndex }) => selectedIndex));
  dialog.addEventListener("change", readAgain);
  onClick("#table-sample", () => {
    table.sample = true;
    void readAgain();
  });
  dialog.addEventListener("close", () => {
    if (dialog.returnValue === "use")
      void loadScene(screen, send, table.preview?.scene).then(() => openDrawer(undefined));
    dialog.returnValue = "";
  });
  return async (body) => {
    if (body.size > LARGEST_TABLE) return toast("That table is too large: the limit is 10 MB.");
    table = { body };
    await read([]);
  };
}

/**
 * @param {Preview} preview
 * @param {HTMLSelectElement[]} choices
 */
function drawPreview({ names, rows, columns, report, problem, tooMany }, choices) {
  for (const [k, choice] of choices.entries()) {
    choice.replaceChildren(...names.map((name) => html("option", {}, name)));
    choice.selectedIndex = columns[k];
  }
  /** @type {(tag: "th" | "td", cells: string[]) => HTMLElement} */
  const row = (tag, cells) =>
    html("tr", {}, ...cells.map((cell, k) => html(tag, { "data-chosen": columns.includes(k) }, cell)));
  find("#table table").replaceChildren(row("th", names), ...rows.map((cells) => row("td", cells)));
  setText(set(find("#table-report"), { "data-problem": Boolean(problem) }), problem ?? report);
  set(find("#table-sample"), { hidden: !tooMany });
  set(find("#table-use"), { disabled: Boolean(problem) });
}
