/**
 * The page on which the weights move, by each optimiser's rule.
 * @import {Content} from "./content.js"
 * @import {Piece} from "./mathml.js"
 * @import {Walk} from "./walk.js"
 */

import { beforeAndAfter, figure, plain } from "../../model/notation.js";
import { t } from "../../model/text.js";
import { html } from "../../ui/dom.js";
import { bySign } from "./by-sign.js";
import { gradientPlot } from "./gradient-plot.js";
import { equation, fraction, labelled, math, operand, partial, phrase, power, verbatim } from "./mathml.js";
import { significant } from "./precision.js";
import { weightList } from "./value-list.js";

// These are the constants of the Go package nn, and the tests check that the server's new weight follows from them.
const [VELOCITY_DECAY, SQUARE_DECAY, ADAM_EPSILON] = [0.9, 0.999, 1e-8];

// A whole number gets a decimal, because a bare 1 before a dot would read as part of the next number.
const coefficient = (/** @type {number} */ value) =>
  verbatim(Number.isInteger(value) ? value.toFixed(1) : plain(value));
const previous = (/** @type {string} */ symbol) => t("step.update.previous", { symbol });

/**
 * @typedef {object} Rule How an optimiser turns the gradient g into a step.
 * @property {Element[]} steps The equations on the way.
 * @property {Piece} [symbols] What η multiplies, in symbols.
 * @property {Piece} value What η multiplies, as a number.
 * @property {string} sentence
 */

/**
 * @param {Walk} walk
 * @returns {Content}
 */
export function updatePage(walk) {
  const { chosen, trace, penaltyNorm } = walk;
  const rule = ruleOf(walk);
  const sides = [
    ...(rule.symbols ? [math`${chosen.symbol()} − η·${rule.symbols}`] : []),
    math`${chosen.value} − ${coefficient(trace.training.rate)}·${rule.value}`,
  ];
  return {
    title: t("step.update.title"),
    body: [
      ...(rule.steps.length > 0 ? [html("div", { class: "steps" }, ...rule.steps)] : []),
      equation(phrase("step.update.newWeight", chosen.symbol()), ...sides, trace.after[chosen.index]),
      weightList(walk, t("step.update.list"), (k) => beforeAndAfter(trace.before[k], trace.after[k])),
    ],
    caption: [rule.sentence, penaltyNorm && penaltySentence(penaltyNorm), movementSentence(walk)],
    sideFigure: gradientPlot(walk),
    weights: [chosen.index],
  };
}

/** @param {string} norm L1 or L2. */
export function penaltySentence(norm) {
  return t("step.update.penalty", { norm });
}

/**
 * @param {Walk} walk
 * @returns {Rule}
 */
function ruleOf(walk) {
  const { chosen, trace, penaltyNorm } = walk;
  const { optimizer, rate } = trace.training;
  const gradient = trace.gradient[chosen.index];
  if (optimizer === "sgd" && !penaltyNorm) {
    const sentence = t("step.update.descent");
    return { steps: [], symbols: partial(walk.costSymbol, chosen.symbol()), value: gradient, sentence };
  }
  const g = gradient + (trace.penalty?.[chosen.index] ?? 0);
  const direction = -trace.change[chosen.index] / rate;
  /** @type {Rule} */
  let rule;
  if (optimizer === "sgd") rule = { steps: [], symbols: "g", value: g, sentence: t("step.update.descentWithPenalty") };
  else if (!trace.memory) rule = directionOnly(optimizer, direction);
  else rule = optimizer === "adam" ? adam(walk, g, direction) : momentum(walk, direction);
  return { ...rule, steps: [gradientWithPenalty(walk, g), ...rule.steps] };
}

/**
 * @param {Walk} walk
 * @param {number} g
 */
function gradientWithPenalty({ chosen, trace, costSymbol, penaltyNorm }, g) {
  const slope = partial(costSymbol, chosen.symbol());
  if (!penaltyNorm || chosen.isBias) return equation("g", slope, g);
  const { penalty, penaltyRate } = trace.training;
  const term = (/** @type {Piece} */ weight) => (penalty === "l1" ? math`sign(${weight})` : weight);
  return equation(
    "g",
    math`${slope} + λ·${term(chosen.symbol())}`,
    math`${trace.gradient[chosen.index]} + ${coefficient(penaltyRate)}·${term(chosen.value)}`,
    g,
  );
}

/**
 * A recording from the first release does not have the optimiser's memory, so only its result can be shown.
 * @param {string} optimizer
 * @param {number} direction
 * @returns {Rule}
 */
function directionOnly(optimizer, direction) {
  const [label, sentence] =
    optimizer === "adam"
      ? [t("step.adam.direction"), t("step.adam.directionOnly")]
      : [t("step.momentum.direction"), t("step.momentum.directionOnly")];
  return { steps: [], value: labelled(direction, label), sentence };
}

/**
 * @param {Walk} walk
 * @param {number} velocity
 * @returns {Rule}
 */
function momentum({ chosen, trace }, velocity) {
  const last = trace.memory?.velocity?.[chosen.index];
  return {
    steps: [equation("m", math`${coefficient(VELOCITY_DECAY)}·${labelled(last ?? 0, previous("m"))} + g`, velocity)],
    symbols: "m",
    value: velocity,
    sentence: t(last === undefined ? "step.momentum.first" : "step.momentum.later"),
  };
}

/**
 * @param {Walk} walk
 * @param {number} g
 * @param {number} direction
 * @returns {Rule}
 */
function adam({ chosen, trace }, g, direction) {
  const { velocity, square, updates = 0 } = trace.memory ?? {};
  const number = updates + 1;
  /** @type {(name: string, decay: number, last: number, symbol: string, value: number) => Element} */
  const runningMean = (name, decay, last, symbol, value) =>
    equation(
      name,
      math`${coefficient(decay)}·${labelled(operand(significant(last, 4)), previous(name))} + ${coefficient(1 - decay)}·${symbol}`,
      verbatim(significant(decay * last + (1 - decay) * value, 4)),
    );
  /** @type {(name: string, decay: number) => Piece} */
  const corrected = (name, decay) => math`${name}/(1 − ${power(coefficient(decay), number)})`;
  return {
    steps: [
      runningMean("m", VELOCITY_DECAY, velocity?.[chosen.index] ?? 0, "g", g),
      runningMean("s", SQUARE_DECAY, square?.[chosen.index] ?? 0, "g²", g * g),
    ],
    symbols: fraction(
      corrected("m", VELOCITY_DECAY),
      math`√(${corrected("s", SQUARE_DECAY)}) + ${coefficient(ADAM_EPSILON)}`,
    ),
    value: direction,
    sentence: number === 1 ? t("step.adam.first") : t("step.adam.later", { number }),
  };
}

/**
 * Says which way the chosen weight goes, which a penalty or earlier gradients can make uphill.
 * @param {Walk} walk
 */
function movementSentence({ chosen, trace }) {
  const [change, gradient] = [trace.change[chosen.index], trace.gradient[chosen.index]];
  const key = bySign(change, {
    negative: gradient < 0 ? "step.update.fallsUphill" : "step.update.falls",
    zero: "step.update.stays",
    positive: gradient > 0 ? "step.update.risesUphill" : "step.update.rises",
  });
  return t(key, { weight: chosen.name, amount: figure(Math.abs(change)) });
}
