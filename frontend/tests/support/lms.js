import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { firstLine } from "./programs.js";
import { HOST_KEY } from "./server.js";

const PROGRAM = fileURLToPath(new URL("../../../.tools/locallms", import.meta.url));

/** The platform of room/lti/ltitest. It is on localhost, which is another site than Chalknet's 127.0.0.1. */
export class Lms {
  /** @param {"moodle" | "canvas"} manner */
  async start(manner) {
    this.process = spawn(PROGRAM, [manner], { stdio: ["pipe", "pipe", "inherit"] });
    this.url = await firstLine(this.process);
    return this;
  }

  async [Symbol.asyncDispose]() {
    if (this.process.kill()) await once(this.process, "exit");
  }

  async #control(method, path, body) {
    const headers = { "Content-Type": "application/json" };
    const response = await fetch(`${this.url}/control/${path}`, { method, headers, body: JSON.stringify(body) });
    const answer = await response.json();
    if (answer?.error) throw new Error(answer.error);
    return answer;
  }

  /** Tells the LMS of a server, and returns what that server must be told of the LMS. */
  install(server) {
    return this.#control("POST", `install?tool=${server.url}`);
  }

  /** Registers each with the other by hand. */
  async register(server) {
    return server.request("POST", "platforms", HOST_KEY, await this.install(server));
  }

  /** Returns the page that opens a link for dynamic registration in its frame. */
  registrationPage(link) {
    return `${this.url}/register?${new URLSearchParams({ link })}`;
  }

  /** Returns a course's page for "Instructor 1" or "Learner 2". With `link` (0 for no content) or `pick`, it launches. */
  coursePage(user, query = {}) {
    return `${this.url}/?${new URLSearchParams({ user, ...query })}`;
  }

  /** Adds `{title, custom, lineItem}` to the course, and returns the link's id. */
  addLink(link) {
    return this.#control("POST", "links", link);
  }

  /** @param {"up" | "down" | "hanging"} state */
  setState(state) {
    return this.#control("POST", `state?state=${state}`);
  }

  /** Returns `{links, gradebook, refusals, tokenCalls, scoreCalls}`. */
  report() {
    return this.#control("GET", "report");
  }
}

/** Returns the frame in which the LMS shows Chalknet. */
export const toolFrame = (page) => page.frameLocator("#tool");

/**
 * Blocks third-party cookies in a page, as Chromium's own setting does. It is a `beforeLoad` for the `open` fixture.
 * A partitioned cookie still works, as it does for a person with that setting.
 */
export async function blockThirdPartyCookies(page) {
  const session = await page.context().newCDPSession(page);
  await session.send("Network.enable");
  await session.send("Network.setCookieControls", {
    enableThirdPartyCookieRestriction: true,
    disableThirdPartyCookieMetadata: true,
    disableThirdPartyCookieHeuristics: true,
  });
}

/** Reports whether the page in the LMS's frame can set a third-party cookie. */
export function keepsCookies(page) {
  return toolFrame(page)
    .locator("html")
    .evaluate(() => {
      // biome-ignore lint/suspicious/noDocumentCookie: the test asks what the plainest way of setting one does
      document.cookie = "probe=1; SameSite=None; Secure";
      return document.cookie.includes("probe=1");
    });
}
