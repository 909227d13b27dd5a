/**
 * @import {LiveRoom} from "../../link/live.js"
 * @import {Student} from "./arrivals.js"
 * @import {Point, Setup} from "../../model/types.js"
 * @import {Send} from "../../link/live.js"
 */

import { asRefusal, request, roomPath } from "../../link/api.js";
import { counted } from "../../model/notation.js";
import { readPoint } from "../../model/state.js";
import { confirmed } from "../../ui/confirm.js";
import { button, find, html, onClick, set, setText, svg } from "../../ui/dom.js";
import { toast } from "../../ui/notices.js";
import { wavesOf } from "./arrivals.js";
import { confirmRemoval } from "./moderation.js";

/** @typedef {(students: Student[], whom: string) => HTMLElement[]} Buttons Remove those who are in, and readmit those who are out. */

const BARS = 48;
const MOST_NAMES = 40;
const MOST_WAVES = 30;
const MOST_DRAWINGS = 60;

/**
 * Wires the dialog that shows who joined when and who erased what, and removes or readmits them.
 * @param {LiveRoom} room
 * @param {Send} send
 */
export function showStudents({ screen, code, token }, send) {
  const dialog = find("#students", HTMLDialogElement);
  const search = find("#find-student", HTMLInputElement);
  /** @type {Student[]} */
  let students = [];
  let lastRemoval = new Set();

  /** @type {Buttons} */
  const buttons = (whom, name) => {
    const [inside, removed] = [false, true].map((isOut) => whom.filter((each) => Boolean(each.removed) === isOut));
    const absent = inside.filter(({ connected }) => !connected);
    /** @type {(verb: string, group: Student[], which?: string) => HTMLElement[]} */
    const offer = (verb, group, which = "") => {
      const label = whom.length === 1 ? verb : `${verb} ${group.length}${which}`;
      const action = verb === "Remove" ? remove : readmit;
      return group.length > 0 ? [button(label, () => action(group), { "aria-label": `${label}: ${name}` })] : [];
    };
    return [
      ...offer("Readmit", removed),
      ...offer("Remove", absent.length < inside.length ? absent : [], " not connected"),
      ...offer("Remove", inside),
    ];
  };
  /** @type {(type: string, group: Student[]) => Promise<unknown>} */
  const change = (type, group) => send({ type, authors: group.map(({ author }) => author) }).then(refresh);
  const readmit = async (/** @type {Student[]} */ group) => {
    const warning = `All ${group.length} will be back, with their points, whichever removal took them out.`;
    const isOneRemoval = group.length === 1 || group.every(({ author }) => lastRemoval.has(author));
    if (isOneRemoval || (await confirmed(warning, "Readmit them"))) await change("readmit", group);
  };
  const remove = async (/** @type {Student[]} */ group) => {
    const who = group.length === 1 ? group[0].alias : counted(group.length, "student");
    if (await confirmRemoval(who)) await change("removeStudent", group);
  };

  const drawNames = () => {
    const wanted = search.value.trim().toLowerCase();
    const found = students.filter(({ alias, removed }) => (wanted ? alias.toLowerCase().includes(wanted) : removed));
    const rows = found.slice(0, MOST_NAMES).map((each) => row(each.alias, standing(each), buttons([each], each.alias)));
    find("#student-names").replaceChildren(...rows);
    const rest = found.length - rows.length;
    setText(
      find("#names-note"),
      rest > 0 ? `And ${rest} more.` : wanted && !found.length ? "Nobody has that alias." : "",
    );
  };
  search.addEventListener("input", drawNames);

  const refresh = async () => {
    const list = await request("GET", `${roomPath(code)}/students`, { token }).catch((error) =>
      toast(asRefusal(error).message),
    );
    if (!list || !screen.state) return false;
    [students, lastRemoval] = [list.students, new Set(list.lastRemoval)];
    const last = students.filter(({ author, removed }) => removed && lastRemoval.has(author));
    const lastRow = row("The last removal", counted(last.length, "student"), buttons(last, "the last removal"));
    set(find("#last-removal"), { hidden: last.length === 0 }).replaceChildren(lastRow);
    drawArrivals(students, screen.points, buttons);
    drawErased(list.erased.map(readPoint), students, screen.state.setup, buttons);
    drawNames();
    return true;
  };
  onClick("#open-students", async () => (await refresh()) && dialog.showModal());
  onClick("#refresh-students", refresh);
}

/** @param {Student} student */
function standing({ removed, connected, joinedAgo }) {
  return `joined at ${timeOf(joinedAgo)} · ${removed ? "removed" : connected ? "connected" : "not connected"}`;
}

/** @param {number} ago */
function timeOf(ago) {
  return new Date(Date.now() - ago).toLocaleTimeString([], { timeStyle: "medium" });
}

/** @type {(title: string, facts: string, buttons: HTMLElement[]) => HTMLElement} */
function row(title, facts, buttons) {
  const words = html("span", {}, html("b", {}, title), html("span", { class: "aside" }, facts));
  return html("li", { class: "row" }, words, ...buttons);
}

/**
 * @param {Student[]} students
 * @param {Point[]} points
 * @param {Buttons} buttons
 */
function drawArrivals(students, points, buttons) {
  const waves = wavesOf(students);
  const span = Math.max(waves[0]?.students[0].joinedAgo ?? 0, 60_000);
  const bars = Array.from({ length: BARS }, () => ({ joins: 0, isBurst: false }));
  for (const wave of waves) {
    for (const { joinedAgo } of wave.students) {
      const bar = bars[Math.min(Math.floor((1 - joinedAgo / span) * BARS), BARS - 1)];
      [bar.joins, bar.isBurst] = [bar.joins + 1, bar.isBurst || wave.isBurst];
    }
  }
  const tallest = Math.max(...bars.map(({ joins }) => joins));
  const rectangles = bars.flatMap(({ joins, isBurst }, x) => {
    const height = Math.max(joins / tallest, 0.04);
    return joins > 0 ? svg("rect", { x, y: 1 - height, width: 0.85, height, "data-burst": isBurst }) : [];
  });
  set(find("#arrivals svg", SVGSVGElement), { viewBox: `0 0 ${BARS} 1` }).replaceChildren(...rectangles);
  setText(find("#arrivals-start"), timeOf(span));
  set(find("#arrivals"), { hidden: students.length === 0 });
  setText(find("#student-count"), `${counted(students.length, "student")} joined`);

  // Bursts come first, since they are what a teacher is here for.
  const ranked = [true, false].flatMap((kind) => waves.filter(({ isBurst }) => isBurst === kind).reverse());
  const rows = ranked.slice(0, MOST_WAVES).map(({ students: wave, isBurst }) => {
    const authors = new Set(wave.map(({ author }) => author));
    const seconds = Math.max(Math.ceil((wave[0].joinedAgo - wave[wave.length - 1].joinedAgo) / 1000), 1);
    const title = wave.length === 1 ? wave[0].alias : `${wave.length} joins within ${counted(seconds, "second")}`;
    const facts = [
      `from ${timeOf(wave[0].joinedAgo)}`,
      `${wave.filter(({ connected }) => connected).length} connected`,
      counted(points.filter(({ author }) => authors.has(author)).length, "point"),
    ];
    return set(row(isBurst ? `A burst of ${title}` : title, facts.join(" · "), buttons(wave, title)), {
      "data-burst": isBurst,
    });
  });
  find("#waves").replaceChildren(...rows);
}

/**
 * @param {Point[]} erased Oldest first.
 * @param {Student[]} students
 * @param {Setup} setup
 * @param {Buttons} buttons
 */
function drawErased(erased, students, { range: [low, high] }, buttons) {
  /** @type {Map<number, Point[]>} */
  const byAuthor = new Map();
  for (const point of [...erased].reverse()) byAuthor.set(point.author, [point, ...(byAuthor.get(point.author) ?? [])]);
  // A drawing takes many points, and an ordinary correction only one.
  const drawings = [...byAuthor].sort(([, one], [, other]) => other.length - one.length);
  const part = (/** @type {number} */ x) => (x - low) / (high - low);
  const tiles = drawings.slice(0, MOST_DRAWINGS).flatMap(([author, points]) => {
    const student = students.find((each) => each.author === author);
    const dots = points.map(({ x1, x2 }) => svg("circle", { cx: part(x1), cy: 1 - part(x2), r: 0.03 }));
    const picture = svg(
      "svg",
      { viewBox: "0 0 1 1", role: "img", "aria-label": counted(dots.length, "erased point") },
      ...dots,
    );
    return student ? html("li", {}, picture, html("b", {}, student.alias), ...buttons([student], student.alias)) : [];
  });
  set(find("#erased"), { hidden: tiles.length === 0 });
  const rest = drawings.length - tiles.length;
  setText(find("#erased p"), rest > 0 ? `And ${rest} more, who had no more points erased than these.` : "");
  find("#erased ul").replaceChildren(...tiles);
}
