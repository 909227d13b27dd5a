/**
 * Words a lab's settings, for the settings line, the labels of pinned runs and the axis of the students' results.
 * @import {Setup} from "../model/protocol.js"
 * @import {Key} from "../model/text.js"
 */

import { featureName } from "../model/notation.js";
import { t } from "../model/text.js";

/**
 * @typedef {{value?: number, name?: string}} Choice One value of a setting, as the server's Group has it.
 *
 * @typedef {object} Setting One that the students' results can be plotted against.
 * @property {Key} title
 * @property {(setup: Setup) => Choice} of
 * @property {(choice: Choice) => string} phrase Words that stand alone.
 * @property {(choice: Choice) => string} [tick] Fewer words, for an axis that has the title.
 */

/** @type {Record<string, Key>} */
const NAMES = {
  tanh: "settings.tanh",
  relu: "settings.relu",
  sigmoid: "settings.sigmoid",
  linear: "settings.linear",
  sgd: "settings.plainDescent",
  momentum: "settings.momentum",
  adam: "settings.adam",
  squared: "settings.squaredError",
  "cross-entropy": "settings.crossEntropy",
  glorot: "settingsLine.xavier",
  he: "settingsLine.he",
  uniform: "settingsLine.uniform",
  zero: "settingsLine.zero",
  never: "settingsLine.noStop",
  "all-right": "settingsLine.stopAllRight",
  "held-out": "settingsLine.stopEarly",
};

/** @param {Choice} choice */
export const nameOf = ({ name = "" }) => (Object.hasOwn(NAMES, name) ? t(NAMES[name]) : name.toUpperCase());
/** @param {Choice} choice Its number is written as it would be typed. */
const numberOf = ({ value = 0 }) => String(Number(value.toPrecision(7)));

/** @type {Record<string, Setting>} By the name that `display.against` has. */
export const SETTINGS = {
  rate: {
    title: "settingTitle.rate",
    of: ({ training }) => ({ value: training.rate }),
    phrase: (choice) => t("settingsLine.rate", { rate: numberOf(choice) }),
    tick: numberOf,
  },
  layers: {
    title: "settingTitle.layers",
    of: ({ network: { hidden } }) => ({ value: hidden.reduce((sum, n) => sum + n, 0), name: hidden.join(" + ") }),
    phrase: ({ value = 0, name = "" }) => {
      const widths = name.split(" + ");
      if (value === 0) return t("settingsLine.noHiddenLayer");
      if (widths.length === 1) return t("settingsLine.neurons", { count: value });
      if (isEvenStack(widths)) return t("settingsLine.evenLayers", { layers: widths.length, count: Number(widths[0]) });
      return t("settingsLine.layers", { widths: name });
    },
    tick: ({ value = 0, name = "" }) => {
      const widths = name.split(" + ");
      return isEvenStack(widths) ? `${widths.length}×${widths[0]}` : widths.join("+") || String(value);
    },
  },
  activation: {
    title: "settingTitle.activation",
    of: ({ network }) => ({ name: network.activation }),
    phrase: nameOf,
  },
  scale: {
    title: "settingTitle.scale",
    of: ({ initScale = 1, init = "glorot" }) => ({ value: initScale, name: init }),
    phrase: (choice) => t("settingsLine.scale", { scale: numberOf(choice) }),
    tick: (choice) => `×${numberOf(choice)}`,
  },
  optimizer: { title: "settingTitle.optimizer", of: ({ training }) => ({ name: training.optimizer }), phrase: nameOf },
  batch: {
    title: "settingTitle.batch",
    of: ({ training }) => ({ value: training.batch }),
    phrase: ({ value }) => (value ? t("settingsLine.batch", { size: value }) : t("settingsLine.oneBatch")),
    tick: ({ value }) => (value ? String(value) : t("settingTick.allPoints")),
  },
  penalty: {
    title: "settingTitle.penalty",
    of: ({ training: { penalty, penaltyRate } }) =>
      penalty !== "none" && penaltyRate > 0 ? { value: penaltyRate, name: penalty } : {},
    phrase: (choice) =>
      choice.value
        ? t("settingsLine.regularisation", { kind: nameOf(choice), rate: numberOf(choice) })
        : t("settingsLine.noRegularisation"),
    tick: (choice) => (choice.value ? numberOf(choice) : t("settingTick.none")),
  },
  threshold: {
    title: "settingTitle.threshold",
    of: ({ network }) => ({ value: network.threshold ?? 0.5 }),
    phrase: (choice) => t("settingsLine.threshold", { threshold: numberOf(choice) }),
    tick: numberOf,
  },
};

/** @param {string[]} widths */
function isEvenStack(widths) {
  return widths.length > 2 && widths.every((width) => width === widths[0]);
}

/**
 * Words every setting, always in the same order. One that has no effect has no words.
 * @param {Setup} setup
 * @returns {[words: string | false, isWorthSaying: unknown][]}
 */
function wordAll(setup) {
  const { network, training, init = "glorot", initScale = 1, stop = "never" } = setup;
  const { features, hidden, output, outputs, threshold = 0.5 } = network;
  const phrase = (/** @type {string} */ id) => SETTINGS[id].phrase(SETTINGS[id].of(setup));
  const inputs =
    features.join() === "x1"
      ? t("settingsLine.oneInput")
      : t("settingsLine.inputs", { names: features.map(featureName).join(", ") });
  const outputWords =
    output === "softmax"
      ? t("settingsLine.softmax", { classes: outputs })
      : t("settingsLine.output", { name: nameOf({ name: output }) });
  return [
    [inputs, !/^x1,x2(,x3)?$/.test(features.join())],
    [phrase("layers"), true],
    [hidden.length > 0 && phrase("activation"), true],
    [t(network.bias ? "settingsLine.biases" : "settingsLine.noBiases"), false],
    [outputWords, output === "softmax"],
    [nameOf({ name: init }), init === "he" || init === "zero"],
    [init !== "zero" && phrase("scale"), initScale !== 1],
    [init !== "zero" && t("settingsLine.seed", { seed: setup.seed }), false],
    [nameOf({ name: training.loss }), false],
    [t(training.reduction === "sum" ? "settingsLine.sum" : "settingsLine.mean"), false],
    [phrase("rate"), true],
    [phrase("batch"), training.batch > 0],
    [training.batch > 0 && t(training.shuffle ? "settingsLine.shuffled" : "settingsLine.unshuffled"), false],
    [phrase("optimizer"), training.optimizer !== "sgd"],
    [phrase("penalty"), SETTINGS.penalty.of(setup).value],
    [nameOf({ name: stop }), stop !== "never"],
    [output === "sigmoid" && phrase("threshold"), threshold !== 0.5],
  ];
}

/**
 * Names the hidden neurons, their activation and the learning rate, and any other setting that is not the plainest.
 * @param {Setup} setup
 */
export function settingsInUse(setup) {
  return wordAll(setup).flatMap(([words, isWorthSaying]) => (words && isWorthSaying ? words : []));
}

/**
 * Returns, for each setup, just the settings in which they are not all alike.
 * @param {Setup[]} setups
 */
export function settingsThatDiffer(setups) {
  const rows = setups.map((setup) => wordAll(setup).map(([words]) => words));
  const differs = (/** @type {number} */ k) => new Set(rows.map((row) => row[k]).filter(Boolean)).size > 1;
  return rows.map((row) => row.flatMap((words, k) => (words && differs(k) ? words : [])));
}
