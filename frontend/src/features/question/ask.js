/**
 * @import {AskCommand} from "../../model/protocol.js"
 * @import {View} from "../../model/screen.js"
 * @import {EditingApp} from "../../ui/app.js"
 */

import { weightNamesOf } from "../../model/notation.js";
import { readOptions } from "../../model/question.js";
import { changeDetector } from "../../model/screen.js";
import { find, html, onSubmit } from "../../ui/dom.js";
import { closeDrawer } from "../../ui/drawers.js";
/**
 * Wires the drawer in which the teacher asks a question.
 * @param {EditingApp} app
 */
export function mount({ editor, send }) {
  /** @param {Omit<AskCommand, "type">} question */
  const ask = async (question) => {
    editor.nextTap = undefined;
    if (!(await send({ type: "ask", ...question })).error) closeDrawer();
  };
  const weights = find("#asked-weight", HTMLSelectElement);
  onSubmit(find("#ask-own"), () =>
    ask({
      kind: "choice",
      text: find("#ask-own input", HTMLInputElement).value.trim(),
      ...readOptions(find("#ask-own textarea", HTMLTextAreaElement).value),
    }),
  );

  const reshaped = changeDetector();
  /** @type {View} */
  const draw = ({ state: { setup } }) => {
    if (reshaped(JSON.stringify(setup.network))) {
      weights.replaceChildren(...weightNamesOf(setup.network).map((name) => html("option", {}, name)));
    }
  };
  return {
    draw,
    askScore: () => ask({ kind: "score" }),
    askWeight: () => ask({ kind: "weight", weight: weights.selectedIndex }),
    askColour() {
      editor.nextTap = ({ x1, x2 }) => ask({ kind: "colour", spot: [x1, x2] });
      closeDrawer();
      editor.select(undefined);
      editor.plot.element.focus();
    },
  };
}
