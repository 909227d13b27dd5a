/** A name that would take more of the width than this does not push the other lines along. */
const MAX_INDENT_SHARE = 0.16;

/**
 * Lines a page's equations up on their equals signs, as a textbook does. A sum that wraps cannot be a table, so the
 * names are measured, in ems, which still hold when the type is resized.
 * @param {HTMLElement} body
 * @returns {() => void} Centres them all together, once their size is settled.
 */
export function alignEquations(body) {
  const equations = [...body.children].filter((part) => part instanceof HTMLElement).filter(isEquation);
  body.style.setProperty("--centring", "0px");
  if (equations.length === 0) return () => {};

  const em = Number.parseFloat(getComputedStyle(equations[0]).fontSize);
  const most = MAX_INDENT_SHARE * body.clientWidth;
  const names = equations.map((equation) => Math.min(boxesIn(equation)[0].width, most) / em);
  body.style.setProperty("--indent", `${Math.max(...names)}em`);
  for (const [k, equation] of equations.entries()) equation.style.setProperty("--name", `${names[k]}em`);

  return () => {
    const right = Math.max(...equations.flatMap(boxesIn).map((box) => box.right));
    const spare = body.getBoundingClientRect().right - right;
    body.style.setProperty("--centring", `${Math.max(Math.floor(spare / 2), 0)}px`);
  };
}

/** @param {HTMLElement} part */
function isEquation(part) {
  return part.matches(".equation");
}

/**
 * Measures an equation's terms, of which the first is its name.
 * @param {HTMLElement} equation
 */
function boxesIn(equation) {
  return [...equation.querySelectorAll("math")].map((term) => term.getBoundingClientRect());
}
