/**
 * Drops the points that a line can do without, by the method of Ramer, Douglas and Peucker. Both ends always stay.
 * @param {number[]} points Each x and y in turn.
 * @param {number} tolerance How far the line may move.
 * @returns {number[]}
 */
export function simplify(points, tolerance) {
  if (points.length <= 4) return points;
  const [x0, y0, x1, y1] = [...points.slice(0, 2), ...points.slice(-2)];
  const [dx, dy] = [x1 - x0, y1 - y0];
  let [farthest, distance] = [0, tolerance];
  for (let k = 2; k < points.length - 2; k += 2) {
    const [x, y] = [points[k] - x0, points[k + 1] - y0];
    // Measuring to the segment, and not to its endless line, keeps the tip of a stroke that doubles back.
    const along = Math.min(Math.max((x * dx + y * dy) / (dx * dx + dy * dy || 1), 0), 1);
    const off = Math.hypot(x - along * dx, y - along * dy);
    if (off > distance) [farthest, distance] = [k, off];
  }
  if (farthest === 0) return [x0, y0, x1, y1];
  return simplify(points.slice(0, farthest + 2), tolerance).concat(
    simplify(points.slice(farthest), tolerance).slice(2),
  );
}
