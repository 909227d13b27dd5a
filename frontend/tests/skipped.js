/** Ends `make test` by naming what each runner skipped, and why. Usage: skipped.js REPORTS [-race] */
import { readFileSync } from "node:fs";
import { join } from "node:path";

const [folder, race] = process.argv.slice(2);
const report = (name) => readFileSync(join(folder, name), "utf8");

function goSkips() {
  const events = report("go.jsonl")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  return events
    .filter(({ Action, Test }) => Action === "skip" && Test)
    .map(({ Package, Test }) => {
      const said = events
        .filter((event) => event.Package === Package && event.Test === Test)
        .map(({ Output }) => Output);
      return { name: Test, reason: [...said.join("").matchAll(/\.go:\d+: (.*)/g)].at(-1)?.[1] };
    });
}

function nodeSkips() {
  return [...report("node.tap").matchAll(/ok \d+ - (.*) # SKIP ?(.*)/g)].map(([, name, reason]) => ({ name, reason }));
}

function browserSkips({ specs = [], suites = [] }) {
  const own = specs
    .filter(({ tests }) => tests[0].status === "skipped")
    .map(({ title, tests }) => ({ name: title, reason: tests[0].annotations.at(-1)?.description }));
  return [...own, ...suites.flatMap(browserSkips)];
}

const skips = [
  ...browserSkips(JSON.parse(report("browser.json"))),
  ...nodeSkips(),
  ...goSkips(),
  ...(race ? [] : [{ name: "Go's race detector", reason: "go build -race fails here, as it does with no C compiler" }]),
];
for (const [reason, group] of Map.groupBy(skips, (skip) => skip.reason || "no reason was given")) {
  console.log(`\nSkipped, because ${reason}:`);
  for (const { name } of group) console.log(`  ${name}`);
}
if (skips.length === 0) console.log("\nEvery check passed, and none was skipped.");
else if (process.env.CI === "true") {
  console.error(`\nWith CI=true nothing may be skipped, and ${skips.length} checks were.`);
  process.exitCode = 1;
} else console.log(`\nEvery check that ran passed. Skipped: ${skips.length}.`);
