/**
 * @import {LiveRoom} from "../link/live.js"
 * @import {Question, State} from "../model/types.js"
 * @import {Screen, View} from "../screen.js"
 */
import { button, find, html, set, setText } from "../dom.js";
import { counted, weightLabel } from "../model/words.js";
import { changeDetector } from "../screen.js";
import { toast } from "./notices.js";

// Options this short sit side by side on a phone, which leaves the plot in view.
const SHORT_OPTION = 14;

/**
 * Draws the question being asked. A student votes on it, and a replay's viewer answers for themselves.
 * @param {Screen} screen
 * @param {LiveRoom | undefined} room
 * @returns {View}
 */
export function questionCard(screen, room) {
  const [card, list] = [find("#question"), find("#options")];
  const asked = changeDetector();

  /** @param {number} choice */
  const choose = async (choice) => {
    const { id: question = 0, round = 1 } = screen.state?.question ?? {};
    const [before, vote] = [screen.vote, { question, round, choice }];
    screen.change({ vote });
    const { error } = (await room?.send({ type: "vote", question, choice })) ?? {};
    if (!error) return;
    toast(error.message);
    if (screen.vote === vote) screen.change({ vote: before });
  };

  return ({ state }) => {
    const { question } = state;
    // A step's answer waits for the page on which the weights move, and leaves the board clear until then.
    const isHeld =
      question?.kind === "weight" &&
      question.answer !== undefined &&
      state.trace?.pages[state.focus.page ?? 0].frame === 0;
    const isInTheWay = state.exploration && !question?.open && question?.answer === undefined;
    set(card, { hidden: !question || isHeld || isInTheWay || (state.class.ended && room !== undefined) });
    if (!question) return;
    const { id, round, options = [], open, totals = [] } = question;
    if (asked(id, options.join("\n"))) {
      list.replaceChildren(
        ...options.map((text, k) =>
          html(
            "li",
            {},
            optionButton(text, () => choose(k)),
          ),
        ),
      );
    }
    const isCompact = totals.length === 0 && options.every((text) => text.length <= SHORT_OPTION);
    list.style.setProperty("--option", isCompact ? "9em" : "100%");
    const { vote, tally, you } = screen;
    const mine = vote?.question === id && vote?.round === round ? vote?.choice : undefined;
    // The teacher alone sees an open vote, and not while the console is the hall's screen.
    const isCurrent =
      open && tally?.question === id && tally?.round === round && !document.documentElement.matches(".hall");
    const rounds = isCurrent && tally ? [...totals, tally.totals] : totals;
    const answer = isHeld ? undefined : question.answer;
    const mayVote = open && (!room || you?.role === "student");
    list.querySelectorAll("button").forEach((option, k) => {
      const shares = rounds.map((row) => Math.round((100 * row[k]) / (row.reduce((sum, votes) => sum + votes) || 1)));
      set(option, { disabled: !mayVote, "aria-pressed": String(mine === k), "data-right": answer === k });
      setText(find("b", HTMLElement, option), shares.map((share) => `${share}%`).join(" → "));
      option.style.setProperty("--first", `${shares[0] ?? 0}%`);
      option.style.setProperty("--second", `${shares[1] ?? 0}%`);
    });
    setText(find("#question-text"), textOf(question, state));
    setText(find("#question-state"), progress({ ...question, answer }, mine, Boolean(mayVote && !room)));
  };
}

/**
 * @param {string} text
 * @param {() => void} choose
 */
function optionButton(text, choose) {
  const option = button("", choose);
  option.append(html("span", {}, text), html("b"));
  return option;
}

/**
 * @param {Question} question
 * @param {State} state
 */
function textOf({ kind, text = "", weight = 0 }, { setup, frame }) {
  if (kind !== "weight" || weight >= frame.weights.length) return text;
  return text.replace("this weight", weightLabel(setup.network, weight).name);
}

/**
 * @param {Question} question
 * @param {number | undefined} mine
 * @param {boolean} inReplay
 */
function progress({ kind, open, round, voters = 0, answer }, mine, inReplay) {
  const votes = `${counted(voters, "vote")}${round === 2 ? " in round 2" : ""}`;
  if (inReplay) return "Choose, and then press Play to see.";
  if (open) return mine === undefined ? votes : `${votes}. You can still change yours.`;
  if (answer === undefined) return kind === "choice" ? votes : `${votes}. Now the network will tell.`;
  if (mine === undefined) return votes;
  return mine === answer ? "You had it." : "Not this time.";
}
