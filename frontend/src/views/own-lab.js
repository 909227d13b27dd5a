/**
 * @import {Send} from "../console/controls.js"
 * @import {State} from "../model/types.js"
 * @import {Editor} from "../plot/editor.js"
 * @import {Diagram} from "./diagram.js"
 */
import { showControls } from "../console/controls.js";
import { openDrawer, wireDrawers } from "../console/drawers.js";
import { enableHandEdits } from "../console/hand.js";
import { showTuning } from "../console/tuning.js";
import { find, onClick, set, setText } from "../dom.js";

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
  onClick("#next", () => send({ type: "turn", by: 1 }));
  onClick("#back", () => send({ type: "turn", by: -1 }));
  onClick("#done", () => send({ type: "endWalk" }));
  screen.show(({ state }) => {
    set(document.body, { "data-own": Boolean(state.exploration), "data-own-points": screen.mayUse("points") });
    if (!state.exploration) openDrawer(undefined);
    if (!screen.mayUse("hand")) find("#by-hand", HTMLDialogElement).close();
    if (state.exploration)
      setText(find("#own-note"), noteOf(state, screen.mayUse("hand") && editor.plot.chords.length > 0));
  });
}

/**
 * @param {State} state
 * @param {boolean} mayDrag
 */
function noteOf({ spread, frame }, mayDrag) {
  if (!spread || spread.labs < 2 || frame.total === 0 || (frame.epoch === 0 && !mayDrag))
    return mayDrag ? "Drag a line or its number." : "This lab is your own.";
  const bin = Math.min(Math.floor((frame.cost / spread.highest) * spread.bins.length), spread.bins.length - 1);
  const ahead = spread.bins.slice(0, bin).reduce((sum, count) => sum + count, 0);
  return ahead ? `${ahead} of ${spread.labs} have a lower cost.` : "Your cost is among the lowest.";
}
