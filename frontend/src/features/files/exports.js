/**
 * A lab in the forms that other programs read.
 * @import {State} from "../../model/types.js"
 */

import { inRealUnits, tableClassName } from "../../model/legend.js";
import { classesOf, isCurve, movedThreshold } from "../../model/network.js";
import { hasOnlyX1, layersWith } from "../../model/scene.js";
import { t } from "../../model/text.js";

/** @param {string} text */
function csvText(text) {
  // The apostrophe keeps a spreadsheet from running the cell as a formula.
  const safe = /^\s*[-=+@\t\r]/.test(text) && Number.isNaN(Number(text)) ? `'${text}` : text;
  return /[",;\t\n\r]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}

/** @param {State} state */
export function pointsAsCsv({ setup, points }) {
  const { legend, hasX3 } = setup;
  const anyHeld = points.some(({ heldOut }) => heldOut);
  /** @type {(axis: "x1" | "x2" | "y", value: number) => number} Digits past the table's own, or past the seven that any scaling keeps, are noise. */
  const real = (axis, value) => {
    if (!legend) return value;
    const { scale, decimals = 0 } = legend[axis];
    const kept = Math.min(Math.max(5 - Math.floor(Math.log10(Math.abs(scale) || 1)), decimals), 100);
    return Number(inRealUnits(setup, axis, value).toFixed(kept));
  };
  // Words could not say where a point lies that was added between the two.
  const [across, up] = /** @type {const} */ (["x1", "x2"]).map((axis) => {
    const values = points.map((point) => real(axis, point[axis]));
    const words = values.map((value) => legend?.[axis].words?.[value]);
    return words.includes(undefined) ? values : words.map((word) => csvText(String(word)));
  });
  const label = (/** @type {number} */ y) =>
    classesOf(setup.network) ? csvText(tableClassName(setup, y) ?? String(y)) : real("y", y);
  // These headings, and "yes" and "no", stay in English, because the table reader looks for them when the file comes back.
  const inputs = hasOnlyX1(setup, points) ? 1 : 2 + Number(Boolean(hasX3));
  const inputNames = [legend?.x1.name ?? "x1", legend?.x2.name ?? "x2", "x3"].slice(0, inputs);
  const names = [...inputNames, legend?.y.name ?? "label"];
  const rows = [
    [...(anyHeld ? ["held out"] : []), ...names.map(csvText)],
    ...points.map(({ x3, y, heldOut }, k) => [
      ...(anyHeld ? [heldOut ? "yes" : "no"] : []),
      ...[across[k], up[k], x3].slice(0, inputs),
      label(y),
    ]),
  ];
  // Without a byte order mark, Excel takes UTF-8 for a local code page.
  return `\ufeff${rows.map((row) => row.join(",")).join("\r\n")}\r\n`;
}

/** @type {Record<string, string>} */
const NUMPY_FUNCTIONS = {
  tanh: "np.tanh(z)",
  sigmoid: "(1 + np.tanh(z / 2)) / 2",
  relu: "np.maximum(z, 0)",
  linear: "z",
  softmax: "np.exp(z - np.logaddexp.reduce(z, axis=-1, keepdims=True))",
};

/**
 * Returns a script with the network's forward pass. A teacher's text enters it only as JSON, which Python reads as a literal.
 * @param {State} state
 */
export function networkAsNumpy({ setup, frame }) {
  const { network, legend, hasX3 } = setup;
  const classes = classesOf(network);
  const axes = /** @type {const} */ (["x1", "x2"]).slice(0, isCurve(network) ? 1 : 2);
  const inputs = [...axes, ...(hasX3 && axes.length > 1 ? ["x3=1"] : [])].join(", ");
  const names = inputs.replace("=1", "");
  const layers = layersWith(network, frame.weights).map(
    ({ w, b }) => `    (np.array(${JSON.stringify(w)}),\n     np.array(${JSON.stringify(b ?? w.map(() => 0))})),`,
  );
  const scaling =
    legend && axes.map((axis) => `    ${axis} = (${axis} - ${legend[axis].centre}) / ${legend[axis].scale}`);
  const features = network.features.map((name) => name.replace("^", "**").replace("sin", "np.sin"));
  const a = `output(${names})`;
  let answer =
    classes > 0
      ? `(${a}[..., 0] > ${network.output === "tanh" ? 0 : (movedThreshold(network) ?? 0.5)}).astype(int)`
      : `${a}[..., 0]`;
  if (network.output === "softmax") answer = `${a}.argmax(axis=-1)`;
  if (classes === 0 && legend) answer = `${legend.y.centre} + ${legend.y.scale} * ${answer}`;
  return [
    `"""${t("files.numpyHeading", { count: frame.epoch })}"""`,
    "import numpy as np",
    "",
    ...(legend ? [`INPUTS = ${JSON.stringify(axes.map((axis) => legend[axis].name))}`] : []),
    ...(legend?.x1.words ? [`X1_WORDS = ${JSON.stringify(legend.x1.words)}  # ${t("files.numpyWords")}`] : []),
    ...(legend?.x2.words && axes.length > 1
      ? [`X2_WORDS = ${JSON.stringify(legend.x2.words)}  # ${t("files.numpyWords")}`]
      : []),
    ...(classes > 0 && legend?.classes ? [`CLASSES = ${JSON.stringify(legend.classes)}`] : []),
    ...["LAYERS = [", ...layers, "]", "", ""],
    `def output(${inputs}):`,
    axes.length === 1
      ? "    x1 = np.asarray(x1, float)"
      : `    ${names} = np.broadcast_arrays(*(np.asarray(x, float) for x in (${names})))`,
    ...(scaling ?? []),
    `    h = np.stack([${features.join(", ")}], axis=-1)`,
    "    for w, b in LAYERS:",
    "        z = h @ w.T + b",
    `        h = ${NUMPY_FUNCTIONS[network.activation]}`,
    ...[`    return ${NUMPY_FUNCTIONS[network.output]}`, "", ""],
    `def predict(${inputs}):`,
    ...[`    return ${answer}`, "", ""],
    'if __name__ == "__main__":',
    `    print(predict(${axes.map((axis) => legend?.[axis].centre ?? 0).join(", ")}))`,
    "",
  ].join("\n");
}
