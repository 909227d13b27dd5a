/**
 * Accuracy, precision and recall, each as its fraction.
 * @import {Evaluation} from "../../model/protocol.js"
 * @import {Key} from "../../model/text.js"
 * @import {Shown} from "./evaluation.js"
 */

import { changeDetector } from "../../model/screen.js";
import { t } from "../../model/text.js";
import { html, set, setText } from "../../ui/dom.js";
import { percent, sum } from "./wording.js";

/**
 * @typedef {(actual: number, predicted: number) => boolean} CellTest
 *
 * @typedef {object} MeasureRow
 * @property {string} id
 * @property {Record<"name" | "part" | "whole" | "meaning" | "whyUndefined", Key>} words
 * @property {CellTest} isInWhole The cells that it divides by. Those of them that are right are the part.
 * @property {(evaluation: Evaluation) => number | null | undefined} share
 */

/** @type {MeasureRow[]} */
const MEASURES = [
  {
    id: "accuracy",
    words: {
      name: "evaluation.accuracy",
      part: "evaluation.right",
      whole: "evaluation.all",
      meaning: "evaluation.accuracyMeaning",
      whyUndefined: "evaluation.noPoints",
    },
    isInWhole: () => true,
    share: ({ accuracy }) => accuracy,
  },
  {
    id: "precision",
    words: {
      name: "evaluation.precision",
      part: "evaluation.tp",
      whole: "evaluation.tpAndFp",
      meaning: "evaluation.precisionMeaning",
      whyUndefined: "evaluation.noPrecision",
    },
    isInWhole: (_, predicted) => predicted === 1,
    share: ({ precision }) => precision?.[1],
  },
  {
    id: "recall",
    words: {
      name: "evaluation.recall",
      part: "evaluation.tp",
      whole: "evaluation.tpAndFn",
      meaning: "evaluation.recallMeaning",
      whyUndefined: "evaluation.noRecall",
    },
    isInWhole: (actual) => actual === 1,
    share: ({ recall }) => recall?.[1],
  },
];

export function measuresPart() {
  const rows = MEASURES.map(makeRow);
  const key = html("p", { class: "letters" }, t("evaluation.letters"));
  const element = html("section", { class: "measures-part" }, ...rows.map((row) => row.element), key);
  /** @param {Shown} shown */
  const draw = ({ evaluation, wanted }) => {
    const classes = evaluation.confusion?.length ?? 0;
    const showsAll = wanted.measures && classes === 2;
    for (const [k, row] of rows.entries()) {
      set(row.element, { hidden: k > 0 && !showsAll });
      if (k === 0 || showsAll) row.draw(evaluation, wanted.confusion);
    }
    // The matrix explains the letters, if it is there.
    set(key, { hidden: !showsAll || wanted.confusion });
  };
  return { element, draw };
}

/**
 * @param {Node | string} part
 * @param {Node | string} whole
 */
function fraction(part, whole) {
  return html(
    "span",
    { class: "over" },
    html("span", {}, part),
    html("span", { class: "unseen" }, ` ${t("evaluation.outOf")} `),
    html("span", {}, whole),
  );
}

/** @param {MeasureRow} measure */
function makeRow({ id, words, isInWhole, share: shareOf }) {
  const [part, whole, result, meaning] = [html("span"), html("span"), html("b", { "data-testid": id }), html("p")];
  const miniature = html("span", { class: "miniature" });
  const equals = () => html("span", { class: "equals" }, " = ");
  const element = html(
    "div",
    { class: "measure", "data-measure": id },
    miniature,
    html("h2", {}, t(words.name)),
    fraction(t(words.part), t(words.whole)),
    equals(),
    fraction(part, whole),
    equals(),
    result,
    meaning,
  );
  const changed = changeDetector();
  /**
   * @param {Evaluation} evaluation
   * @param {boolean} hasMatrix
   */
  const draw = (evaluation, hasMatrix) => {
    const { confusion = [] } = evaluation;
    const cells = confusion.flatMap((counts, actual) =>
      counts.map((count, predicted) => ({
        count,
        isUsed: isInWhole(actual, predicted),
        isRight: actual === predicted,
      })),
    );
    if (changed(confusion.length)) {
      miniature.style.setProperty("--classes", String(confusion.length));
      miniature.replaceChildren(
        ...cells.map(({ isUsed, isRight }) => html("i", { "data-use": isUsed && (isRight ? "part" : "whole") })),
      );
    }
    set(element, { "data-alone": !hasMatrix });
    const used = cells.filter(({ isUsed }) => isUsed);
    setText(part, String(sum(used.map(({ count, isRight }) => (isRight ? count : 0)))));
    setText(whole, String(sum(used.map(({ count }) => count))));
    const share = shareOf(evaluation) ?? undefined;
    setText(result, share === undefined ? "?" : percent(share));
    setText(
      set(meaning, { "data-undefined": share === undefined }),
      t(share === undefined ? words.whyUndefined : words.meaning),
    );
  };
  return { element, draw };
}
