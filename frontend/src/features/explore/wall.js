/**
 * @import {LiveRoom} from "../../link/live.js"
 * @import {Setup, Shape, Thumbnail} from "../../model/types.js"
 * @import {Send} from "../../link/live.js"
 */

import { request, roomPath } from "../../link/api.js";
import { changeDetector } from "../../model/screen.js";
import { readPoint } from "../../model/state.js";
import { readTicks, showTicks } from "../../ui/checkboxes.js";
import { find, html, onClick, set, setText } from "../../ui/dom.js";
import { openDrawer } from "../../ui/drawers.js";
import { surfaceOf } from "../../ui/plot/surface.js";
import { drawThumbnail, thumbnailParts } from "../../ui/plot/thumbnail.js";
import { act } from "../../ui/presses.js";
import { summaryOf } from "./spread.js";

/**
 * @typedef {Thumbnail & {author: number, put?: number[][], removed?: number[]}} Tile
 * @typedef {{labs: number, from: number, range: Setup["range"], network: Shape, points: number[][], tiles: Tile[]}} Wall
 */

const PAGE = 60;
const REFRESH_MS = 1000;
// In pixels. They are steps apart, so that the wall does not shift with every lab that arrives.
const TILE_WIDTHS = [230, 180, 150, 120, 99];
const CAPTION_HEIGHT = 55;

/**
 * Shows the students' own labs, and the controls for them.
 * @param {LiveRoom} room
 * @param {Send} send
 */
export function showWall({ screen, code, token }, send) {
  const [panel, tiles, allowed] = ["#wall", "#tiles", "#allowed"].map((selector) => find(selector));
  let [from, isAsking] = [0, false];
  const refresh = async () => {
    if (panel.offsetParent === null || document.hidden || isAsking) return;
    isAsking = true;
    // The banner already says so when the network is down.
    const wall = await request("GET", `${roomPath(code)}/wall?from=${from}`, { token }).catch(() => undefined);
    isAsking = false;
    if (!wall) return;
    from = wall.from;
    drawWall(wall, tiles);
  };
  setInterval(refresh, REFRESH_MS);
  const open = (/** @type {boolean} */ isOpen) => {
    set(panel, { hidden: !isOpen });
    void refresh();
  };
  const turn = (/** @type {number} */ by) => () => {
    from = Math.max(from + by, 0);
    void refresh();
  };

  onClick("#open-wall", () => {
    openDrawer(undefined);
    open(panel.hidden !== false);
  });
  onClick("#modes [data-mode=explore]", () => open(true));
  onClick("#close-wall", () => open(false));
  onClick("#wall-earlier", turn(-PAGE));
  onClick("#wall-later", turn(PAGE));
  onClick("#starts", () => send({ type: "copyLab", epochs: 200 }));
  onClick("#fresh-copies", () => send({ type: "copyLab" }));
  const spread = onClick("#show-spread", () => send({ type: "show", spread: !screen.state?.display.spread }));
  allowed.addEventListener("change", () => send({ type: "setRules", controls: readTicks(allowed) }));
  tiles.addEventListener("click", ({ target }) => {
    const tile = target instanceof Element && target.closest("[data-author]");
    if (!tile) return;
    act(tile, async () => {
      if (!(await send({ type: "showLab", author: Number(tile.getAttribute("data-author")) })).error) open(false);
    });
  });

  const [newMode, newControls] = [changeDetector(), changeDetector()];
  screen.show(({ state: { class: rules, display, spread: results } }) => {
    if (newMode(rules.exploring)) open(Boolean(rules.exploring));
    if (newControls(String(rules.controls))) showTicks(allowed, rules.controls ?? []);
    setText(find("#wall-summary"), display.spread && results?.labs ? summaryOf(results) : "");
    set(spread, { "aria-pressed": String(Boolean(display.spread)) });
  });
}

/**
 * @param {Wall} wall
 * @param {HTMLElement} grid
 */
function drawWall({ labs, from, range, network, points, tiles }, grid) {
  setText(find("#wall-page"), `${from + 1} to ${from + tiles.length} of ${labs}`);
  set(find("#wall-empty"), { hidden: labs > 0 });
  set(find("#wall-pages"), { hidden: labs <= PAGE });
  set(find("#wall-earlier"), { disabled: from === 0 });
  set(find("#wall-later"), { disabled: from + PAGE >= labs });

  // A tile must not change hands under a teacher who is about to put it in front of the hall.
  const held = grid.querySelector("button:is(:hover, :focus-visible)");
  const heldTile = tiles.find(({ author }) => String(author) === held?.getAttribute("data-author"));
  const rest = tiles.filter((tile) => tile !== heldTile);
  while (grid.children.length > tiles.length) grid.lastChild?.remove();
  while (grid.children.length < tiles.length)
    grid.append(html("button", { type: "button", class: "thumbnail" }, ...thumbnailParts()));
  if (!held) grid.style.setProperty("--tile-width", `${tileWidth(tiles.length, grid)}px`);
  const width = grid.querySelector("canvas")?.clientWidth;
  if (!width) return;

  const surface = surfaceOf(grid, { width, height: width, em: 12 }, range);
  for (const button of grid.querySelectorAll("button")) {
    const tile = button === held ? heldTile : rest.shift();
    if (!tile) continue;
    const { put = [], removed = [] } = tile;
    const gone = new Set([...removed, ...put.map(([id]) => id)]);
    const own = [...(points ?? []).filter(([id]) => !gone.has(id)), ...put].map(readPoint);
    drawThumbnail(set(button, { "data-author": tile.author }), surface, tile, { network, points: own });
  }
}

/**
 * Returns the largest width at which all the tiles are in view, or else the smallest.
 * @param {number} count
 * @param {HTMLElement} grid
 */
function tileWidth(count, { clientWidth, clientHeight }) {
  const fitting = TILE_WIDTHS.find((width) => {
    const columns = Math.floor(clientWidth / (width + 4));
    return Math.ceil(count / columns) * (clientWidth / columns + CAPTION_HEIGHT) <= clientHeight;
  });
  return fitting ?? Math.min(...TILE_WIDTHS);
}
