/**
 * @import {LiveRoom} from "../../link/live.js"
 * @import {Editor} from "../../ui/plot/editor.js"
 * @import {Send} from "../../link/live.js"
 */

import { asRefusal, request, roomPath } from "../../link/api.js";
import { counted } from "../../model/notation.js";
import { changeDetector } from "../../model/screen.js";
import { confirmed } from "../../ui/confirm.js";
import { find, onClick, set, setText } from "../../ui/dom.js";
import { toast } from "../../ui/notices.js";
import { drawQR } from "../invite/invite.js";

/**
 * @param {string} who
 * @param {string} [more] What else will happen.
 */
export function confirmRemoval(who, more = "") {
  const effects = "Their points go too, also from the replay, and the question on screen is counted without them.";
  return confirmed(
    `${who} will leave the room. ${effects} ${more} To take this back, press Class and then Students.`,
    "Remove them",
  );
}

/**
 * Wires the ways to find a scribbler, clear up after them, and keep them out.
 * @param {LiveRoom} room
 * @param {Editor} editor
 * @param {Send} send
 */
export function showModeration({ screen, code, token }, editor, send) {
  /** @type {(method: string, what: string) => ReturnType<typeof request>} */
  const ask = (method, what) =>
    request(method, `${roomPath(code)}/${what}`, { token }).catch((error) => toast(asRefusal(error).message));

  onClick("#new-code", async () => {
    if (await ask("POST", "code")) toast("The old code and QR code no longer let anyone in. Those inside stay.");
  });
  onClick("#add-assistant", async () => {
    const made = await ask("POST", "assistants");
    if (!made) return;
    drawQR(find("#assistant-qr", SVGSVGElement), made.qr);
    find("#assistant input", HTMLInputElement).value = made.teacherUrl;
    find("#assistant", HTMLDialogElement).showModal();
  });

  onClick("#remove-newcomers", async () => {
    const since = find("#newcomers-since", HTMLSelectElement);
    if (await confirmRemoval(`All who joined ${since.selectedOptions[0].text}`, "The room is then locked."))
      await send({ type: "removeNewcomers", seconds: Number(since.value) });
  });

  let alias = "";
  const remove = onClick("#remove-student", async () => {
    const author = editor.selection?.author;
    if (author && (await confirmRemoval(alias))) await send({ type: "removeStudent", author });
  });
  const newAuthor = changeDetector();
  screen.show(({ state }) => {
    const author = state.class.ended ? 0 : (editor.selection?.author ?? 0);
    if (!newAuthor(author)) return;
    set(remove, { hidden: true });
    if (!author) return;
    void ask("GET", `students/${author}`).then((found) => {
      if (!found || editor.selection?.author !== author) return;
      alias = found.alias;
      setText(set(remove, { hidden: false }), `Remove ${alias}`);
    });
  });

  const region = find("#region");
  editor.sweep = async (from, to, done) => {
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
    const warning = `The ${counted(inside.length, "point")} that students have there will be gone for good, from the replay too.`;
    if (inside.length === 0 || (await confirmed(warning, "Erase them"))) await send({ type: "eraseRegion", x1, x2 });
    set(region, { hidden: true });
  };
}
