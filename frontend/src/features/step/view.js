/** @import {App, Controls} from "../../ui/app.js" */
import { boardView } from "./board.js";

/**
 * Shows the board: Step's equations, the matrices, and the sum of the lines.
 * @param {App & Partial<Controls>} app
 */
export function mount({ page, screen, diagram, room, send }) {
  return { draw: boardView(screen, { diagram, room, send: page === "student" ? undefined : send }) };
}
