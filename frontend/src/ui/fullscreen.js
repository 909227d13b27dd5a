/** A browser may refuse to fill the display. The page's layout is the same either way, so that is not reported. */

/** @param {boolean} isWanted */
export function setFullscreen(isWanted) {
  if (isWanted) document.documentElement.requestFullscreen?.().catch(() => {});
  else if (document.fullscreenElement) void document.exitFullscreen();
}

export function toggleFullscreen() {
  setFullscreen(!document.fullscreenElement);
}
