/** Importing this gives the client's modules their sentences under Node, where no bundler does. */
import { globSync, readFileSync } from "node:fs";
import { addSentences } from "../../src/model/text.js";

const files = globSync("en*.json", { cwd: new URL("../../i18n", import.meta.url) });
export const english = Object.assign(
  {},
  ...files.map((name) => JSON.parse(readFileSync(new URL(`../../i18n/${name}`, import.meta.url), "utf8"))),
);
addSentences(english);
