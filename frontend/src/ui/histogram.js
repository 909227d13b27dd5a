/**
 * The class's answers to a question about a number. A page that uses it needs histogram.css.
 * @import {Histogram, RoundResult, Solution} from "../model/protocol.js"
 */
import { figure, plain } from "../model/notation.js";
import { t } from "../model/text.js";
import { html } from "./dom.js";

// About so many characters fit along the axis on a phone.
const AXIS_CHARACTERS = 46;

/**
 * Returns an element as wide as its container. With two rounds, the first is an outline behind the second.
 * @param {RoundResult[]} results
 * @param {{solution?: Solution, own?: number}} [marks] The true value, and this screen's own answer.
 */
export function drawHistogram(results, { solution, own } = {}) {
  const rounds = results.flatMap(({ histogram, voters }, k) =>
    histogram ? { ...histogram, voters, round: k + 1 } : [],
  );
  const latest = rounds.at(-1);
  if (!latest) return html("p", { class: "histogram-empty" }, t("histogram.empty"));
  const axis = new Axis(rounds, [solution && (solution.value ?? 0), own]);
  const shares = rounds.map((round) => axis.pick(countsOf(round)).map((count) => count / round.voters));
  const tallest = Math.max(...shares.flat());
  const [counts, right] = [axis.pick(countsOf(latest)), axis.pick(latest.right ?? [])];
  const columns = counts.map((count, k) => {
    const bars = shares.map((row, round) =>
      withShares(html("span", { class: round < shares.length - 1 ? "earlier" : "bar" }), { height: row[k] / tallest }),
    );
    withShares(bars[bars.length - 1], { right: count && (right[k] ?? 0) / count }).append(
      html("b", {}, count ? String(count) : ""),
    );
    return html(
      "div",
      { class: "column", "data-outlying": axis.isOutlying(k) },
      ...bars,
      html("small", {}, axis.labelOf(k)),
    );
  });

  /** @type {(kind: string, value: number, label: string) => HTMLElement} */
  const mark = (kind, value, label) =>
    withShares(html("div", { class: `mark mark-${kind}` }, html("span", {}, label)), { at: axis.placeOf(value) });
  const chart = html("div", { class: "chart" }, ...columns);
  chart.append(mark("median", latest.median, t("histogram.median", { value: plain(latest.median) })));
  if (own !== undefined) chart.append(mark("own", own, t("histogram.own", { value: plain(own) })));
  if (solution) {
    const { value = 0, low = 0, high = 0 } = solution;
    chart.prepend(withShares(html("div", { class: "band" }), { from: axis.placeOf(low), to: axis.placeOf(high) }));
    chart.append(mark("answer", value, answerLabel(value, (high - low) / 2)));
  }
  const key = rounds.map(({ round }, k) =>
    html("span", { "data-earlier": k < rounds.length - 1 }, t("histogram.round", { round })),
  );
  const whole = html("div", { class: "histogram", role: "img", "aria-label": describe(chart, axis, counts) }, chart);
  if (results.length > 1) whole.append(html("p", { class: "key" }, ...key));
  return withShares(whole, { columns: columns.length });
}

/** @param {Histogram} histogram */
const countsOf = ({ below, counts, above }) => [below, ...counts, above];

/**
 * A teacher's numbers are written as they were given. A network's have sixteen digits, and are rounded to suit the tolerance.
 * @param {number} value
 * @param {number} tolerance
 */
function answerLabel(value, tolerance) {
  const isGiven = value === Number(value.toPrecision(7));
  if (isGiven && tolerance === 0) return t("histogram.answer", { value: plain(value) });
  if (tolerance === 0) return t("histogram.answer", { value: figure(value) });
  const decimals = Math.min(Math.max(1 - Math.floor(Math.log10(tolerance)), 0), 20);
  const [rounded, within] = [
    isGiven ? value : Number(value.toFixed(decimals)),
    Number(tolerance.toPrecision(isGiven ? 4 : 2)),
  ];
  return t("histogram.answerWithin", { value: plain(rounded), tolerance: plain(within) });
}

/**
 * @param {HTMLElement} element
 * @param {Record<string, number>} numbers For the style sheet, by name.
 */
function withShares(element, numbers) {
  for (const [name, number] of Object.entries(numbers)) element.style.setProperty(`--${name}`, String(number));
  return element;
}

/**
 * @param {HTMLElement} chart
 * @param {Axis} axis
 * @param {number[]} counts
 */
function describe(chart, axis, counts) {
  const marks = [...chart.querySelectorAll(".mark")].map(({ textContent }) => textContent ?? "");
  const bins = counts.flatMap((count, k) => (count ? t("histogram.bin", { bin: axis.nameOf(k), count }) : []));
  return t("histogram.described", { marks, bins });
}

/** The columns: the bins, and one more at either end if anything lies beyond them. */
class Axis {
  /**
   * @param {Histogram[]} rounds They share their bins.
   * @param {(number | undefined)[]} marked
   */
  constructor(rounds, marked) {
    const [{ low, width, counts }] = rounds;
    const values = marked.filter((value) => value !== undefined);
    this.low = low;
    this.width = width;
    this.bins = counts.length;
    this.before = Number(rounds.some(({ below }) => below > 0) || values.some((value) => value < low));
    this.after = Number(
      rounds.some(({ above }) => above > 0) || values.some((value) => value > low + width * this.bins),
    );
    const longest = Math.max(...counts.map((_, bin) => this.nameOf(bin + this.before).length));
    this.labelEvery = [1, 2, 5].find((step) => (this.bins / step) * (longest + 2) <= AXIS_CHARACTERS) ?? 10;
  }

  /** @param {number[]} all A number for below the bins, one for each, and one for above. */
  pick(all) {
    return all.slice(1 - this.before, 1 + this.bins + this.after);
  }

  /** @param {number} column */
  isOutlying(column) {
    return column < this.before || column >= this.before + this.bins;
  }

  /** Returns how many widths a bin's middle is from zero, which is a whole number. */
  #multipleAt(/** @type {number} */ column) {
    return Math.round(this.low / this.width + 0.5) + column - this.before;
  }

  /** @param {number} column */
  nameOf(column) {
    if (this.isOutlying(column)) return t(column === 0 ? "histogram.below" : "histogram.above");
    return plain(this.#multipleAt(column) * this.width);
  }

  /** @param {number} column */
  labelOf(column) {
    const isCrowded =
      this.labelEvery > 1 && (this.isOutlying(Math.max(column - 1, 0)) || (this.after && this.isOutlying(column + 1)));
    return this.isOutlying(column) || (this.#multipleAt(column) % this.labelEvery === 0 && !isCrowded)
      ? this.nameOf(column)
      : "";
  }

  /**
   * Returns how far along a value is, from 0 to 1.
   * @param {number} value
   */
  placeOf(value) {
    let bins = (value - this.low) / this.width;
    if (bins < 0) bins = -this.before / 2;
    else if (bins > this.bins) bins = this.bins + this.after / 2;
    return (this.before + bins) / (this.before + this.bins + this.after);
  }
}
