import { INK_SCALE } from "../../model/protocol.js";
import { changeDetector } from "../../model/screen.js";
import { html, set, svg } from "../../ui/dom.js";

/** What can be drawn on, by its name in the protocol. */
export const SURFACES = /** @type {const} */ ({ slide: "#slide .sheet", plot: "#plot" });

// A browser paints a whole path again when any of it changes, so a page of handwriting is cut into many.
const STROKES_PER_PATH = 16;

/** Returns a sheet of ink that covers whatever it is appended to. */
export function inkLayer() {
  const coats = [svg("g", { class: "halo" }), svg("g")];
  const picture = svg("svg", { viewBox: `0 0 ${INK_SCALE} ${INK_SCALE}`, preserveAspectRatio: "none" }, ...coats);
  const newPart = () => ({ paths: coats.map((coat) => coat.appendChild(svg("path"))), changed: changeDetector() });
  /** @type {ReturnType<typeof newPart>[]} */
  const parts = [];
  return {
    element: html("div", { class: "ink", "aria-hidden": "true" }, picture),
    /** @param {{points: number[]}[]} strokes Only the last may have grown since it was shown. */
    show(strokes) {
      const count = Math.ceil(strokes.length / STROKES_PER_PATH);
      for (const { paths } of parts.splice(count)) for (const path of paths) path.remove();
      for (let k = 0; k < count; k++) {
        const own = strokes.slice(k * STROKES_PER_PATH, (k + 1) * STROKES_PER_PATH);
        parts[k] ??= newPart();
        if (!parts[k].changed(own.length, own.at(-1)?.points.length, ...own)) continue;
        // The tiny last step makes a dot of a stroke with only one point.
        const d = own.map(({ points }) => `M${points.join(" ")}h.01`).join("");
        for (const path of parts[k].paths) set(path, { d });
      }
    },
  };
}
