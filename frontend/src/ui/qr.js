import { set, svg } from "./dom.js";

// Scanners need this many light squares round the code.
const QUIET_ZONE = 4;

/**
 * @param {Element} picture
 * @param {string[]} rows
 */
export function drawQR(picture, rows) {
  const side = rows.length + 2 * QUIET_ZONE;
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map(({ index, 0: run }) => `M${index} ${y}h${run.length}v1H${index}z`),
  );
  set(picture, { viewBox: `${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}` }).replaceChildren(
    svg("path", { d: runs.join("") }),
  );
}
