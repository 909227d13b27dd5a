import { INK_SCALE } from "../../model/protocol.js";
import { html, set, svg } from "../../ui/dom.js";

/** What can be drawn on, by its name in the protocol. */
export const SURFACES = /** @type {const} */ ({ slide: "#slide .sheet", plot: "#plot" });

/** Returns a sheet of ink that covers whatever it is appended to. */
export function inkLayer() {
  const paths = [svg("path", { class: "halo" }), svg("path")];
  const picture = svg("svg", { viewBox: `0 0 ${INK_SCALE} ${INK_SCALE}`, preserveAspectRatio: "none" }, ...paths);
  return {
    element: html("div", { class: "ink", "aria-hidden": "true" }, picture),
    /** @param {{points: number[]}[]} strokes */
    show(strokes) {
      // The tiny last step makes a dot of a stroke with only one point.
      const d = strokes.map(({ points }) => `M${points.join(" ")}h.01`).join("");
      for (const path of paths) set(path, { d });
    },
  };
}
