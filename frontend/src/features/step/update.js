/**
 * The page on which the weights move, by each optimiser's rule.
 * @import {Piece} from "./math.js"
 * @import {Slide, Walk} from "./walk.js"
 */

import { beforeAndAfter, figure, plain } from "../../model/notation.js";
import { html } from "../../ui/dom.js";
import { dotStrip } from "./dots.js";
import { weightLedger } from "./ledger.js";
import { digits, equation, f, fraction, labelled, partial, power, written } from "./math.js";
import { significant } from "./precision.js";

// These are nn's, and the tests check that the server's new weight follows from them.
const [VELOCITY_DECAY, SQUARE_DECAY, ADAM_EPSILON] = [0.9, 0.999, 1e-8];

/** @type {Record<string, string>} */
export const OPTIMIZER_NAMES = { momentum: "Momentum", adam: "Adam" };

// A bare 1 before a dot would read as part of the next number.
const factor = (/** @type {number} */ value) => digits(Number.isInteger(value) ? value.toFixed(1) : plain(value));
const fourDigits = (/** @type {number} */ value) => written(significant(value, 4));

/**
 * @typedef {object} Rule How an optimiser turns the gradient g into a step.
 * @property {Element[]} steps The equations on the way.
 * @property {Piece} [symbols] What η multiplies.
 * @property {Piece} value
 * @property {string} caption
 */

/**
 * @param {Walk} walk
 * @returns {Slide}
 */
export function update(walk) {
  const { chosen, trace } = walk;
  const { index } = chosen;
  const rule = ruleOf(walk);
  const sides = [
    ...(rule.symbols ? [f`${chosen.symbol()} − η·${rule.symbols}`] : []),
    f`${chosen.value} − ${factor(trace.training.rate)}·${rule.value}`,
  ];
  return {
    title: "The update",
    work: [
      ...(rule.steps.length > 0 ? [html("div", { class: "steps" }, ...rule.steps)] : []),
      equation([digits("new\u00a0"), chosen.symbol()], ...sides, trace.after[index]),
      weightLedger(walk, "Old and new weights", (k) => beforeAndAfter(trace.before[k], trace.after[k])),
    ],
    caption: `${rule.caption} ${movement(walk)}`,
    beside: dotStrip(walk),
  };
}

/**
 * @param {Walk} walk
 * @returns {Rule}
 */
function ruleOf(walk) {
  const { chosen, trace, penaltyName } = walk;
  const { optimizer, rate } = trace.training;
  const gradient = trace.gradient[chosen.index];
  if (optimizer === "sgd" && !penaltyName) {
    const caption = "The gradient points uphill, so each weight takes away η times its own.";
    return { steps: [], symbols: partial(walk.costName, chosen.symbol()), value: gradient, caption };
  }
  const g = gradient + (trace.penalty?.[chosen.index] ?? 0);
  const direction = -trace.change[chosen.index] / rate;
  /** @type {Rule} */
  let rule;
  if (optimizer === "sgd") {
    rule = { steps: [], symbols: "g", value: g, caption: "Each weight takes away η times its g." };
  } else if (!trace.memory) {
    const name = OPTIMIZER_NAMES[optimizer];
    const value = labelled(direction, `${name}'s direction`);
    rule = { steps: [], value, caption: `${name} turns g into a direction, and the weight steps against that.` };
  } else {
    rule = optimizer === "adam" ? adam(walk, g, direction) : momentum(walk, direction);
  }
  const penalty = penaltyName ? ` The ${penaltyName} draws weights, but no bias, towards 0.` : "";
  return { ...rule, steps: [gradientWithPenalty(walk, g), ...rule.steps], caption: rule.caption + penalty };
}

/**
 * @param {Walk} walk
 * @param {number} g
 */
function gradientWithPenalty({ chosen, trace, costName, penaltyName }, g) {
  const slope = partial(costName, chosen.symbol());
  if (!penaltyName || chosen.i < 0) return equation("g", slope, g);
  const { penalty, penaltyRate } = trace.training;
  const term = (/** @type {Piece} */ weight) => (penalty === "l1" ? f`sign(${weight})` : weight);
  return equation(
    "g",
    f`${slope} + λ·${term(chosen.symbol())}`,
    f`${trace.gradient[chosen.index]} + ${factor(penaltyRate)}·${term(chosen.value)}`,
    g,
  );
}

/**
 * @param {Walk} walk
 * @param {number} velocity
 * @returns {Rule}
 */
function momentum({ chosen, trace }, velocity) {
  const last = trace.memory?.velocity?.[chosen.index];
  return {
    steps: [equation("m", f`${factor(VELOCITY_DECAY)}·${labelled(last ?? 0, "last m")} + g`, velocity)],
    symbols: "m",
    value: velocity,
    caption:
      last === undefined
        ? "This is momentum's first update, so m is just g."
        : "Momentum steps against m, which blends g with the earlier gradients.",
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
  const count = updates + 1;
  /** @type {(name: string, decay: number, last: number, symbol: string, value: number) => Element} */
  const runningMean = (name, decay, last, symbol, value) =>
    equation(
      name,
      f`${factor(decay)}·${labelled(fourDigits(last), `last ${name}`)} + ${factor(1 - decay)}·${symbol}`,
      digits(significant(decay * last + (1 - decay) * value, 4)),
    );
  /** @type {(name: string, decay: number) => Piece} */
  const corrected = (name, decay) => f`${name}/(1 − ${power(factor(decay), count)})`;
  return {
    steps: [
      runningMean("m", VELOCITY_DECAY, velocity?.[chosen.index] ?? 0, "g", g),
      runningMean("s", SQUARE_DECAY, square?.[chosen.index] ?? 0, "g²", g * g),
    ],
    symbols: fraction(corrected("m", VELOCITY_DECAY), f`√(${corrected("s", SQUARE_DECAY)}) + ${factor(ADAM_EPSILON)}`),
    value: direction,
    caption:
      count === 1
        ? "This is Adam's first update, so m and s hold only this gradient."
        : `This is Adam's update ${count}, and m and s blend g and g² with the earlier gradients.`,
  };
}

/**
 * Says which way the chosen weight goes, which a penalty or earlier gradients can make uphill.
 * @param {Walk} walk
 */
function movement({ chosen, trace }) {
  const [change, gradient] = [trace.change[chosen.index], trace.gradient[chosen.index]];
  if (change === 0) return `Here ${chosen.name} stays the same.`;
  const uphill = change * gradient > 0 ? `, although its gradient is ${gradient > 0 ? "positive" : "negative"}` : "";
  return `Here ${chosen.name} ${change > 0 ? "rises" : "falls"} by ${figure(Math.abs(change))}${uphill}.`;
}
