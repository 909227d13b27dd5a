/**
 * The ROC curve, with the point that the present threshold gives.
 * @import {Shown} from "./evaluation.js"
 */

import { t } from "../../model/text.js";
import { html, set, setText, svg } from "../../ui/dom.js";
import { cutOffOf } from "./threshold.js";
import { percent, roundedPart, sum, thresholdText } from "./wording.js";

/** The side of the picture, in its own units. */
const SIDE = 1000;

export function rocPart() {
  const [area, line, guides] = ["area", "line", "guides"].map((name) => svg("path", { class: `roc-${name}` }));
  const picture = svg(
    "svg",
    { viewBox: `0 0 ${SIDE} ${SIDE}`, role: "img" },
    area,
    svg("path", { class: "roc-chance", d: `M0 ${SIDE}L${SIDE} 0` }),
    guides,
    line,
  );
  const ticks = (/** @type {string} */ side) =>
    html(
      "div",
      { class: `ticks ${side}`, "aria-hidden": "true" },
      ...["0", "0.5", "1"].map((tick) => html("span", {}, tick)),
    );
  const [label, absence, auc] = [html("span"), html("p", { class: "absence" }), html("b", { "data-testid": "auc" })];
  const present = html("div", { class: "present-point" }, label);
  const chance = html("span", { class: "chance" }, t("evaluation.chance"));
  const square = html(
    "div",
    { class: "square" },
    picture,
    chance,
    present,
    absence,
    ticks("across"),
    ticks("up"),
    html("span", { class: "axis-name across" }, t("evaluation.falsePositiveRate")),
    html("span", { class: "axis-name up" }, t("evaluation.truePositiveRate")),
  );
  const element = html(
    "section",
    { class: "roc-part" },
    html(
      "header",
      {},
      html("h2", {}, t("evaluation.roc")),
      html("span", { class: "auc" }, t("evaluation.auc"), " ", auc),
    ),
    html("div", { class: "roc-room" }, square),
  );

  /** @param {Shown} shown */
  const draw = ({ setup, names, evaluation }) => {
    const { roc, confusion = [] } = evaluation;
    for (const each of [picture, chance, present]) set(each, { hidden: !roc });
    set(absence, { hidden: Boolean(roc) });
    const [negatives, positives] = confusion.map(sum);
    setText(auc, evaluation.auc === undefined ? t("evaluation.undefined") : roundedPart(evaluation.auc, 1, 2));
    set(auc, { "data-undefined": !roc });
    if (!roc) return setText(absence, t("evaluation.noRoc", { name: names[positives === 0 ? 1 : 0] }));

    const place = (/** @type {number[]} */ [falsePositives, truePositives]) =>
      [falsePositives / negatives, 1 - truePositives / positives].map((part) => Math.round(SIDE * part));
    const path = `M${roc.map((point) => place(point).join(" ")).join("L")}`;
    set(line, { d: path });
    set(area, { d: `${path}V${SIDE}Z` });

    const [x, y] = place([confusion[0][1], confusion[1][1]]);
    set(guides, { d: `M0 ${y}H${x}V${SIDE}` });
    Object.assign(present.style, { left: `${(100 * x) / SIDE}%`, top: `${(100 * y) / SIDE}%` });
    // The label slides under the dot as that moves right, and so stays inside the chart.
    present.style.setProperty("--across", String(x / SIDE));
    set(present, { "data-low": y > 0.8 * SIDE });
    setText(label, t("evaluation.presentPoint", { value: thresholdText(cutOffOf(setup.network)) }));
    const rates = { recall: percent(confusion[1][1] / positives), rate: percent(confusion[0][1] / negatives) };
    set(picture, { "aria-label": t("evaluation.rocLabel", rates) });
  };
  return { element, draw };
}
