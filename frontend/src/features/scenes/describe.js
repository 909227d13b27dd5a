/** @import {SceneSummary} from "../../model/protocol.js" */

import { labelOf, numberedTitle } from "../../model/scene.js";
import { t } from "../../model/text.js";
/**
 * Names a scene that is out of view, with what it holds, so that two with one title can be told apart.
 * @param {SceneSummary} scene
 */
export function describeScene(scene) {
  const { number, title, points, classPoints, epoch, votes, labs } = scene;
  const isClassPlot = !title && !number && classPoints > 0;
  const name = number ? numberedTitle(number, title) : labelOf(scene);
  return [
    isClassPlot ? t("scenes.classPlot", { count: points }) : name,
    !isClassPlot && classPoints > 0 && t("scenes.classPoints", { count: classPoints }),
    epoch > 0 && t("spread.epoch", { epoch }),
    votes > 0 && t("vote.count", { count: votes }),
    labs > 0 && t("spread.labs", { count: labs }),
  ]
    .filter(Boolean)
    .join(" · ");
}
