/**
 * @import {Experiment} from "../../model/protocol.js"
 * @import {View} from "../../model/screen.js"
 * @import {App, Controls} from "../../ui/app.js"
 * @import {Mark, Study} from "./study.js"
 */

import { figure } from "../../model/notation.js";
import { changeDetector } from "../../model/screen.js";
import { t } from "../../model/text.js";
import { find, html, measure, set, setText, svg } from "../../ui/dom.js";
import { againstField } from "./against.js";
import { drawExperiment, drawMark } from "./experiment-chart.js";
import { studyOf, wordsOf } from "./study.js";

/**
 * Plots each student's result against the setting that they chose.
 * @param {App & Partial<Controls>} app
 */
export function mount({ page, screen, send }) {
  const picture = svg("svg", { role: "img" });
  const [empty, key] = [html("p", { class: "experiment-empty" }), html("ul")];
  const area = html("div", { class: "canvas" }, picture, empty);
  const against = page === "console" && send ? againstField("experiment-against", send) : undefined;
  const element = html("div", { id: "experiment" }, area, html("footer", {}, key, against?.element ?? ""));
  find("#analysis").append(element);
  const box = measure(area, screen.redraw);
  const changed = changeDetector();

  /** @type {View} */
  const draw = ({ state }) => {
    const { display, spread } = state.classLab ?? state;
    const experiment = spread?.experiment;
    against?.show(display.against, !screen.isStage && !state.class.ended);
    if (!experiment || !changed(experiment, display.against, box.width, box.height, box.em)) return;
    const student = screen.you?.role === "student" ? screen.you.number : undefined;
    const study = studyOf(experiment, state, student);
    const isEmpty = study.marks.length === 0;
    const label = spread.simulated && html("b", {}, t("experiment.simulated", { count: spread.simulated }));
    key.replaceChildren(...(label ? [html("li", {}, label)] : []), ...keyOf(experiment, study));
    setText(empty, isEmpty ? t(study.isThreshold ? "experiment.noThreshold" : "experiment.nobodyTrained") : "");
    set(picture, { "aria-label": describe(study), hidden: isEmpty });
    picture.replaceChildren(...(isEmpty || box.height === 0 ? [] : drawExperiment(study, box)));
  };
  return { element, draw };
}

/**
 * Explains each kind of mark, and accounts for every student who has none.
 * @param {Experiment} experiment
 * @param {Study} study
 */
function keyOf(experiment, { axis, marks, series, isThreshold, isSample }) {
  const { epochs, finished, uneven, training, diverged, untrained, incomparable } = experiment;
  /** @type {(count: unknown, words: string, sign?: Element) => HTMLElement[]} */
  const entry = (count, words, sign) =>
    count ? [html("li", {}, sign ? svg("svg", { viewBox: "0 0 16 16", "aria-hidden": "true" }, sign) : "", words)] : [];
  /** @type {(outcome: Mark["outcome"], series?: number) => Element} */
  const dot = (outcome, series) => drawMark({ outcome, series, isOff: outcome === "diverged" }, { x: 8, y: 8 }, 14);
  const bar = svg("path", { class: "median", d: "M0 8H16" });
  const grouped = axis.groups.reduce((sum, { labs }) => sum + labs, 0);
  const ungrouped = finished + uneven + training + diverged + (isThreshold ? untrained : 0) - grouped;
  const outcomes = isThreshold
    ? [...entry(grouped, t("experiment.chose", { count: grouped }), dot("finished"))]
    : [
        ...entry(
          finished,
          t("experiment.finished", { count: finished, epochs }),
          series.length > 0 ? undefined : dot("finished"),
        ),
        ...entry(finished && series.length === 0, t("experiment.median"), bar),
        ...entry(uneven, t("experiment.uneven", { count: uneven }), dot("uneven")),
        ...entry(training, t("experiment.training", { count: training }), dot("training")),
        ...entry(diverged, t("experiment.diverged", { count: diverged }), dot("diverged")),
        ...entry(untrained, t("experiment.untrained", { count: untrained })),
      ];
  return [
    ...series.flatMap((words, k) => entry(true, words, dot("finished", k))),
    ...outcomes,
    ...entry(incomparable, t("experiment.incomparable", { count: incomparable })),
    ...entry(ungrouped > 0, t("experiment.ungrouped", { count: ungrouped })),
    ...entry(axis.rounded, t("experiment.rounded")),
    ...entry(isSample, t("experiment.sample", { count: marks.length })),
  ];
}

/**
 * Says what the chart shows, for those who cannot see it.
 * @param {Study} study
 */
function describe({ axis, measures, marks }) {
  /** @type {(valueOf: (measure: Study["measures"][number]) => number | undefined) => string[]} */
  const readings = (pick) =>
    measures.flatMap((measure) => {
      const value = pick(measure);
      return value === undefined ? [] : `${measure.title} ${figure(value)}`;
    });
  const groups = axis.groups.map((group, k) =>
    t("experiment.spokenGroup", {
      choice: wordsOf(axis, k, "phrase"),
      count: group.labs,
      diverged: group.diverged ?? 0,
      medians: readings(({ medianOf }) => medianOf(group)),
    }),
  );
  const own = marks.find(({ isOwn }) => isOwn);
  const yours = own && { choice: wordsOf(axis, own.group, "phrase"), results: readings(({ of }) => of(own)) };
  return [t("experiment.spoken"), ...(yours ? [t("experiment.spokenOwn", yours)] : []), ...groups].join(" ");
}
