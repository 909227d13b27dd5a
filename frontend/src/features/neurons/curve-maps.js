/**
 * @import {Layout} from "../../ui/diagram/diagram.js"
 * @import {Palette} from "../../ui/plot/surface.js"
 */

import { scaleOf } from "../../ui/plot/field.js";
import { pathThrough } from "../../ui/plot/heights.js";
import { fill, stroke } from "../../ui/plot/surface.js";

/**
 * Draws inside each node how its output changes with x₁.
 * @param {CanvasRenderingContext2D} context
 * @param {Layout} layout
 * @param {Float64Array[]} sweeps
 * @param {Palette} palette
 */
export function paintCurves(context, { shape, nodes, radius, labelled }, sweeps, { paper, muted, neurons }) {
  const side = 2 * radius;
  for (const [node, values] of sweeps.entries()) {
    const { middle, reach } = scaleOf(shape, node, values);
    const j = node - shape.features.length;
    const colour = j >= 0 && j < shape.hidden[0] ? neurons[j] : muted;
    // A circle has no corners, so the line keeps to its middle.
    const line = pathThrough(values, [middle - 1.7 * reach, middle + 1.7 * reach], side);
    const [disc, below] = [new Path2D(), new Path2D(line)];
    disc.arc(radius, radius, radius, 0, 2 * Math.PI);
    below.lineTo(side, side);
    below.lineTo(0, side);
    context.save();
    context.translate(nodes[node].x - radius, nodes[node].y - radius);
    context.clip(disc);
    fill(context, disc, paper);
    fill(context, below, colour, 0.14);
    stroke(context, line, colour, Math.max(radius / 12, 1.2), labelled ? 0.4 : 1);
    context.restore();
  }
}
