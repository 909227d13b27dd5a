import assert from "node:assert/strict";
import { globSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { test } from "node:test";
import "../support/catalogue.js";
import { VIEWS } from "../../src/pages/views.js";

// The table's imports listen to the window as they load.
Object.assign(globalThis, { addEventListener() {}, matchMedia() {}, history: {} });
const { ACTIONS } = await import("../../src/pages/actions.js");

const LAYERS = ["model", "link", "ui", "features", "pages"];
const root = new URL("../../src/", import.meta.url);
const files = globSync("**/*.{js,css}", { cwd: root }).map((name) => name.replaceAll("\\", "/"));

/** Returns the source files that a file names. A type's import binds layers too, but cannot make a cycle at run time. */
function importsOf(file, { withTypes }) {
  const source = readFileSync(new URL(file, root), "utf8");
  const code = withTypes ? source : source.replace(/\/\*\*.*?\*\//gs, "");
  return [...code.matchAll(/"(\.\.?\/[^"]+\.(?:js|css))"/g)].map(([, path]) => posix.join(posix.dirname(file), path));
}

test("each layer imports only those below it, and no feature imports another", () => {
  const faults = files.flatMap((file) => {
    const [layer, folder] = file.split("/");
    assert.ok(LAYERS.includes(layer), `${file} is in no layer`);
    const isWrong = (imported) => {
      const [itsLayer, itsFolder] = imported.split("/");
      return (
        LAYERS.indexOf(itsLayer) > LAYERS.indexOf(layer) ||
        (layer === "features" && itsLayer === layer && itsFolder !== folder)
      );
    };
    return importsOf(file, { withTypes: true })
      .filter(isWrong)
      .map((imported) => `${file} imports ${imported}`);
  });
  assert.ok(files.length > 100);
  assert.deepEqual(faults, []);
});

test("no file imports itself, however indirectly", () => {
  const checked = new Set();
  const visit = (file, trail) => {
    assert.ok(!trail.includes(file), [...trail, file].join(" → "));
    if (checked.has(file)) return;
    for (const imported of importsOf(file, { withTypes: false })) visit(imported, [...trail, file]);
    checked.add(file);
  };
  for (const file of files) visit(file, []);
});

test("on any one page, an id names one view or action, and a key runs one action", () => {
  for (const page of new Set(VIEWS.flatMap(({ pages }) => pages))) {
    const [views, actions] = [VIEWS, ACTIONS].map((table) => table.filter(({ pages }) => pages.includes(page)));
    const keys = actions.flatMap(({ keys = [], within }) => keys.map((key) => `${key} within ${within}`));
    for (const names of [views.map(({ id }) => id), actions.map(({ id }) => id), keys])
      assert.deepEqual(
        names.filter((name, k) => names.indexOf(name) !== k),
        [],
        page,
      );
  }
});
