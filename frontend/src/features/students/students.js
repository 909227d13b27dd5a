/**
 * @import {Setup, StudentRow} from "../../model/protocol.js"
 * @import {Key} from "../../model/text.js"
 * @import {Point} from "../../model/types.js"
 * @import {EditingApp} from "../../ui/app.js"
 */

import { request, roomPath } from "../../link/api.js";
import { isCurve } from "../../model/network.js";
import { readPoint } from "../../model/state.js";
import { t } from "../../model/text.js";
import { confirmed } from "../../ui/confirm.js";
import { button, find, html, set, setText, svg } from "../../ui/dom.js";
import { toastFailure } from "../../ui/notices.js";
import { heightsOf, rescale } from "../../ui/plot/heights.js";
import { wavesOf } from "./arrivals.js";
import { confirmRemoval } from "./confirm-removal.js";

/** @typedef {(students: StudentRow[], whom: string) => HTMLElement[]} Buttons Remove those who are in, and readmit those who are out. */

const BARS = 48;
const MAX_NAMES = 40;
const MAX_WAVES = 30;
const MAX_DRAWINGS = 60;

/**
 * Wires the dialog that shows who joined when and who erased what, and removes or readmits them.
 * @param {EditingApp} app
 */
export function mount({ screen, room: { code, token }, send }) {
  const dialog = find("#students", HTMLDialogElement);
  const search = find("#find-student", HTMLInputElement);
  /** @type {StudentRow[]} */
  let students = [];
  let lastRemoval = new Set();

  /** @type {Buttons} */
  const buttons = (whom, name) => {
    const [inside, removed] = [false, true].map((isOut) => whom.filter((each) => Boolean(each.removed) === isOut));
    const absent = inside.filter(({ connected }) => !connected);
    /** @type {(label: Key, group: StudentRow[], action: (group: StudentRow[]) => unknown) => HTMLElement[]} */
    const offer = (label, group, action) => {
      const text = t(label, { count: group.length });
      const attributes = { "aria-label": t("common.actionOn", { action: text, subject: name }) };
      return group.length > 0 ? [button(text, () => action(group), attributes)] : [];
    };
    return [
      ...offer(whom.length === 1 ? "roster.readmit" : "roster.readmitSome", removed, readmit),
      ...offer("roster.removeAbsent", absent.length < inside.length ? absent : [], remove),
      ...offer(whom.length === 1 ? "roster.remove" : "roster.removeSome", inside, remove),
    ];
  };
  /** @type {(type: "readmit" | "removeStudent", group: StudentRow[]) => Promise<unknown>} */
  const change = (type, group) => send({ type, authors: group.map(({ author }) => author) }).then(refresh);
  const readmit = async (/** @type {StudentRow[]} */ group) => {
    const warning = t("roster.readmitWarning", { count: group.length });
    const isOneRemoval = group.length === 1 || group.every(({ author }) => lastRemoval.has(author));
    if (isOneRemoval || (await confirmed(warning, t("roster.readmitThem")))) await change("readmit", group);
  };
  const remove = async (/** @type {StudentRow[]} */ group) => {
    const who =
      group.length === 1
        ? t("roster.studentLeaves", { alias: group[0].alias })
        : t("roster.studentsLeave", { count: group.length });
    if (await confirmRemoval(who)) await change("removeStudent", group);
  };

  const drawNames = () => {
    const wanted = search.value.trim().toLowerCase();
    const found = students.filter(({ alias, removed }) => (wanted ? alias.toLowerCase().includes(wanted) : removed));
    const rows = found.slice(0, MAX_NAMES).map((each) => row(each.alias, standing(each), buttons([each], each.alias)));
    find("#student-names").replaceChildren(...rows);
    const rest = found.length - rows.length;
    setText(
      find("#names-note"),
      rest > 0 ? t("roster.moreNames", { count: rest }) : wanted && !found.length ? t("roster.noSuchAlias") : "",
    );
  };
  search.addEventListener("input", drawNames);

  const refresh = async () => {
    /** @type {import("../../model/protocol.js").StudentList | void} */
    const list = await request("GET", `${roomPath(code)}/students`, { token }).catch((error) => toastFailure(error));
    if (!list || !screen.state) return false;
    [students, lastRemoval] = [list.students, new Set(list.lastRemoval)];
    const last = students.filter(({ author, removed }) => removed && lastRemoval.has(author));
    const lastRow = row(
      t("roster.lastRemoval"),
      t("common.students", { count: last.length }),
      buttons(last, t("roster.lastRemovalSubject")),
    );
    set(find("#last-removal"), { hidden: last.length === 0 }).replaceChildren(lastRow);
    drawArrivals(students, screen.points, buttons);
    drawErased(list.erased.map(readPoint), students, screen.state.setup, buttons);
    drawNames();
    return true;
  };
  return { open: async () => (await refresh()) && dialog.showModal(), refresh };
}

/** @param {StudentRow} student */
function standing({ removed, connected, joinedAgo }) {
  const presence = removed ? "roster.removed" : connected ? "roster.connected" : "roster.notConnected";
  return `${t("roster.joinedAt", { time: timeOf(joinedAgo) })} · ${t(presence)}`;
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
 * @param {StudentRow[]} students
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
  setText(find("#student-count"), t("roster.joined", { count: students.length }));

  // Bursts come first, since they are what a teacher is here for.
  const ranked = [true, false].flatMap((kind) => waves.filter(({ isBurst }) => isBurst === kind).reverse());
  const rows = ranked.slice(0, MAX_WAVES).map(({ students: wave, isBurst }) => {
    const authors = new Set(wave.map(({ author }) => author));
    const seconds = Math.max(Math.ceil((wave[0].joinedAgo - wave[wave.length - 1].joinedAgo) / 1000), 1);
    const size = { joins: wave.length, count: seconds };
    const title = wave.length === 1 ? wave[0].alias : t("roster.wave", size);
    const facts = [
      t("roster.since", { time: timeOf(wave[0].joinedAgo) }),
      t("roster.connectedCount", { count: wave.filter(({ connected }) => connected).length }),
      t("common.points", { count: points.filter(({ author }) => authors.has(author)).length }),
    ];
    return set(row(isBurst ? t("roster.burst", size) : title, facts.join(" · "), buttons(wave, title)), {
      "data-burst": isBurst,
    });
  });
  find("#waves").replaceChildren(...rows);
}

/**
 * @param {Point[]} erased Oldest first.
 * @param {StudentRow[]} students
 * @param {Setup} setup
 * @param {Buttons} buttons
 */
function drawErased(erased, students, { range: [low, high], network }, buttons) {
  /** @type {Map<number, Point[]>} */
  const byAuthor = new Map();
  for (const point of [...erased].reverse()) byAuthor.set(point.author, [point, ...(byAuthor.get(point.author) ?? [])]);
  // A drawing takes many points, and an ordinary correction only one.
  const drawings = [...byAuthor].sort(([, one], [, other]) => other.length - one.length);
  const part = (/** @type {number} */ x) => (x - low) / (high - low);
  const heights = heightsOf([low, high], isCurve(network) ? erased : []);
  const tiles = drawings.slice(0, MAX_DRAWINGS).flatMap(([author, points]) => {
    const student = students.find((each) => each.author === author);
    const dots = points.map(({ x1, x2, y }) =>
      svg("circle", { cx: part(x1), cy: 1 - rescale(isCurve(network) ? y : x2, heights, [0, 1]), r: 0.03 }),
    );
    const picture = svg(
      "svg",
      { viewBox: "0 0 1 1", role: "img", "aria-label": t("roster.erasedPoints", { count: dots.length }) },
      ...dots,
    );
    return student ? html("li", {}, picture, html("b", {}, student.alias), ...buttons([student], student.alias)) : [];
  });
  set(find("#erased"), { hidden: tiles.length === 0 });
  const rest = drawings.length - tiles.length;
  setText(find("#erased p"), rest > 0 ? t("roster.moreDrawings", { count: rest }) : "");
  find("#erased ul").replaceChildren(...tiles);
}
