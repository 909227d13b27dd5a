/**
 * @import {Words} from "../../model/protocol.js"
 * @import {Ballot, Voting} from "./voting.js"
 */

import { optionRunsOf, optionsOf, rightOptions } from "../../model/question.js";
import { changeDetector } from "../../model/screen.js";
import { t } from "../../model/text.js";
import { button, find, html, set } from "../../ui/dom.js";
import { drawRuns } from "../../ui/prose.js";

// Options this short sit side by side on a phone, which leaves the plot in view.
const SHORT_OPTION = 14;

/**
 * Returns what draws a question's options, with their shares of the votes.
 * @param {(ballot: Ballot) => unknown} cast
 */
export function optionList(cast) {
  const list = find("#options");
  const [asked, tallied] = [changeDetector(), changeDetector()];
  return (/** @type {Voting} */ { question, state, mine, mayVote, totals, isAlone }) => {
    const [options, right] = [optionsOf(question, state), rightOptions(question)];
    set(list, { hidden: options.length === 0 });
    const wording = [question.id, question.tex, options.join("\n")];
    if (asked(...wording)) {
      const buttons = optionRunsOf(question, state).map((runs, choice) =>
        optionButton(runs, () => void cast({ choice })),
      );
      list.replaceChildren(...buttons.map((option) => html("li", {}, option)));
    }
    const isCompact = (isAlone || !question.totals) && options.every((text) => text.length <= SHORT_OPTION);
    list.style.setProperty("--option", isCompact ? "9em" : "100%");
    const hasNewVotes = tallied(...wording, totals.join(";"));
    list.querySelectorAll("button").forEach((option, k) => {
      set(option, { disabled: !mayVote, "aria-pressed": String(mine?.choice === k), "data-right": right.includes(k) });
      const shareOf = (/** @type {number[]} */ row) => row[k] / (row.reduce((sum, votes) => sum + votes) || 1);
      if (hasNewVotes) drawShares(option, totals.map(shareOf));
    });
  };
}

/**
 * @param {HTMLElement} option
 * @param {number[]} shares Its share of each round's votes, from 0 to 1.
 */
function drawShares(option, shares) {
  const percents = shares.map((share) => `${Math.round(100 * share)}%`);
  const bars = percents.map((percent, k) => {
    const bar = html("span", { class: "round" }, t("vote.roundShare", { round: k + 1, share: percent }));
    bar.style.setProperty("--share", percent);
    return bar;
  });
  option.style.setProperty("--share", percents.length === 1 ? percents[0] : "0");
  find(":scope > b", HTMLElement, option).replaceChildren(...(bars.length > 1 ? bars : percents));
}

/**
 * @param {Words[]} runs
 * @param {() => void} choose
 */
function optionButton(runs, choose) {
  const option = button("", choose);
  option.append(html("span", { "data-own-label": t("vote.yours") }, ...drawRuns(runs)), html("b"));
  return option;
}
