import { t } from "../model/text.js";
import { asRefusal, bearer, isTemporary, Refused, translate } from "./api.js";

const ANSWER_MS = 30_000;
/** A poll rests at least this many times as long as its last answer took, so that a large class loads nothing for long. */
const REST_PER_WORK = 5;
const LONGEST_REST_MS = 15_000;

/**
 * Returns an answer with its tag, or nothing if it still has the given tag.
 * @param {string} path
 * @param {string} token
 * @param {string} tag
 */
async function fetchIfChanged(path, token, tag) {
  const headers = { Authorization: bearer(token), ...(tag && { "If-None-Match": tag }) };
  const response = await fetch(`api/${path}`, { headers, signal: AbortSignal.timeout(ANSWER_MS) }).catch(() => {});
  if (response?.status === 304) return undefined;
  const body = await response?.json().catch(() => {});
  if (response?.ok && body) return { body, tag: response.headers.get("ETag") ?? "" };
  throw body?.error
    ? await translate(body.error)
    : new Refused({ code: "unavailable", message: t("link.unreachable") });
}

/**
 * Keeps asking for something while the page is in view, and reports it when it has changed.
 * @template Answer
 * @param {string} path
 * @param {object} options
 * @param {string} options.token
 * @param {number} options.everyMs
 * @param {(answer: Answer) => void} options.changed
 * @param {(refusal: Refused | undefined) => void} options.status It is told how each request went.
 */
export function poll(path, { token, everyMs, changed, status }) {
  let [tag, requests] = ["", 0];
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;

  async function ask() {
    clearTimeout(timer);
    const [mine, began] = [++requests, performance.now()];
    const answer = await fetchIfChanged(path, token, tag).catch(asRefusal);
    if (mine !== requests) return;
    const isRefused = answer instanceof Refused;
    const rest = Math.min(REST_PER_WORK * (performance.now() - began), LONGEST_REST_MS);
    if (!isRefused || answer.code !== "unauthorized") timer = setTimeout(askIfSeen, Math.max(everyMs, rest));
    // A view may take its picture down for a lasting refusal, and must then get it again.
    if (isRefused && !isTemporary(answer)) tag = "";
    if (answer && !isRefused) {
      tag = answer.tag;
      changed(answer.body);
    }
    status(isRefused ? answer : undefined);
  }

  function askIfSeen() {
    if (!document.hidden) void ask();
  }

  function stop() {
    requests++;
    clearTimeout(timer);
    document.removeEventListener("visibilitychange", askIfSeen);
  }

  document.addEventListener("visibilitychange", askIfSeen);
  void ask();
  return { ask, stop };
}
