/**
 * @import {Words} from "../../model/protocol.js"
 * @import {Screen, View} from "../../model/screen.js"
 */

import { optionRunsOf } from "../../model/question.js";
import { changeDetector } from "../../model/screen.js";
import { t } from "../../model/text.js";
import { drawCloud } from "../../ui/cloud.js";
import { find, html, measure, set, setText } from "../../ui/dom.js";
import { drawHistogram } from "../../ui/histogram.js";
import { surfaceOf } from "../../ui/plot/surface.js";
import { drawSmallPlot } from "../../ui/plot/thumbnail.js";
import { drawRuns } from "../../ui/prose.js";

/**
 * Shows how an open vote is going, which the hall cannot see until it is revealed.
 * @param {Screen} screen
 * @returns {View}
 */
export function privateTally(screen) {
  const [panel, count, body] = ["#tally", "#tally-count", "#tally > div"].map((selector) => find(selector));
  const canvas = html("canvas");
  const box = measure(canvas, screen.redraw);
  const [changed, newPoints] = [changeDetector(), changeDetector()];
  return ({ state }) => {
    const { question } = state;
    set(panel, { hidden: !question?.open });
    if (!question?.open) return;
    const { id, round, voters = 0 } = question;
    // Someone who has voted may since have lost their connection.
    setText(count, t("presenter.voted", { voters, heads: Math.max(state.class.heads, voters) }));
    if (box.width > 0 && newPoints(state.points, box.width))
      drawSmallPlot(canvas, surfaceOf(canvas, box, state.setup.range), { ...state.setup, points: state.points });
    const tally = screen.tally?.question === id && screen.tally?.round === round ? screen.tally : undefined;
    if (!changed(id, round, tally)) return;
    const results = tally?.results ?? [];
    if (question.kind === "number") body.replaceChildren(results.length > 0 ? drawHistogram(results) : "");
    else if (question.kind === "spot")
      body.replaceChildren(html("div", { class: "spots" }, canvas, drawCloud(question, results.at(-1))));
    else body.replaceChildren(drawShares(optionRunsOf(question, state), tally?.totals ?? []));
  };
}

/**
 * @param {Words[][]} options
 * @param {number[]} totals
 */
function drawShares(options, totals) {
  const all = totals.reduce((sum, votes) => sum + votes, 0);
  const rows = options.map((runs, k) => {
    const share = `${Math.round((100 * (totals[k] ?? 0)) / (all || 1))}%`;
    const row = html("li", {}, html("span", {}, ...drawRuns(runs)), html("b", {}, share));
    row.style.setProperty("--share", share);
    return row;
  });
  return html("ol", { class: "shares" }, ...rows);
}
