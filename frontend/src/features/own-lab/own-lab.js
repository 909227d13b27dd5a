/**
 * @import {Send} from "../../link/live.js"
 * @import {State} from "../../model/types.js"
 * @import {Editor} from "../../ui/plot/editor.js"
 * @import {Diagram} from "../../ui/diagram/diagram.js"
 */

import { changeDetector } from "../../model/screen.js";
import { find, onClick, set, setText } from "../../ui/dom.js";
import { openDrawer, wireDrawers } from "../../ui/drawers.js";
import { showControls } from "../controls/controls.js";
import { showTuning } from "../settings/settings.js";
import { enableHandEdits } from "../weights/weights.js";

/**
 * Gives a student the controls that the teacher allows in their own lab.
 * @param {Editor} editor
 * @param {Diagram} diagram
 * @param {Send} sendToRoom
 */
export function showOwnLab(editor, diagram, sendToRoom) {
  const { screen } = editor;
  /** @type {Send} */
  const send = (command) => sendToRoom({ ...command, own: true });
  showControls(screen, send);
  showTuning(screen, send);
  wireDrawers();
  enableHandEdits(editor, diagram, send);
  onClick("#next", () => void send({ type: "turn", by: 1 }));
  onClick("#back", () => void send({ type: "turn", by: -1 }));
  onClick("#done", () => send({ type: "endWalk" }));
  const newLab = changeDetector();
  /** @type {Float32Array | undefined} */
  let start;
  screen.show(({ state }) => {
    set(document.body, { "data-own": Boolean(state.exploration), "data-own-points": screen.mayUse("points") });
    if (!state.exploration) openDrawer(undefined);
    if (!screen.mayUse("hand")) find("#by-hand", HTMLDialogElement).close();
    if (!state.exploration) return;
    const { weights, epoch } = state.frame;
    if (newLab(state.exploration)) start = weights;
    const mayDrag = screen.mayUse("hand") && editor.plot.chords.length > 0;
    const hasTried = epoch > 0 || (mayDrag && weights.some((weight, k) => weight !== start?.[k]));
    setText(
      find("#own-note"),
      (hasTried && standingOf(state)) || (mayDrag ? "Drag a line or its number." : "This lab is your own."),
    );
  });
}

/**
 * Says how a lab's cost compares with the others', if there are any.
 * @param {State} state
 */
function standingOf({ spread, frame }) {
  if (!spread || spread.labs < 2 || frame.total === 0) return undefined;
  const bin = Math.min(Math.floor((frame.cost / spread.highest) * spread.bins.length), spread.bins.length - 1);
  const ahead = spread.bins.slice(0, bin).reduce((sum, count) => sum + count, 0);
  if (ahead > 0) return `At least ${ahead} of ${spread.labs} ${ahead === 1 ? "has" : "have"} a lower cost.`;
  // The histogram cannot tell apart those who share a bar.
  const level = spread.bins[bin];
  return level > spread.labs / 4 && level > 1
    ? `${level} of ${spread.labs} have about your cost.`
    : "Your cost is among the lowest.";
}
