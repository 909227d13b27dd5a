import { find, onClick, setText } from "../dom.js";
import { asRefusal, send } from "../link/api.js";
import { readFragment } from "../link/memory.js";
import { Recording } from "../link/recording.js";
import { apply } from "../model/state.js";
import { Screen } from "../screen.js";
import { showLab } from "../views/lab.js";
import { showDeadEnd } from "../views/notices.js";

const LONGEST_WAIT_MS = 1000;

/** @param {Recording} recording */
function showPlayer(recording) {
  const { updates } = recording;
  const screen = new Screen();
  const slider = find("#position", HTMLInputElement);
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;

  const pause = () => {
    clearTimeout(timer);
    timer = undefined;
    setText(toggle, "Play");
  };
  const seek = (/** @type {number} */ index) => {
    pause();
    slider.valueAsNumber = index;
    screen.change({ state: recording.stateAt(index) });
  };
  const playOn = () => {
    const index = slider.valueAsNumber + 1;
    if (index === updates.length) return pause();
    const advance = () => {
      slider.valueAsNumber = index;
      screen.change({ state: apply(screen.state, updates[index]) });
      playOn();
    };
    timer = setTimeout(advance, Math.min(updates[index].t - updates[index - 1].t, LONGEST_WAIT_MS));
    setText(toggle, "Pause");
  };
  const toggle = onClick("#play", () => {
    if (timer) return pause();
    if (slider.valueAsNumber === updates.length - 1) seek(0);
    playOn();
  });

  slider.max = String(updates.length - 1);
  slider.addEventListener("input", () => seek(slider.valueAsNumber));
  showLab(screen);
  seek(0);
}

const [key] = readFragment();
send("GET", `recordings/${encodeURIComponent(key || "-")}`)
  .then(async (response) => showPlayer(new Recording(await response.text())))
  .catch((error) => showDeadEnd("This replay cannot be shown", asRefusal(error).message));
