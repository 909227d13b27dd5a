/** @import {SceneSummary} from "../../model/protocol.js" */

import { labelOf, numberedTitle } from "../../model/scene.js";
import { t } from "../../model/text.js";

/**
 * Names the scenes out of view, each with what it holds. Any that still read alike are numbered, from the oldest.
 * @param {SceneSummary[]} scenes Newest first.
 */
export function describeScenes(scenes) {
  const descriptions = scenes.map(describeScene);
  return scenes.map((scene, k) => {
    const description = descriptions[k];
    const number = descriptions.slice(k).filter((other) => other === description).length;
    return { ...scene, description: number > 1 ? t("scenes.namesake", { description, number }) : description };
  });
}

/** @param {SceneSummary} scene */
function describeScene(scene) {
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
