/**
 * @import {Setup} from "../../model/protocol.js"
 * @import {View} from "../../model/screen.js"
 * @import {Key} from "../../model/text.js"
 * @import {App} from "../../ui/app.js"
 */

import { featureName, plain } from "../../model/notation.js";
import { shownPanels } from "../../model/panels.js";
import { changeDetector } from "../../model/screen.js";
import { t } from "../../model/text.js";
import { find, html, set } from "../../ui/dom.js";

/** @type {Record<string, Key>} */
const ACTIVATIONS = {
  tanh: "settings.tanh",
  relu: "settings.relu",
  sigmoid: "settings.sigmoid",
  linear: "settings.linear",
};
/** @type {Record<string, Key | undefined>} Gradient descent goes without saying. */
const OPTIMISERS = { momentum: "settings.momentum", adam: "settings.adam" };

/**
 * Names the settings in use, in one line.
 * @param {App} app
 */
export function mount({ screen }) {
  const line = find("#settings-line");
  const changed = changeDetector();
  /** @type {View} */
  const draw = ({ state }) => {
    const { settings } = shownPanels(state, screen);
    if (!changed(settings, state.setup)) return;
    const parts = settings ? settingsOf(state.setup).map((words) => html("li", {}, words)) : [];
    set(line, { hidden: !settings }).replaceChildren(...parts);
  };
  return { draw };
}

/**
 * Names the hidden neurons, their activation and the learning rate, and any other setting that is not the plainest.
 * @param {Setup} setup
 */
function settingsOf({ network: { features, hidden, activation }, training }) {
  const { rate, batch, optimizer, penalty, penaltyRate } = training;
  const optimiser = OPTIMISERS[optimizer];
  const hasPlainInputs = /^x1,x2(,x3)?$/.test(features.join());
  return [
    !hasPlainInputs && t("settingsLine.inputs", { names: features.map(featureName).join(", ") }),
    hidden.length === 0 && t("settingsLine.noHiddenLayer"),
    hidden.length === 1 && t("settingsLine.neurons", { count: hidden[0] }),
    hidden.length > 1 && t("settingsLine.layers", { widths: hidden.join(" + ") }),
    hidden.length > 0 && t(ACTIVATIONS[activation]),
    t("settingsLine.rate", { rate: String(rate) }),
    batch > 0 && t("settingsLine.batch", { size: batch }),
    optimiser && t(optimiser),
    penalty !== "none" &&
      penaltyRate > 0 &&
      t("settingsLine.regularisation", { kind: penalty.toUpperCase(), rate: plain(penaltyRate) }),
  ].filter((words) => typeof words === "string");
}
