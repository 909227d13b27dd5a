import assert from "node:assert/strict";
import { test } from "node:test";
import "../support/catalogue.js";
import { Draft } from "../../src/features/editor/draft.js";
import { FIELDS, withField } from "../../src/features/editor/fields.js";
import { History } from "../../src/features/editor/history.js";
import {
  hasLab,
  headingOf,
  isEqual,
  moved,
  pictureKeys,
  spliced,
  withDistinctIds,
} from "../../src/features/editor/lesson.js";
import { merge } from "../../src/features/editor/merge.js";
import { optionsIn, withOptions } from "../../src/features/editor/questions.js";
import { storeFor } from "../../src/features/editor/store.js";
import { Refused } from "../../src/link/api.js";

const lessonOf = (ids) => ({ version: 2, scenes: [...ids].map((id) => ({ id })) });
const orderOf = ({ scenes }) => scenes.map(({ id }) => id).join("");
const changed = (lesson, place, keys) => spliced(lesson, place, 1, { ...lesson.scenes[place], ...keys });

test("a merge keeps both sides' additions, deletions and moves", () => {
  for (const [mine, theirs, merged] of [
    ["axbc", "abcy", "axbcy"],
    ["cab", "abyc", "caby"],
    ["abxc", "cba", "cbxa"],
    ["ac", "ab", "a"],
    ["xac", "abyc", "xayc"],
    ["a", "c", "a"],
  ])
    assert.equal(orderOf(merge(lessonOf("abc"), lessonOf(mine), lessonOf(theirs)).lesson), merged, `${mine} ${theirs}`);
});

test("a merge goes key by key, keeps a changed scene that was deleted, and reports a clash", () => {
  const base = { ...changed(lessonOf("abcd"), 0, { notes: "Old" }), title: "Base" };
  const mine = changed(changed(changed(base, 0, { title: "A" }), 1, { slide: "Mine" }), 2, { slide: "Kept" });
  const theirs = {
    title: "Theirs",
    version: 2,
    decks: [1],
    scenes: [{ id: "a", speaker: "S" }, { id: "b", slide: "Theirs" }, { id: "d" }],
  };
  const { lesson, rivals, rivalTitle } = merge(base, { ...mine, title: "Mine" }, theirs);
  assert.deepEqual(lesson, {
    version: 2,
    title: "Mine",
    decks: [1],
    scenes: [
      { id: "a", title: "A", speaker: "S" },
      { id: "b", slide: "Mine" },
      { id: "c", slide: "Kept" },
      { id: "d" },
    ],
  });
  assert.deepEqual([rivals, rivalTitle], [[{ id: "b", slide: "Theirs" }], "Theirs"]);
  assert.equal(lesson.scenes[3], mine.scenes[3]);
});

test("undo groups typing until a pause, and leaves edits from elsewhere alone", () => {
  const history = new History();
  let lesson = lessonOf("ab");
  for (const [title, at] of [
    ["H", 0],
    ["Hi", 200],
    ["Hi there", 5000],
  ]) {
    const before = { lesson, chosen: "a" };
    lesson = changed(lesson, 0, { title });
    history.record({ before, after: { lesson, chosen: "a" } }, "title", at);
  }
  lesson = changed(lesson, 1, { title: "Theirs" });
  const titlesAfter = (direction) => {
    ({ lesson } = history.travel(direction, lesson));
    return lesson.scenes.map(({ title }) => title);
  };
  assert.deepEqual(titlesAfter("undo"), ["Hi", "Theirs"]);
  assert.deepEqual(titlesAfter("undo"), [undefined, "Theirs"]);
  assert.equal(history.can("undo"), false);
  assert.deepEqual(titlesAfter("redo"), ["Hi", "Theirs"]);
  assert.deepEqual(titlesAfter("redo"), ["Hi there", "Theirs"]);
});

test("a thumbnail is drawn again only if its scene has changed, or one that it carries on from", () => {
  const scenes = [{ scene: "xor" }, { slide: "Between" }, { action: "train" }, { scene: "blobs" }, {}];
  const redrawnBy = (lesson) =>
    pictureKeys(lesson.scenes).flatMap((key, k) => (pictureKeys(scenes).includes(key) ? [] : k));
  assert.deepEqual(redrawnBy(changed({ scenes }, 0, { scene: "circle" })), [0, 2]);
  assert.deepEqual(redrawnBy(changed({ scenes }, 1, { slide: "Other" })), [1]);
  assert.deepEqual(redrawnBy(moved({ scenes }, 4, 1)), [1, 3]);
  assert.equal(orderOf(withDistinctIds({ scenes: [{ id: "a" }, { id: "a" }, {}] })), "ascene-2-2scene-3");
});

test("a scene's label writes its formulas as plain text, and keeps prices", () => {
  for (const [scene, label] of [
    [{ slide: "# The rate $\\eta$\n\nMore" }, "The rate η"],
    [{ slide: "$$\n\\frac{1}{n}\n$$" }, "1/n"],
    [{ slide: "From $5 to $10, or \\$2" }, "From $5 to $10, or $2"],
    [{ question: { text: "Is $x^2$ convex?" } }, "Is x^2 convex?"],
  ])
    assert.equal(headingOf(scene), label);
});

test("a field changes its own key alone, and never takes a network away or brings one", () => {
  const type = (scene, ...entries) =>
    entries.reduce((each, [name, text]) => withField(each, name, text, ["plot"]), scene);
  const scene = { id: "a", future: 1, settings: { activation: "relu" }, question: { kind: "score", tex: true } };
  assert.deepEqual(type(scene, ["settings.hidden", "4, 2"], ["settings.rate", "0,5"], ["question.seconds", "soon"]), {
    ...scene,
    settings: { activation: "relu", hidden: [4, 2], rate: 0.5 },
    question: { kind: "score", tex: true, seconds: "soon" },
  });
  assert.deepEqual(type({}, ["settings.hidden", "0"]), { settings: { hidden: [] } });
  assert.deepEqual(type({}, ["slide", "Words"]), { slide: "Words", panels: ["plot"] });
  assert.deepEqual(type({ slide: "Words" }, ["slide", ""]), { panels: [] });
  assert.equal(hasLab(type({ slide: "Words", panels: [] }, ["start", ""])), true);
  assert.deepEqual(type({ ...scene, scene: "xor", mode: "explore" }, ["start", "(none)"]), {
    id: "a",
    future: 1,
    panels: [],
  });
  assert.equal(FIELDS.start.read(type({}, ["start", "(link)"], ["link", "h"])), "(link)");

  const asked = type(
    { action: "step" },
    ["type", "choice"],
    ["question.text", "Why?"],
    ["question.explanation", "So."],
  );
  const options = optionsIn(asked.question).map((option) => ({ ...option, isRight: true }));
  assert.deepEqual(withOptions({ ...asked.question, answer: 0 }, options), { ...asked.question, answers: [0, 1] });
  assert.deepEqual(type(asked, ["type", "number-output"]), {
    question: { kind: "number", measure: "output", spot: [0, 0], text: "Why?", explanation: "So." },
  });
});

/** Keeps one lesson as the server does. Its `fault` is "offline", or "lost" for a save whose answer never comes. */
function storeOf(lesson, builtIn = false) {
  const store = {
    stored: { id: "first", revision: "0", builtIn, lesson },
    saves: 0,
    put(lesson) {
      store.stored = { id: store.stored.id, revision: String(Number(store.stored.revision) + 1), lesson };
    },
    load: async () => structuredClone(store.stored),
    async create() {
      store.stored = { id: "copy", revision: "100", lesson: lessonOf("z") };
      return "copy";
    },
    async save({ revision }, lesson) {
      store.saves++;
      if (store.fault === "offline") throw new Refused({ code: "unavailable", message: "" });
      if (revision === store.stored.revision) store.put(lesson);
      else if (!isEqual(lesson, store.stored.lesson)) throw new Refused({ code: "stale", message: "" });
      if (store.fault === "lost") throw new Refused({ code: "unavailable", message: "" });
      return { revision: store.stored.revision, problems: [{ scene: 2, problem: { message: "Wrong" } }] };
    },
  };
  return store;
}

test("a draft saves after a pause, outlasts a lost answer and a reload, and keeps both sides of a clash", async (t) => {
  t.mock.timers.enable({ apis: ["setTimeout", "Date"] });
  const pass = (ms) => {
    t.mock.timers.tick(ms);
    return new Promise(setImmediate);
  };
  const store = storeOf(lessonOf("ab"), true);
  let draft = new Draft(store, { saved: await store.load() });
  const type = (slide) => draft.editScene({ ...draft.scene, slide }, "typing");
  for (const text of ["O", "On", "One"]) type(text);
  await pass(1000);
  assert.deepEqual([store.saves, draft.saved.id, draft.isSaved, orderOf(store.stored.lesson)], [1, "copy", true, "ab"]);
  assert.deepEqual([draft.problemsOf("a"), draft.problemsOf("b")], [[], [{ message: "Wrong" }]]);

  store.fault = "lost";
  type("Two");
  await pass(1000);
  store.fault = "offline";
  type("Three");
  await pass(1000);
  assert.equal(draft.failure.code, "unavailable");
  store.fault = undefined;
  const unsaved = JSON.stringify(draft.unsaved);
  t.mock.timers.reset();
  t.mock.timers.enable({ apis: ["setTimeout", "Date"] });
  draft = new Draft(store, JSON.parse(unsaved));
  await draft.save();
  assert.deepEqual(store.stored.lesson.scenes, [{ id: "a", slide: "Three" }, { id: "b" }]);

  store.put(changed(store.stored.lesson, 0, { slide: "Theirs" }));
  store.fault = "offline";
  type("Mine");
  await pass(1000);
  store.fault = undefined;
  await pass(5000);
  assert.deepEqual(
    store.stored.lesson.scenes.map(({ slide }) => slide),
    ["Mine", "Theirs", undefined],
  );
  assert.deepEqual([draft.failure, draft.isSaved], [undefined, true]);

  const order = orderOf(draft.lesson);
  await draft.changeOnServer(async () => store.put(spliced(store.stored.lesson, 0, 0, { id: "p" })));
  assert.deepEqual([orderOf(draft.lesson), draft.chosen], [`p${order}`, "p"]);
  draft.travel("undo");
  await pass(1000);
  assert.deepEqual([orderOf(store.stored.lesson), draft.chosen], [order, "a"]);
});

test("a PDF's pages arrive though the Wi-Fi drops, and never take the form from someone who is typing", async (t) => {
  t.mock.timers.enable({ apis: ["setTimeout", "Date"] });
  const store = storeOf(lessonOf("ab"));
  const { load } = store;
  const draft = new Draft(store, { saved: await load() });
  const addPage = (id) => store.put(spliced(store.stored.lesson, 0, 0, { id }));

  const answer = await draft.changeOnServer(async () => {
    addPage("p");
    store.load = () => Promise.reject(new Refused({ code: "unavailable", message: "" }));
    return "added";
  });
  assert.deepEqual([answer, orderOf(draft.lesson)], ["added", "ab"]);
  for (const next of [store.load, load]) {
    store.load = next;
    t.mock.timers.tick(3000);
    await new Promise(setImmediate);
  }
  assert.equal(orderOf(draft.lesson), "pab");

  await draft.changeOnServer(async () => {
    addPage("q");
    store.load = () => {
      draft.editScene({ ...draft.scene, slide: "Typed after Cancel" });
      return load();
    };
  });
  assert.deepEqual([orderOf(draft.lesson), draft.chosen], ["qpab", "a"]);
  draft.travel("undo");
  assert.deepEqual([orderOf(draft.lesson), draft.scene.slide], ["pab", "Typed after Cancel"]);
});

test("a new lesson whose answer was lost is asked for again with the same file", async (t) => {
  const files = [];
  t.mock.method(globalThis, "fetch", async (_, { body }) =>
    files.push(body) === 1 ? Promise.reject(new TypeError()) : Response.json({ id: "new" }),
  );
  const { create } = storeFor("key");
  await assert.rejects(create(), { code: "unavailable" });
  assert.deepEqual([await create(), await create()], ["new", "new"]);
  assert.equal(files[1], files[0]);
  assert.notEqual(files[2], files[0]);
});

test("a scene's view, task and pin outlast other edits, and go with what they depend on", () => {
  const scene = { id: "a", slide: "x", panels: [], view: "surface", pin: true, legend: {}, task: "test-points" };
  const edit = (name, text, from = scene) => withField(from, name, text, ["plot"]);
  assert.deepEqual(edit("title", "T"), { ...scene, title: "T" });
  assert.equal(FIELDS.mode.read(scene), "contribute");
  assert.equal(FIELDS.mode.read(edit("task", "points")), "contribute");
  assert.equal(edit("mode", "watch").task, undefined);
  assert.deepEqual([edit("start", "xor").pin, edit("start", "xor").panels], [undefined, []]);
  assert.deepEqual(edit("start", "(none)"), { id: "a", slide: "x", panels: [] });
  assert.deepEqual(edit("task", "balls", { id: "a", mode: "contribute", quota: 2 }), {
    id: "a",
    mode: "contribute",
    task: "balls",
    view: "surface",
  });
  assert.deepEqual(edit("mode", "watch", { id: "a", mode: "explore", against: "rate", action: "results" }), {
    id: "a",
  });
  assert.deepEqual(edit("view", "", { id: "a", slide: "x", view: "gradients" }), {
    id: "a",
    slide: "x",
    panels: ["plot"],
  });
});

test("a goal is built field by field, outlasts a merge, and goes with its network", () => {
  const edit = (scene, [name, text]) => withField(scene, name, text, ["plot"]);
  const plain = { id: "a", scene: "xor" };
  const typed = Object.entries({ "goal.share": "57 %", "goal.neurons": "0", "goal.of": "test", hint: "Look." });
  const scene = typed.reduce(edit, plain);
  assert.deepEqual(scene, { ...plain, goal: { share: 0.57, neurons: 0, of: "test" }, hint: "Look." });
  const shareOf = (text) => FIELDS["goal.share"].read(edit(plain, ["goal.share", text]));
  assert.deepEqual(["0.57", "100%", "90", "most%", "%"].map(shareOf), ["57%", "100%", "90", "most%", "%"]);
  assert.deepEqual(typed.map(([name]) => [name, ""]).reduce(edit, scene), plain);
  assert.deepEqual(edit(scene, ["mode", "explore"]), { ...scene, mode: "explore" });
  assert.deepEqual(edit(scene, ["start", "(none)"]), { id: "a", panels: [] });
  const merged = merge(...[plain, scene, { ...plain, title: "T" }].map((only) => ({ scenes: [only] })));
  assert.deepEqual(merged.lesson.scenes, [{ ...scene, title: "T" }]);
});
