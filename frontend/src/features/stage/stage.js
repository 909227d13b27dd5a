/**
 * @import {View} from "../../model/screen.js"
 * @import {App} from "../../ui/app.js"
 */

import { PANEL_NAMES, shownPanels } from "../../model/panels.js";
import { changeDetector } from "../../model/screen.js";
import { t } from "../../model/text.js";
import { find, measure, set, setText } from "../../ui/dom.js";
import { analysisPlacedOf, layoutOf, promptOf, shrinksPlot, slidePlaceOf } from "./arrangement.js";
import { glide } from "./glide.js";
import { taskOf } from "./task.js";

// The style sheets treat any smaller window as a phone, upright or on its side.
const WIDE_WINDOW = "(min-aspect-ratio: 5 / 4) and (min-height: 32.01rem)";

/**
 * Tells the layouts what is on show, through attributes of the body, and how much room it has.
 * @param {App} app
 */
export function mount({ page, screen }) {
  const { body } = document;
  const [task, plotRoom, notes, question] = ["#task", "#plot-room", "#notes", "#question > *"].map((id) => find(id));
  const figures = ["#plot", "#diagram", "#curve"].map((id) => find(id));
  const isPersonal = page === "student" || page === "replay";
  const wideWindow = matchMedia(WIDE_WINDOW);
  wideWindow.addEventListener("change", screen.redraw);
  const roomBox = measure(plotRoom, screen.redraw);
  const taskBox = measure(task, screen.redraw);
  const promptBoxes = {
    task: taskBox,
    explore: taskBox,
    notes: measure(notes, screen.redraw),
    question: measure(question, screen.redraw),
  };
  const changed = {
    arrangement: changeDetector(),
    panels: changeDetector(),
    sizes: changeDetector(),
    subject: changeDetector(),
  };
  const fitPlot = () => body.style.setProperty("--plot-room", `${plotRoom.clientHeight}px`);
  let hadLayout = false;

  /** @type {View} */
  const draw = ({ state }) => {
    const panels = shownPanels(state, screen);
    const layout = layoutOf(state, screen, panels);
    const [slide, analysis] = [slidePlaceOf(state, panels), analysisPlacedOf(state, layout)];
    const prompt = promptOf(state, screen);
    const isPlotSmall = panels.plot && shrinksPlot(state, screen, prompt);
    const isWide = screen.isStage || (isPersonal && wideWindow.matches);
    const isWaiting = page === "student" && layout === "none" && !slide && !prompt && state.display.lobby;
    const words =
      prompt === "task" || prompt === "explore" ? taskOf(state, screen.isStage) : isWaiting ? t("stage.waiting") : "";
    setText(set(task, { hidden: !words }), words);

    if (changed.arrangement(panels, layout, analysis, slide, prompt, isPlotSmall, isWide)) {
      const arrange = () => {
        set(body, {
          "data-panels": PANEL_NAMES.filter((name) => panels[name]).join(" "),
          "data-layout": layout,
          "data-analysis": analysis,
          "data-slide": slide,
          "data-prompt": prompt,
          "data-small-plot": isPlotSmall,
          "data-wide": isWide,
          "data-title-only": layout === "none" && !slide && !prompt,
        });
        fitPlot();
      };
      if (changed.panels(panels, slide, analysis) && hadLayout && layout && !screen.jumped) glide(figures, arrange);
      else arrange();
      hadLayout = layout !== undefined;
    }
    const promptHeight = prompt ? promptBoxes[prompt].height : 0;
    if (changed.sizes(roomBox.height, promptHeight)) {
      body.style.setProperty("--prompt-height", `${promptHeight}px`);
      fitPlot();
    }
    // Someone who has scrolled down would miss the start of a new scene, what a new question is about, or the results.
    if (isPersonal && changed.subject(state.class.sceneId, state.question?.id, analysis === "experiment"))
      scrollTo(0, 0);
  };
  return { draw };
}
