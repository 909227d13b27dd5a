/** A made-up language: English with each Latin letter replaced by a Cyrillic one. Any Latin word on a screen is then not from the catalogue. */
import { execFile } from "node:child_process";
import { mkdtempDisposableSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { english } from "./catalogue.js";

// The tag is one of those reserved for private use.
const LANGUAGE = "qaa";

export const translate = (text) =>
  text.replace(/\{\w+\}|[a-z]/gi, (match) =>
    match.length > 1 ? match : String.fromCharCode(match.charCodeAt(0) + (match < "a" ? 0x410 - 0x41 : 0x430 - 0x61)),
  );

/** Returns the client's files in the made-up language, by path. */
export async function buildTranslated() {
  using folder = mkdtempDisposableSync(join(tmpdir(), "chalknet-"));
  const catalogue = JSON.stringify(english, (_, value) => (typeof value === "string" ? translate(value) : value));
  writeFileSync(join(folder.path, `${LANGUAGE}.json`), catalogue);
  const options = { cwd: import.meta.dirname, maxBuffer: 64 << 20 };
  return JSON.parse((await promisify(execFile)("go", ["run", "./translate", LANGUAGE, folder.path], options)).stdout);
}

/** Serves those files to a page, in place of the server's own. The server still answers in English, with keys. */
export async function serve(page, files) {
  await page.context().route(
    ({ pathname }) => pathname in files,
    (route) => {
      const { Type, Body, Policy } = files[new URL(route.request().url()).pathname];
      return route.fulfill({
        contentType: Type,
        body: Buffer.from(Body, "base64"),
        headers: { "Content-Security-Policy": Policy },
      });
    },
  );
  await page.addInitScript(recordText);
}

/** Runs in a page. It gives it takeText(), which returns all that has been written since the last call, however briefly. */
function recordText() {
  const ATTRIBUTES = ["aria-label", "aria-valuetext", "aria-description", "title", "placeholder", "alt", "label"];
  const written = new Set();
  const read = (node) => {
    // A scene's notes and its picture on a card are its author's, and TeX is the same in every language.
    if (node.parentElement?.closest("script, style, #notes, .prose, .cover, code")) return;
    if (node instanceof Text) written.add(node.data);
    if (node instanceof Element) for (const name of ATTRIBUTES) written.add(node.getAttribute(name) ?? "");
    node.childNodes.forEach(read);
  };
  new MutationObserver((changes) => {
    for (const { type, target, addedNodes } of changes)
      for (const node of type === "childList" ? addedNodes : [target]) if (node.isConnected) read(node);
  }).observe(document, { subtree: true, childList: true, characterData: true, attributeFilter: ATTRIBUTES });
  for (const method of ["fillText", "strokeText"]) {
    const draw = CanvasRenderingContext2D.prototype[method];
    CanvasRenderingContext2D.prototype[method] = function (text, ...rest) {
      written.add(text);
      return draw.call(this, text, ...rest);
    };
  }
  window.takeText = () => {
    read(document.documentElement);
    for (const element of document.querySelectorAll("body :not(svg *, math *)")) {
      for (const part of ["::before", "::after"])
        written.add(getComputedStyle(element, part).content.match(/".*"/)?.[0] ?? "");
    }
    const all = [...written];
    written.clear();
    return all;
  };
}

const MATHS = /\b(tanh|relu|softmax|exp|ln|sign|sin|CB|CP|out)\b/g;
const ADDRESS = /(https?:\/\/|127\.0\.0\.1)\S*/g;

/**
 * Returns the pieces of text that hold a Latin word, other than maths, addresses and what people have written.
 * A single letter is a symbol.
 */
export function untranslated(texts, ownWords) {
  const longestFirst = [...ownWords].sort((one, other) => other.length - one.length);
  return texts.filter((text) => {
    const rest = longestFirst.reduce((left, words) => left.replaceAll(words, " "), text.replace(ADDRESS, " "));
    return /[a-z]{2}/i.test(rest.replace(MATHS, " "));
  });
}
