/**
 * Explains numbers that do not seem to fit the picture beside them.
 * @import {State} from "../../model/types.js"
 */

import { figure } from "../../model/notation.js";
import { lastUpTo } from "../../model/search.js";
import { say, t } from "../../model/text.js";

/**
 * @param {State} state
 * @param {boolean} live
 */
export function remarkOn(state, live) {
  return [state.run.why && say(state.run.why), !live && missingPoints(state), costOffTheCurve(state)]
    .filter(Boolean)
    .join(" ");
}

/**
 * A recording leaves erased points out from the start, but its numbers are those that the class saw.
 * @param {State} state
 */
function missingPoints({ frame, points }) {
  const missing = frame.total + frame.heldOutTotal - points.length;
  return missing > 0 && t("status.erasedPoints", { count: missing });
}

/**
 * A rewind brings back the weights of an epoch, but not the points and settings that its cost was measured with.
 * @param {State} state
 */
function costOffTheCurve({ frame, curve, trace }) {
  const at = lastUpTo(curve.length, (k) => curve[k].epoch, frame.epoch - 1) + 1;
  const sample = curve[at];
  if (!sample || trace || frame.total === 0) return false;
  // A sample stands for all the epochs since the one before it.
  const isExact = sample.epoch === frame.epoch;
  const drawn = isExact ? [sample.cost] : [sample.cost, sample.low, sample.high, curve[at - 1]?.cost ?? sample.cost];
  const nearest = Math.min(Math.max(frame.cost, Math.min(...drawn)), Math.max(...drawn));
  if (figure(nearest) === figure(frame.cost)) return false;
  return isExact
    ? t("status.offCurve", { cost: figure(nearest) })
    : t("status.offCurveRoughly", { cost: figure(sample.cost) });
}
