/**
 * @import {Command, Refusal} from "../model/protocol.js"
 */
import { loadServerSentences, say, t } from "../model/text.js";
import { newCommandId } from "./ids.js";
import { wait } from "./wait.js";

const SENTENCES_WAIT_MS = 1000;

/** A refusal, whose message is in the page's language. */
export class Refused extends Error {
  /** @param {Refusal} refusal */
  constructor(refusal) {
    super(say(refusal));
    this.code = refusal.code;
  }
}

/**
 * Words a server's refusal. A page fetches the server's sentences only when it first needs one,
 * and on bad Wi-Fi shows the English rather than keep the reason waiting.
 * @param {Refusal} refusal
 */
export async function translate(refusal) {
  await Promise.race([loadServerSentences(), wait(SENTENCES_WAIT_MS)]);
  return new Refused(refusal);
}

/** @param {string} code */
export function roomPath(code) {
  return `rooms/${encodeURIComponent(code)}`;
}

/**
 * Returns the Authorization header. A header holds bytes, and fetch throws on a host key that was typed in another alphabet.
 * @param {string} token
 */
export function bearer(token) {
  return `Bearer ${String.fromCharCode(...new TextEncoder().encode(token))}`;
}

/**
 * Makes an API request, and throws Refused unless it succeeds.
 * @param {string} method
 * @param {string} path
 * @param {{token?: string, body?: object, signal?: AbortSignal}} [options] A Blob goes as it is, and anything else as JSON.
 */
export async function send(method, path, { token, body, signal } = {}) {
  const response = await fetch(`api/${path}`, {
    method,
    signal,
    headers: token ? { Authorization: bearer(token) } : {},
    body: body instanceof Blob ? body : body && JSON.stringify(body),
  }).catch(() => undefined);
  if (response?.ok) return response;
  const refusal = (await response?.json().catch(() => undefined))?.error;
  if (refusal) throw await translate(refusal);
  throw new Refused({ code: "unavailable", message: t("link.unreachable") });
}

/**
 * Makes an API request and returns its JSON.
 * @param {Parameters<typeof send>} details
 */
export async function request(...details) {
  return (await send(...details)).json();
}

/**
 * Sends one command to a room that the page is not connected to.
 * @param {string} code
 * @param {string} token
 * @param {Command} command
 */
export function postCommand(code, token, command) {
  return request("POST", `${roomPath(code)}/commands`, { token, body: { ...command, id: newCommandId() } });
}

/**
 * Returns any failure as a refusal that can be shown.
 * @param {unknown} error
 */
export function asRefusal(error) {
  if (error instanceof Refused) return error;
  return new Refused({ code: "unavailable", message: t("link.broke") });
}

/**
 * Reports whether trying again may help.
 * @param {Refusal} refusal
 */
export function isTemporary({ code }) {
  return code === "unavailable" || code === "too-fast";
}
