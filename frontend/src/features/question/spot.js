/**
 * @import {App} from "../../ui/app.js"
 * @import {Ballot, Voting} from "./voting.js"
 */

import { changeDetector } from "../../model/screen.js";
import { t } from "../../model/text.js";
import { drawCloud } from "../../ui/cloud.js";
import { html, set } from "../../ui/dom.js";
import { nudged } from "../../ui/plot/nudge.js";

// A tap that comes this soon after the vote has closed was meant as a vote, and must not add a point.
const LATE_TAP_MS = 2000;

/**
 * Lays the class's cloud and this screen's own spot over the plot. While a student may vote, it takes their taps from the plot's tools.
 * @param {App} app
 * @param {(ballot: Ballot) => unknown} cast
 */
export function spotLayer({ plot: { element: plot }, probe, page }, cast) {
  const [dots, own] = [html("div"), html("div", { id: "own-spot", "data-label": t("vote.yours"), hidden: true })];
  const layer = html("div", { id: "cloud", hidden: true }, dots, own);
  plot.append(layer);
  const [changed, newAnswer] = [changeDetector(), changeDetector()];
  /** @type {string | undefined} Names the network that was on show when the answer came. */
  let answeredBy;
  let [mayVote, closedAt] = [false, -Infinity];

  /** @param {boolean} isOpen */
  const offerVote = (isOpen) => {
    if (isOpen === mayVote) return;
    [mayVote, closedAt] = [isOpen, performance.now()];
    // A replay's plot is otherwise only a picture.
    if (page === "replay") set(plot, { tabindex: isOpen && 0, role: isOpen ? "application" : "img" });
  };
  const takesTaps = () => mayVote || performance.now() - closedAt < LATE_TAP_MS;
  /** @param {{x1: number, x2: number}} place */
  const tap = ({ x1, x2 }) => mayVote && cast({ spot: [x1, x2] });

  plot.addEventListener("pointerdown", (event) => takesTaps() && event.stopImmediatePropagation(), { capture: true });
  /** @param {MouseEvent} event */
  const takeClick = (event) => {
    if (!mayVote) return;
    event.stopImmediatePropagation(); // In a replay, it would also start the player.
    tap(probe.placeOf(event));
  };
  plot.addEventListener("click", takeClick, { capture: true });
  plot.addEventListener("keydown", (event) => {
    const place = nudged(probe, probe.place, event.key, event.shiftKey);
    if (!takesTaps() || (event.key !== "Enter" && !event.key.startsWith("Arrow"))) return;
    event.preventDefault(); // so that the page's own keys pass it by
    probe.moveTo(place, "keys");
    if (event.key === "Enter") tap(place);
  });

  /** @param {Voting} voting */
  const draw = ({ state: { setup, focus, frame }, question, results, mine, mayVote: isOpen, isAlone }) => {
    const network = [setup.network.hidden, frame.epoch].join();
    if (newAnswer(question.id, Boolean(question.solution))) answeredBy = question.solution && network;
    // In homework the student may go on with another network, which the answer's veil would only hide.
    const isOutdated = isAlone && answeredBy !== undefined && answeredBy !== network;
    // A place on the bent plane is not the one that was asked about.
    const isShown = question.kind === "spot" && focus.view !== "bend" && !isOutdated;
    offerVote(isShown && isOpen);
    set(layer, { hidden: !isShown, "data-earlier": !isAlone && results.length < (question.round ?? 1) });
    if (!isShown) return;
    const [low, high] = setup.range;
    if (changed(results, question.solution, low, high))
      dots.replaceChildren(drawCloud(question, results.at(-1), setup.range));
    const [across, up] = (mine?.spot ?? []).map((x) => (x - low) / (high - low));
    set(own, { hidden: !mine?.spot, "data-flip-x": across > 0.7 });
    if (mine?.spot) Object.assign(own.style, { left: `${100 * across}%`, bottom: `${100 * up}%` });
  };
  const leave = () => {
    offerVote(false);
    set(layer, { hidden: true });
  };
  return { draw, leave };
}
