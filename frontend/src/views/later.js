/**
 * @import {BoardOptions} from "../board/board.js"
 * @import {Probe} from "../plot/probe.js"
 */
import { showBoard } from "../board/board.js";
import { bendView } from "./bend.js";
import { insideView } from "./inside.js";
import { offerKeyList } from "./key-list.js";
import { spreadView } from "./spread.js";
import { summaryView } from "./summary.js";

export { showOwnLab } from "./own-lab.js";

/**
 * Shows the views that no first plot needs.
 * @param {Probe} probe
 * @param {BoardOptions} options
 */
export function showRest(probe, options) {
  const { plot } = probe;
  const { screen } = plot;
  showBoard(screen, options);
  screen.show(
    spreadView(screen),
    insideView(plot, options.diagram),
    screen.smoothly(bendView(plot)),
    summaryView(probe),
  );
  offerKeyList();
}
