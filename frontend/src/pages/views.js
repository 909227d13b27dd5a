/**
 * Every view of every page that shows a lab, in the order in which they are drawn and their styles apply.
 * The bundler reads this file as text, to give each page only its own rows, so write `pages` and `mount` as they are here.
 * @import {Screen} from "../model/screen.js"
 * @import {State} from "../model/types.js"
 * @import {MenuEntry, Mounted, PageName} from "../ui/app.js"
 */

import { classesOf, isCurve } from "../model/network.js";
import { analysisOf } from "../model/panels.js";
import { showsQuestion } from "../model/question-state.js";
import { lastEpoch, showsSpread } from "../model/state.js";

/**
 * @typedef {object} ViewRow
 * @property {string} id
 * @property {readonly PageName[]} pages
 * @property {readonly PageName[]} [notOn] A page that is like one of those, as site.go says, gets the row too unless it is listed here.
 * @property {(state: State, screen: Screen) => unknown} [when] Whether it applies. Without this, it always does.
 * @property {boolean} [later] A student's page and a replay fetch it after their first plot.
 * @property {ViewRow["when"]} [isEssential] Whether it is worth a reload if that fetch failed. Without this, it is whenever it applies.
 * @property {MenuEntry} [menu]
 * @property {() => Promise<{mount: (app: never) => Mounted | object | void}>} [mount] Its script. A style sheet of the same name
 * beside it joins the page. A row with no script is a menu entry that another view draws.
 *
 * @typedef {Extract<(typeof VIEWS)[number], {mount: unknown}>} ScriptedRow
 * @typedef {{[Row in ScriptedRow as Row["id"]]?: ReturnType<Awaited<ReturnType<Row["mount"]>>["mount"]>}} Views Those mounted so far.
 */

/** @satisfies {readonly ViewRow[]} */
export const VIEWS = /** @type {const} */ ([
  { id: "replay", pages: ["replay"], mount: () => import("../features/replay/replay.js") },
  {
    id: "status",
    pages: ["console", "lab", "projector", "student", "replay"],
    mount: () => import("../features/status/status.js"),
  },
  {
    id: "readouts",
    pages: ["console", "lab", "projector", "student", "replay"],
    mount: () => import("../features/readouts/readouts.js"),
  },
  {
    id: "settingsLine",
    pages: ["console", "lab", "projector", "student", "replay"],
    later: true,
    mount: () => import("../features/readouts/settings-line.js"),
  },
  {
    id: "marks",
    pages: ["console", "lab", "projector", "student", "replay"],
    later: true,
    mount: () => import("../features/readouts/marks.js"),
  },
  {
    id: "plot",
    pages: ["console", "lab", "projector", "student", "replay"],
    mount: () => import("../features/plot/plot.js"),
  },
  {
    id: "probe",
    pages: ["console", "lab", "projector", "student", "replay"],
    mount: () => import("../features/plot/probe.js"),
  },
  {
    id: "network",
    pages: ["console", "lab", "projector", "student", "replay"],
    menu: { label: "view.network" },
    mount: () => import("../features/neurons/diagram.js"),
  },
  {
    id: "curve",
    pages: ["console", "lab", "projector", "student", "replay"],
    later: true,
    isEssential: lastEpoch,
    mount: () => import("../features/curve/curve.js"),
  },
  {
    id: "overlays",
    pages: ["console", "lab", "projector", "student", "replay"],
    later: true,
    mount: () => import("../features/plot/overlays.js"),
  },
  {
    id: "fit",
    pages: ["console", "lab", "projector", "student", "replay"],
    later: true,
    when: ({ setup }) => isCurve(setup.network),
    mount: () => import("../features/plot/fit.js"),
  },
  {
    id: "keys",
    pages: ["console", "lab", "projector", "student", "replay"],
    later: true,
    mount: () => import("../features/keys/key-list.js"),
  },
  {
    id: "slide",
    pages: ["console", "lab", "projector", "student", "replay"],
    later: true,
    when: ({ slide }) => slide?.text || slide?.page,
    mount: () => import("../features/slide/slide.js"),
  },
  {
    id: "ink",
    pages: ["console", "projector", "student", "replay"],
    later: true,
    isEssential: ({ ink }) => ink?.length,
    mount: () => import("../features/pen/ink.js"),
  },
  {
    id: "voiceSign",
    pages: ["console", "projector", "student"],
    notOn: ["homework"],
    later: true,
    when: ({ display }) => display.voice,
    mount: () => import("../features/voice/sign.js"),
  },
  { id: "blank", pages: ["console", "projector"], mount: () => import("../features/blank/blank.js") },
  {
    id: "lostButton",
    pages: ["student"],
    notOn: ["homework"],
    later: true,
    mount: () => import("../features/lost/button.js"),
  },
  {
    id: "notes",
    pages: ["console", "lab", "projector", "student", "replay"],
    later: true,
    isEssential: ({ exploration }) => exploration,
    mount: () => import("../features/notes/notes.js"),
  },
  {
    id: "question",
    pages: ["console", "lab", "projector", "student", "replay"],
    later: true,
    when: (state, screen) => showsQuestion(state, screen.you !== undefined),
    mount: () => import("../features/question/question.js"),
  },
  {
    id: "spread",
    pages: ["console", "lab", "projector", "student", "replay"],
    later: true,
    when: (state) => showsSpread(state) && !analysisOf(state),
    mount: () => import("../features/explore/spread.js"),
  },
  {
    id: "experiment",
    pages: ["console", "lab", "projector", "student", "replay"],
    later: true,
    when: (state) => analysisOf(state) === "experiment",
    mount: () => import("../features/explore/experiment.js"),
  },
  {
    id: "classGoal",
    pages: ["projector", "student"],
    notOn: ["homework"],
    later: true,
    when: (state) => state.class.goal,
    mount: () => import("../features/explore/class-goal.js"),
  },
  {
    id: "board",
    pages: ["console", "lab", "projector", "student", "replay"],
    later: true,
    isEssential: ({ trace, focus }) => trace || focus.view !== "network",
    mount: () => import("../features/step/view.js"),
  },
  { id: "sum", pages: ["console", "lab"], menu: { label: "view.sum", closesTo: "network" } },
  {
    id: "bend",
    pages: ["console", "lab", "projector", "student", "replay"],
    later: true,
    when: ({ focus }) => focus.view === "bend",
    menu: { label: "view.bend", closesTo: "network" },
    mount: () => import("../features/bend/bend.js"),
  },
  {
    id: "surface",
    pages: ["console", "lab", "projector", "student", "replay"],
    later: true,
    when: (state) => analysisOf(state) === "surface",
    menu: { label: "view.surface", closesTo: "network", isOffered: ({ frame }) => frame.total },
    mount: () => import("../features/surface/surface.js"),
  },
  {
    id: "evaluation",
    pages: ["console", "lab", "projector", "student", "replay"],
    later: true,
    when: (state) => analysisOf(state) === "evaluation",
    menu: {
      label: "view.evaluation",
      closesTo: "network",
      isOffered: ({ setup, points }) => points.length && classesOf(setup.network),
    },
    mount: () => import("../features/evaluation/evaluation.js"),
  },
  {
    id: "gradients",
    pages: ["console", "lab", "projector", "student", "replay"],
    later: true,
    when: (state) => analysisOf(state) === "gradients",
    menu: { label: "view.gradients", closesTo: "network", isOffered: ({ frame }) => frame.total },
    mount: () => import("../features/gradients/gradients.js"),
  },
  {
    id: "compare",
    pages: ["console", "lab", "projector", "student", "replay"],
    later: true,
    when: (state) => analysisOf(state) === "compare",
    menu: {
      label: "view.compare",
      closesTo: "network",
      isOffered: ({ pinned }, screen) => pinned?.length || screen.mayUse("train"),
    },
    mount: () => import("../features/compare/compare.js"),
  },
  { id: "matrices", pages: ["console", "lab"], menu: { label: "view.matrices" } },
  {
    id: "truth",
    pages: ["console", "lab"],
    menu: {
      label: "view.truth",
      closesTo: "matrices",
      isOffered: ({ setup }) => setup.hasX3 && classesOf(setup.network) === 2,
    },
  },
  { id: "guide", pages: ["console", "lab"], menu: { label: "view.guide", closesTo: "matrices" } },
  {
    id: "maps",
    pages: ["console", "lab", "projector", "student", "replay"],
    later: true,
    mount: () => import("../features/neurons/maps.js"),
  },
  {
    id: "summary",
    pages: ["console", "lab", "projector", "student", "replay"],
    later: true,
    mount: () => import("../features/plot/summary.js"),
  },
  {
    id: "stage",
    pages: ["console", "lab", "projector", "student", "replay"],
    mount: () => import("../features/stage/stage.js"),
  },
  { id: "brush", pages: ["console", "lab"], mount: () => import("../features/tools/brush.js") },
  { id: "tools", pages: ["console", "lab", "student"], mount: () => import("../features/tools/tools.js") },
  { id: "invite", pages: ["console", "projector"], mount: () => import("../features/invite/invite.js") },
  { id: "studentBar", pages: ["student"], mount: () => import("../features/student-bar/student-bar.js") },
  {
    id: "whoseSeat",
    pages: ["student"],
    notOn: ["homework"],
    later: true,
    mount: () => import("../features/student-bar/whose-seat.js"),
  },
  {
    id: "ownLab",
    pages: ["student"],
    later: true,
    when: ({ exploration }) => exploration,
    mount: () => import("../features/own-lab/own-lab.js"),
  },
  { id: "homework", pages: ["homework"], mount: () => import("../features/homework/homework.js") },
  { id: "goal", pages: ["homework"], mount: () => import("../features/homework/goal.js") },
  { id: "contents", pages: ["homework"], mount: () => import("../features/homework/contents.js") },
  {
    id: "controls",
    pages: ["console", "lab", "student"],
    later: true,
    mount: () => import("../features/controls/controls.js"),
  },
  {
    id: "settings",
    pages: ["console", "lab", "student"],
    later: true,
    mount: () => import("../features/settings/settings.js"),
  },
  {
    id: "weights",
    pages: ["console", "lab", "student"],
    later: true,
    when: (_, screen) => screen.mayUse("hand"),
    mount: () => import("../features/weights/weights.js"),
  },
  { id: "longerRuns", pages: ["console", "lab"], mount: () => import("../features/controls/more.js") },
  {
    id: "atHand",
    pages: ["student"],
    later: true,
    when: ({ exploration }) => exploration,
    mount: () => import("../features/controls/at-hand.js"),
  },
  {
    id: "viewMenu",
    pages: ["console", "lab", "student"],
    later: true,
    mount: () => import("../features/view-controls/view-controls.js"),
  },
  {
    id: "followedPoint",
    pages: ["console", "lab"],
    mount: () => import("../features/view-controls/followed-point.js"),
  },
  { id: "rewind", pages: ["console", "lab"], mount: () => import("../features/curve/rewind.js") },
  { id: "scenes", pages: ["console", "lab"], mount: () => import("../features/scenes/scene-menu.js") },
  { id: "undo", pages: ["console", "lab"], mount: () => import("../features/undo/undo.js") },
  { id: "files", pages: ["console", "lab"], mount: () => import("../features/files/files.js") },
  { id: "keep", pages: ["lab"], notOn: ["practice"], mount: () => import("../features/fork/keep.js") },
  { id: "share", pages: ["practice"], mount: () => import("../features/practice/share.js") },
  {
    id: "replayOffer",
    pages: ["console", "student"],
    notOn: ["homework"],
    later: true,
    isEssential: (state) => state.class.ended,
    mount: () => import("../features/replay-offer/replay-offer.js"),
  },
  { id: "replayEdit", pages: ["edit-replay"], mount: () => import("../features/replay-edit/replay-edit.js") },
  {
    id: "recapOffer",
    pages: ["student"],
    notOn: ["homework"],
    later: true,
    mount: () => import("../features/recap/offer.js"),
  },
  { id: "reportLink", pages: ["console"], mount: () => import("../features/report/link.js") },
  { id: "import", pages: ["console"], mount: () => import("../features/files/import.js") },
  { id: "pointer", pages: ["console"], mount: () => import("../features/plot/pointer.js") },
  { id: "rules", pages: ["console"], mount: () => import("../features/class/rules.js") },
  { id: "class", pages: ["console"], mount: () => import("../features/class/class.js") },
  { id: "preview", pages: ["console"], mount: () => import("../features/class/preview.js") },
  { id: "moderation", pages: ["console"], mount: () => import("../features/students/moderation.js") },
  { id: "assistants", pages: ["console"], mount: () => import("../features/class/assistants.js") },
  { id: "learnersOnly", pages: ["console"], mount: () => import("../features/class/learners-only.js") },
  { id: "eraseRegion", pages: ["console"], mount: () => import("../features/students/erase-region.js") },
  { id: "students", pages: ["console"], mount: () => import("../features/students/students.js") },
  { id: "ask", pages: ["console"], mount: () => import("../features/question/ask.js") },
  { id: "wall", pages: ["console"], mount: () => import("../features/explore/wall.js") },
  {
    id: "lesson",
    pages: ["console"],
    when: (state, screen) => screen.lesson && !state.class.ended,
    mount: () => import("../features/lesson/next.js"),
  },
  { id: "lessonDrawer", pages: ["console"], mount: () => import("../features/lesson/drawer.js") },
  { id: "lostCount", pages: ["console"], mount: () => import("../features/lost/count.js") },
  { id: "pen", pages: ["console"], mount: () => import("../features/pen/pen.js") },
  { id: "voice", pages: ["console"], mount: () => import("../features/voice/voice.js") },
  { id: "panelMenu", pages: ["console"], mount: () => import("../features/panels/menu.js") },
  { id: "presenter", pages: ["console"], mount: () => import("../features/presenter/presenter.js") },
  { id: "present", pages: ["console"], mount: () => import("../features/present/present.js") },
]);
