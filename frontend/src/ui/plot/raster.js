/**
 * @typedef {object} Ink Lengths are in the image's pixels.
 * @property {number} colour Blue, green and red, from the high byte down.
 * @property {number} alpha From 0 to 1.
 * @property {number} width
 * @property {number[]} dashes The length of a dash and of a gap, or neither.
 */

/**
 * Draws smooth lines with round ends straight into a square image. Where lines meet, the more opaque one shows,
 * so that a joint is no darker than the rest. Lines under a pixel wide have square ends, and add up, as a canvas's do.
 * @param {Int32Array} pixels
 * @param {number[]} points As an Outline has them.
 * @param {number} scale The pixels in each of the points' units.
 * @param {Ink} ink
 */
export function rasterise(pixels, points, scale, { colour, alpha, width, dashes: [dash = 1, gap = 0] }) {
  const side = Math.sqrt(pixels.length) | 0;
  const reach = (width + 1) / 2;
  const opaque = (255 * alpha) | 0;
  const frequency = 1 / (dash + gap);
  const inked = dash * frequency;
  const isHairline = width < 1;
  let travelled = 0;
  for (let k = 2; k < points.length; k += 2) {
    // A line is swept along u, which is x unless the line is steep, and each step covers a few pixels along v.
    const steep = Math.abs(points[k + 1] - points[k - 1]) > Math.abs(points[k] - points[k - 2]) ? 1 : 0;
    const uStride = steep ? side : 1;
    const vStride = steep ? 1 : side;
    const u0 = scale * points[k - 2 + steep] - 0.5;
    const v0 = scale * points[k - 1 - steep] - 0.5;
    const du = scale * points[k + steep] - 0.5 - u0;
    const dv = scale * points[k + 1 - steep] - 0.5 - v0;
    const length = Math.sqrt(du * du + dv * dv);
    if (!(length > 0)) {
      if (length !== 0) travelled = 0;
      continue;
    }
    const cos = du / length;
    const sin = dv / length;
    const slope = dv / du;
    const spread = reach / Math.abs(cos);
    const cap = isHairline ? 0 : reach;
    const end = firstAfter(u0 + Math.max(du, 0) + cap, side);
    for (let u = firstAfter(u0 + Math.min(du, 0) - cap, side); u < end; u++) {
      const centre = v0 + (u - u0) * slope;
      const middle = (u - u0) / cos;
      // A dash ends with a whole step, which is too small a slant to see.
      const periods = (travelled + middle) * frequency;
      if (periods - Math.floor(periods) > inked) continue;
      if (isHairline) {
        const v = firstAfter(centre, side + 1);
        const share = (opaque * (v - centre)) | 0;
        if (v > 0 && v <= side) addUp(pixels, u * uStride + (v - 1) * vStride, colour, share);
        if (centre > -1 && v < side) addUp(pixels, u * uStride + v * vStride, colour, opaque - share);
        continue;
      }
      const last = firstAfter(centre + spread, side);
      for (let v = firstAfter(centre - spread, side); v < last; v++) {
        const across = (v - centre) * cos;
        const along = middle + (v - centre) * sin;
        const beyond = along < 0 ? along : along > length ? along - length : 0;
        const cover = reach - (beyond === 0 ? Math.abs(across) : Math.sqrt(across * across + beyond * beyond));
        const opacity = cover < 1 ? (cover * opaque) | 0 : opaque;
        const at = u * uStride + v * vStride;
        if (opacity > 0 && opacity >= pixels[at] >>> 24) pixels[at] = (opacity << 24) | colour;
      }
    }
    travelled += length;
  }
}

/**
 * Returns the first whole number above a place, from 0 up to a limit.
 * @param {number} place
 * @param {number} limit
 */
function firstAfter(place, limit) {
  return place >= limit - 1 ? limit : place >= 0 ? (place | 0) + 1 : 0;
}

/**
 * Makes a pixel more opaque. It keeps its colour if that is the stronger.
 * @param {Int32Array} pixels
 * @param {number} at
 * @param {number} colour
 * @param {number} opacity
 */
function addUp(pixels, at, colour, opacity) {
  const beneath = pixels[at] >>> 24;
  const total = beneath + ((opacity * (256 - beneath)) >> 8);
  pixels[at] = (total << 24) | (opacity < beneath ? pixels[at] & 0xffffff : colour);
}
