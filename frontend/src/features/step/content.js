/**
 * What every page of Step, of the matrices and of their side views is made of.
 * @import {Box} from "../../ui/dom.js"
 * @import {Neuron} from "./walk.js"
 *
 * @typedef {object} Content
 * @property {string} title
 * @property {Node[]} body
 * @property {Caption} caption
 * @property {boolean} [hasTables] Tables scroll if they must, where equations would shrink.
 * @property {SideFigure} [sideFigure]
 * @property {number[]} [weights] The indices of the weights to highlight in the diagram.
 * @property {string[]} [nodes] The neurons to highlight in the diagram, each as "layer.neuron".
 * @property {Neuron} [errorArrivesAt] The neuron whose error is animated, going back along its edges.
 * @property {string} [pointLabel] What the plot writes beside P.
 * @property {number} [line] The first-layer neuron whose line is highlighted on the plot.
 * @property {(weights: Float32Array) => void} [drawWeights] Redraws a page that follows the weights as they train.
 * @property {Cells} [cells] Present where the page has a matrix equation.
 *
 * @typedef {(string | false | undefined)[]} Caption Whole sentences. One that does not apply is false or undefined.
 *
 * @typedef {object} SideFigure A plot or a table that stands beside the diagram.
 * @property {string} title
 * @property {(box: Box) => Element} draw
 *
 * @typedef {object} Cells The cells of a matrix equation's result, each known by its row and column.
 * @property {(element: EventTarget | null) => number[] | undefined} positionOf
 * @property {(position: number[] | undefined) => string | undefined} explain Highlights a cell and its
 *   operands, and returns its arithmetic.
 */

export {};
