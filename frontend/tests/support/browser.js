import { onPath } from "./programs.js";

/**
 * The system's Chromium if there is one, and otherwise Playwright's own. Its headless shell comes first,
 * because the whole browser also draws two hidden pages of its own for every device that a test opens.
 */
const executablePath = process.env.CHROMIUM || onPath("chromium-headless-shell") || onPath("chromium");

/** A name that is not localhost, so that pages there are no secure context. */
export const PLAIN_HOST = "hall.chalknet.test";

export const launchOptions = { executablePath, args: [`--host-resolver-rules=MAP ${PLAIN_HOST} 127.0.0.1`] };

export const DEVICES = {
  phone: { viewport: { width: 360, height: 640 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true },
  laptop: { viewport: { width: 1366, height: 768 } },
  projector: { viewport: { width: 1920, height: 1080 } },
  oldProjector: { viewport: { width: 1024, height: 768 } },
};
