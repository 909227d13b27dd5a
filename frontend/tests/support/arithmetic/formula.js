/** Works out a formula from its tokens, as a student would with a calculator. */
import assert from "node:assert/strict";
import { ANYTHING, exactly, minus, negated, over, plus, shown, times } from "./intervals.js";
import { FUNCTIONS } from "./reference.js";

/** A token is a sign, a number, a function, a symbol, or a range that is already known. */
export function evaluate(tokens, symbols = new Map()) {
  let at = 0;
  const take = (...signs) => (signs.includes(tokens[at]) ? tokens[at++] : undefined);

  function sum() {
    let value = product();
    while (["+", "−"].includes(tokens[at])) value = (tokens[at++] === "+" ? plus : minus)(value, product());
    return value;
  }

  function product() {
    let value = factor();
    while (at < tokens.length && !["+", "−", ")"].includes(tokens[at]))
      value = (take("·", "×", "⊙", "/") === "/" ? over : times)(value, factor());
    return value;
  }

  function factor() {
    if (take("−")) return negated(factor());
    const base = atom();
    if (!take("^")) return base;
    const exponent = Number(tokens[at++]);
    return exponent === 2 ? FUNCTIONS.square(base) : base.map((end) => end ** exponent);
  }

  function atom() {
    const token = tokens[at++];
    if (Array.isArray(token)) return token;
    if (token === "...") return ANYTHING;
    if (tokens[at] === "^" && /^\d/.test(token)) return exactly(Number(token)); // one of Adam's decays
    if (/^−?\d/.test(token)) return shown(token);
    if (token === "(") {
      const inside = sum();
      assert.ok(take(")"), `a bracket is left open in ${tokens.join(" ")}`);
      return inside;
    }
    const name = token + (take("′") ?? "");
    if (FUNCTIONS[name]) return FUNCTIONS[name](atom());
    assert.ok(symbols.has(name), `${name} stands for nothing in ${tokens.join(" ")}`);
    return symbols.get(name);
  }

  const value = sum();
  assert.equal(at, tokens.length, `${tokens.join(" ")} is no formula`);
  return value;
}
