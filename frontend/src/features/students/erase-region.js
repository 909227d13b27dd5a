/** @import {EditingApp} from "../../ui/app.js" */

import { t } from "../../model/text.js";
import { confirmed } from "../../ui/confirm.js";
import { find, set } from "../../ui/dom.js";

/**
 * Lets the teacher drag over the plot, to erase the students' points there.
 * @param {EditingApp} app
 */
export function mount({ screen, editor, send }) {
  const region = find("#region");
  editor.eraseArea = async (from, to, done) => {
    const { surface } = editor.plot;
    if (!surface) return;
    const [x1, x2] = [
      [from.x1, to.x1],
      [from.x2, to.x2],
    ].map((ends) => ends.sort((a, b) => a - b));
    const edges = [
      surface.top(x2[1]),
      surface.size - surface.left(x1[1]),
      surface.size - surface.top(x2[0]),
      surface.left(x1[0]),
    ];
    set(region, { hidden: false }).style.inset = edges.map((edge) => `${edge}px`).join(" ");
    if (!done) return;
    const axis = editor.plot.heights ? "y" : "x2";
    const up = x2.map((end) => editor.plot.fieldsAt({ x1: 0, x2: end })[axis] ?? end);
    const inside = screen.points.filter(
      (p) => p.author > 0 && p.x1 >= x1[0] && p.x1 <= x1[1] && p[axis] >= up[0] && p[axis] <= up[1],
    );
    const warning = t("roster.eraseWarning", { count: inside.length });
    if (inside.length === 0 || (await confirmed(warning, t("roster.eraseThem"))))
      await send({ type: "eraseRegion", x1, [axis]: up });
    set(region, { hidden: true });
  };
}
