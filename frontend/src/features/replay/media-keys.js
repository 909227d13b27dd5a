/**
 * @import {Player} from "./player.js"
 */

import { changeDetector } from "../../model/screen.js";

const SKIP_SECONDS = 10;

/**
 * Puts a replay with sound under the buttons of a locked screen, a keyboard or headphones.
 * It returns a function to call whenever the player has changed.
 * @param {Player} player
 */
export function mediaKeys(player) {
  const session = navigator.mediaSession;
  if (!session) return () => {};
  /** @type {[MediaSessionAction, MediaSessionActionHandler][]} */
  const handlers = [
    ["play", () => player.play()],
    ["pause", () => player.pause()],
    ["seekbackward", ({ seekOffset = SKIP_SECONDS }) => player.skip(-seekOffset)],
    ["seekforward", ({ seekOffset = SKIP_SECONDS }) => player.skip(seekOffset)],
    ["seekto", ({ seekTime = 0 }) => player.seek(1000 * seekTime)],
    ["previoustrack", () => player.previousChapter()],
    ["nexttrack", () => player.nextChapter()],
  ];
  for (const [action, handler] of handlers) session.setActionHandler(action, handler);

  const [retitled, moved] = [changeDetector(), changeDetector()];
  return () => {
    const { recording, chapter, playing, speed, time } = player;
    if (!recording.hasSound) return;
    if (retitled(recording.title, chapter))
      session.metadata = new MediaMetadata({ title: recording.title, artist: chapter });
    if (!moved(playing, speed, Math.floor(time / 1000))) return;
    session.playbackState = playing ? "playing" : "paused";
    // Without this the screen would show the length of one segment.
    session.setPositionState({ duration: recording.duration / 1000, position: time / 1000, playbackRate: speed });
  };
}
