/**
 * @import {Wall} from "../../model/protocol.js"
 * @import {View} from "../../model/screen.js"
 * @import {EditingApp} from "../../ui/app.js"
 */

import { request, roomPath } from "../../link/api.js";
import { WALL_PAGE } from "../../model/protocol.js";
import { changeDetector } from "../../model/screen.js";
import { readPoint } from "../../model/state.js";
import { t } from "../../model/text.js";
import { checkedValues, checkValues } from "../../ui/checkboxes.js";
import { find, html, set, setText } from "../../ui/dom.js";
import { toast } from "../../ui/notices.js";
import { surfaceOf } from "../../ui/plot/surface.js";
import { drawThumbnail, thumbnailParts } from "../../ui/plot/thumbnail.js";
import { act } from "../../ui/presses.js";
import { againstField } from "./against.js";
import { summaryOf } from "./summary.js";

const REFRESH_MS = 1000;
// In pixels. They are steps apart, so that the wall does not shift with every lab that arrives.
const TILE_WIDTHS = [230, 180, 150, 120, 99];
const CAPTION_HEIGHT = 55;

/**
 * Shows the students' own labs, and the controls for them.
 * @param {EditingApp} app
 */
export function mount({ screen, room: { code, token }, send }) {
  const [panel, tiles, allowed] = ["#wall", "#tiles", "#allowed"].map((selector) => find(selector));
  let [from, labs, isOpen, isAsking] = [0, 0, false, false];
  /** @type {WeakMap<Element, number>} Whose lab each tile shows. */
  const authors = new WeakMap();
  const refresh = async () => {
    if (!isOpen || panel.offsetParent === null || document.hidden || isAsking) return;
    isAsking = true;
    // The banner already says so when the network is down.
    const wall = await request("GET", `${roomPath(code)}/wall?from=${from}`, { token }).catch(() => undefined);
    isAsking = false;
    if (!wall) return;
    ({ from, labs } = wall);
    drawWall(wall, tiles, authors);
    screen.redraw();
  };
  setInterval(refresh, REFRESH_MS);
  const setOpen = (/** @type {boolean} */ opens) => {
    isOpen = opens;
    set(panel, { hidden: !isOpen });
    screen.redraw();
    void refresh();
  };
  /** @param {1 | -1} direction */
  const turn = (direction) => {
    from = Math.max(from + direction * WALL_PAGE, 0);
    void refresh();
  };
  /** @param {1 | -1} direction */
  const canTurn = (direction) => (direction < 0 ? from > 0 : from + WALL_PAGE < labs);

  allowed.addEventListener("change", () => {
    const controls = /** @type {import("../../model/protocol.js").ControlName[]} */ (checkedValues(allowed));
    void send({ type: "setRules", controls });
  });
  tiles.addEventListener("click", ({ target }) => {
    const tile = target instanceof Element && target.closest("button");
    if (!tile) return;
    act(tile, async () => {
      if (!(await send({ type: "showLab", author: authors.get(tile) ?? 0 })).error) setOpen(false);
    });
  });

  const against = againstField("wall-against", send);
  find("#wall-choices").append(against.element);

  const giveFreshCopies = async () => {
    if (!(await send({ type: "copyLab" })).error) toast(t("wall.copied"));
  };

  const [newMode, newLabs, newControls] = [changeDetector(), changeDetector(), changeDetector()];
  /** @type {View} */
  const draw = ({ state: { class: rules, display, spread: results } }) => {
    // A tile left over from other labs would show one thing, and put another on every screen.
    if (newLabs(rules.sceneId, rules.exploration)) {
      tiles.replaceChildren();
      void refresh();
    }
    if (newMode(rules.exploring)) setOpen(Boolean(rules.exploring));
    if (newControls(String(rules.controls))) checkValues(allowed, rules.controls ?? []);
    against.show(display.against, true);
    set(find("#older-copies"), { hidden: !rules.olderCopies });
    setText(find("#wall-summary"), display.spread && results?.labs ? summaryOf(results) : "");
  };
  return { draw, isOpen: () => isOpen, setOpen, turn, canTurn, giveFreshCopies };
}

/**
 * @param {Wall} wall
 * @param {HTMLElement} grid
 * @param {WeakMap<Element, number>} authors
 */
function drawWall({ labs, from, range, network, points, tiles }, grid, authors) {
  setText(find("#wall-page"), t("wall.page", { first: from + 1, last: from + tiles.length, total: labs }));
  set(find("#wall-empty"), { hidden: labs > 0 });
  set(find("#wall-pages"), { hidden: labs <= WALL_PAGE });

  // A tile must not change hands under a teacher who is about to put it on every screen.
  const held = grid.querySelector("button:is(:hover, :focus-visible)");
  const heldTile = tiles.find(({ author }) => held && author === authors.get(held));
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
    authors.set(button, tile.author);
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
