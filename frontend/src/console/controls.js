/**
 * @import {Answer, Command} from "../model/types.js"
 * @import {Screen, View} from "../screen.js"
 */
import { button, find, html, onClick, set, setText } from "../dom.js";
import { request } from "../link/api.js";
import { counted, readNumber } from "../model/words.js";
import { changeDetector } from "../screen.js";
import { toast } from "../views/notices.js";

/** @typedef {(command: Command) => Promise<Answer>} Send */

const [CLASS_POINTS, EMPTY] = ["(class)", "(empty)"];
const NEURON_CHOICES = [1, 2, 3, 4];

/**
 * Wires the console's one row of controls.
 * @param {Screen} screen
 * @param {Send} send
 */
export function showControls(screen, send) {
  onClick("#reset", () => send({ type: "reset" }));
  onClick("#step", () => send({ type: "step" }));
  // A second press on a slow network would add 200 more epochs.
  let asking = false;
  const train = onClick("#train", async () => {
    if (asking || train.getAttribute("aria-disabled") === "true") return;
    asking = true;
    await send({ type: "train" });
    asking = false;
  });
  const play = onClick("#play", () => {
    const speed = Number(find("#speed", HTMLSelectElement).value);
    void send(screen.state?.run.running ? { type: "pause" } : { type: "play", speed });
  });
  screen.show(sceneMenu(screen, send), neuronChoice(send), rateField(screen, send), ({ state }) => {
    const { running, until } = state.run;
    for (const group of document.querySelectorAll("fieldset[data-until-ended]"))
      set(group, { disabled: state.class.ended });
    // Not `disabled`, which would drop the keyboard's focus.
    set(train, { "aria-disabled": String(running && until !== undefined) });
    const latest = state.curve[state.curve.length - 1]?.epoch ?? 0;
    set(find("#step"), { "data-harmless": !running && state.frame.epoch >= latest });
    setText(play, running ? "Pause" : "Play");
  });
}

/**
 * Loads a scene. With students in the room, a demo is for watching, and anything else for adding to.
 * @param {Screen} screen
 * @param {Send} send
 * @param {unknown} scene
 */
export async function loadScene(screen, send, scene) {
  const isKept = typeof scene === "string" && scene.startsWith(CLASS_POINTS);
  const { error } = await send(
    isKept ? { type: "loadClassPoints", set: Number(scene.slice(CLASS_POINTS.length)) } : { type: "load", scene },
  );
  if (error || !screen.state?.class.heads) return;
  await send({ type: "setRules", mode: screen.state.setup.title ? "watch" : "contribute" });
}

/**
 * @param {Screen} screen
 * @param {Send} send
 * @returns {View}
 */
function sceneMenu(screen, send) {
  const menu = find("#scene", HTMLSelectElement);
  const own = find("#scene option", HTMLOptionElement);
  const showCurrent = () => {
    menu.value = screen.state?.setup.name ?? own.value;
  };
  const fillMenu = async () => {
    /** @type {{scenes: {name: string, title: string}[]}} */
    const { scenes } = await request("GET", "scenes");
    menu.append(...scenes.map(({ name, title }) => html("option", { value: name }, title)));
    showCurrent();
  };
  const keepTrying = () => void fillMenu().catch(() => setTimeout(keepTrying, 2000));
  keepTrying();

  const load = () => loadScene(screen, send, menu.value === EMPTY ? {} : menu.value).then(showCurrent);
  menu.addEventListener("change", load);
  const reload = onClick("#reload", load);
  const changed = changeDetector();
  const kept = html("optgroup", { label: "Put aside" });
  own.after(html("option", { value: EMPTY }, "An empty plot"), kept);
  return ({ state: { setup, class: people } }) => {
    if (!changed(setup, String(people.pointsKept))) return;
    set(reload, { hidden: !setup.name });
    setText(set(own, { hidden: Boolean(setup.name) }), setup.title || "The class's points");
    const sets = (people.pointsKept ?? []).flatMap((count, index) =>
      count ? [html("option", { value: CLASS_POINTS + index }, `The class's ${counted(count, "point")}`)] : [],
    );
    set(kept, { hidden: sets.length === 0 }).replaceChildren(...sets);
    showCurrent();
  };
}

/**
 * @param {Send} send
 * @returns {View}
 */
function neuronChoice(send) {
  const choices = NEURON_CHOICES.map((count) =>
    button(String(count), () => send({ type: "configure", hidden: [count] }), {
      "aria-label": counted(count, "hidden neuron"),
    }),
  );
  find("#neurons").append(...choices);
  return ({ state }) => {
    choices.forEach((choice, k) => {
      set(choice, { "aria-pressed": String(state.setup.network.hidden.join() === String(NEURON_CHOICES[k])) });
    });
  };
}

/**
 * @param {Screen} screen
 * @param {Send} send
 * @returns {View}
 */
function rateField(screen, send) {
  const field = find("#rate", HTMLInputElement);
  const showCurrent = () => {
    field.value = String(screen.state?.setup.training.rate ?? 1);
  };
  field.addEventListener("change", async () => {
    const rate = readNumber(field.value);
    if (Number.isFinite(rate)) await send({ type: "configure", rate });
    else toast("The learning rate must be a number, such as 0.3.");
    showCurrent();
  });
  field.addEventListener("keydown", ({ key }) => key === "Enter" && field.blur());
  const changed = changeDetector();
  return ({ state }) => {
    if (changed(state.setup.training.rate)) showCurrent();
  };
}
