/**
 * @import {Content} from "./content.js"
 * @import {Walk} from "./walk.js"
 */

import { plain } from "../../model/notation.js";
import { t } from "../../model/text.js";
import { activationPlots } from "./activation-plots.js";
import { equation, fraction, math, partial, verbatim } from "./mathml.js";
import { precise, significant, TRACE_DIGITS } from "./precision.js";

/**
 * Compares the gradient with finite differences.
 * @param {Walk} walk
 * @param {NonNullable<Walk["focus"]["check"]>} check
 * @returns {Content}
 */
export function gradientCheckPage(walk, { epsilon, up, down, slope, gap }) {
  const { chosen, trace, shape, costSymbol } = walk;
  const [above, below] = [up, down].map((cost) => verbatim(significant(cost, TRACE_DIGITS)));
  const nudged = (/** @type {string} */ sign) => math`${costSymbol}(${chosen.symbol()} ${sign} ε)`;
  const hasCorners = shape.activation === "relu" && shape.hidden.length > 0;
  return {
    title: t("step.check.title"),
    body: [
      equation(
        fraction(math`${nudged("+")} − ${nudged("−")}`, "2ε"),
        fraction(math`${above} − ${below}`, plain(2 * epsilon)),
        verbatim(precise(slope, 8)),
      ),
      equation(partial(costSymbol, chosen.symbol()), verbatim(precise(trace.gradient[chosen.index], 8))),
    ],
    caption: [
      walk.isBatched ? t("step.check.nudgeInBatch", { batch: trace.batch }) : t("step.check.nudge"),
      t(shape.bias ? "step.check.gapWithBiases" : "step.check.gap", {
        count: trace.before.length,
        gap: gap.toExponential(1),
      }),
      hasCorners && gap > 1e-6 && t("step.check.corner"),
    ],
    sideFigure: activationPlots(walk, undefined),
    ...walk.pathToCost(),
  };
}
