/** Straight lines from point to point. Unlike a Path2D, they can be read back. */
export class Outline {
  /** @param {...number} points Each one's x and y. A pair that is not a number lifts the pen. */
  constructor(...points) {
    this.points = points;
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  moveTo(x, y) {
    this.points.push(Number.NaN, Number.NaN, x, y);
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  lineTo(x, y) {
    this.points.push(x, y);
  }

  toPath() {
    const [{ points }, path] = [this, new Path2D()];
    for (let k = 0; k < points.length; k += 2) {
      if (Number.isNaN(points[k + 1])) continue;
      if (Number.isNaN(points[k - 1])) path.moveTo(points[k], points[k + 1]);
      else path.lineTo(points[k], points[k + 1]);
    }
    return path;
  }
}
