/**
 * @import {View} from "../../model/screen.js"
 * @import {App, Playback} from "../../ui/app.js"
 */

import { asRefusal } from "../../link/api.js";
import { readFragment } from "../../link/fragment.js";
import { tabStorage } from "../../link/storage.js";
import { asDrawn } from "../../model/state.js";
import { t } from "../../model/text.js";
import { find, set, setText } from "../../ui/dom.js";
import { showDeadEnd, showStillTrying } from "../../ui/notices.js";
import { saveScene } from "../../ui/save.js";
import { captions } from "./captions.js";
import { playerControls } from "./controls.js";
import { tryFromHere } from "./fork.js";
import { HeadStart } from "./head-start.js";
import { mediaKeys } from "./media-keys.js";
import { fragmentOf, keepPlace } from "./place.js";
import { Player } from "./player.js";
import { Recording } from "./recording.js";
import { playerSound } from "./sound.js";
import { savedSource, servedSource } from "./source.js";
import { timeline } from "./timeline.js";

/**
 * Plays a recording on the screen, in place of a live room.
 * @param {App} app
 */
export function mount(app) {
  const { screen, plot, actions } = app;
  // A page that was saved to disk carries its recording, and has no server.
  const isSaved = document.querySelector("script[data-saved]") !== null;
  const linked = readFragment();
  const key = isSaved ? "" : linked[0] || "-";

  const recording = new Recording();
  const headStart = new HeadStart(screen);
  const player = new Player(recording, (state, jumped) => {
    const isHeard = player.playing && !sound.clock.isMuted && Boolean(recording.soundtrack.clipAt(player.roomTime));
    headStart.show(state, { jumped, isHeard });
    sound.clock.restart();
    for (const follower of followers) follower();
  });
  screen.roomTime = () => player.roomTime;
  const origin = app.recordingAt ?? { path: `recordings/${encodeURIComponent(key)}` };
  const source = isSaved ? savedSource(player) : servedSource(player, origin, () => showStillTrying());
  const sound = playerSound(screen, player, { readSegment: source.readSegment, onStart: headStart.end });
  const followers = [keepPlace(player, key, linked), mediaKeys(player)];
  const [controls, words, strip] = [
    playerControls(screen, player, key),
    captions(screen, player),
    timeline(screen, player),
  ];
  const parts = [controls.draw, sound.draw, words.draw, strip.draw, titleAndLinks(player, key)];
  plot.element.addEventListener("click", () => actions.run("play"));
  app.playback = playbackOf(player, strip.mark);

  source
    .load(() => sound.voice.isStarting)
    .catch((error) => {
      player.pause();
      showDeadEnd(t("replay.cannotShow"), asRefusal(error).message);
    });

  /** @type {View} */
  const draw = (moment) => {
    // Through a stretch of talk the clock's own few ticks a second are enough, which spares a phone's battery.
    const { isLively } = player;
    // This is asked for before the screen asks for its own next frame, which then draws the newest state.
    if (isLively) requestAnimationFrame(sound.clock.tick);
    for (const part of parts) part(moment);
    return isLively;
  };
  return {
    draw,
    player,
    clock: sound.clock,
    toggleMute: sound.toggleMute,
    toggleCaptions: words.toggleCaptions,
    closeMenu: controls.closeMenu,
    fork: () => tryFromHere(player, key),
    saveScene: () => saveScene(asDrawn(recording.stillAt(player.index))),
  };
}

/**
 * @param {Player} player
 * @param {Playback["mark"]} mark
 * @returns {Playback}
 */
function playbackOf(player, mark) {
  const { recording } = player;
  return {
    get time() {
      return player.time;
    },
    get roomTime() {
      return player.roomTime;
    },
    get playing() {
      return player.playing;
    },
    get duration() {
      return recording.duration;
    },
    get isLoaded() {
      return recording.isLoaded;
    },
    get hasSound() {
      return recording.hasSound;
    },
    roomTimeAt: (time) => recording.roomTimeAt(time),
    timeAt: (roomTime) => recording.timeAt(roomTime),
    seek: (time) => player.seek(time),
    play: (until) => player.play(until),
    pause: () => player.pause(),
    stayThroughCuts() {
      player.reloadsAtCuts = false;
    },
    mark,
  };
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
  return () => {
    const { title, header: { started = 0, cutShort = false } = {} } = recording;
    const name = `${title}, ${new Date(started).toLocaleDateString([], { dateStyle: "medium" })}`;
    for (const label of document.querySelectorAll(".recording-title")) setText(label, name);
    setText(find("title", HTMLTitleElement), t("replay.pageTitle", { title }));
    set(find("#cut-short"), { hidden: !cutShort && (!recording.isFinal || recording.isWhole) });
    if (document.activeElement !== link) link.value = `${location.href.split("#")[0]}#${fragmentOf(player, key)}`;
  };
}
