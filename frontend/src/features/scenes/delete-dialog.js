/**
 * @import {Send} from "../../link/live.js"
 * @import {Screen} from "../../model/screen.js"
 */

import { t } from "../../model/text.js";
import { button, find, html } from "../../ui/dom.js";
import { toast } from "../../ui/notices.js";
import { describeScenes } from "./describe.js";

/**
 * Lists the scenes out of view, each with a button that deletes it. A room that is full of scenes loads no more.
 * @param {Screen} screen
 * @param {Send} send
 */
export function deleteDialog(screen, send) {
  const [dialog, list] = [find("#earlier-scenes", HTMLDialogElement), find("#earlier-scenes ul")];
  /** @type {(sceneId: number, title: string) => Promise<void>} */
  const deleteScene = async (sceneId, title) => {
    if (!(await send({ type: "deleteScene", sceneId })).error) toast(t("scenes.deleted", { title }));
  };
  const refresh = () => {
    const hadFocus = list.contains(document.activeElement);
    const rows = describeScenes(screen.scenes).map(({ id, description: subject }) => {
      const remove = button(t("common.delete"), () => deleteScene(id, subject), {
        "aria-label": t("common.actionOn", { action: t("common.delete"), subject }),
      });
      return html("li", { class: "row" }, html("span", {}, subject), remove);
    });
    list.replaceChildren(...rows);
    if (hadFocus) find("[type=submit]", HTMLElement, dialog).focus();
  };
  return { open: () => dialog.showModal(), refresh };
}
