/** Importing this gives the client's modules their sentences under Node, where no bundler does. */
import { readFileSync } from "node:fs";
import { addSentences } from "../../src/model/text.js";

export const english = JSON.parse(readFileSync(new URL("../../i18n/en.json", import.meta.url), "utf8"));
addSentences(english);
