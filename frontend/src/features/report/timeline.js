/**
 * Attendance and being lost, over the time of the class.
 * @import {LostMoment, Report, SceneVisit} from "../../model/protocol.js"
 *
 * @typedef {SceneVisit & {until: number}} Stay
 */
import { clock } from "../../model/notation.js";
import { LOST_SECONDS } from "../../model/protocol.js";
import { dateAt, replayAt, sceneLabel } from "../../model/review.js";
import { t } from "../../model/text.js";
import { html, svg } from "../../ui/dom.js";
import { TimeAxis } from "./time-axis.js";

const LETTERS = "ABC";
const SHORT_CLASS_MS = 5 * 60_000;
const MOST_SCENES = 500;

/** @param {Report} report */
export function drawTimeline(report) {
  const { sittings, scenes, lost, mostLost, mostHeads } = report;
  const heading = html("h2", {}, t("report.timeline"));
  if (sittings.length === 0 || (mostHeads === 0 && !lost?.length))
    return [heading, html("p", { class: "aside" }, t("report.nobodyCame"))];

  const axis = new TimeAxis(sittings);
  /** @type {Intl.DateTimeFormatOptions} */
  const format = { hour: "numeric", minute: "2-digit", second: axis.length <= SHORT_CLASS_MS ? "2-digit" : undefined };
  const timeAt = (/** @type {number} */ time) => dateAt(report, time).toLocaleTimeString([], format);
  const stays = scenes
    .map((visit, k) => ({ ...visit, until: scenes[k + 1]?.t ?? Infinity }))
    .filter(({ t: from, until }) => axis.elapsedAt(until) > axis.elapsedAt(from))
    .slice(0, MOST_SCENES);

  const chart = html(
    "div",
    { class: "time-chart", role: "img", "aria-label": t("report.chart", { count: mostHeads }) },
    html("div", { class: "stays" }, ...stays.map((stay) => drawStay(stay, axis))),
    drawAttendance(report, axis),
    lost?.length ? drawLost(report, axis) : "",
    drawTicks(report, axis, timeAt),
  );
  const moments = mostLost.map((moment, k) => drawLostMoment(moment, LETTERS[k], timeAt(moment.t), report));
  const lostPart = moments.length
    ? html("ol", { class: "lost-moments" }, ...moments)
    : html("p", { class: "aside" }, lost ? t("report.nobodyLost") : t("report.lostUnknown"));
  return [heading, chart, lostPart, drawSceneTable(stays, report, axis, timeAt)];
}

/**
 * @param {HTMLElement} element
 * @param {Record<string, number>} shares For the style sheet, by name.
 */
function placed(element, shares) {
  for (const [name, share] of Object.entries(shares)) element.style.setProperty(`--${name}`, String(share));
  return element;
}

/**
 * @param {Stay} stay
 * @param {TimeAxis} axis
 */
function drawStay({ scene, title, t: from, until }, axis) {
  const label = html("span", {}, html("b", {}, scene ? String(scene) : ""), " ", html("span", {}, title));
  return placed(html("div", { title: sceneLabel({ scene, title }) }, label), {
    from: axis.placeOf(from),
    to: axis.placeOf(until),
  });
}

/**
 * Returns a stepped area, which stretches with its box, so that printing needs no redrawing.
 * @param {string} name
 * @param {string} label
 * @param {number} most
 * @param {[place: number, count: number][]} steps
 */
function drawStrip(name, label, most, steps) {
  const d = `M0 1${steps.map(([place, count]) => `H${place.toFixed(4)}V${(1 - count / (most || 1)).toFixed(3)}`).join("")}H1V1`;
  return html(
    "div",
    { class: `strip ${name}` },
    html("p", {}, label),
    html(
      "div",
      { class: "area", "data-most": most },
      svg("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none" }, svg("path", { d })),
    ),
  );
}

/**
 * @param {Report} report
 * @param {TimeAxis} axis
 */
function drawAttendance({ attendance, mostHeads }, axis) {
  const counts = [...attendance, ...axis.sittings.map(({ to }) => ({ t: to, heads: 0 }))].sort((a, b) => a.t - b.t);
  return drawStrip(
    "attendance",
    t("report.connected"),
    mostHeads,
    counts.map(({ t: time, heads }) => [axis.placeOf(time), heads]),
  );
}

/**
 * A student counts as lost for as long as the console showed them so.
 * @param {Report} report
 * @param {TimeAxis} axis
 */
function drawLost({ lost = [], mostLost }, axis) {
  const changes = lost
    .flatMap(({ t: time, count }) => [
      [time, count],
      [time + 1000 * LOST_SECONDS, -count],
    ])
    .sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  /** @type {[number, number][]} */
  const steps = [];
  for (const [time, change] of changes) steps.push([axis.placeOf(time), (steps.at(-1)?.[1] ?? 0) + change]);
  const most = mostLost[0]?.count ?? 1;
  const strip = drawStrip("lost", t("report.lost"), most, steps);
  strip.lastElementChild?.append(
    ...mostLost.map(({ t: time, count }, k) =>
      placed(html("b", { class: "peak" }, LETTERS[k]), {
        at: (axis.placeOf(time) + axis.placeOf(time + 1000 * LOST_SECONDS)) / 2,
        height: count / most,
      }),
    ),
  );
  return strip;
}

/**
 * @param {Report} report
 * @param {TimeAxis} axis
 * @param {(time: number) => string} timeAt
 */
function drawTicks(report, axis, timeAt) {
  const start = dateAt(report, 0);
  const label = (/** @type {number} */ time, /** @type {string} */ text) =>
    placed(html("span", {}, text), { at: axis.placeOf(time) });
  const ticks = axis.ticks(start.getTime() - 60_000 * start.getTimezoneOffset());
  const days = axis.sittings.map(({ from }) =>
    label(from, dateAt(report, from).toLocaleDateString([], { day: "numeric", month: "short" })),
  );
  return html(
    "div",
    {},
    html("div", { class: "ticks" }, ...ticks.map((time) => label(time, timeAt(time)))),
    days.length > 1 ? html("div", { class: "days" }, ...days) : "",
  );
}

/**
 * @param {LostMoment} moment
 * @param {string} letter
 * @param {string} time
 * @param {Report} report
 */
function drawLostMoment(moment, letter, time, report) {
  const [{ count, heads }, href] = [moment, replayAt(report, moment.seq)];
  // Phones that have gone to sleep are not among the heads.
  const headline =
    count > heads ? t("report.lostCountAt", { count, time }) : t("report.lostAt", { count, heads, time });
  return html(
    "li",
    {},
    html("b", { class: "peak" }, letter),
    html("p", {}, html("b", {}, headline), html("span", { class: "aside" }, sceneLabel(moment))),
    href ? html("a", { class: "moment", href }, t("report.watch")) : "",
  );
}

/**
 * Returns the chart's numbers scene by scene, which is also how a screen reader gets them.
 * @param {Stay[]} stays
 * @param {Report} report
 * @param {TimeAxis} axis
 * @param {(time: number) => string} timeAt
 */
function drawSceneTable(stays, report, axis, timeAt) {
  const { attendance, lost, sittings } = report;
  const headings = [t("report.scene"), t("report.from"), t("report.length"), t("report.students")];
  if (lost) headings.push(t("report.lostColumn"));
  const rowOf = (/** @type {Stay} */ stay) => {
    const [from, href] = [Math.max(stay.t, sittings[0].from), replayAt(report, stay.seq)];
    const isDuring = (/** @type {{t: number}} */ { t: time }) => time >= from && time < stay.until;
    const heads = [attendance.filter(({ t: time }) => time <= from).at(-1), ...attendance.filter(isDuring)];
    const cells = [
      timeAt(from),
      clock(axis.elapsedAt(stay.until) - axis.elapsedAt(from)),
      Math.max(...heads.map((count) => count?.heads ?? 0)),
      ...(lost ? [lost.filter(isDuring).reduce((sum, { count }) => sum + count, 0)] : []),
    ];
    const name = html("th", { scope: "row" }, html("a", { class: "moment", href }, sceneLabel(stay)));
    return html("tr", {}, name, ...cells.map((cell) => html("td", {}, String(cell))));
  };
  const head = html("tr", {}, ...headings.map((text) => html("th", { scope: "col" }, text)));
  return html(
    "details",
    { class: "scene-table" },
    html("summary", {}, t("report.sceneByScene")),
    html("table", {}, html("thead", {}, head), html("tbody", {}, ...stays.map(rowOf))),
  );
}
