/**
 * Sets a tree of TeX as MathML.
 * @import {Part} from "./parse.js"
 * @typedef {NonNullable<Part["style"]>} Style
 */
import { drawAlong, drawBeside, fillWith } from "./shapes.js";
import { spaced } from "./spacing.js";
import { identifier, mathElement, minusSign, operator, primes, space, words } from "./tokens.js";

// Lengths are in ems. The axis is the height of a minus sign, on which tall things are centred.
const AXIS = 0.27;
const BRACKET_WIDTH = 0.45;
const ROOT_WIDTH = 0.7;
/** @type {Record<string, string>} */
const ALIGNMENTS = { l: "left", c: "center", r: "right" };

/** @type {(...children: Element[]) => Element} */
const mrow = (...children) => mathElement("mrow", {}, ...children);

/** @type {(width: number, height: number, depth?: number) => Element} */
const blank = (width, height, depth = 0) =>
  mathElement("mspace", { width: `${width}em`, height: `${height}em`, depth: `${depth}em` });

/** Gives a row at least the height of a line of text. */
const strut = () => blank(0, 0.8, 0.26);

/**
 * Keeps a drawn sign in the text, unseen and taking no room, for screen readers and for copying.
 * @param {string} sign
 */
const spoken = (sign) =>
  mathElement("mpadded", { class: "spoken", width: "0", height: "0", depth: "0" }, operator(sign, "0"));

/** @type {(sign: string, width: number, height: number) => Element} */
const onAxis = (sign, width, height) =>
  mrow(spoken(sign), fillWith(blank(width, height / 2 + AXIS, height / 2 - AXIS), sign));

/**
 * Whether brackets of the text's own size would be too short for it.
 * @param {Part} part
 * @returns {boolean}
 */
function isTall({ kind, parts = [], above, below, size }) {
  if (["fraction", "stack", "table", "large", "root", "wide"].includes(kind)) return true;
  return (
    Boolean(kind === "sign" && size) || Boolean(above && below) || parts.concat(above ?? [], below ?? []).some(isTall)
  );
}

/**
 * @param {Element} token
 * @param {Part} part
 */
function inFont(token, { font = "upright" }) {
  if (font !== "upright") token.classList.add(...font.split("-"));
  return token;
}

/** @type {Record<Part["kind"], (part: Part, inner: Part[], style: Style) => Element>} */
const SETTERS = {
  name(part) {
    const { text = "", font = "" } = part;
    const token = inFont(identifier(text, font.endsWith("italic")), part);
    // These lean out of their boxes, and would touch a bracket or a superscript.
    if (font.endsWith("italic") && /^[fjdlCEFHIJKMNPSTUVWXYZ]$/.test(text)) token.classList.add("leans", `is-${text}`);
    return token;
  },
  number: (part) => inFont(mathElement("mn", {}, part.text ?? ""), part),
  text: (part) => inFont(words(part.text ?? ""), part),
  sign({ text = "", size }) {
    if (size && text) return onAxis(text, BRACKET_WIDTH, size);
    return text === "−" ? minusSign() : operator(text, "0");
  },
  large({ text = "" }, _, style) {
    const isIntegral = "∫∬".includes(text);
    const height = style === "display" ? (isIntegral ? 2.2 : 1.45) : isIntegral ? 1.25 : 1;
    return onAxis(text, height * (text === "∫" ? 0.4 : text === "∬" ? 0.64 : 0.9), height);
  },
  space: ({ size = 0 }) => gapOf(size),
  row: (_, parts, style) => mrow(...setRow(parts, style)),
  scripts: setScripts,
  fraction: (_, parts, style) => setFraction(parts, style, "0.055em"),
  stack: (_, parts, style) => setFraction(parts, style, "0"),
  root({ above }, [inner], style) {
    const under = mathElement("mover", {}, mrow(blank(0, 0.62, 0.28), setPart(inner, style)), blank(0, 0.08));
    const root = drawBeside(mrow(spoken("√"), space(ROOT_WIDTH + 0.1), under, space(0.12)), ["√", ""], ROOT_WIDTH);
    if (!above) return root;
    // An index of one character overhangs its box, and so sits in the hook of the sign.
    const index = setPart(above, "script");
    const width = index.textContent.length === 1 ? "0.05em" : undefined;
    return mrow(mathElement("msup", {}, blank(0.1, 0.7), mathElement("mpadded", { width }, index)), root, space(0.1));
  },
  accent({ text = "" }, [base], style) {
    const mark = fillWith(blank(text === "‾" || text === "→" ? 0.48 : 0.4, 0.2), text);
    // The top of a slanted letter is to the right of its middle.
    const lean = (base.parts?.length === 1 ? base.parts[0] : base).font?.endsWith("italic") ? 0.12 : 0;
    return mathElement(
      "mover",
      { accent: "true" },
      setPart(base, style),
      mrow(blank(lean, 0, 0.06), mark, spoken(text)),
    );
  },
  wide({ text = "" }, [base], style) {
    const [isUnder, height] = ["_⏟".includes(text), "⏞⏟".includes(text) ? 0.42 : 0.22];
    const marked = mathElement(
      isUnder ? "munder" : "mover",
      { [isUnder ? "accentunder" : "accent"]: "true" },
      mrow(space(0.04), setPart(base, style), space(0.04)),
      mrow(blank(0, height + 0.1), spoken(text)),
    );
    return drawAlong(mrow(isUnder ? blank(0, 1) : blank(0, 0, 0.3), marked), text, isUnder ? "bottom" : "top", height);
  },
  fence({ open = "", close = "", role }, [inner], style) {
    const contents = setPart(inner, style);
    const isMiddle = !role;
    if (!isMiddle && !isTall(inner)) return mrow(operator(open, "0"), contents, operator(close, "0"));
    const side = (/** @type {string} */ sign) => (sign ? [spoken(sign), space(BRACKET_WIDTH + 0.1)] : []);
    const fenced = mathElement("mrow", { class: "fenced" }, ...side(open), strut(), contents, ...side(close));
    return open || close ? drawBeside(fenced, [open, close], BRACKET_WIDTH) : contents;
  },
  table: setTable,
  boxed: (_, [inner], style) => mathElement("mrow", { class: "boxed" }, setPart(inner, style)),
  cancelled: (_, [inner], style) => mathElement("mrow", { class: "struck" }, setPart(inner, style)),
  phantom: (_, [inner], style) => mathElement("mphantom", {}, setPart(inner, style)),
};

/**
 * MathML has no negative widths, so a margin stands in for one.
 * @param {number} ems
 */
function gapOf(ems) {
  const gap = /** @type {MathMLElement} */ (space(Math.max(ems, 0)));
  if (ems < 0) gap.style.marginLeft = `${ems}em`;
  return gap;
}

/**
 * @param {Part} part
 * @param {Style} style
 * @returns {Element}
 */
function setPart(part, style) {
  const element = SETTERS[part.kind](part, part.parts ?? [], part.style ?? style);
  if (part.style) element.setAttribute("displaystyle", String(part.style === "display"));
  return element;
}

/**
 * @param {Part[]} parts
 * @param {Style} style
 */
function setRow(parts, style) {
  return spaced(parts, style === "script").flatMap(({ part, gap }) => [
    ...(gap ? [space(gap)] : []),
    setPart(part, style),
  ]);
}

/**
 * @param {Part[]} parts
 * @param {Style} style
 * @param {string} linethickness
 */
function setFraction(parts, style, linethickness) {
  const isDisplay = style === "display";
  const [above, below] = parts.map((part) => setPart(part, isDisplay ? "text" : "script"));
  // The struts keep the baselines of neighbouring fractions level, whatever their letters.
  const terms = [
    mrow(space(0.08), blank(0, 0, 0.24), above, space(0.08)),
    mrow(space(0.08), blank(0, 0.78), below, space(0.08)),
  ];
  return mrow(space(0.08), mathElement("mfrac", { linethickness }, ...terms), space(0.08));
}

/** @type {(typeof SETTERS)["scripts"]} */
function setScripts({ below, above }, [base], style) {
  const raised = above?.kind === "row" ? (above.parts ?? []) : above ? [above] : [];
  const firstOther = raised.findIndex(({ text }) => text !== "′");
  const primeCount = firstOther < 0 ? raised.length : firstOther;
  const body = primeCount ? mrow(setPart(base, style), primes("′".repeat(primeCount))) : setPart(base, style);
  const lower = below && setPart(below, "script");
  const upper = firstOther < 0 ? undefined : mrow(...setRow(raised.slice(primeCount), "script"));
  if (!lower && !upper) return body;
  const hasLimits = base.limits === "always" || (base.limits === "display" && style === "display");
  if (hasLimits) {
    const limits = [lower && mrow(blank(0, 0.92), lower), upper && mrow(blank(0, 0, 0.28), upper)];
    return mathElement(`m${lower ? "under" : ""}${upper ? "over" : ""}`, {}, body, ...limits.filter((each) => !!each));
  }
  // With no maths font, a browser hangs scripts from a letter's ink, so those of x, y and W would not be level.
  const levelled = mathElement("mpadded", { depth: lower && "0.04em", height: upper && "0.55em" }, body);
  // The strut pushes a lone subscript down in Firefox, which would leave it on the line.
  const scripts = [lower && !upper ? mrow(blank(0, 0.88), lower) : lower, upper].filter((each) => !!each);
  return mathElement(`m${lower ? "sub" : ""}${upper ? "sup" : ""}`, {}, isTall(base) ? body : levelled, ...scripts);
}

/** @type {(typeof SETTERS)["table"]} */
function setTable({ columns = "c", style, text }, rows) {
  const isAligned = columns === "rl" && text !== "array";
  const setCell = (/** @type {Part} */ { parts = [] }, /** @type {number} */ k) => {
    const columnalign = ALIGNMENTS[columns[k % columns.length]];
    // After the &, a sign is spaced as if what is before the & stood beside it.
    /** @type {Part[]} */
    const cell = isAligned && k % 2 === 1 ? [{ kind: "row" }, ...parts] : parts;
    return mathElement("mtd", { columnalign }, mrow(strut(), ...setRow(cell, style ?? "text")));
  };
  const form = isAligned ? "aligned" : columns === "l" ? "cases" : undefined;
  const lines = rows.map(({ parts = [] }) => mathElement("mtr", {}, ...parts.map(setCell)));
  return mathElement("mtable", { class: form, "data-style": style }, ...lines);
}

/**
 * Returns a formula as `math` elements. MathML cannot wrap, so there is one for each stretch that must stay on one line.
 * @param {Part} formula
 * @param {boolean} isDisplay
 */
export function typeset({ parts = [] }, isDisplay) {
  /** @type {Element[][]} */
  const stretches = [[]];
  let depth = 0;
  /** @type {Part["role"]} */
  let lastRole;
  for (const { part, role, gap } of spaced(parts, false)) {
    const isJoint = (role === "relation" && lastRole !== role) || role === "binary";
    const stretch = stretches[stretches.length - 1];
    if (gap) stretch.push(space(gap));
    // A break would leave a lone letter at the end of a line if the stretch were any shorter.
    const breaks = isJoint && depth <= 0 && stretch.length > 2;
    if (breaks) stretches.push([]);
    stretches[stretches.length - 1].push(setPart(part, isDisplay ? "display" : "text"));
    if (part.kind === "space" && Number(part.size) >= 1 && depth <= 0) stretches.push([]);
    depth += Number(role === "open") - Number(role === "close");
    lastRole = role;
  }
  return stretches
    .filter((stretch) => stretch.length > 0)
    .map((stretch) => mathElement("math", { displaystyle: String(isDisplay) }, ...stretch));
}
