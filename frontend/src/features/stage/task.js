/** @import {State} from "../../model/types.js" */

import { isCurve } from "../../model/network.js";
import { t } from "../../model/text.js";

/**
 * Says what the class is to do. The hall is told where to do it, and a student's own screen how.
 * @param {State} state
 * @param {boolean} isStage
 */
export function taskOf({ class: { exploring, controls, task, pattern, quota: count }, setup, roll }, isStage) {
  if (exploring && controls.includes("train")) return t(isStage ? "stage.hallTrains" : "stage.train");
  if (exploring) return t(isStage ? "stage.hallExplores" : "stage.explore");
  if (task === "balls" && roll?.epochs) return t(isStage ? "stage.hallBallsRoll" : "stage.ballRolls");
  if (task === "balls") return t(isStage ? "stage.hallDropsBalls" : "stage.dropBall");
  if (task === "test-points") return t(isStage ? "stage.hallAddsTestPoints" : "stage.addTestPoints", { count });
  if (isCurve(setup.network)) {
    if (isStage) return t(pattern ? "stage.hallAddsAlongCurve" : "stage.hallAddsToCurve", { count });
    return t(pattern ? "stage.addAlongCurve" : "stage.addToCurve", { count });
  }
  if (isStage) return t(pattern ? "readouts.patternTask" : "readouts.task", { count });
  return t(pattern ? "stage.patternTask" : "stage.task", { count });
}
