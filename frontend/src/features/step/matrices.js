/**
 * An epoch as equations of matrices, with a row for each point.
 * @import {Block} from "../../model/types.js"
 * @import {Matrix, Operation} from "./sheet.js"
 * @import {Neuron, Slide, Walk} from "./walk.js"
 */

import { counted, inputNames, plain } from "../../model/notation.js";
import { html } from "../../ui/dom.js";
import { drawProse } from "../../ui/prose.js";
import { iterationResult } from "./outcome.js";
import { applied, cellwise, product, sheet, transposed } from "./sheet.js";
import { OPTIMIZER_NAMES } from "./update.js";
import { FUNCTIONS, x3ActsAsBias } from "./walk.js";

// A wider matrix gets fewer decimals.
const WIDEST_IN_FULL = 5;

/** @param {string} activation */
const slopeName = (activation) => `${FUNCTIONS[activation].name || "linear"}′`;

/**
 * Returns the matrices of layer l.
 * @param {Walk} walk
 * @param {number} l
 */
function matricesOf(walk, l) {
  const { shape, trace, focus, setup } = walk;
  // Where errors are target − output, they and all that follows change sign, and updates are added.
  const sign = setup.error === "target-output" ? -1 : 1;
  const points = trace.rows ?? [];
  const neurons = walk.layer(l);
  const rows = points.map(({ point }, k) => (point[0] === trace.row.point[0] ? "P" : String((focus.row ?? 0) + k + 1)));
  const columns = neurons.map(({ names }) => names.output);
  /** @type {Record<string, (names: Neuron["names"]) => string>} */
  const headings = {
    z: ({ sum }) => sum,
    a: ({ output }) => output,
    error: ({ delta }) => delta.replace("δ", "e"),
    slope: ({ output }) => `${output}′`,
    delta: ({ delta }) => delta,
  };
  const inputs = [...inputNames(shape, l), ...(shape.bias ? ["1"] : [])];
  const name = `Layer ${l + 1}`;

  /** @type {(label: string, part: "z" | "a" | "error" | "slope" | "delta", factor?: number) => Matrix} */
  const byPoint = (label, part, factor = 1) => ({
    ...{ label: `${name} ${label}`, rows, columns: neurons.map(({ names }) => headings[part](names)) },
    values: points.map(({ layers }) => layers[l][part].map((value) => factor * value)),
  });
  /** @type {(label: string, flat: number[], factor?: number) => Matrix} */
  const byWeight = (label, flat, factor = 1) => ({
    ...{ label, rows: inputs, columns },
    values: inputs.map((_, i) => neurons.map(({ weights }) => factor * flat[weights[i]])),
  });
  return {
    ...{ sign, name, byWeight },
    inputs: {
      label: (l === 0 ? "Inputs" : `Layer ${l} outputs`) + (shape.bias ? ", and 1 for the bias" : ""),
      values: points.map((row) => [...(row.layers[l - 1]?.a ?? row.inputs), ...(shape.bias ? [1] : [])]),
      rows,
      columns: inputs,
    },
    targets: {
      label: "Targets",
      values: points.map(({ targets }) => targets),
      rows,
      columns: neurons.map(({ target }) => target),
    },
    weights: byWeight(`${name} weights`, trace.before),
    sums: byPoint("weighted sums", "z"),
    outputs: byPoint("outputs", "a"),
    errors: byPoint("errors", "error", sign),
    slopes: byPoint(`slopes ${slopeName(neurons[0].activation)}`, "slope"),
    deltas: byPoint("deltas", "delta", sign),
    updates: byWeight(`${name} updates`, trace.change, -sign),
  };
}

/**
 * @param {Matrix} sums
 * @returns {Operation}
 */
function softmaxOf(sums) {
  return {
    ...applied("softmax", sums),
    sources: (r, c) => [c, ...sums.values[r].keys()].map((column) => [sums, r, column]),
    spell: (values) => {
      const [own, ...row] = values.map((value) => `exp(${value.replace(/[()]/g, "")})`);
      return `${own} / (${row.join(" + ")})`;
    },
  };
}

/**
 * @param {Walk} walk
 * @returns {[result: Matrix, operation: Operation, caption: string]}
 */
function operationOf(walk) {
  const { page, trace, shape } = walk;
  const here = matricesOf(walk, page.layer);
  const { sign } = here;
  const isOutput = page.layer === walk.outputLayer;
  const activation = isOutput ? shape.output : shape.activation;
  const squeeze = FUNCTIONS[activation].name;
  const gradientName = sign < 0 ? "negative gradient" : "gradient";

  switch (page.phase) {
    case "sums": {
      const note =
        page.layer === 0 && x3ActsAsBias(shape, walk.points) ? " x₃ is always 1, so its weights act as biases." : "";
      return [here.sums, product(here.inputs, here.weights), `Each row is a point, and each column a neuron.${note}`];
    }
    case "outputs":
      if (squeeze === "softmax")
        return [here.outputs, softmaxOf(here.sums), "Softmax shares 1 out among each row's sums."];
      return [
        here.outputs,
        applied(squeeze, here.sums),
        squeeze ? `Each sum goes through ${squeeze}.` : "This layer passes its sums on as they are.",
      ];
    case "errors": {
      if (isOutput && sign > 0)
        return [here.errors, cellwise(here.outputs, "−", here.targets), "How far each answer is above its target."];
      if (isOutput)
        return [
          here.errors,
          cellwise(here.targets, "−", here.outputs),
          "Here the error is target − output. That is the opposite of a − y in δ = a − y, so the updates will be added.",
        ];
      const next = matricesOf(walk, page.layer + 1);
      const keep = here.outputs.values[0].length; // the biases carry nothing back
      const weights = {
        ...next.weights,
        values: next.weights.values.slice(0, keep),
        rows: next.weights.rows?.slice(0, keep),
      };
      return [
        here.errors,
        product(next.deltas, transposed(weights)),
        "The deltas go back along the weights that the outputs came by.",
      ];
    }
    case "slopes":
      return [
        here.slopes,
        applied(slopeName(activation), here.sums),
        "How steep each neuron's curve is at its sum. Some texts call these slopes gradients.",
      ];
    case "deltas":
      if (isOutput && trace.training.loss === "cross-entropy") {
        const same = { ...applied("", here.errors), parts: [here.errors] };
        return [here.deltas, same, "With cross-entropy the output's slope cancels, so the deltas are the errors."];
      }
      return [
        here.deltas,
        cellwise(here.slopes, "⊙", here.errors),
        "Each error times its own slope: ⊙ multiplies cell by cell.",
      ];
    case "updates": {
      const plainDescent = trace.training.optimizer === "sgd" && !walk.penaltyName;
      const factors = [
        ...(plainDescent ? [plain(trace.training.rate)] : []),
        ...(walk.isMean ? [`1/${trace.batchSize}`] : []),
      ];
      const options = { factor: factors.join(" × "), partial: trace.batchSize > here.deltas.values.length };
      const result = plainDescent ? here.updates : here.byWeight(`${here.name} ${gradientName}`, trace.gradient, sign);
      const caption = `Each weight's input times its neuron's delta, ${walk.isMean ? "averaged" : "summed"} over ${counted(trace.batchSize, "point")}${plainDescent ? ", times η" : ""}.`;
      return [result, product(transposed(here.inputs), here.deltas, options), caption];
    }
    default: {
      const { optimizer, rate } = trace.training;
      const { penaltyName, isFirstUpdate } = walk;
      let [terms, made] = [[here.updates], ""];
      if (optimizer !== "sgd") {
        const name = OPTIMIZER_NAMES[optimizer];
        terms = [{ ...here.updates, label: `${name}'s step` }];
        const memory =
          isFirstUpdate === undefined
            ? ""
            : isFirstUpdate
              ? ", with no earlier ones yet"
              : ", blended with earlier ones";
        made = ` ${name} makes them from this gradient${penaltyName ? ` and the ${penaltyName}` : ""}${memory}.`;
      } else if (penaltyName && trace.penalty) {
        terms = [
          here.byWeight(`η × ${gradientName}`, trace.gradient, sign * rate),
          here.byWeight(`η × ${sign < 0 ? "negative " : ""}${penaltyName}`, trace.penalty, sign * rate),
        ];
        made = ` The ${penaltyName} draws weights, but no bias, towards 0.`;
      }
      const result = here.byWeight(`New layer ${page.layer + 1} weights`, trace.after);
      const old = { ...here.weights, label: `Old layer ${page.layer + 1} weights` };
      return [
        result,
        cellwise(old, sign < 0 ? "+" : "−", ...terms),
        `The updates are ${sign < 0 ? "added to" : "taken from"} the old weights.${made}`,
      ];
    }
  }
}

/**
 * @param {Walk} walk
 * @returns {Slide}
 */
export function matrixSlide(walk) {
  const { page, trace, shape, focus } = walk;
  if (page.phase === "result") return iterationResult(walk);
  const [result, operation, caption] = operationOf(walk);
  const widest = Math.max(shape.features.length + Number(shape.bias), ...shape.hidden);
  const neurons = walk.layer(page.layer);
  const comesBack = page.phase === "errors" && page.layer < walk.outputLayer;
  const usesWeights = ["sums", "updates", "weights"].includes(page.phase);
  const [first, shown] = [focus.row ?? 0, trace.rows?.length ?? 0];
  const paging =
    shown < trace.batchSize && page.phase !== "weights"
      ? ` Showing points ${first + 1} to ${first + shown} of ${walk.isBatched ? "the batch's " : ""}${trace.batchSize}.`
      : "";
  return {
    ...sheet(result, operation, widest > WIDEST_IN_FULL ? 3 : 6),
    title: result.label,
    caption: caption + paging,
    nodes: neurons.map(({ key }) => key),
    weights: neurons.flatMap((neuron) =>
      comesBack ? walk.leaving(neuron).map(({ index }) => index) : usesWeights ? neuron.weights : [],
    ),
  };
}

/**
 * What the matrix view shows between walks.
 * @param {boolean} running
 * @param {Block[]} notes
 * @returns {Slide}
 */
export function matricesAtRest(running, notes) {
  const text = running ? "Training…" : "Step shows the next iteration, one matrix operation at a time.";
  if (notes.length === 0) return { title: "Matrices", work: [html("p", { class: "waiting" }, text)], caption: "" };
  return { title: "Matrices", work: [html("div", { class: "prose" }, ...drawProse(notes))], caption: text };
}
