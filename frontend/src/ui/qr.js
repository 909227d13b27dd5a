import { set, svg } from "./dom.js";

// Scanners need this many light squares round the code.
export const QUIET_ZONE = 4;

/**
 * Returns a code's dark squares as an SVG path.
 * @param {string[]} rows
 */
export function pathOfQR(rows) {
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map(({ index, 0: run }) => `M${index} ${y}h${run.length}v1H${index}z`),
  );
  return runs.join("");
}

/**
 * @param {Element} picture
 * @param {string[]} rows
 */
export function drawQR(picture, rows) {
  const side = rows.length + 2 * QUIET_ZONE;
  set(picture, { viewBox: `${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}` }).replaceChildren(
    svg("path", { d: pathOfQR(rows) }),
  );
}
