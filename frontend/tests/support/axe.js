import axe from "axe-core";

/** Returns what axe finds wrong with a page, or a part of it. Each frame is given axe once, since that takes as long as a check. */
export async function findViolations(page, within) {
  for (const frame of page.frames())
    if (await frame.evaluate(() => !window.axe)) await frame.evaluate(`${axe.source}; undefined`);
  const options = { rules: { "target-size": { enabled: true } }, resultTypes: ["violations"] };
  const run = async ([context, options]) => (await window.axe.run(context ?? document, options)).violations;
  return page.evaluate(run, [within, options]);
}
