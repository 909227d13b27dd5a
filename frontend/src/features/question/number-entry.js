/**
 * @import {Screen} from "../../model/screen.js"
 * @import {Ballot, Voting} from "./voting.js"
 */

import { readNumber } from "../../model/notation.js";
import { MAX_VALUE } from "../../model/protocol.js";
import { changeDetector } from "../../model/screen.js";
import { t } from "../../model/text.js";
import { find, onClick, onSubmit, set } from "../../ui/dom.js";

/**
 * Wires the field in which a student types a number.
 * @param {Screen} screen
 * @param {(ballot: Ballot) => unknown} cast
 * @param {ReturnType<typeof import("./final-vote.js").finalVote>} final In homework, typing only chooses, and Enter confirms.
 */
export function numberEntry(screen, cast, final) {
  const [form, field] = [find("#number-entry"), find("#number-entry input", HTMLInputElement)];
  const [isNewRound, hasNewVote] = [changeDetector(), changeDetector()];
  /** @type {Voting | undefined} */
  let voting;
  let problem = "";

  const send = () => {
    const value = readNumber(field.value);
    if (Number.isNaN(value)) problem = t("vote.notANumber");
    else problem = Math.abs(value) > MAX_VALUE ? t("poll.numberTooLarge") : "";
    const { question, round, value: sent } = screen.vote ?? {};
    const isRepeat = question === voting?.question.id && round === voting?.question.round && sent === value;
    if (voting?.isAlone) final.choose(problem ? undefined : { value });
    else if (!problem && !isRepeat && voting?.mayVote) void cast({ value });
    screen.redraw();
  };
  onSubmit(form, () => {
    send();
    if (voting?.isAlone) void final.confirm();
  });
  // A phone's number pad may have only a key that puts it away, which students take for sending.
  field.addEventListener("change", () => field.value && send());
  field.addEventListener("input", () => {
    if (voting?.isAlone) send();
    // What is half typed is no mistake yet.
    problem = "";
    screen.redraw();
  });
  // Nor has that pad a minus.
  const sign = onClick("#number-entry [type=button]", () => {
    const typed = field.value.trim();
    field.value = /^[-−]/.test(typed) ? typed.slice(1) : `-${typed}`;
    if (Number.isNaN(readNumber(field.value))) field.focus();
    else send();
  });

  /** @param {Voting} now */
  const draw = (now) => {
    voting = now;
    const { question, mine, mayVote } = now;
    const isOffered = mayVote && question.kind === "number";
    if (!isOffered && form.contains(document.activeElement)) find("#question").focus();
    if (isNewRound(question.id, question.round, isOffered)) [field.value, problem] = ["", ""];
    // A vote may come from the server, after a reload. It must not replace what is being typed.
    if (hasNewVote(mine?.value, isOffered) && mine?.value !== undefined && !field.value)
      field.value = String(mine.value);
    set(form, { hidden: !isOffered });
    set(sign, { hidden: question.measure === "cost" || question.measure === "correct" });
    set(field, { "aria-invalid": problem !== "" && "true" });
  };
  return { draw, problem: () => problem };
}
