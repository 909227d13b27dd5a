const STEP = 5;

/**
 * Gives an element the largest type at which it does not overflow, or else the smallest allowed.
 * @param {HTMLElement} element
 * @param {[number, number]} percents The smallest and the largest.
 * @param {() => boolean} overflows
 */
export function fitType(element, [smallest, largest], overflows) {
  // Each try costs a layout. The largest usually fits, and after that the range is halved.
  let [low, high, tried] = [smallest, largest, largest];
  while (low < high) {
    element.style.fontSize = `${tried}%`;
    if (overflows()) high = tried - STEP;
    else low = tried;
    tried = low + STEP * Math.ceil((high - low) / (2 * STEP));
  }
  element.style.fontSize = `${low}%`;
}
