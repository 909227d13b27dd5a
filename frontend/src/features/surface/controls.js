/**
 * Chooses the surface's weights and its window.
 * @import {Answer, Command, SurfaceChoice} from "../../model/protocol.js"
 * @import {Screen} from "../../model/screen.js"
 * @import {State} from "../../model/types.js"
 */

import { weightNamesOf } from "../../model/notation.js";
import { changeDetector } from "../../model/screen.js";
import { t } from "../../model/text.js";
import { button, html, set } from "../../ui/dom.js";

const [NARROWEST, WIDEST] = [0.02, 1e6];

/**
 * @param {Screen} screen
 * @param {(command: Command) => Promise<Answer>} send
 */
export function controlsOf(screen, send) {
  const across = html("select", { "aria-label": t("surface.across"), title: t("surface.across") });
  const upwards = html("select", { "aria-label": t("surface.upwards"), title: t("surface.upwards") });
  const zoomOut = button("−", () => zoom(2), { "aria-label": t("surface.zoomOut"), title: t("surface.zoomOut") });
  const zoomIn = button("+", () => zoom(0.5), { "aria-label": t("surface.zoomIn"), title: t("surface.zoomIn") });
  const fit = button(t("surface.fit"), () => choose({ weights: screen.state?.surface?.weights }));
  const element = html("div", { class: "choices" }, across, upwards, zoomOut, zoomIn, fit);
  const isNew = { network: changeDetector(), choice: changeDetector() };

  /** @param {SurfaceChoice} choice */
  async function choose(choice) {
    const surface = { ...choice, marks: screen.state?.setup.surface?.marks };
    await send({ type: "configure", surface, inScene: screen.state?.class.sceneId });
    isNew.choice(undefined); // after a refusal, the menus go back to what is on show
    screen.redraw();
  }

  for (const [axis, menu] of [across, upwards].entries())
    menu.addEventListener("change", () => {
      const before = screen.state?.surface?.weights ?? [];
      const weights = [across.value, upwards.value].filter(Boolean).map(Number);
      // Choosing the other axis's weight swaps the two.
      if (weights[0] === weights[1]) weights[1 - axis] = before[axis] ?? (weights[0] === 0 ? 1 : 0);
      void choose({ weights });
    });

  /**
   * The dot stays where it is on the screen, or comes back onto it.
   * @param {number} factor
   */
  function zoom(factor) {
    const { surface, frame } = screen.state ?? {};
    if (!surface?.x || !frame) return;
    const [x, y] = surface.weights.map((index, axis) => {
      const [low, high] = (axis === 0 ? surface.x : surface.y) ?? [-1, 1];
      const span = Math.min(Math.max((high - low) * factor, NARROWEST), WIDEST);
      const at = Math.min(Math.max(frame.weights[index], -WIDEST), WIDEST);
      const part = at < low || at > high ? 0.5 : (at - low) / (high - low);
      return [-part, 1 - part].map((by) => Number((at + by * span).toFixed(4)));
    });
    return choose({ weights: surface.weights, x, y });
  }

  /** @param {State} state */
  function draw({ setup, surface }) {
    if (isNew.network(JSON.stringify(setup.network))) {
      const names = weightNamesOf(setup.network);
      const options = () => names.map((name, value) => html("option", { value }, name));
      across.replaceChildren(...options());
      upwards.replaceChildren(html("option", { value: "" }, t("surface.cost")), ...options());
      for (const menu of [across, upwards]) set(menu, { hidden: names.length < 2 });
      isNew.choice(undefined);
    }
    const [first, second = ""] = surface?.weights ?? [];
    if (isNew.choice(`${first} ${second}`)) [across.value, upwards.value] = [String(first), String(second)];
    set(fit, { "aria-pressed": String(!setup.surface?.x && !setup.surface?.y) });
  }
  return { element, draw };
}
