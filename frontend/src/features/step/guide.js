/**
 * A short guide to the operations that the matrix view uses, on numbers small enough to check.
 * @import {Operation} from "./sheet.js"
 * @import {Slide} from "./walk.js"
 */
import { ACTIVATIONS } from "../../model/network.js";
import { equation, f, fraction } from "./math.js";
import { applied, cellwise, product, sheet, transposed } from "./sheet.js";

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
const worked = (label, values, operation) => sheet({ label, values }, operation, 3);
/** @param {(value: number, r: number, c: number) => number} change */
const fromA = (change) => A.values.map((row, r) => row.map((value, c) => change(value, r, c)));

/** @type {(() => Slide)[]} */
export const GUIDE = [
  () => ({
    title: "The sigmoid and its slope",
    work: [equation("σ(z)", fraction("1", "1 + exp(−z)")), equation("σ′(z)", f`σ(z)·(1 − σ(z))`)],
    caption:
      "The sigmoid squeezes any number to between 0 and 1. Its slope is 0.25 at z = 0, and fades on either side.",
  }),
  () => ({
    title: "Cell by cell",
    ...worked(
      "A ⊙ B",
      fromA((value, r, c) => value * B.values[r][c]),
      cellwise(A, "⊙", B),
    ),
    caption: "Two matrices of one shape combine cell by cell. Adding and subtracting work in the same way.",
  }),
  () => ({
    title: "The matrix product",
    ...worked(
      "A · C",
      A.values.map((row) => [0, 1].map((c) => row.reduce((sum, value, k) => sum + value * C.values[k][c], 0))),
      product(A, C),
    ),
    caption: "Each cell takes a row of the left matrix and a column of the right, multiplies them in pairs, and adds.",
  }),
  () => ({
    title: "Times a scalar",
    ...worked(
      "3 · A",
      fromA((value) => 3 * value),
      { ...applied("", A), parts: ["3 ·", A], spell: ([value]) => `3 × ${value}` },
    ),
    caption: "A single number multiplies every cell. This is how η scales the updates.",
  }),
  () => ({
    title: "The transpose",
    ...worked("A, transposed", transposed(A).values, {
      ...applied("T", A),
      sources: (r, c) => [[A, c, r]],
      spell: ([value]) => `${value}, with row and column swapped`,
    }),
    caption: "Rows become columns: the cell in row i and column j moves to row j and column i.",
  }),
  () => ({
    title: "Applying a function",
    ...worked("σ(A)", fromA(ACTIVATIONS.sigmoid), applied("σ", A)),
    caption: "A function of one number acts on each cell alone.",
  }),
];
