/** @import {Send} from "../link/live.js" */

import { t } from "../model/text.js";
import { toast } from "./notices.js";

/**
 * Shows one of the lesson's scenes. Starting it afresh takes away work that may be out of view, so the teacher is told.
 * @param {Send} send
 * @param {number} scene
 * @param {boolean} afresh
 */
export async function goToScene(send, scene, afresh) {
  const { error } = await send({ type: "goToScene", scene, afresh });
  if (afresh && !error) toast(t("scenes.restarted"));
}
