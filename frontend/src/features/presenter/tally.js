/** @import {Screen, View} from "../../model/screen.js" */

import { optionRunsOf } from "../../model/question.js";
import { changeDetector } from "../../model/screen.js";
import { t } from "../../model/text.js";
import { find, html, set, setText } from "../../ui/dom.js";
import { drawRuns } from "../../ui/prose.js";

/**
 * Shows how an open vote is going, which the hall cannot see until it is revealed.
 * @param {Screen} screen
 * @returns {View}
 */
export function privateTally(screen) {
  const [panel, count, body] = ["#tally", "#tally-count", "#tally > div"].map((selector) => find(selector));
  const changed = changeDetector();
  return ({ state }) => {
    const { question } = state;
    set(panel, { hidden: !question?.open });
    if (!question?.open) return;
    const { id, round, voters = 0 } = question;
    // Someone who has voted may since have lost their connection.
    setText(count, t("presenter.voted", { voters, heads: Math.max(state.class.heads, voters) }));
    const tally = screen.tally?.question === id && screen.tally?.round === round ? screen.tally : undefined;
    if (!changed(id, round, tally)) return;
    const totals = tally?.totals ?? [];
    const all = totals.reduce((sum, votes) => sum + votes, 0);
    const rows = optionRunsOf(question, state).map((runs, k) => {
      const share = `${Math.round((100 * (totals[k] ?? 0)) / (all || 1))}%`;
      const row = html("li", {}, html("span", {}, ...drawRuns(runs)), html("b", {}, share));
      row.style.setProperty("--share", share);
      return row;
    });
    body.replaceChildren(html("ol", {}, ...rows));
  };
}
