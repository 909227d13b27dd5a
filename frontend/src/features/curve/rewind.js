/**
 * @import {View} from "../../model/screen.js"
 * @import {EditingApp} from "../../ui/app.js"
 */

import { latestOnly } from "../../link/latest.js";
import { changeDetector } from "../../model/screen.js";
import { lastEpoch } from "../../model/state.js";
import { t } from "../../model/text.js";
import { find, html, onSubmit, set } from "../../ui/dom.js";

/**
 * Lets the teacher go to any epoch reached so far: on the cost curve, and with the
 * matrix view's slider.
 * @param {EditingApp} app
 */
export function mount({ screen, curve, send }) {
  // An unseen slider over the curve gives it dragging, touch and keys.
  const scrubber = html("input", { id: "scrubber", type: "range", "aria-label": t("rewind.scrubber"), min: 0 });
  find("#curve .canvas").append(scrubber);
  const [slider, number] = ["#iteration", "#iteration-number"].map((selector) => find(selector, HTMLInputElement));
  const latest = () => lastEpoch(screen.state);

  let moves = 0;
  const stream = latestOnly(send, () => {
    moves++;
    screen.redraw();
  });
  for (const input of [scrubber, slider]) {
    input.addEventListener("input", () =>
      stream.send({
        type: "rewind",
        epoch: Math.max(Math.min(input.valueAsNumber, latest()), screen.state?.curve[0]?.epoch ?? 0),
      }),
    );
  }
  number.addEventListener("change", () => stream.send({ type: "rewind", epoch: number.valueAsNumber }));
  number.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    // Submitting the form would run again from the start.
    event.preventDefault();
    number.blur();
  });

  const form = onSubmit(find("#iterations"), () => {
    void send({ type: "reset" });
    return send({ type: "train", epochs: find("#iteration-count", HTMLInputElement).valueAsNumber });
  });

  const changed = changeDetector();
  /** @type {View} */
  const draw = ({ state }) => {
    const { chart } = curve;
    const epoch = screen.state?.frame.epoch ?? 0;
    set(form, { hidden: state.focus.view !== "matrices" || state.class.ended });
    if (!chart || stream.busy || !changed(chart, epoch, moves, state.class.ended)) return;
    Object.assign(scrubber.style, { left: `${chart.left}px`, width: `${chart.right - chart.left}px` });
    for (const input of [scrubber, slider, number]) {
      set(input, {
        max: input === scrubber ? chart.epochs.end : latest(),
        disabled: latest() === 0 || state.class.ended,
      });
      input.valueAsNumber = epoch;
    }
  };
  return { draw };
}
