import assert from "node:assert/strict";
import { test } from "node:test";
import { columnsOf, hardestFirst, tallyOf } from "../../src/features/results/table.js";

test("the hardest is judged among those who tried it, and never by the quickest few", () => {
  const graded = { question: "?", graded: true };
  const columns = columnsOf([{ ...graded, goal: true }, { question: "An opinion" }, graded, graded]);
  const students = [
    ...Array(4).fill({ seen: "yyy-", questions: "rar-", goals: "----" }),
    ...Array(5).fill({ seen: "y---", questions: "w---", goals: "r---" }),
    { seen: "yyyy", questions: "-arw", goals: "r---" },
    { seen: "----", questions: "----", goals: "----" },
  ];
  assert.deepEqual(
    hardestFirst(columns.map((column) => tallyOf(column, students))).map((each) => [
      each.column.id,
      each.right,
      each.tried,
    ]),
    [
      ["question 1", 4, 9],
      ["goal 1", 6, 10],
    ],
  );
});
