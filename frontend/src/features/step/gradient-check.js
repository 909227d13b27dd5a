/** @import {Slide, Walk} from "./walk.js" */
import { plain } from "../../model/notation.js";
import { activationCurves } from "./activations.js";
import { digits, equation, f, fraction, partial } from "./math.js";
import { precise, significant, TRACE_DIGITS } from "./precision.js";

/**
 * Compares the gradient with finite differences.
 * @param {Walk} walk
 * @param {NonNullable<Walk["focus"]["check"]>} check
 * @returns {Slide}
 */
export function gradientCheck(walk, { epsilon, up, down, slope, gap }) {
  const { chosen, trace, shape, costName } = walk;
  const [above, below] = [up, down].map((cost) => digits(significant(cost, TRACE_DIGITS)));
  const nudged = (/** @type {string} */ sign) => f`${costName}(${chosen.symbol()} ${sign} ε)`;
  const cost = walk.isBatched ? `the cost of B, batch ${trace.batch},` : "the cost";
  const count = `${trace.before.length} weights${shape.bias ? " and biases" : ""}`;
  const hasCorners = shape.activation === "relu" && shape.hidden.length > 0;
  const corners = hasCorners && gap > 1e-6 ? " A nudge that crosses ReLU's corner sees another slope." : "";
  return {
    title: "Checking the gradient",
    work: [
      equation(
        fraction(f`${nudged("+")} − ${nudged("−")}`, "2ε"),
        fraction(f`${above} − ${below}`, plain(2 * epsilon)),
        digits(precise(slope, 8)),
      ),
      equation(partial(costName, chosen.symbol()), digits(precise(trace.gradient[chosen.index], 8))),
    ],
    caption: `Nudging a weight and watching ${cost} needs no backpropagation. Over all ${count}, the largest gap is ${gap.toExponential(1)}.${corners}`,
    beside: activationCurves(walk, undefined),
    ...walk.path(),
  };
}
