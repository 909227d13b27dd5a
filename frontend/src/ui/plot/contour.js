/**
 * Traces where a square grid of values crosses a level, by marching squares.
 * @param {Pick<Path2D, "moveTo" | "lineTo">} path
 * @param {ArrayLike<number>} values Row by row, from the top left.
 * @param {{side: number, step: number}} grid Values a row, and the pixels between them.
 * @param {number} level
 */
export function traceContour(path, values, { side, step }, level) {
  let crossings = 0;
  /**
   * @param {number} x
   * @param {number} y
   */
  const cross = (x, y) => (crossings++ % 2 === 0 ? path.moveTo(x * step, y * step) : path.lineTo(x * step, y * step));

  for (let row = 0; row < side - 1; row++) {
    for (let column = 0, at = row * side; column < side - 1; column++, at++) {
      const nw = values[at] - level;
      const ne = values[at + 1] - level;
      const sw = values[at + side] - level;
      const se = values[at + side + 1] - level;
      const above = nw > 0;
      if (above === ne > 0 && above === sw > 0 && above === se > 0) continue;
      // Going round the cell meets two or four crossings, which join in pairs.
      if (above !== ne > 0) cross(column + nw / (nw - ne), row);
      if (ne > 0 !== se > 0) cross(column + 1, row + ne / (ne - se));
      if (sw > 0 !== se > 0) cross(column + sw / (sw - se), row + 1);
      if (above !== sw > 0) cross(column, row + nw / (nw - sw));
    }
  }
}
