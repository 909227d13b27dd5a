import assert from "node:assert/strict";
import { test } from "node:test";
import "../support/catalogue.js";
import { readOptions } from "../../src/model/question.js";
import { addSentences, say, t } from "../../src/model/text.js";

test("a count chooses a sentence's form, and a value's braces stay text", () => {
  assert.deepEqual(
    [0, 1, 1500].map((count) => t("common.students", { count })),
    ["0 students", "1 student", "1500 students"],
  );
  assert.equal(t("common.actionOn", { action: "{subject}", subject: "$&" }), "{subject}: $&");
});

test("a server's message is worded from its key, and falls back on its English", () => {
  addSentences({ outer: "No {names}, as {cause}.", inner: "it is {size}" });
  const cause = { key: "inner", values: { size: 0.25 }, message: "" };
  assert.equal(say({ key: "outer", values: { names: ["a", "b"], cause }, message: "" }), "No a, b, as it is 0.25.");
  for (const key of [undefined, "unknown", "constructor"]) assert.equal(say({ key, message: "As sent." }), "As sent.");
});

test("every starred option is right", () => {
  assert.deepEqual(readOptions("a\n* b\n"), { options: ["a", "b"], answer: 1 });
  assert.deepEqual(readOptions("*a\nb\n*c"), { options: ["a", "b", "c"], answers: [0, 2] });
});
