/**
 * @import {Screen, View} from "../../model/screen.js"
 * @import {Player} from "./player.js"
 * @import {ReadSegment} from "./segment-files.js"
 */

import { browserStorage } from "../../link/storage.js";
import { t } from "../../model/text.js";
import { find, set, setText } from "../../ui/dom.js";
import { Clock } from "./clock.js";
import { Deck } from "./deck.js";
import { SegmentFiles } from "./segment-files.js";
import { Voice } from "./voice.js";

/**
 * Gives a player its clock and its voice, with the controls for loudness and a line that explains any silence.
 * @param {Screen} screen
 * @param {Player} player
 * @param {{readSegment: ReadSegment, onStart: () => void}} options `onStart` is called whenever a segment begins to play.
 */
export function playerSound(screen, player, { readSegment, onStart }) {
  const elements = [new Audio(), new Audio()];
  for (const audio of elements) audio.addEventListener("playing", onStart);
  const files = new SegmentFiles(readSegment, () => clock.tick());
  const isVolumeLocked = CSS.supports("selector(:volume-locked)") && elements[0].matches(":volume-locked");
  const decks = elements.map((audio) => new Deck(audio, isVolumeLocked));
  const voice = new Voice(decks, files);
  const clock = new Clock(player, voice, () => document.hidden);
  // These come on time even where a browser slows a hidden page's timers.
  for (const audio of elements)
    for (const type of ["timeupdate", "ended", "pause", "error"]) audio.addEventListener(type, clock.tick);

  const volume = find("#volume", HTMLInputElement);
  /** @param {number} level */
  const setVolume = (level) => {
    for (const deck of decks) deck.setVolume(level);
    volume.valueAsNumber = level;
  };
  setVolume(Math.min(Math.abs(Number(browserStorage.get("volume"))) || 1, 1));
  volume.addEventListener("input", () => {
    setVolume(volume.valueAsNumber);
    browserStorage.set("volume", volume.value);
    if (clock.isMuted) toggleMute();
  });
  const toggleMute = () => {
    clock.isMuted = !clock.isMuted;
    clock.tick();
    screen.redraw();
  };
  // These follow the press's own handler, so by then Play has started the deck that it needs.
  for (const type of ["click", "keydown"])
    addEventListener(type, () => player.playing && player.recording.hasSound && voice.unlock());

  const notice = () => {
    const { recording, roomTime, playing } = player;
    if (player.playsOnArrival) return t("replay.loadingMoment");
    if (!playing || clock.isMuted) return "";
    if (recording.lacksSoundList) return t("replay.soundUnfetched");
    if (clock.awaitsLiveVoice) return t("replay.awaitingLiveVoice");
    if (!recording.soundtrack.clipAt(roomTime)) return "";
    if (voice.trouble) return t(voice.trouble === "unfetched" ? "replay.soundUnfetched" : "replay.soundUnplayable");
    return voice.isBuffering || player.atEnd ? t("replay.buffering") : "";
  };
  /** @type {View} */
  const draw = () => {
    for (const part of document.querySelectorAll(".with-sound")) set(part, { hidden: !player.recording.hasSound });
    setText(find("#sound-notice"), notice());
  };
  return { draw, clock, voice, toggleMute };
}
