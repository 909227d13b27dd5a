/**
 * @import {View} from "../../model/screen.js"
 * @import {EditingApp} from "../../ui/app.js"
 */

import { request, roomPath } from "../../link/api.js";
import { changeDetector } from "../../model/screen.js";
import { t } from "../../model/text.js";
import { find } from "../../ui/dom.js";
import { toastFailure } from "../../ui/notices.js";
import { confirmRemoval } from "./confirm-removal.js";

/**
 * Wires the removal of the selected point's author, and of all who joined lately.
 * @param {EditingApp} app
 */
export function mount({ screen, room: { code, token }, editor, send }) {
  /** @type {(author: number) => Promise<{alias: string} | void>} */
  const lookUp = (author) => request("GET", `${roomPath(code)}/students/${author}`, { token }).catch(toastFailure);

  const removeNewcomers = async () => {
    const seconds = Number(find("#newcomers-since", HTMLSelectElement).value);
    const whoLeaves = t("roster.newcomersLeave", { count: seconds / 60 });
    if (await confirmRemoval(whoLeaves, t("roster.thenLocked"))) await send({ type: "removeNewcomers", seconds });
  };

  /** @type {{author: number, alias: string} | undefined} The student whose point is selected, once the server has named them. */
  let selected;
  const removeSelected = async () => {
    if (!selected) return;
    const { author, alias } = selected;
    if (await confirmRemoval(t("roster.studentLeaves", { alias }))) await send({ type: "removeStudent", author });
  };
  const newAuthor = changeDetector();
  /** @type {View} */
  const draw = ({ state }) => {
    const author = state.class.ended ? 0 : (editor.selection?.author ?? 0);
    if (!newAuthor(author)) return;
    selected = undefined;
    screen.redraw();
    if (!author) return;
    void lookUp(author).then((found) => {
      if (!found || editor.selection?.author !== author) return;
      selected = { author, alias: found.alias };
      screen.redraw();
    });
  };

  return { draw, removeNewcomers, removeSelected, selectedAlias: () => selected?.alias };
}
