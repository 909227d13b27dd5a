import { t } from "../model/text.js";
import { bearer, Refused, translate } from "./api.js";

/** The server's limits, in megabytes. */
const [MOST_OF_PDF, MOST_OF_ZIP] = [100, 500];

const PROGRAMS = new Map([
  ["ppt", "PowerPoint"],
  ["pptx", "PowerPoint"],
  ["key", "Keynote"],
  ["odp", "OpenDocument"],
]);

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
  refuseAtOnce(details.file);
  return sendFile(path, details);
}

/**
 * Does the same with a file that is not for a lesson, and so has other limits.
 * @param {string} path
 * @param {Upload} details
 * @returns {Promise<any>}
 */
export async function sendFile(path, details) {
  const { file, signal } = details;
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
 * Says what the server would, without first sending a large file over bad Wi-Fi.
 * @param {File} file
 */
function refuseAtOnce({ name, size }) {
  const extension = name.toLowerCase().split(".").at(-1) ?? "";
  const program = PROGRAMS.get(extension);
  const megabytes = extension === "zip" ? MOST_OF_ZIP : MOST_OF_PDF;
  if (!program && size <= megabytes * 2 ** 20) return;
  const cause = program ? t("upload.saveAsPDF", { program }) : t("upload.overLimit", { megabytes });
  throw new Refused({ code: program ? "bad-lesson" : "too-large", message: t("upload.refused", { name, cause }) });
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
