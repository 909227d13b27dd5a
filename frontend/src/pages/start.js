/**
 * Starts a page that shows a lab, with its rows of the tables of views and actions.
 * @import {Screen, View} from "../model/screen.js"
 * @import {App, Controls, Mounted, PageName} from "../ui/app.js"
 * @import {Context} from "./action-rules.js"
 * @import {ViewRow} from "./views.js"
 */
import { asDrawn } from "../model/state.js";
import { loadServerSentences } from "../model/text.js";
import { Actions } from "../ui/actions.js";
import { CurveChoices } from "../ui/curve-choices.js";
import { Diagram } from "../ui/diagram/diagram.js";
import { set } from "../ui/dom.js";
import { Plot } from "../ui/plot/plot.js";
import { Probe } from "../ui/plot/probe.js";
import { ACTIONS } from "./actions.js";
import { VIEWS } from "./views.js";

/**
 * Returns the page's actions.
 * @param {PageName} page
 * @param {Screen} screen
 * @param {(probe: Probe) => Partial<Controls & Pick<App, "recordingAt">>} [connect] Returns what a live page has, or where a replay is.
 */
export function startPage(page, screen, connect) {
  const plot = new Plot(screen);
  const probe = new Probe(plot);
  /** @type {Record<string, Mounted>} */
  const views = {};
  /** @type {readonly ViewRow[]} */
  const rows = VIEWS;
  /** @type {Context | undefined} */
  let context;
  /** @type {Screen["state"]} */
  let contextState;
  const contextOf = () => {
    const { state } = screen;
    // The table gives a page only the actions whose needs that page meets, which the types cannot say.
    if (state && state !== contextState) context = /** @type {Context} */ ({ ...app, views, state: asDrawn(state) });
    contextState = state;
    return context;
  };
  const actions = new Actions(ACTIONS, screen, contextOf);
  /** @type {App} */
  const app = {
    page,
    screen,
    plot,
    probe,
    diagram: new Diagram(screen),
    curve: new CurveChoices(screen),
    actions,
    viewMenu: rows.flatMap(({ id, menu }) => (menu ? { id, ...menu } : [])),
    ...connect?.(probe),
  };

  /** @param {ViewRow} row */
  const load = async (row) => {
    const code = await row.mount?.();
    try {
      const view = /** @type {Mounted | undefined} */ (code?.mount(/** @type {never} */ (app)));
      if (!view) return;
      views[row.id] = view;
      showView(screen, row, view);
    } catch (error) {
      reportError(error);
    }
  };
  for (const row of rows) if (!row.later) void load(row);
  const laterRows = rows.filter(({ later }) => later);
  loadAfterFirstPlot(screen, laterRows, load);
  return actions;
}

/**
 * @param {Screen} screen
 * @param {ViewRow} row
 * @param {Mounted} view
 */
function showView(screen, { when }, { draw, element, leave, isSmooth }) {
  let didApply = false;
  /** @type {View} */
  const drawIfApplies = (moment) => {
    const applies = !when || Boolean(when(moment.state, screen));
    if (element) set(element, { hidden: !applies });
    if (didApply && !applies) leave?.();
    didApply = applies;
    return applies && draw?.(moment);
  };
  screen.show(isSmooth ? screen.smoothly(drawIfApplies) : drawIfApplies);
}

/**
 * The rest of the code, and the server's sentences, are fetched just after the first plot, so that they delay nothing.
 * @param {Screen} screen
 * @param {ViewRow[]} rows
 * @param {(row: ViewRow) => Promise<void>} load
 */
function loadAfterFirstPlot(screen, rows, load) {
  /** @type {"waiting" | "asked" | "failed"} */
  let progress = "waiting";
  screen.show(({ state }) => {
    if (progress === "waiting") {
      progress = "asked";
      void loadServerSentences().then(screen.redraw);
      Promise.all(rows.map(load)).catch(() => {
        progress = "failed";
        screen.redraw();
      });
    }
    // A page gets one try at a module, so only a reload can mend a failed one.
    if (
      progress === "failed" &&
      screen.online &&
      rows.some(({ when, isEssential = when }) => isEssential?.(state, screen))
    ) {
      progress = "asked";
      location.reload();
    }
  });
}
