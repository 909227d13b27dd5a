/**
 * @import {Update} from "../../model/protocol.js"
 * @import {State} from "../../model/types.js"
 * @import {Draft} from "./draft.js"
 * @import {Scene} from "./lesson.js"
 */

import { Connection } from "../../link/connection.js";
import { sceneOf } from "../../model/scene.js";
import { apply, asDrawn } from "../../model/state.js";
import { t } from "../../model/text.js";
import { find, html, onClick, set } from "../../ui/dom.js";
import { toast, toastFailure } from "../../ui/notices.js";
import { setWaiting } from "../../ui/presses.js";
import { patched, placeOf, withoutOpening } from "./lesson.js";
import { lessonPath, requestInTime } from "./store.js";

/**
 * Opens a real private lab that starts as the chosen scene does, and takes its network for the scene.
 * @param {Draft} draft
 * @param {string} token The host key.
 */
export function mountLabDialog(draft, token) {
  const dialog = find("#lab-dialog", HTMLDialogElement);
  /** @type {{scene: Scene, connection: Connection, state?: State} | undefined} */
  let lab;

  async function open() {
    const { scene } = draft;
    await draft.save();
    if (draft.failure) return toast(draft.failure.message);
    const { id, lesson } = draft.saved;
    const pass = await requestInTime("POST", `${lessonPath(id)}/scenes/${placeOf(lesson, scene.id) + 1}/labs`, {
      token,
    });
    const frame = html("iframe", { src: `lab#${pass.code}.${pass.token}`, title: t("edit.labTitle") });
    frame.addEventListener("load", () => {
      // Space plays in the lab, and would otherwise press Cancel.
      frame.focus();
      // These lead out of the editor, and away from the work in the lab.
      for (const link of frame.contentDocument?.querySelectorAll(".brand, #open-keep") ?? [])
        set(link, { hidden: true });
    });
    find("#lab-frame").replaceChildren(frame);
    lab = { scene, connection: follow(pass) };
    setWaiting(use, true);
    dialog.showModal();
  }

  /** @param {{code: string, token: string}} pass */
  function follow(pass) {
    return new Connection(pass.code, {
      hello: () => ({ token: pass.token, since: 0 }),
      unanswered: () => [],
      message(lines) {
        for (const line of lines)
          if (lab && line.seq && !line.ack) lab.state = apply(lab.state, /** @type {Update} */ (line));
        setWaiting(use, !lab?.state);
        return true;
      },
      // The lab's own page says when it is offline or closed, and its last state can still be used.
      online() {},
      refused() {},
    });
  }

  const use = onClick("#use-network", () => {
    if (!lab?.state) return;
    const scene = draft.lesson.scenes[placeOf(draft.lesson, lab.scene.id)] ?? lab.scene;
    const network = sceneOf(asDrawn(lab.state));
    // The lab began with the scene's settings and view applied, and applying them again would undo what was done in it.
    const own = patched(network, { title: scene.title ? undefined : network.title, notes: undefined });
    draft.editScene(patched(withoutOpening(scene), { scene: JSON.parse(JSON.stringify(own)) }));
    dialog.close();
  });
  onClick("#open-lab", () => open().catch(toastFailure));
  onClick("#close-lab", () => dialog.close());
  dialog.addEventListener("close", () => {
    lab?.connection.close();
    lab = undefined;
    find("#lab-frame").replaceChildren();
  });
}
