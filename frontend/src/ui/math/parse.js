/**
 * Reads a subset of TeX into a plain tree, with no DOM. docs/slides.md says what the subset is.
 * @import {Role} from "./symbols.js"
 */
import {
  ACCENTS,
  BRACKET_SIZES,
  FONTS,
  FUNCTIONS,
  FUNCTIONS_WITH_LIMITS,
  inAlphabet,
  LARGE_OPERATORS,
  LETTERS,
  SIGNS,
  SPACES,
  TEXT_FONTS,
  UPRIGHT,
  WIDE_MARKS,
} from "./symbols.js";

/**
 * @typedef {object} Part
 * @property {"name" | "number" | "sign" | "large" | "text" | "space" | "row" | "scripts" | "fraction" | "stack" | "root"
 *   | "accent" | "wide" | "fence" | "table" | "boxed" | "cancelled" | "phantom"} kind
 * @property {string} [text] A token's, or the mark of an accent.
 * @property {Part[]} [parts] What is inside it. A table's are its rows, whose own are their cells.
 * @property {Part} [below] A subscript.
 * @property {Part} [above] A superscript, or the index of a root.
 * @property {Role} [role]
 * @property {string} [font]
 * @property {"display" | "always"} [limits] When its scripts go under and over it.
 * @property {"display" | "text" | "script"} [style] The size that it asks for, whatever is around it.
 * @property {number} [size] The width of a space or the height of a bracket, in ems.
 * @property {string} [open]
 * @property {string} [close]
 * @property {string} [columns] The letters l, c and r, repeated across a table.
 *
 * @typedef {"unknown" | "unclosed" | "misplaced" | "incomplete" | "doubleScript" | "tooDeep"} Cause
 */

const MAX_DEPTH = 40;
const TOKEN = /\\(?:[A-Za-z]+|.)|\s+|./gsu;
const ENDS = new Set(["}", "&", "\\\\", "\\right", "\\middle", "\\end", "$"]);
const BRACKETS = "()[]{}⟨⟩⌊⌋⌈⌉|‖";

/** @type {Record<string, Partial<Part>>} */
export const ENVIRONMENTS = {
  matrix: {},
  pmatrix: { open: "(", close: ")" },
  bmatrix: { open: "[", close: "]" },
  Bmatrix: { open: "{", close: "}" },
  vmatrix: { open: "|", close: "|" },
  Vmatrix: { open: "‖", close: "‖" },
  cases: { open: "{", close: "", columns: "l" },
  array: {},
  aligned: { columns: "rl", style: "display" },
  align: { columns: "rl", style: "display" },
  split: { columns: "rl", style: "display" },
  gathered: { style: "display" },
  gather: { style: "display" },
  equation: { style: "display" },
};

/** Why a formula cannot be typeset. */
export class TexError extends Error {
  /**
   * @param {Cause} reason
   * @param {string} culprit The command or sign at fault.
   */
  constructor(reason, culprit) {
    super(`${reason}: ${culprit}`);
    this.reason = reason;
    this.culprit = culprit;
  }
}

/** @type {(parts: Part[]) => Part} */
const row = (parts) => ({ kind: "row", parts });
/** @type {(text: string, role?: Role) => Part} */
const sign = (text, role) => ({ kind: "sign", text, role });
/** @type {(size: number) => Part} */
const space = (size) => ({ kind: "space", size });
/** @type {(inner: Part, open: string, close: string) => Part} */
const fence = (inner, open, close) => ({ kind: "fence", role: "inner", parts: [inner], open, close });

/** @typedef {(parser: Parser, command: string) => Part} Reader Reads what follows a command. */

/** @type {(style?: Part["style"]) => Reader} */
const fraction = (style) => (parser, command) => ({
  kind: "fraction",
  style,
  parts: [parser.argument(command), parser.argument(command)],
});

/** @type {(side: "above" | "below") => Reader} */
const stacked = (side) => (parser, command) => {
  const [script, base] = [parser.argument(command), parser.argument(command)];
  const role = base.parts?.length === 1 ? base.parts[0].role : base.role;
  return { kind: "scripts", role, parts: [{ ...base, limits: "always" }], [side]: script };
};

/** @type {(role: Role) => Reader} */
const inRole = (role) => (parser, command) => ({
  ...row([parser.argument(command)]),
  role,
  limits: role === "operator" ? "display" : undefined,
});

/** @type {(style: Part["style"]) => Reader} */
const inStyle = (style) => (parser) => ({ ...row(parser.list()), style });

/** @type {Record<string, Reader>} The commands that have a form of their own. */
export const STRUCTURES = {
  "\\frac": fraction(),
  "\\dfrac": fraction("display"),
  "\\tfrac": fraction("text"),
  "\\binom": (parser, command) => fence({ ...fraction()(parser, command), kind: "stack" }, "(", ")"),
  "\\sqrt": (parser, command) => {
    const above = parser.take("[") ? parser.group("[", "]") : undefined;
    return { kind: "root", above, parts: [parser.argument(command)] };
  },
  "\\left": (parser, command) => parser.fenced(parser.bracket(command)),
  "\\begin": (parser) => parser.environment(),
  "\\operatorname": (parser, command) => {
    const limits = parser.take("*") ? "display" : undefined;
    return { ...row([parser.inFont("upright", command)]), role: "operator", limits };
  },
  "\\overset": stacked("above"),
  "\\stackrel": stacked("above"),
  "\\underset": stacked("below"),
  "\\xrightarrow": (parser, command) => ({
    kind: "scripts",
    role: "relation",
    parts: [{ ...sign("⟶"), limits: "always" }],
    above: parser.argument(command),
  }),
  "\\substack": (parser, command) => {
    parser.expect("{", new TexError("incomplete", command));
    const parts = parser.rows();
    parser.close("{", "}");
    return { kind: "table", style: "script", parts };
  },
  "\\not": (parser, command) => {
    const negated = parser.argument(command);
    if (negated.kind !== "sign") throw new TexError("incomplete", command);
    return { ...negated, text: `${negated.text}\u0338`.normalize() };
  },
  "\\boxed": (parser, command) => ({ kind: "boxed", parts: [parser.argument(command)] }),
  "\\cancel": (parser, command) => ({ kind: "cancelled", parts: [parser.argument(command)] }),
  "\\phantom": (parser, command) => ({ kind: "phantom", parts: [parser.argument(command)] }),
  "\\mathop": inRole("operator"),
  "\\mathbin": inRole("binary"),
  "\\mathrel": inRole("relation"),
  "\\displaystyle": inStyle("display"),
  "\\textstyle": inStyle("text"),
  "\\tag": (parser, command) => row([space(2), { kind: "text", text: `(${parser.word(command)})` }]),
  "\\label": (parser, command) => {
    parser.word(command);
    return space(0);
  },
  "\\nonumber": () => space(0),
  "\\notag": () => space(0),
};

class Parser {
  /** @type {string[]} */ #tokens;
  #at = 0;
  #depth = 0;
  /** @type {string | undefined} */ #font;

  /** @param {string} source */
  constructor(source) {
    this.#tokens = source.match(TOKEN) ?? [];
  }

  /** Returns the next token that is not a space. */
  peek() {
    while (this.#tokens[this.#at]?.trim() === "") this.#at++;
    return this.#tokens.at(this.#at);
  }

  /** @param {string} token */
  take(token) {
    const isNext = this.peek() === token;
    if (isNext) this.#at++;
    return isNext;
  }

  /**
   * @param {string} token
   * @param {TexError} otherwise
   */
  expect(token, otherwise) {
    if (!this.take(token)) throw otherwise;
  }

  /**
   * @param {string} opener
   * @param {string} closer
   */
  close(opener, closer) {
    if (this.take(closer)) return;
    const next = this.peek();
    throw next === "&" || next === "\\\\" ? new TexError("misplaced", next) : new TexError("unclosed", opener);
  }

  /**
   * Reads parts up to the end of their group.
   * @param {string} [closer]
   */
  list(closer) {
    const parts = [];
    for (let next = this.peek(); next && next !== closer && !ENDS.has(next); next = this.peek()) {
      parts.push(this.#withScripts("^_'".includes(next) ? row([]) : this.#atom(true)));
    }
    return parts;
  }

  /**
   * @param {string} opener
   * @param {string} closer
   */
  group(opener, closer) {
    const parts = this.list(closer);
    this.close(opener, closer);
    return row(parts);
  }

  /** @param {string} command */
  argument(command) {
    const next = this.peek();
    if (!next || ENDS.has(next) || "^_".includes(next)) throw new TexError("incomplete", command);
    return this.#atom(false);
  }

  /**
   * @param {string} font
   * @param {string} command
   */
  inFont(font, command) {
    const outer = this.#font;
    this.#font = font;
    const part = this.argument(command);
    this.#font = outer;
    return part;
  }

  /**
   * Reads an argument as it is written.
   * @param {string} command
   */
  word(command) {
    this.expect("{", new TexError("incomplete", command));
    const end = this.#tokens.indexOf("}", this.#at);
    if (end < 0) throw new TexError("unclosed", "{");
    const word = this.#tokens.slice(this.#at, end).join("");
    this.#at = end + 1;
    return word;
  }

  /** @param {string} command */
  bracket(command) {
    const next = this.peek() ?? "";
    this.#at++;
    if (next === ".") return "";
    const text = next === "<" ? "⟨" : next === ">" ? "⟩" : (symbol(next)?.text ?? next);
    if (text.length !== 1 || !BRACKETS.includes(text)) throw new TexError("incomplete", command);
    return text;
  }

  /**
   * Reads from after \left to its \right.
   * @param {string} open
   */
  fenced(open) {
    const parts = this.list();
    // A \middle is a left bracket of what follows it.
    while (this.take("\\middle")) {
      const middle = this.bracket("\\middle");
      parts.push({ ...fence(row(this.list()), middle, ""), role: undefined });
    }
    this.close("\\left", "\\right");
    return fence(row(parts), open, this.bracket("\\right"));
  }

  /** Reads cells parted by & in rows parted by \\. */
  rows() {
    const rows = [];
    do {
      // The extra space that may follow a line break is left out.
      const gap = /^\[-?[\d.]+ ?(?:pt|em|ex|mm|cm)\]/.exec(this.#tokens.slice(this.#at, this.#at + 12).join(""));
      if (rows.length > 0) this.#at += gap?.[0].length ?? 0;
      const cells = [];
      do cells.push(row(this.list()));
      while (this.take("&"));
      rows.push(row(cells));
    } while (this.take("\\\\"));
    const last = rows[rows.length - 1].parts ?? [];
    return rows.length > 1 && last.length === 1 && last[0].parts?.length === 0 ? rows.slice(0, -1) : rows;
  }

  /** @returns {Part} */
  environment() {
    const name = this.word("\\begin");
    const opener = `\\begin{${name}}`;
    const plainName = name.replace(/^(align|gather|equation)\*$/, "$1");
    if (!Object.hasOwn(ENVIRONMENTS, plainName)) throw new TexError("unknown", opener);
    const { open, close = "", ...form } = ENVIRONMENTS[plainName];
    if (name === "array") {
      form.columns = this.word(opener).replaceAll(" ", "");
      if (!/^[lcr]+$/.test(form.columns)) throw new TexError("unknown", `${opener}{${form.columns}}`);
    }
    /** @type {Part} */
    const table = { ...form, kind: "table", text: name === "array" ? name : undefined, parts: this.rows() };
    this.close(opener, "\\end");
    if (this.word("\\end") !== name) throw new TexError("unclosed", opener);
    return open ? fence(table, open, close) : table;
  }

  /**
   * @param {Part} base
   * @returns {Part}
   */
  #withScripts(base) {
    if (this.take("\\limits")) base.limits = "always";
    else if (this.take("\\nolimits")) base.limits = undefined;
    /** @type {{below?: Part, above?: Part}} */
    const scripts = {};
    const primes = [];
    for (let next = this.peek(); next && "^_'".includes(next); next = this.peek()) {
      this.#at++;
      const side = next === "_" ? "below" : "above";
      if (scripts[side]) throw new TexError("doubleScript", next);
      if (next === "'") primes.push(sign("′"));
      else scripts[side] = this.argument(next);
    }
    if (primes.length > 0) scripts.above = row(primes.concat(scripts.above ?? []));
    return scripts.below || scripts.above ? { kind: "scripts", role: base.role, parts: [base], ...scripts } : base;
  }

  /** @param {boolean} takesWholeNumber As in TeX, an argument with no braces is one digit. */
  #atom(takesWholeNumber) {
    const token = this.#tokens[this.#at++];
    if (++this.#depth > MAX_DEPTH) throw new TexError("tooDeep", token);
    const part = /^\d$/.test(token) ? this.#number(token, takesWholeNumber) : this.#startingWith(token);
    this.#depth--;
    return part;
  }

  /**
   * @param {string} text
   * @param {boolean} isWhole
   */
  #number(text, isWhole) {
    const isDigit = (/** @type {number} */ ahead) => /^\d$/.test(this.#tokens[this.#at + ahead]);
    while (isWhole && (isDigit(0) || (this.#tokens[this.#at] === "." && isDigit(1)))) text += this.#tokens[this.#at++];
    return this.#lettered({ kind: "number", text });
  }

  /**
   * @param {string} token
   * @returns {Part}
   */
  #startingWith(token) {
    if (token === "{") return this.group("{", "}");
    if (Object.hasOwn(STRUCTURES, token)) return STRUCTURES[token](this, token);
    const [font, textFont] = [FONTS.get(token), TEXT_FONTS.get(token)];
    if (font) return this.inFont(font, token);
    if (textFont) return this.#text(textFont, token);
    const [accent, mark] = [ACCENTS.get(token), WIDE_MARKS.get(token)];
    if (accent) return { kind: "accent", text: accent, parts: [this.argument(token)] };
    if (mark) {
      const limits = token.endsWith("brace") ? "always" : undefined;
      return { kind: "wide", text: mark, limits, parts: [this.argument(token)] };
    }
    const [, sized, side] = /^(.*?)([lrm]?)$/s.exec(token) ?? [];
    if (BRACKET_SIZES.has(sized)) {
      const text = this.bracket(token);
      /** @type {Record<string, Role | undefined>} */
      const roles = { l: "open", r: "close", m: "relation", "": symbol(text)?.role };
      return { ...sign(text, roles[side]), size: Number(BRACKET_SIZES.get(sized)) };
    }
    const part = symbol(token);
    if (!part) throw new TexError(/^\\(?:no)?limits$/.test(token) ? "misplaced" : "unknown", token);
    return part.kind === "name" && !part.role ? this.#lettered(part) : part;
  }

  /**
   * Puts a letter or a number in the present font.
   * @param {Part} part
   * @returns {Part}
   */
  #lettered(part) {
    const font = this.#font;
    if (font === "double-struck" || font === "script") {
      return { ...part, text: inAlphabet(part.text ?? "", font), font: "upright" };
    }
    if (font === "bold-italic" && part.font !== "italic") return { ...part, font: "bold" };
    return { ...part, font: font ?? part.font };
  }

  /**
   * Reads words, among which dollars may hold formulas again.
   * @param {string} font
   * @param {string} command
   * @returns {Part}
   */
  #text(font, command) {
    this.expect("{", new TexError("incomplete", command));
    /** @type {Part[]} */
    const parts = [];
    for (let braces = 1; braces > 0;) {
      const token = this.#tokens.at(this.#at++);
      if (token === undefined) throw new TexError("unclosed", "{");
      if (token === "{" || token === "}") braces += token === "{" ? 1 : -1;
      else if (token === "$") parts.push(this.group("$", "$"));
      else if (TEXT_FONTS.has(token)) {
        this.#at--;
        parts.push(this.#atom(false));
      } else {
        const isSpace = /^\\?\s/.test(token) || SPACES.has(token);
        if (!isSpace && /^\\[^%$&#_{}]/.test(token)) throw new TexError("unknown", token);
        if (parts.at(-1)?.kind !== "text") parts.push({ kind: "text", text: "", font });
        parts[parts.length - 1].text += isSpace ? " " : token.replace(/^\\/, "");
      }
    }
    return row(parts);
  }
}

/**
 * Returns the part that a token is by itself, if it is one.
 * @param {string} token
 * @returns {Part | undefined}
 */
function symbol(token) {
  if (LETTERS.has(token)) return { kind: "name", text: LETTERS.get(token), font: "italic" };
  if (UPRIGHT.has(token)) return { kind: "name", text: UPRIGHT.get(token) };
  if (SPACES.has(token) || /^\\\s/.test(token)) return space(Number(SPACES.get(token) ?? SPACES.get("~")));
  if (LARGE_OPERATORS.has(token)) {
    const limits = token.endsWith("int") ? undefined : "display";
    return { kind: "large", text: LARGE_OPERATORS.get(token), role: "operator", limits };
  }
  if (FUNCTIONS.includes(token)) return { kind: "name", text: token.slice(1), role: "operator" };
  if (FUNCTIONS_WITH_LIMITS.includes(token)) {
    const text = token.slice(1).replace(/^(arg|lim)(?=.)/, "$1\u00a0");
    return { kind: "name", text, role: "operator", limits: "display" };
  }
  for (const [role, signs] of SIGNS) {
    const isTypedAsItself = token !== "|" && [...signs.values()].includes(token);
    if (signs.has(token) || isTypedAsItself) return sign(signs.get(token) ?? token, role);
  }
  if (token.startsWith("\\")) return undefined;
  return /[A-Za-zα-ω]/.test(token) ? { kind: "name", text: token, font: "italic" } : sign(token);
}

/**
 * Returns a formula as a row of parts, or else why it cannot be typeset.
 * @param {string} source
 */
export function readTex(source) {
  try {
    return parse(source);
  } catch (error) {
    if (error instanceof TexError) return error;
    throw error;
  }
}

/**
 * @param {string} source
 * @returns {Part}
 */
function parse(source) {
  const parser = new Parser(source);
  const rows = parser.rows();
  const stray = rows.some(({ parts = [] }) => parts.length > 1) ? "&" : parser.peek();
  if (stray) throw new TexError("misplaced", stray);
  return rows.length > 1 ? row([{ kind: "table", style: "display", parts: rows }]) : (rows[0].parts ?? [])[0];
}
