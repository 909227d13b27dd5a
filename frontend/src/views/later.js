/**
 * @import {BoardOptions} from "../board/board.js"
 * @import {Plot} from "../plot/plot.js"
 */
import { showBoard } from "../board/board.js";
import { bendView } from "./bend.js";
import { insideView } from "./inside.js";
import { spreadView } from "./spread.js";

export { showOwnLab } from "./own-lab.js";

/**
 * Shows the views that no first plot needs.
 * @param {Plot} plot
 * @param {BoardOptions} options
 */
export function showRest(plot, options) {
  const { screen } = plot;
  showBoard(screen, options);
  screen.show(spreadView(screen), insideView(plot, options.diagram), bendView(plot));
}
