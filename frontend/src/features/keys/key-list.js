/**
 * @import {Key} from "../../model/text.js"
 * @import {App} from "../../ui/app.js"
 */

import { DEFAULT_EPOCHS } from "../../model/protocol.js";
import { t, tNodes } from "../../model/text.js";
import { find, html } from "../../ui/dom.js";

/** @type {Record<string, Key>} The keys that are not written as KeyboardEvent.key has them. */
const KEY_NAMES = {
  " ": "key.space",
  Escape: "key.escape",
  Enter: "key.enter",
  Delete: "key.delete",
  Home: "key.home",
  End: "key.end",
  PageUp: "key.pageUp",
  PageDown: "key.pageDown",
};
/** @type {Record<string, string>} */
const ARROWS = { ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓" };

/**
 * Lists the page's keys, from the table of actions.
 * @param {App} app
 */
export function mount({ actions }) {
  const [dialog, letters] = [find("#keys", HTMLDialogElement), find("#letter-keys", HTMLInputElement)];
  letters.addEventListener("change", () => {
    actions.lettersAreKeys = letters.checked;
  });

  /** @type {Map<Key, Map<Key, string[]>>} The keys of each line of each group. */
  const groups = new Map();
  for (const { help, keys = [] } of actions.all) {
    if (!help) continue;
    const [group, text] = help;
    const lines = groups.get(group) ?? new Map();
    groups.set(group, lines.set(text, [...(lines.get(text) ?? []), ...keys]));
  }
  for (const [group, lines] of groups) {
    const entries = [...lines].flatMap(([text, keys]) => [
      html("dt", {}, ...drawKeys(keys)),
      html("dd", {}, t(text, { epochs: DEFAULT_EPOCHS })),
    ]);
    find("#keys form > div").append(html("section", {}, html("h3", {}, t(group)), html("dl", {}, ...entries)));
  }

  return {
    open() {
      letters.checked = actions.lettersAreKeys;
      dialog.showModal();
    },
  };
}

/** @param {string[]} keys */
function drawKeys(keys) {
  const cap = (/** @type {string} */ name) => html("kbd", {}, name);
  if (keys.includes("Undo")) return [cap(t("key.control")), " ", cap("Z")];
  if (Object.keys(ARROWS).every((arrow) => keys.includes(arrow))) return [cap(t("key.arrows"))];
  const caps = keys.map((key) => cap(KEY_NAMES[key] ? t(KEY_NAMES[key]) : (ARROWS[key] ?? key.toUpperCase())));
  if (caps.length > 4) return tNodes("key.range", { first: caps[0], last: caps[caps.length - 1] });
  return caps.flatMap((each) => [" ", each]).slice(1);
}
