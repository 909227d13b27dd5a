import { t } from "../model/text.js";
import { bearer, Refused, translate } from "./api.js";

/** The server's limit. It would hang up on a larger file, and a browser reports that only as a broken connection. */
const MOST_MEGABYTES = 100;

/**
 * @typedef {object} Upload
 * @property {string} token
 * @property {File} file
 * @property {(fraction: number) => void} [onSent] How much of the file has left this device.
 * @property {(progress: {done: number, total: number}) => void} [onProgress] How many pages or pictures are ready.
 * @property {AbortSignal} [signal]
 */

/**
 * Posts a file under its name, and returns the server's answer. It throws Refused, or the signal's reason.
 * @param {string} path
 * @param {Upload} details
 * @returns {Promise<any>}
 */
export async function upload(path, details) {
  const { file, signal } = details;
  if (file.size > MOST_MEGABYTES * 2 ** 20) {
    const message = t("upload.tooLarge", { name: file.name, megabytes: MOST_MEGABYTES });
    throw new Refused({ code: "too-large", message });
  }
  const address = new URL(`api/${path}`, document.baseURI);
  if (!address.searchParams.has("name")) address.searchParams.set("name", file.name);

  signal?.throwIfAborted();
  const answer = await post(address, details);
  signal?.throwIfAborted();
  if (answer?.error) throw await translate(answer.error);
  if (!answer || isProgress(answer)) throw new Refused({ code: "unavailable", message: t("link.broke") });
  return answer;
}

/**
 * Resolves with the last line that arrived. It uses XMLHttpRequest, because fetch does not tell how much it has sent.
 * @param {URL} address
 * @param {Upload} details
 * @returns {Promise<any>}
 */
function post(address, { token, file, onSent, onProgress, signal }) {
  const request = new XMLHttpRequest();
  request.open("POST", address);
  request.setRequestHeader("Authorization", bearer(token));
  request.setRequestHeader("Accept", "application/x-ndjson");
  request.upload.onprogress = ({ loaded, total }) => onSent?.(total ? loaded / total : 1);
  request.onprogress = () => {
    const line = lastLine(request);
    if (line && isProgress(line)) onProgress?.(line);
  };
  signal?.addEventListener("abort", () => request.abort());
  return new Promise((resolve) => {
    request.onloadend = () => resolve(lastLine(request));
    request.send(file);
  });
}

/** @param {XMLHttpRequest} request */
function lastLine({ responseText }) {
  try {
    return JSON.parse(responseText.split("\n").at(-2) ?? "");
  } catch {
    return undefined; // no line is whole yet, or a proxy answered with a page of its own
  }
}

/** @param {{total?: number}} line */
function isProgress(line) {
  return line.total !== undefined;
}
