/**
 * @import {BoardOptions} from "../board/board.js"
 * @import {Screen} from "../screen.js"
 */
import { showBoard } from "../board/board.js";
import { spreadView } from "./spread.js";

export { showOwnLab } from "./own-lab.js";

/**
 * Shows the views that no first plot needs.
 * @param {Screen} screen
 * @param {BoardOptions} options
 */
export function showRest(screen, options) {
  showBoard(screen, options);
  screen.show(spreadView(screen));
}
