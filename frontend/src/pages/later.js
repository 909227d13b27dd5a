/**
 * @import {BoardOptions} from "../features/step/board.js"
 * @import {Probe} from "../ui/plot/probe.js"
 */

import { bendView } from "../features/bend/bend.js";
import { spreadView } from "../features/explore/spread.js";
import { offerKeyList } from "../features/keys/key-list.js";
import { insideView } from "../features/neurons/maps.js";
import { summaryView } from "../features/plot/summary.js";
import { showBoard } from "../features/step/board.js";

export { showOwnLab } from "../features/own-lab/own-lab.js";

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
