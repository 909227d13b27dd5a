/**
 * The confusion matrix. A cell that is pressed lights its points on the plot.
 * @import {Answer, Command} from "../../model/protocol.js"
 * @import {Shown} from "./evaluation.js"
 */

import { changeDetector } from "../../model/screen.js";
import { t } from "../../model/text.js";
import { button, html, set, setText } from "../../ui/dom.js";
import { classLabel } from "./class-label.js";
import { labelWidth } from "./parts.js";
import { percent, sum } from "./wording.js";

/** The words for each cell of two classes, and the letters that stand for them in the fractions. */
const OUTCOMES = /** @type {const} */ ([
  [
    ["evaluation.trueNegatives", "evaluation.tn"],
    ["evaluation.falsePositives", "evaluation.fp"],
  ],
  [
    ["evaluation.falseNegatives", "evaluation.fn"],
    ["evaluation.truePositives", "evaluation.tp"],
  ],
]);

/** @param {(command: Command) => Promise<Answer>} send */
export function confusionPart(send) {
  const table = html("table", { "aria-label": t("evaluation.confusion") });
  const hint = html("span", { class: "aside" }, t("evaluation.pressACell"));
  const element = html(
    "section",
    { class: "confusion-part" },
    html("header", {}, html("h2", {}, t("evaluation.confusion")), hint),
    table,
  );
  /** @type {readonly number[]} */
  let lit = [];
  const isLit = (/** @type {number} */ row, /** @type {number} */ column) => lit[0] === row && lit[1] === column;

  /** @type {ReturnType<typeof makeCell>[][]} */
  let cells = [];
  /** @type {Record<"precision" | "recall", ReturnType<typeof makeMargin>[]>} */
  let margins = { precision: [], recall: [] };

  /** @param {Shown} shown */
  const build = ({ names, wanted, mayChoose }) => {
    const kinds = [...names.keys()];
    const hasMargins = kinds.length > 2 && wanted.measures;
    cells = kinds.map((row) =>
      kinds.map((column) => {
        const toggle = () => void send({ type: "focus", cell: isLit(row, column) ? [] : [row, column] });
        const letters = kinds.length === 2 && wanted.measures ? t(OUTCOMES[row][column][1]) : "";
        return makeCell(row, column, letters, mayChoose ? toggle : undefined);
      }),
    );
    margins = { precision: hasMargins ? kinds.map(makeMargin) : [], recall: hasMargins ? kinds.map(makeMargin) : [] };
    const heading = (/** @type {string} */ scope, /** @type {Node | string} */ words) => html("th", { scope }, words);
    const ifMargins = (/** @type {() => Node} */ make) => (hasMargins ? [make()] : []);
    table.replaceChildren(
      html("colgroup", {}, html("col"), html("col", { span: kinds.length + Number(hasMargins) })),
      html(
        "thead",
        {},
        html(
          "tr",
          {},
          html("td"),
          html("th", { colspan: kinds.length, class: "direction" }, t("evaluation.predicted")),
          ...ifMargins(() => html("td")),
        ),
        html(
          "tr",
          {},
          set(heading("col", t("evaluation.actual")), { class: "direction" }),
          ...kinds.map((kind) => heading("col", classLabel(kind, names[kind]))),
          ...ifMargins(() => heading("col", t("evaluation.recall"))),
        ),
      ),
      html(
        "tbody",
        {},
        ...kinds.map((row) =>
          html(
            "tr",
            {},
            heading("row", classLabel(row, names[row])),
            ...cells[row].map(({ holder }) => holder),
            ...ifMargins(() => margins.recall[row].holder),
          ),
        ),
        ...ifMargins(() =>
          html(
            "tr",
            {},
            heading("row", t("evaluation.precision")),
            ...margins.precision.map(({ holder }) => holder),
            html("td"),
          ),
        ),
      ),
    );
    set(table, { "data-classes": kinds.length }).style.setProperty("--label", `${labelWidth(names)}em`);
  };

  const changed = changeDetector();
  /** @param {Shown} shown */
  const draw = (shown) => {
    const { names, evaluation, wanted, mayChoose, isStage } = shown;
    const { confusion = [], precision = [], recall = [] } = evaluation;
    if (changed(JSON.stringify(names), wanted.measures, mayChoose)) build(shown);
    lit = shown.cell;
    set(hint, { hidden: !mayChoose || isStage });
    for (const [row, counts] of confusion.entries()) {
      for (const [column, count] of counts.entries()) {
        const { face, figure, words } = cells[row][column];
        setText(figure, String(count));
        setText(words, confusion.length === 2 ? t(OUTCOMES[row][column][0], { count }) : "");
        set(face, {
          "data-empty": count === 0,
          "data-lit": isLit(row, column),
          "aria-pressed": mayChoose && String(isLit(row, column)),
        });
      }
      margins.recall[row]?.draw(recall[row], counts[row], sum(counts));
      margins.precision[row]?.draw(precision[row], counts[row], sum(confusion.map((each) => each[row])));
    }
  };
  return { element, draw };
}

/**
 * @param {number} row
 * @param {number} column
 * @param {string} letters
 * @param {() => void} [onPress]
 */
function makeCell(row, column, letters, onPress) {
  const [figure, words] = [html("b"), html("span")];
  const attributes = { class: "cell", "data-cell": `${row}${column}`, "data-wrong": row !== column };
  const face = onPress ? button("", onPress, attributes) : html("div", attributes);
  face.append(figure, " ", words, " ", html("small", {}, letters));
  return { holder: html("td", {}, face), face, figure, words };
}

/** Makes the place of one class's precision or recall. */
function makeMargin() {
  const [result, fraction] = [html("b"), html("span")];
  /**
   * @param {number | null} share
   * @param {number} part
   * @param {number} whole
   */
  const draw = (share, part, whole) => {
    setText(
      set(result, { "data-undefined": share === null }),
      share === null ? t("evaluation.undefined") : percent(share),
    );
    setText(fraction, `${part} / ${whole}`);
  };
  return { holder: html("td", { class: "margin" }, result, " ", fraction), draw };
}
