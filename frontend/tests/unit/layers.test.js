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
  const site = readFileSync(new URL("../site.go", root), "utf8");
  for (const [, page, like] of site.matchAll(/\{path: .*? name: "(\w+)"(?:.* like: "(\w+)")?/g)) {
    const isOwn = ({ pages, notOn = [] }) => pages.includes(page) || (pages.includes(like) && !notOn.includes(page));
    const [views, actions] = [VIEWS, ACTIONS].map((table) => table.filter(isOwn));
    const keys = actions.flatMap(({ keys = [], within }) => keys.map((key) => `${key} within ${within}`));
    for (const names of [views.map(({ id }) => id), actions.map(({ id }) => id), keys])
      assert.deepEqual(
        names.filter((name, k) => names.indexOf(name) !== k),
        [],
        page,
      );
  }
});

const sourceOf = (pattern) =>
  globSync(pattern, { cwd: root })
    .map((file) => readFileSync(new URL(file, root), "utf8"))
    .join("\n");

test("every action can be reached, and every one that is run by name exists", () => {
  const [markup, scripts] = [sourceOf("**/*.html"), sourceOf("**/*.js")];
  const calls = [...scripts.matchAll(/actions\.(?:run|runFirst|isBusy|isOffered)\((.*)\)/g)];
  // A string that is compared with something is a condition, and no action's id.
  const named = calls.flatMap(([, list]) => [...list.matchAll(/(?<![=!]== )"([\w-]+)"/g)].map(([, id]) => id));
  assert.ok(named.length > 5);
  assert.deepEqual(
    named.filter((id) => !ACTIONS.some((action) => action.id === id)),
    [],
  );
  const isReached = ({ id, keys }) =>
    keys || named.includes(id) || new RegExp(`<button[^>]* (id|data-action)="${id}"`).test(markup);
  assert.deepEqual(
    ACTIONS.filter((action) => !isReached(action)).map(({ id }) => id),
    [],
  );
});

test("a field of the markup names a setting that its command has", () => {
  const [markup, protocol] = [sourceOf("**/*.html"), sourceOf("model/protocol.js")];
  for (const [attribute, command] of Object.entries({ setting: "ConfigureCommand", recipe: "GenerateCommand" })) {
    const typedef = protocol.split("@typedef").find((each) => each.includes(`} ${command}\n`));
    const names = [...markup.matchAll(new RegExp(`data-${attribute}="(\\w+)"`, "g"))].map(([, name]) => name);
    assert.ok(names.length > 0);
    for (const name of names) assert.ok(typedef.includes(`[${name}]`), `${command} has no ${name}`);
  }
});
