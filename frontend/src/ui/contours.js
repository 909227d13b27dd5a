/** Paints a grid of heights as filled contours. */

export const BANDS = 12;
// Costs that overflow have heights above this.
const OVERFLOW = 1.05;
const LINE_STRENGTH = 0.2;

/**
 * @param {HTMLCanvasElement} canvas Its style gives the colours.
 * @param {Float64Array} heights
 * @param {number} size In pixels.
 */
export function paintContours(canvas, heights, size) {
  canvas.width = canvas.height = size;
  const context = canvas.getContext("2d");
  if (!context) return;
  const style = getComputedStyle(canvas);
  const [low, high, ink, warning] = ["--low", "--high", "--ink", "--warning"].map((name) =>
    rgbOf(style.getPropertyValue(name)),
  );
  const fills = Array.from({ length: BANDS }, (_, band) => mixed(low, high, band / (BANDS - 1)));
  const image = context.createImageData(size, size);
  const { data } = image;
  const [lineWidth, stripe] = [Math.max(size / 900, 0.7), Math.ceil(size / 100)];

  const rowAt = smoothRows(heights, size);
  let [here, below] = [new Float32Array(size), rowAt(0, new Float32Array(size))];
  for (let y = 0, at = 0; y < size; y++) {
    [here, below] = [below, rowAt(y + 1, here)];
    for (let x = 0; x < size; x++, at += 4) {
      const level = here[x];
      const fill = fills[level < 0 ? 0 : level >= BANDS ? BANDS - 1 : level | 0];
      const nearest = (level + 0.5) | 0;
      let over = ink;
      let part = 0;
      if (level > OVERFLOW * BANDS) {
        over = warning;
        part = (x + y) % (3 * stripe) < stripe ? 0.55 : 0;
      } else if (nearest > 0 && nearest < BANDS) {
        // The height to go, over the steepness, is the distance to the contour. That keeps every line equally thin.
        const across = here[x > 0 ? x - 1 : 1] - level;
        const down = below[x] - level;
        const distance = Math.abs(level - nearest) / (Math.sqrt(across * across + down * down) + 1e-9);
        if (distance < lineWidth + 0.5) part = LINE_STRENGTH * Math.min(lineWidth + 0.5 - distance, 1);
      }
      data[at] = fill[0] + part * (over[0] - fill[0]);
      data[at + 1] = fill[1] + part * (over[1] - fill[1]);
      data[at + 2] = fill[2] + part * (over[2] - fill[2]);
      data[at + 3] = 255;
    }
  }
  context.putImageData(image, 0, 0);
}

/**
 * Returns a way to fill one row of pixels, counted from the top, with heights in bands.
 * @param {Float64Array} heights
 * @param {number} size
 */
function smoothRows(heights, size) {
  const side = Math.sqrt(heights.length);
  const blends = Array.from({ length: size + 1 }, (_, pixel) => blendAt((pixel * (side - 1)) / (size - 1), side));
  const rows = Array.from({ length: side }, (_, fromTop) => {
    const [row, wide] = [heights.subarray((side - 1 - fromTop) * side), new Float32Array(size)];
    for (let x = 0; x < size; x++) {
      const { first, shares } = blends[x];
      for (let k = 0; k < 4; k++) wide[x] += BANDS * shares[k] * row[first + k];
    }
    return wide;
  });
  /** @type {(y: number, out: Float32Array<ArrayBuffer>) => Float32Array<ArrayBuffer>} */
  return (y, out) => {
    const { first, shares } = blends[y];
    const [a, b, c, d] = rows.slice(first, first + 4);
    const [p, q, r, s] = shares;
    for (let x = 0; x < size; x++) out[x] = p * a[x] + q * b[x] + r * c[x] + s * d[x];
    return out;
  };
}

/**
 * Returns the shares that four neighbouring values have in the cubic through them, at a place among them.
 * @param {number} place
 * @param {number} count Of the values.
 */
function blendAt(place, count) {
  const first = Math.min(Math.max(Math.floor(place) - 1, 0), count - 4);
  const [a, b, c, d] = [0, 1, 2, 3].map((k) => place - first - k);
  return { first, shares: [(-b * c * d) / 6, (a * c * d) / 2, (-a * b * d) / 2, (a * b * c) / 6] };
}

/** @param {string} colour With three or six hexadecimal digits. */
function rgbOf(colour) {
  const digits = colour.trim().slice(1);
  const parts = digits.length === 3 ? [...digits].map((digit) => digit + digit) : (digits.match(/../g) ?? []);
  return parts.map((part) => Number.parseInt(part, 16));
}

/**
 * @param {number[]} from
 * @param {number[]} to
 * @param {number} part
 */
function mixed(from, to, part) {
  return from.map((value, k) => value + part * (to[k] - value));
}
