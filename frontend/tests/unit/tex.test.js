import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import temml from "temml";
import { ENVIRONMENTS, readTex, STRUCTURES, TexError } from "../../src/ui/math/parse.js";
import { plainTex } from "../../src/ui/math/plain.js";
import { spaced } from "../../src/ui/math/spacing.js";
import * as symbols from "../../src/ui/math/symbols.js";

const { LETTERS, UPRIGHT, SIGNS, LARGE_OPERATORS, FUNCTIONS, FUNCTIONS_WITH_LIMITS, SPACES } = symbols;
const { ACCENTS, WIDE_MARKS, BRACKET_SIZES, FONTS, TEXT_FONTS } = symbols;
const keysOf = (...tables) => tables.flatMap((table) => [...table.keys()]);
const ALONE = [
  ...keysOf(LETTERS, UPRIGHT, LARGE_OPERATORS, SPACES, ...SIGNS.map(([, signs]) => signs)),
  ...FUNCTIONS,
  ...FUNCTIONS_WITH_LIMITS,
];
const WITH_ARGUMENT = keysOf(ACCENTS, WIDE_MARKS, FONTS, TEXT_FONTS);

const FORMULAS = String.raw`
  w \leftarrow w - \eta \frac{\partial C}{\partial w}
  \sigma(z) = \frac1{1+e^{-z}} \quad \sigma'(z) = \sigma(z)\bigl(1-\sigma(z)\bigr)
  C = -\frac{1}{n}\sum_{i=1}^{n} \left[ y_i \ln \hat y_i + (1-y_i)\ln(1-\hat{y}_i) \right]
  \delta^{(l)} = \left( (W^{(l+1)})^\top \delta^{(l+1)} \right) \odot f'(z^{(l)})
  \operatorname{softmax}\left(\frac{QK^T}{\sqrt{d_k}}\right) V
  \theta^* = \operatorname*{arg\,min}_\theta \mathbb{E}_{x \sim p}[\mathcal L(x;\theta)] + \lambda\|\theta\|_2^2
  x^23 + x_12.5 + \frac12 3 + \sqrt2 x + 10^{-3} + 0.25^2 + {a+b}^2 + {}_n C^k + a^{b^{c_d}}
  f''(x) + g'_i + h_i' + k'^2 + m^\prime
  \sqrt[3]{x+1} \sqrt[n+1]{\frac ab} \binom{n}{k} \dfrac ab \tfrac{a}{b}
  \int_{-\infty}^\infty e^{-x^2}\,dx = \lim_{n\to\infty} \prod\limits_{k=1}^n \sum\nolimits_j a_{jk}
  \underbrace{(y-\hat y)^2}_{\text{the error}} + \overbrace{a+b}^{n} \overset{\text{def}}{=} \underset{w}{\max} \stackrel{?}{<} 1
  \begin{pmatrix} a & b \\ c & d \end{pmatrix}^{-1} \begin{bmatrix} x_1 \\ \vdots \\ x_n \\ \end{bmatrix}
  \begin{vmatrix} 1 & -2 \\ & 4 \end{vmatrix} \begin{Vmatrix} a \end{Vmatrix} \begin{Bmatrix} a \end{Bmatrix} \begin{matrix} a & b \end{matrix}
  f(x) = \begin{cases} x & \text{if $x > 0$,} \\ 0 & \text{50\% of \textbf{the} rest} \end{cases}
  \begin{aligned} m_t &= \beta_1 m_{t-1} \\[4pt] &\quad + (1-\beta_1) g_t \end{aligned}
  \begin{gathered} a \\ b \end{gathered} \left[\begin{array}{lr} a & b \\ c & d \end{array}\right]
  \left\{ x \middle| \frac x2 \in \mathbb Z \right\} \left. \frac{df}{dx} \right|_{x=0} \left\langle a \right\rangle \left\lVert w \right\rVert
  \Big[ \bigg( \Biggl\{ x \Biggr\} \bigg) \Big] \big| a \not\in B
  \sum_{\substack{i<n \\ j<m}} \boxed{a^2} \cancel{b} \displaystyle \mathop{E}_x y \mathrel{R} z
  \mathbf{W}^{[1]} \mathbf x + \boldsymbol{\theta}_0 + \mathrm{d}x + \mathbb{R}^{n \times m} + \mathbb{1} + α ≤ β`
  .trim()
  .split(/\n\s*/);

// Both trees are written out in one notation, which keeps structure and signs but not grouping, spaces or fonts.
const SAME_SIGNS = { ˆ: "^", "∼": "~", "˜": "~", "∣": "|", "∥": "‖", "·": "⋅", "⊥": "⟂", "⌀": "∅", ø: "∅", "∶": ":" };
const signsOf = (text = "") =>
  [...text.replace(/[\s\u200b\u2061]|\p{Variation_Selector}/gu, "")]
    .map((sign) => (isStyled(sign) ? sign.normalize("NFKC") : (SAME_SIGNS[sign] ?? sign)))
    .join("")
    .normalize();
// Temml writes bold, italic, sans and mono letters as Unicode's own, where we use CSS.
const isStyled = (sign) => /[\u{1d400}-\u{1d49b}\u{1d5a0}-\u{1d7d7}\u{1d7e2}-\u{1d7ff}]/u.test(sign);
// Temml puts a script on all that is in round brackets, where TeX puts it on the last bracket.
function scripted(base, below = "", above = "") {
  const start = /^\(.*\)$/.test(base) ? base.slice(0, -1) : "";
  return `${start}⟦${base.slice(start.length)}↓${below}↑${above}⟧`;
}
const tabled = (rows) => `table⟦${rows.map((cells) => cells.join("&")).join("↵")}⟧`;

function ours(part) {
  if (!part) return undefined;
  const { kind, text, parts = [], above, below, open, close } = part;
  const inner = parts.map(ours);
  if (kind === "scripts") return scripted(inner[0], ours(below), ours(above));
  if (kind === "fraction" || kind === "stack") return `⟦${inner.join("÷")}⟧`;
  if (kind === "root") return `root⟦${inner[0]},${ours(above) ?? ""}⟧`;
  if (kind === "table") return tabled(parts.map((row) => row.parts.map(ours)));
  if (kind === "accent" || kind === "wide") {
    if ("‾_".includes(text) && kind === "wide") return inner[0];
    return text === "⏟" ? scripted(inner[0], text) : scripted(inner[0], "", text);
  }
  return signsOf(open) + signsOf(text) + inner.join("") + signsOf(close);
}

function theirs(source) {
  const stack = [{ children: [] }];
  const markup = temml.renderToString(source, {
    macros: { "\\mbox": "\\text" },
    displayMode: true,
    throwOnError: true,
    wrap: "none",
  });
  for (const [, closes, tag, text] of markup.matchAll(/<(\/?)(\w+)[^>]*>|([^<]+)/g)) {
    const entities = { "&lt;": "<", "&gt;": ">", "&amp;": "&", "&#x27;": "'" };
    if (text) stack.at(-1).children.push(signsOf(text.replace(/&[^;]+;/g, (entity) => entities[entity])));
    else if (!closes) stack.push({ tag, children: [] });
    else {
      const written = writeElement(stack.pop());
      stack.at(-1).children.push(written);
    }
  }
  return stack[0].children.join("");
}

function writeElement({ tag, children }) {
  const [first, second, third] = children;
  if (/^m(sub|under)/.test(tag)) return scripted(first, second, third);
  if (/^m(sup|over)/.test(tag)) return scripted(first, "", second);
  if (tag === "mfrac") return `⟦${first}÷${second}⟧`;
  if (tag === "mroot") return `root⟦${first},${second}⟧`;
  if (tag === "msqrt") return `root⟦${children.join("")},⟧`;
  if (tag === "mtable") return tabled(children);
  return tag === "mtr" ? children : children.join("");
}

test("formulas, and every symbol, accent and font, have the structure that Temml gives them", () => {
  const sources = [
    ...FORMULAS,
    ...ALONE.map((command) => `a ${command} b`),
    ...WITH_ARGUMENT.map((command) => `${command}{AL}x`),
    ...["\\mathbb", "\\mathcal"].map((font) => `${font}{ABCDEFGHIJKLMNOPQRSTUVWXYZ}`),
  ];
  const differences = sources.flatMap((source) => {
    const [got, want] = [ours(readTex(source)), theirs(source)];
    return got === want ? [] : `${source}\n  ours   ${got}\n  Temml's ${want}`;
  });
  assert.equal(differences.join("\n"), "");
});

test("TeX that cannot be typeset is refused by name", () => {
  for (const [source, want] of Object.entries({
    "\\color{red} x": "unknown: \\color",
    "\\constructor": "unknown: \\constructor",
    "\\text{\\LaTeX}": "unknown: \\LaTeX",
    "\\begin{tikzcd} a \\end{tikzcd}": "unknown: \\begin{tikzcd}",
    "\\begin{array}{c|c} a \\end{array}": "unknown: \\begin{array}{c|c}",
    "\\begin{cases} a \\end{matrix}": "unclosed: \\begin{cases}",
    "\\frac{a}{b": "unclosed: {",
    "\\left( a": "unclosed: \\left",
    "a \\right)": "misplaced: \\right",
    "a}": "misplaced: }",
    "a & b": "misplaced: &",
    "\\frac{a}": "incomplete: \\frac",
    "\\left a \\right)": "incomplete: \\left",
    "x^": "incomplete: ^",
    x_a_b: "doubleScript: _",
    ["{".repeat(10_000)]: "tooDeep: {",
    ["\\hat".repeat(2500)]: "tooDeep: \\hat",
  }))
    assert.equal(readTex(source).message, want);
});

test("a formula that is half typed is read or refused, and never crashes", () => {
  for (const formula of FORMULAS)
    for (let end = 0; end < formula.length; end++)
      for (const source of [formula.slice(0, end), formula.slice(end)]) {
        const result = readTex(source);
        assert.ok(result instanceof TexError || result.kind === "row", source);
      }
});

test("a minus is spaced as a subtraction only between two terms", () => {
  const gaps = (source) => spaced(readTex(source).parts, false).map(({ gap }) => gap);
  assert.deepEqual(gaps("-a-b=-c"), [0, 0, 0.22, 0.22, 0.28, 0.28, 0]);
  assert.deepEqual(gaps("\\ln(-x)\\ln y"), [0, 0, 0, 0, 0, 0.17, 0.17]);
});

test("a formula can be written as plain text", () => {
  assert.equal(plainTex("\\frac{\\partial C}{\\partial w_1}=\\sigma'(z)^2"), "∂C/(∂w_1) = σ′(z)^2");
});

test("the table in the docs lists exactly the commands and environments that are known", () => {
  const docs = readFileSync(new URL("../../../docs/slides.md", import.meta.url), "utf8");
  const table = docs
    .split("## The TeX subset")[1]
    .split("\n## ")[0]
    .replace(/^[^|].*$/gm, "");
  // In a table's cell, Markdown needs a backslash before a bar.
  const listed = [...table.replaceAll("\\|", "|").matchAll(/`([^`]+)`/g)].flatMap(([, code]) => code.split(" "));
  const known = [
    ...ALONE.filter((command) => /^[\\~]/.test(command)),
    ...WITH_ARGUMENT,
    ...keysOf(BRACKET_SIZES),
    ...Object.keys(STRUCTURES),
    ...Object.keys(ENVIRONMENTS),
    ...["\\right", "\\middle", "\\end", "\\limits", "\\nolimits", "^", "_", "'"],
  ];
  assert.deepEqual(listed.toSorted(), known.toSorted());
});
