/**
 * Draws the signs that only a maths font could enlarge or stretch: brackets, roots, sums and accents.
 * Each is a patch of the text's colour, seen through a mask in its shape, so it follows the theme and any size.
 */

const SOLID = "linear-gradient(currentColor, currentColor)";
// The part of a mask that shows the contents keeps this far from a patch, or rounding would let a hairline of it through.
const CLEARANCE = "max(0.05em, 1px)";
const BAR = "max(0.055em, 1px)";

/** @type {(box: string, d: string) => string} A shape that stretches evenly. */
const stretched = (box, d) => `<svg viewBox="0 0 ${box}" preserveAspectRatio="none"><path d="${d}"/></svg>`;

/** @type {(box: string, d: string, width: number) => string} */
const stroked = (box, d, width) =>
  `<g fill="none" stroke="black" stroke-width="${width}" stroke-linecap="round">${stretched(box, d)}</g>`;

/**
 * Returns a bracket whose ends and middle keep their shapes at any length. Each is drawn ten units across.
 * @param {string} start From 0 onwards.
 * @param {string} middle Around 500.
 * @param {string} end Up to 1000.
 * @param {boolean} [isLying]
 */
function extensible(start, middle, end, isLying = false) {
  const pieces = [
    [start, "Min", 0],
    [middle, "Mid", 24],
    [end, "Max", 74],
  ].map(([d, anchor, from]) => {
    const length = anchor === "Mid" ? 52 : 26;
    const frame = isLying
      ? `x="${from}%" width="${length}%" viewBox="0 0 1000 10" preserveAspectRatio="x${anchor}YMid slice"`
      : `y="${from}%" height="${length}%" viewBox="0 0 10 1000" preserveAspectRatio="xMidY${anchor} slice"`;
    return `<svg ${frame}><path ${isLying ? 'transform="matrix(0 1 1 0 0 0)"' : ""} d="${d}"/></svg>`;
  });
  return pieces.join("");
}

/** @type {(shape: string) => string} */
const mirrored = (shape) => `<g style="transform:translateX(100%) scaleX(-1)">${shape}</g>`;
/** @type {(shape: string) => string} */
const upturned = (shape) => `<g style="transform:translateY(100%) scaleY(-1)">${shape}</g>`;

const STEM = "M3 0h1.3v1000H3z";
const [CEILING, FLOOR] = [`${STEM}M3 0h6v1.1H3z`, `${STEM}M3 998.9h6v1.1H3z`];
const BRACE = /** @type {const} */ ([
  "M9.5 0v.6Q5.8 1 5.8 5V1000H4.2V5Q4.2 .3 9.5 0z",
  "M4.2 0h1.6V495q0 4-3.8 5q3.8 1 3.8 5V1000H4.2V505q0-4.2-3.7-4.7v-.6q3.7-.5 3.7-4.7z",
  "M9.5 1000v-.6Q5.8 999 5.8 995V0H4.2V995q0 4.7 5.3 5z",
]);

/** @type {Record<string, string>} */
const OPENING = {
  "(": stretched("10 100", "M8.4 0C-.8 22-.8 78 8.4 100h1.1C1.8 77 1.8 23 9.5 0z"),
  "[": extensible(CEILING, STEM, FLOOR),
  "⌊": extensible(STEM, STEM, FLOOR),
  "⌈": extensible(CEILING, STEM, STEM),
  "{": extensible(...BRACE),
  "⟨": stretched("10 100", "M8 0L1.5 50 8 100h1.2L2.8 50 9.2 0z"),
};

/** @type {Record<string, string>} */
const SHAPES = {
  ...OPENING,
  ...Object.fromEntries(Object.values(OPENING).map((shape, k) => [")]⌋⌉}⟩"[k], mirrored(shape)])),
  "|": stretched("10 1", "M4.4 0h1.2v1H4.4z"),
  "‖": stretched("10 1", "M2.4 0h1.2v1H2.4zM6.4 0h1.2v1H6.4z"),
  "⏞": extensible(...BRACE, true),
  "⏟": upturned(extensible(...BRACE, true)),
  "‾": stretched("1 10", "M0 4h1v2.4H0z"),
  _: stretched("1 10", "M0 4h1v2.4H0z"),
  "^": stretched("20 10", "M10 0l9 9-1 1-8-6-8 6-1-1z"),
  ˇ: stretched("20 10", "M10 10l9-9-1-1-8 6-8-6-1 1z"),
  "~": stretched("20 10", "M0 7C7-6 12 11 19 2l1 1C13 16 8-1 1 8z"),
  "→": stroked("20 10", "M1 5h18M15 1.2q1 3 4 3.8q-3 .8-4 3.8", 1.8),
  "˙": stroked("20 10", "M10 5v.1", 5.5),
  "¨": stroked("20 10", "M5 5v.1M15 5v.1", 5.5),
  "√": stretched("70 100", "M2 62l15-8 18 34L65 0h5v3L35 100h-4L11 60l-7 4z"),
  "∑": stretched("90 100", "M4 0h76l6 22h-3C78 8 70 5 56 5H20l33 43-35 43h39c15 0 22-4 27-16h3l-7 25H4v-2l37-45L4 3z"),
  "∏": stretched(
    "90 100",
    "M3 0h84v3c-9 0-11 2-11 8v78c0 6 2 8 11 8v3H54v-3c9 0 11-2 11-8V5H25v84c0 6 2 8 11 8v3H3v-3c9 0 11-2 11-8V11c0-6-2-8-11-8z",
  ),
  "⋃": stroked("90 100", "M12 4v58a33 33 0 0 0 66 0V4", 6),
  "⋂": stroked("90 100", "M12 96V38a33 33 0 0 1 66 0v58", 6),
};
const INTEGRAL =
  "c-1-6-9-7-12-2C20 13 19 32 16 52S13 98 7 98c3-6-7-7-6-2c1 6 9 6 12 0c6-9 7-28 10-48S26 2 32 2c-3 6 7 7 6 2z";
SHAPES["∫"] = stretched("39 102", `M38 5${INTEGRAL}`);
SHAPES["∬"] = `<svg width="62%">${SHAPES["∫"]}</svg><svg x="38%" width="62%">${SHAPES["∫"]}</svg>`;

/** @param {string} sign */
function maskOf(sign) {
  const picture = `<svg xmlns="http://www.w3.org/2000/svg">${SHAPES[sign]}</svg>`;
  return `url("data:image/svg+xml,${encodeURIComponent(picture)}")`;
}

/**
 * @param {Element} element
 * @param {string[]} patches
 * @param {string[]} masks
 */
function paint(element, patches, masks) {
  const { style } = /** @type {MathMLElement} */ (element);
  const layers = (/** @type {string[]} */ images) => images.map((image) => `${image} no-repeat`).join(",");
  style.background = layers(patches);
  // Chrome before 120 knows only the prefixed name.
  for (const name of ["-webkit-mask", "mask"]) style.setProperty(name, layers(masks));
  element.classList.add("drawn");
  return element;
}

/**
 * Fills an empty element with a sign.
 * @param {Element} element
 * @param {string} sign
 */
export function fillWith(element, sign) {
  return paint(element, [SOLID], [`${maskOf(sign)} 0 0 / 100% 100%`]);
}

/**
 * Draws signs along the whole of an element's left and right sides, where it must have left room for them.
 * @param {Element} element
 * @param {[string, string]} signs Either may be empty.
 * @param {number} width Of each, in ems.
 */
export function drawBeside(element, [left, right], width) {
  const sides = [
    [left, "left"],
    [right, "right"],
  ].filter(([sign]) => sign);
  const strip = (/** @type {string} */ side) => `${side} / ${width}em 100%`;
  const taken = `(${width}em + ${CLEARANCE})`;
  const between = `${SOLID} calc(${left ? 1 : 0} * ${taken}) 0 / calc(100% - ${sides.length} * ${taken}) 100%`;
  const patches = sides.map(([, side]) => `${SOLID} ${strip(side)}`);
  const masks = sides.map(([sign, side]) => `${maskOf(sign)} ${strip(side)}`);
  // A root's sign runs on into a bar over its contents.
  const bar = (/** @type {string} */ thickness) =>
    left === "√" ? [`${SOLID} top right / calc(100% - ${width - 0.04}em) ${thickness}`] : [];
  return paint(element, [...patches, ...bar(BAR)], [between, ...masks, ...bar(`calc(2 * ${BAR})`)]);
}

/**
 * Draws a sign along the whole of an element's top or bottom, where it must have left room for it.
 * @param {Element} element
 * @param {string} sign
 * @param {"top" | "bottom"} side
 * @param {number} height In ems.
 */
export function drawAlong(element, sign, side, height) {
  const strip = `${side} / 100% ${height}em`;
  const rest = `${SOLID} ${side === "top" ? "bottom" : "top"} / 100% calc(100% - ${height}em - ${CLEARANCE})`;
  return paint(element, [`${SOLID} ${strip}`], [rest, `${maskOf(sign)} ${strip}`]);
}
