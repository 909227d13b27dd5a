/**
 * @import {View} from "../../model/screen.js"
 * @import {App, Controls} from "../../ui/app.js"
 * @import {Box} from "../../ui/dom.js"
 * @import {Run} from "./runs.js"
 */

import { analysisOf } from "../../model/panels.js";
import { MAX_PINS } from "../../model/protocol.js";
import { changeDetector } from "../../model/screen.js";
import { t } from "../../model/text.js";
import { find, html, measure, onSubmit, set, setText, svg } from "../../ui/dom.js";
import { toast } from "../../ui/notices.js";
import { act } from "../../ui/presses.js";
import { letterOf } from "../../ui/runs.js";
import { pinsAsBackdrop } from "./backdrop.js";
import { drawCharts } from "./chart.js";
import { pinnedRuns, titlesOf, withPresentRun } from "./runs.js";
import { darkTheme, Tile } from "./tile.js";

/** In pixels, with the gap above it. */
const FORM_HEIGHT = 52;

/**
 * Shows the pinned runs beside the present one, and puts them behind the ordinary cost curve too.
 * @param {App & Partial<Controls>} app
 */
export function mount({ page, screen, curve, sendToLab }) {
  curve.backdropOf = pinsAsBackdrop();
  const picture = svg("svg", { role: "img", "aria-label": t("compare.chart") });
  const [area, list] = [html("div", { class: "canvas" }, picture), html("ol", { class: "runs" })];
  const hint = html("p", { class: "compare-hint" });
  // What a student types is never shown to others, so only staff label their pins.
  const label = html("input", {
    placeholder: t("compare.label"),
    "aria-label": t("compare.label"),
    autocomplete: "off",
    hidden: page === "student",
  });
  const form = html("form", { hidden: true }, label, html("button", { type: "submit" }, t("compare.pinThisRun")));
  const element = html("div", { id: "compare", role: "group", "aria-label": t("view.compare"), tabindex: 0 });
  element.append(area, list, html("footer", {}, hint, form));
  find("#analysis").append(element);
  const [box, areaBox] = [element, area].map((each) => measure(each, screen.redraw));
  darkTheme.addEventListener("change", screen.redraw);

  /** @param {string} [words] */
  const pin = async (words) => {
    const before = screen.state?.pinned?.length ?? 0;
    const answer = await sendToLab?.({ type: "pinRun", label: words });
    const { state } = screen;
    const newest = state?.pinned?.at(-1);
    if (!state || !newest || answer?.error) return;
    label.value = "";
    if (state.pinned?.length === before) toast(t("compare.pinnedAlready"));
    else if (analysisOf(state) !== "compare") toast(t("compare.pinned", { name: letterOf(newest) }));
  };
  onSubmit(form, () => pin(label.value));

  const tiles = Array.from({ length: MAX_PINS + 1 }, (_, place) => {
    const tile = new Tile();
    tile.unpinButton.addEventListener("click", ({ detail }) => {
      // The next pin moves under the pointer, and the second click of a double click must not take that too.
      if (detail > 1) return;
      act(tile.unpinButton, async () => {
        await sendToLab?.({ type: "unpinRun", pin: place });
        element.focus({ preventScroll: true });
      });
    });
    list.append(set(tile.element, { hidden: true }));
    return tile;
  });

  const changed = { pins: changeDetector(), data: changeDetector() };
  /** @type {Run[]} */
  let pins = [];
  /** @type {View} */
  const draw = ({ state, isTurn }) => {
    const { pinned, setup, frame, points } = state;
    const mayPin = Boolean(sendToLab) && !screen.isStage && !state.class.ended && screen.mayUse("train");
    const sizes = [box.width, box.height, box.em, areaBox.height, darkTheme.matches].join();
    if (box.width === 0 || !isTurn(2)) return;
    if (!changed.data(pinned, setup, frame, state.curve, state.run, points, mayPin, curve.isLog, sizes)) return;
    if (changed.pins(pinned, setup)) pins = pinnedRuns(state);
    const runs = withPresentRun(pins, state);
    const titles = titlesOf(runs);
    const { columns, size, isBeside } = arrange(runs.length, {
      ...box,
      height: box.height - (mayPin ? FORM_HEIGHT : 0),
    });

    set(form, { hidden: !mayPin });
    const advice = mayPin ? "compare.howToPin" : "compare.nothingPinned";
    setText(hint, runs.length === 0 ? t("compare.noPoints") : pins.length === 0 ? t(advice) : "");
    set(list, { "data-beside": isBeside, "data-one-row": columns >= runs.length });
    list.style.setProperty("--columns", String(columns));
    list.style.setProperty("--picture", `${size}px`);
    for (const [k, tile] of tiles.entries()) {
      set(tile.element, { hidden: k >= runs.length });
      if (k >= runs.length) continue;
      tile.describe(runs[k], { title: titles[k], setup, mayUnpin: mayPin });
      tile.paint(runs[k], points, size);
    }
    set(area, { hidden: !runs.some(({ isCostAlike }) => isCostAlike) });
    // The runs' words have just been changed, and with them the height that is left.
    const room = { ...areaBox, width: area.clientWidth, height: area.clientHeight };
    picture.replaceChildren(...(room.height > 0 ? drawCharts(runs, state, room, curve.isLog) : []));
  };
  return { element, draw, pin };
}

/**
 * Puts the runs in one row if each then has room for its words. Otherwise they go in rows, with small pictures.
 * @param {number} count
 * @param {Box} box
 */
function arrange(count, { width, height, em }) {
  const fitting = width / count >= 9 * em ? count : Math.min(Math.floor(width / (15.5 * em)), 2);
  const columns = Math.max(fitting, 1);
  const [each, rows] = [(width + 0.8 * em) / columns - 0.8 * em, Math.ceil(count / columns)];
  const beside = Math.min(each - 13.5 * em, (0.5 * height) / rows);
  const above = rows > 1 ? 0 : Math.min(each, 0.56 * height - 6 * em);
  // Words beside the pictures leave the chart taller, which is worth slightly smaller pictures.
  const isBeside = rows > 1 || beside >= 0.85 * above;
  return { columns, size: Math.floor(Math.max(isBeside ? beside : above, 4 * em)), isBeside };
}
