/**
 * A short guide to the operations that the matrix view uses, on numbers small enough to check.
 * @import {Content} from "./content.js"
 * @import {Operation} from "./matrix-equation.js"
 */
import { ACTIVATIONS } from "../../model/network.js";
import { t } from "../../model/text.js";
import { equation, fraction, math } from "./mathml.js";
import { applied, elementwise, matrixEquation, product, transposed } from "./matrix-equation.js";

const A = {
  label: "A",
  values: [
    [1, 2, 3],
    [4, -5, 6],
  ],
};
const B = {
  label: "B",
  values: [
    [2, 0, -1],
    [1, 3, 2],
  ],
};
const C = {
  label: "C",
  values: [
    [1, 0],
    [2, -1],
    [0, 3],
  ],
};

/**
 * @param {string} label
 * @param {number[][]} values
 * @param {Operation} operation
 */
const example = (label, values, operation) => matrixEquation({ label, values }, operation, 3);
/** @param {(value: number, r: number, c: number) => number} change */
const mapA = (change) => A.values.map((row, r) => row.map((value, c) => change(value, r, c)));

/** @type {(() => Content)[]} */
export const GUIDE_PAGES = [
  () => ({
    title: t("guide.sigmoid.title"),
    body: [equation("σ(z)", fraction("1", "1 + exp(−z)")), equation("σ′(z)", math`σ(z)·(1 − σ(z))`)],
    caption: [t("guide.sigmoid.caption"), t("guide.sigmoid.slope")],
  }),
  () => ({
    title: t("guide.elementwise.title"),
    ...example(
      "A ⊙ B",
      mapA((value, r, c) => value * B.values[r][c]),
      elementwise(A, "⊙", B),
    ),
    caption: [t("guide.elementwise.caption")],
  }),
  () => ({
    title: t("guide.product.title"),
    ...example(
      "A · C",
      A.values.map((row) => [0, 1].map((c) => row.reduce((sum, value, k) => sum + value * C.values[k][c], 0))),
      product(A, C),
    ),
    caption: [t("guide.product.caption")],
  }),
  () => ({
    title: t("guide.scalar.title"),
    ...example(
      "3 · A",
      mapA((value) => 3 * value),
      { ...applied("", A), parts: ["3 ·", A], arithmetic: ([value]) => `3 × ${value}` },
    ),
    caption: [t("guide.scalar.caption")],
  }),
  () => ({
    title: t("guide.transpose.title"),
    ...example(transposed(A).label, transposed(A).values, {
      ...applied("T", A),
      operands: (r, c) => [[A, c, r]],
      arithmetic: ([value]) => t("guide.transpose.cell", { value }),
    }),
    caption: [t("guide.transpose.caption")],
  }),
  () => ({
    title: t("guide.function.title"),
    ...example("σ(A)", mapA(ACTIVATIONS.sigmoid), applied("σ", A)),
    caption: [t("guide.function.caption")],
  }),
];
