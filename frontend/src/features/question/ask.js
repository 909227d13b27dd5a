/**
 * @import {Editor} from "../../ui/plot/editor.js"
 * @import {Send} from "../../link/live.js"
 */

import { classesOf } from "../../model/network.js";
import { weightNamesOf } from "../../model/notation.js";
import { changeDetector } from "../../model/screen.js";
import { find, html, onClick, onSubmit, set, setText } from "../../ui/dom.js";
import { openDrawer } from "../../ui/drawers.js";

/**
 * Wires the drawer of questions, and the buttons on the one being asked.
 * @param {Editor} editor
 * @param {Send} send
 */
export function showAsking(editor, send) {
  const { screen } = editor;
  /** @param {object} question */
  const ask = async (question) => {
    editor.nextTap = undefined;
    if (!(await send({ type: "ask", ...question })).error) openDrawer(undefined);
  };
  const weights = find("#asked-weight", HTMLSelectElement);
  onClick("#ask-weight", () => ask({ kind: "weight", weight: weights.selectedIndex }));
  onClick("#ask-score", () => ask({ kind: "score" }));
  onClick("#ask-colour", () => {
    editor.nextTap = ({ x1, x2 }) => ask({ kind: "colour", spot: [x1, x2] });
    openDrawer(undefined);
    editor.select(undefined);
    editor.plot.element.focus();
  });
  onSubmit(find("#ask-own"), () =>
    ask({
      kind: "choice",
      text: find("#ask-own input", HTMLInputElement).value.trim(),
      ...readOptions(find("#ask-own textarea", HTMLTextAreaElement).value),
    }),
  );

  const reveal = onClick("#reveal", () => send({ type: screen.state?.question?.open ? "reveal" : "showAnswer" }));
  const again = onClick("#ask-again", () => send({ type: "askAgain" }));
  onClick("#dismiss", () => send({ type: "dismiss" }));
  const reshaped = changeDetector();
  screen.show(({ state: { setup, question } }) => {
    if (reshaped(JSON.stringify(setup.network))) {
      weights.replaceChildren(...weightNamesOf(setup.network).map((name) => html("option", {}, name)));
    }
    for (const needsClasses of ["#ask-colour", "#ask-score"])
      set(find(needsClasses), { disabled: !classesOf(setup.network) });
    const { open, answer, kind, round } = question ?? {};
    const focused = document.activeElement;
    setText(reveal, open ? "Reveal" : "Show the answer");
    set(reveal, { hidden: !open && (kind !== "choice" || answer !== undefined), "data-next": open });
    set(again, { hidden: open || answer !== undefined || round !== 1 });
    if (question && focused?.matches("#question [hidden]")) set(find("#question"), { tabindex: -1 }).focus();
  });
}

/**
 * Reads one option a line, with the right one marked by a star.
 * @param {string} text
 */
export function readOptions(text) {
  const lines = text.split("\n").flatMap((line) => line.trim() || []);
  const right = lines.findIndex((line) => line.startsWith("*"));
  return { options: lines.map((line) => line.replace(/^\*\s*/, "")), answer: right < 0 ? undefined : right };
}
