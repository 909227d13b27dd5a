/**
 * @import {View} from "../../model/screen.js"
 * @import {EditingApp} from "../../ui/app.js"
 */

import { request, roomPath } from "../../link/api.js";
import { changeDetector } from "../../model/screen.js";
import { t } from "../../model/text.js";
import { confirmed } from "../../ui/confirm.js";
import { find, set } from "../../ui/dom.js";
import { toast, toastFailure } from "../../ui/notices.js";
import { drawQR } from "../../ui/qr.js";
import { confirmRemoval } from "./confirm-removal.js";

/**
 * Wires the ways to find a student who misbehaves, clear up after them, and keep them out.
 * @param {EditingApp} app
 */
export function mount({ screen, room: { code, token }, editor, send }) {
  /** @type {(method: string, what: string) => ReturnType<typeof request>} */
  const ask = (method, what) => request(method, `${roomPath(code)}/${what}`, { token }).catch(toastFailure);

  const changeCode = async () => {
    if (await ask("POST", "code")) toast(t("classDrawer.codeChanged"));
  };
  const addAssistant = async () => {
    const made = await ask("POST", "assistants");
    if (!made) return;
    drawQR(find("#assistant-qr", SVGSVGElement), made.qr);
    find("#assistant input", HTMLInputElement).value = made.teacherUrl;
    find("#assistant", HTMLDialogElement).showModal();
  };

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
    void ask("GET", `students/${author}`).then((found) => {
      if (!found || editor.selection?.author !== author) return;
      selected = { author, alias: found.alias };
      screen.redraw();
    });
  };

  const region = find("#region");
  editor.eraseArea = async (from, to, done) => {
    const { surface } = editor.plot;
    if (!surface) return;
    const [x1, x2] = [
      [from.x1, to.x1],
      [from.x2, to.x2],
    ].map((ends) => ends.sort((a, b) => a - b));
    const edges = [
      surface.top(x2[1]),
      surface.size - surface.left(x1[1]),
      surface.size - surface.top(x2[0]),
      surface.left(x1[0]),
    ];
    set(region, { hidden: false }).style.inset = edges.map((edge) => `${edge}px`).join(" ");
    if (!done) return;
    const inside = screen.points.filter(
      (p) => p.author > 0 && p.x1 >= x1[0] && p.x1 <= x1[1] && p.x2 >= x2[0] && p.x2 <= x2[1],
    );
    const warning = t("roster.eraseWarning", { count: inside.length });
    if (inside.length === 0 || (await confirmed(warning, t("roster.eraseThem"))))
      await send({ type: "eraseRegion", x1, x2 });
    set(region, { hidden: true });
  };
  return { draw, changeCode, addAssistant, removeNewcomers, removeSelected, selectedAlias: () => selected?.alias };
}
