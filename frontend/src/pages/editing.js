/**
 * @import {LiveRoom} from "../link/live.js"
 * @import {Controls} from "../ui/app.js"
 * @import {Probe} from "../ui/plot/probe.js"
 */
import { Edits } from "../link/edits.js";
import { isExperiment } from "../model/panels.js";
import { set } from "../ui/dom.js";
import { explainingRefusals } from "../ui/notices.js";
import { Editor } from "../ui/plot/editor.js";

const changesTraining = (/** @type {object} */ settings) =>
  !["surface", "threshold", "hard", "hideHeldOut"].some((name) => name in settings);

/**
 * Prepares a page's fields, and returns what it needs to change a lab.
 * @param {LiveRoom} room
 * @param {Probe} probe
 * @returns {Controls}
 */
export function controlsOf(room, probe) {
  const { screen } = room;
  const send = explainingRefusals(room);
  const groups = document.querySelectorAll("fieldset[data-until-ended]");
  screen.show(({ state }) => {
    for (const group of groups) set(group, { disabled: state.class.ended });
  });
  return {
    room,
    send,
    sendToLab(command) {
      if (screen.you?.role !== "student") return send(command);
      // Without this, a run with the old setting would count as a result of the new one.
      const startsRun = command.type === "train" || (command.type === "configure" && changesTraining(command));
      if (startsRun && screen.state && isExperiment(screen.state, screen)) void send({ type: "reset", own: true });
      return send({ ...command, own: true });
    },
    editor: new Editor(probe, new Edits(screen, send)),
  };
}
