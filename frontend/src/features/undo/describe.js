/**
 * @import {LessonStatus, SceneSummary} from "../../model/protocol.js"
 * @import {State} from "../../model/types.js"
 */

import { labelOf, numberedTitle, titleOf } from "../../model/scene.js";
import { t } from "../../model/text.js";

/** @typedef {{state: State, lesson: LessonStatus | undefined, scenes: SceneSummary[]}} Situation */

/**
 * Returns sentences about the largest thing that Undo or Redo has changed. The room's answer does not name it.
 * @param {Situation} before
 * @param {Situation} after
 * @param {"undo" | "redo"} type
 * @returns {string[]}
 */
export function describeChange(before, after, type) {
  const [was, now] = [before.state, after.state];
  const [added] = missingFrom(before, after);
  const place = t("undo.showing", { title: titleOnShow(after), epoch: now.frame.epoch });
  if (before.lesson?.id !== after.lesson?.id) return [t(after.lesson ? "undo.otherLesson" : "undo.noLesson"), place];
  if (was.class.sceneId !== now.class.sceneId) return [place];

  const keptApart = added ? [t("undo.keptApart")] : [];
  if (was.setup !== now.setup) return [...describeSettings(was, now), place, ...keptApart];
  if (was.class.exploration !== now.class.exploration)
    return [t(type === "undo" ? "undo.earlierLabs" : "undo.freshLabs"), ...keptApart];
  if (added) return [t("undo.sceneRestored", { title: labelOf(added) })];
  const [deleted] = missingFrom(after, before);
  if (deleted) return [t("undo.sceneDeleted", { title: labelOf(deleted) })];
  if ((was.ink?.length ?? 0) !== (now.ink?.length ?? 0)) return [t(now.ink?.length ? "undo.inkBack" : "undo.inkWiped")];
  return describeLab(was, now);
}

/**
 * Returns the scenes out of view that only the second situation has.
 * @param {Situation} first
 * @param {Situation} second
 */
function missingFrom(first, second) {
  return second.scenes.filter(({ id }) => !first.scenes.some((scene) => scene.id === id));
}

/** @param {Situation} situation */
function titleOnShow({ state: { setup }, lesson }) {
  const title = titleOf(setup) || labelOf(setup);
  return lesson?.scene && !lesson.away && !setup.byStudent ? numberedTitle(lesson.scene, title) : title;
}

/**
 * @param {State} was
 * @param {State} now
 */
function describeSettings({ setup: was }, { setup: { network, training } }) {
  if (String(was.network.hidden) !== String(network.hidden) && network.hidden.length > 0)
    return [t("undo.hidden", { sizes: network.hidden.map(String) })];
  return was.training.rate === training.rate ? [] : [t("undo.rate", { rate: training.rate })];
}

/**
 * @param {State} was
 * @param {State} now
 */
function describeLab(was, now) {
  const pins = now.pinned?.length ?? 0;
  if ((was.pinned?.length ?? 0) !== pins) return [pins ? t("undo.pins", { count: pins }) : t("undo.noPins")];
  const count = now.points.length;
  if (was.points.length !== count) return [t("undo.points", { count })];
  // A run changes the weights by itself.
  const hasNewWeights = !now.run.running && String(was.frame.weights) !== String(now.frame.weights);
  if (hasNewWeights) return [t("undo.weights", { epoch: now.frame.epoch })];
  return was.points === now.points ? [] : [t("undo.editedPoints")];
}
