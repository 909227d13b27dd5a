/**
 * @import {View} from "../../model/screen.js"
 * @import {App} from "../../ui/app.js"
 */

import { asRefusal } from "../../link/api.js";
import { leaveInFragment, readFragment } from "../../link/fragment.js";
import { tabStorage } from "../../link/storage.js";
import { asDrawn } from "../../model/state.js";
import { t } from "../../model/text.js";
import { find, set, setText } from "../../ui/dom.js";
import { showDeadEnd, showStillTrying } from "../../ui/notices.js";
import { saveScene } from "../../ui/save.js";
import { playerControls } from "./controls.js";
import { tryFromHere } from "./fork.js";
import { Player } from "./player.js";
import { Recording } from "./recording.js";
import { addLines, download } from "./source.js";
import { timeline } from "./timeline.js";

const ADDRESS_DELAY_MS = 400;

/**
 * Plays a recording on the screen, in place of a live room.
 * @param {App} app
 */
export function mount({ screen, plot, actions }) {
  // A page that was saved to disk carries its recording, and has no server.
  const carried = document.querySelector("#recording")?.textContent;
  const [linkedKey, seq] = readFragment();
  const key = carried ? "" : linkedKey || "-";

  const recording = new Recording();
  const player = new Player(recording, (state, jumped) => screen.change({ state, jumped: jumped || screen.jumped }));
  screen.roomTime = () => recording.roomTimeAt(player.index, player.time);
  const { draw: drawControls, ...controls } = playerControls(player);
  const parts = [timeline(screen, player), titleAndLinks(player, key)];
  plot.element.addEventListener("click", () => actions.run("play"));

  player.seekSeq(Number(seq) || 0);
  const grown = () => player.arrived();
  const load = async () => {
    if (!carried) return download(recording, key, grown, () => showStillTrying());
    await addLines(recording, carried.split("\n").slice(0, -1), grown);
    if (recording.length === 0) return cannotShow(t("replay.noPicture"));
    recording.isFinal = true;
    grown();
  };
  load().catch((error) => cannotShow(asRefusal(error).message));

  /** @type {View} */
  const draw = (moment) => {
    const isPlaying = drawControls(moment);
    for (const part of parts) part(moment);
    return isPlaying;
  };
  return {
    draw,
    player,
    ...controls,
    fork: () => tryFromHere(player, key),
    saveScene: () => saveScene(asDrawn(recording.stillAt(player.index))),
  };
}

/** @param {string} reason */
function cannotShow(reason) {
  showDeadEnd(t("replay.cannotShow"), reason);
}

/**
 * @param {Player} player
 * @param {string} key Empty in a page that was saved to disk.
 * @returns {View}
 */
function titleAndLinks(player, key) {
  const { recording } = player;
  set(find("#files"), { hidden: !key });
  set(find("#save-page"), { href: `api/recordings/${key}/html` });
  set(find("#save-file"), { href: `api/recordings/${key}` });
  const link = find("#moment", HTMLInputElement);
  link.addEventListener("focus", () => link.select());
  const lab = tabStorage.get(`labOf.${key}`);
  set(find("#to-lab"), { href: lab, hidden: !lab });
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  return ({ state }) => {
    const { started = 0, cutShort } = recording.header ?? {};
    const title = recording.header?.title || t("title.untitledClass");
    const name = `${title}, ${new Date(started).toLocaleDateString([], { dateStyle: "medium" })}`;
    for (const label of document.querySelectorAll(".recording-title")) setText(label, name);
    setText(find("title", HTMLTitleElement), t("replay.pageTitle", { title }));
    set(find("#cut-short"), { hidden: !cutShort && (!recording.isFinal || recording.isWhole) });
    if (document.activeElement !== link) link.value = `${location.href.split("#")[0]}#${key}.${state.seq}`;
    // The address follows wherever the player comes to rest, so that a reload keeps the place.
    clearTimeout(timer);
    if (!player.isSeeking) timer = setTimeout(() => leaveInFragment(`${key}.${state.seq}`), ADDRESS_DELAY_MS);
  };
}
