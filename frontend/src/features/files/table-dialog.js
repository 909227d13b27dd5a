/**
 * @import {LiveRoom} from "../../link/live.js"
 * @import {Message} from "../../model/protocol.js"
 */

import { asRefusal, request, roomPath } from "../../link/api.js";
import { MAX_CLASSES, MAX_TABLE_BYTES } from "../../model/protocol.js";
import { loadServerSentences, say, t } from "../../model/text.js";
import { find, html, set, setText } from "../../ui/dom.js";
import { toast } from "../../ui/notices.js";

/**
 * @typedef {object} Label
 * @property {string} kind
 * @property {number} values
 * @property {boolean} numeric
 * @property {boolean} [inDoubt]
 * @property {string} [mark]
 * @property {boolean} [markIsClass]
 *
 * @typedef {object} Preview
 * @property {string[]} names
 * @property {{number: number, cells: string[], data?: boolean}[]} top
 * @property {number} header
 * @property {string[]} [sheets]
 * @property {string} [sheet]
 * @property {number[]} columns
 * @property {Label} label
 * @property {object | null} scene
 * @property {Message[]} [reportMessages]
 * @property {Message} [problemMessage]
 * @property {boolean} [tooMany]
 *
 * @typedef {{sheet?: string, header?: string, columns?: string, label?: string, markIsClass?: string, sample?: string}} Choices
 */

const NO_COLUMN = -1;
const ROLES = [t("import.across"), t("import.up"), t("import.label")];

const menu = (/** @type {string} */ name) => find(`#table-${name}`, HTMLSelectElement);
const columnMenus = () => ["across", "up", "label"].map(menu);

/**
 * Shows a table's first rows and how the server has read them, and lets the teacher overrule each guess.
 * @param {LiveRoom} room
 * @param {(scene: object) => unknown} use
 */
export function tableDialog({ code, token }, use) {
  const dialog = find("#table", HTMLDialogElement);
  /** @type {{body?: Blob, choices: Choices, preview?: Preview}} */
  let table = { choices: {} };
  let asked = 0;

  /** @param {Choices} choices The server guesses whatever they leave out. */
  const read = async (choices) => {
    const turn = ++asked;
    const query = new URLSearchParams(Object.entries(choices).filter(([, value]) => value !== undefined));
    table.choices = choices;
    set(dialog, { "aria-busy": "true" });
    set(find("#table-use"), { disabled: true });
    const { preview, refusal } = await request("POST", `${roomPath(code)}/tables?${query}`, {
      token,
      body: table.body,
    }).then(
      (preview) => ({ preview, refusal: "" }),
      (error) => ({ preview: undefined, refusal: asRefusal(error).message }),
    );
    await loadServerSentences();
    if (turn !== asked) return;
    set(dialog, { "aria-busy": false });
    if (preview) {
      table.preview = preview;
      drawPreview(preview);
      if (!dialog.open) dialog.showModal();
    } else if (table.preview) {
      // Another sheet or header may still work, so the dialog stays.
      drawOutcome({ problemMessage: { message: refusal } });
    } else {
      dialog.close();
      toast(refusal);
    }
  };

  // A choice starts those that depend on it afresh.
  /** @type {(field: HTMLElement, choose: () => Choices) => void} */
  const onChoice = (field, choose) => field.addEventListener("change", () => read(choose()));
  const chosenColumns = () => String(columnMenus().map(({ value }) => value));
  const mark = find("#table-mark input", HTMLInputElement);
  onChoice(menu("sheet"), () => ({ sheet: menu("sheet").value }));
  onChoice(menu("header"), () => ({
    sheet: table.choices.sheet ?? table.preview?.sheet,
    header: menu("header").value,
  }));
  for (const input of columnMenus().slice(0, 2))
    onChoice(input, () => {
      const label = menu("up").value === String(NO_COLUMN) ? undefined : table.choices.label;
      return { ...table.choices, columns: chosenColumns(), label };
    });
  onChoice(menu("label"), () => ({
    ...table.choices,
    columns: chosenColumns(),
    label: undefined,
    markIsClass: undefined,
  }));
  onChoice(menu("kind"), () => ({ ...table.choices, label: menu("kind").value }));
  onChoice(mark, () => ({ ...table.choices, markIsClass: String(mark.checked) }));
  find("#table form").addEventListener("submit", ({ submitter }) => {
    if (submitter?.id === "table-use" && table.preview?.scene) void use(table.preview.scene);
  });
  dialog.addEventListener("close", () => {
    // An answer that is still on its way must not open the dialog again.
    if (table.preview && !dialog.open) asked++;
  });

  /** @param {Blob} file */
  const open = async (file) => {
    const earlier = dialog.open ? table : undefined;
    if (file.size > MAX_TABLE_BYTES) {
      dialog.close();
      return toast(t("import.tooLarge", { megabytes: MAX_TABLE_BYTES / 2 ** 20 }));
    }
    // A browser refuses to send a file again once it has changed on disk.
    const bytes = await file.arrayBuffer().catch(() => undefined);
    if (!bytes) return toast(t("import.unreadable"));
    table = { body: new Blob([bytes]), choices: {} };
    await read({});
    const isCorrection = earlier && String(earlier.preview?.names) === String(table.preview?.names);
    if (isCorrection && Object.keys(earlier.choices).length > 0) await read(earlier.choices);
  };
  return { open, takeSample: () => read({ ...table.choices, sample: "true" }) };
}

/**
 * @param {HTMLSelectElement} select
 * @param {[value: string | number, text: string][]} options
 * @param {string | number} chosen
 */
function offer(select, options, chosen) {
  select.replaceChildren(...options.map(([value, text]) => html("option", { value }, text)));
  select.value = String(chosen);
}

/** @param {Preview} preview */
function drawPreview(preview) {
  const { names, top, header, sheets = [], sheet = "", columns, label } = preview;
  offer(
    menu("sheet"),
    sheets.map((name) => [name, name]),
    sheet,
  );
  set(find("#table-sheets"), { hidden: sheets.length < 2 });
  /** @type {[number, string][]} */
  const rows = top.map(({ number }) => [number, t("import.row", { number })]);
  offer(menu("header"), [[0, t("common.none")], ...rows], header);
  /** @type {[number, string]} With no second input, the points make a curve. */
  const none = [NO_COLUMN, t("import.noSecondInput")];
  for (const [k, select] of columnMenus().entries())
    offer(select, k === 1 ? [...names.entries(), none] : [...names.entries()], columns[k]);
  drawLabelChoices(label);
  drawRows(preview);
  drawOutcome(label.inDoubt ? { problemMessage: { message: doubtAbout(names[columns[2]], label) } } : preview);
}

/** @param {Label} label */
function drawLabelChoices({ kind, values, numeric, inDoubt, mark, markIsClass }) {
  /** @type {[string, string][]} */
  const kinds = [
    ["classes", t(values > MAX_CLASSES ? "import.largestClasses" : "import.classes", { count: MAX_CLASSES })],
  ];
  if (numeric) kinds.push(["quantity", t("import.quantity")]);
  offer(menu("kind"), inDoubt ? [["", t("import.choose")], ...kinds] : kinds, inDoubt ? "" : kind || "classes");
  set(find("#table-mark"), { hidden: !mark });
  setText(find("#table-mark span"), t("import.markIsClass", { mark: mark ?? "" }));
  find("#table-mark input", HTMLInputElement).checked = Boolean(markIsClass);
}

/**
 * @param {string} name
 * @param {Label} label
 */
function doubtAbout(name, { values, numeric }) {
  return t(numeric ? "import.manyNumbers" : "import.manyClasses", { name, count: values, limit: MAX_CLASSES });
}

/** @param {Preview} preview */
function drawRows({ names, top, header, columns }) {
  /** @type {(tag: "th" | "td", number: string, cells: string[]) => HTMLElement} */
  const row = (tag, number, cells) =>
    html(
      "tr",
      {},
      html("td", {}, number),
      ...cells.map((cell, k) => html(tag, { "data-role": ROLES[columns.indexOf(k)] }, cell)),
    );
  const rows = top.map(({ number, cells, data }) =>
    number === header
      ? row("th", String(number), names)
      : set(row("td", String(number), cells), { "data-skipped": !data }),
  );
  if (!top.some(({ number }) => number === header)) rows.unshift(row("th", "", names));
  find("#table table").replaceChildren(...rows);
}

/** @param {Partial<Preview>} outcome */
function drawOutcome({ reportMessages = [], problemMessage: problem, tooMany }) {
  setText(
    set(find("#table-report"), { "data-problem": Boolean(problem) }),
    (problem ? [problem] : reportMessages).map(say).join(" "),
  );
  set(find("#table-sample"), { hidden: !tooMany });
  set(find("#table-use"), { disabled: Boolean(problem) });
}
