/** @import {Voting} from "./voting.js" */

import { changeDetector } from "../../model/screen.js";
import { t } from "../../model/text.js";
import { find, set, setText } from "../../ui/dom.js";
import { drawHistogram } from "../../ui/histogram.js";
import { drawProse } from "../../ui/prose.js";

/** Returns what draws the histogram of a number, the share of the class that was right, and the explanation. */
export function outcome() {
  const [whole, histogram, conclusion, share, explanation] = [
    "#outcome",
    "#histogram",
    "#conclusion",
    "#share-right",
    "#explanation",
  ].map((id) => find(id));
  const [recounted, explained] = [changeDetector(), changeDetector()];
  return (/** @type {Voting} */ voting) => {
    const { question, results, mine } = voting;
    const { solution, prose = [] } = question;
    const hasHistogram = question.kind === "number" && results.length > 0;
    // During a second round the histogram is the first's, which this vote is no part of.
    const own = question.open ? undefined : mine?.value;
    if (recounted(hasHistogram && results, solution, own))
      histogram.replaceChildren(...(hasHistogram ? [drawHistogram(results, { solution, own })] : []));
    if (explained(question.explanation, question.tex)) explanation.replaceChildren(...drawProse(prose, "h3"));
    setText(share, shareRight(voting));
    const hasConclusion = prose.length > 0 || shareRight(voting) !== "";
    set(histogram, { hidden: !hasHistogram });
    set(share, { hidden: !shareRight(voting) });
    set(explanation, { hidden: prose.length === 0 });
    set(conclusion, { hidden: !hasConclusion });
    set(whole, { hidden: !hasHistogram && !hasConclusion });
  };
}

/** @param {Voting} voting */
function shareRight({ question, results }) {
  const [first, second] = results.flatMap(({ voters, right = 0 }) =>
    voters ? `${Math.round((100 * right) / voters)}%` : [],
  );
  if (!question.solution || !first) return "";
  return second ? t("vote.shareRightTwice", { first, second }) : t("vote.shareRight", { share: first });
}
