/** @import {Assignment} from "../../model/assignment.js" */

import { asRefusal, isTemporary, request } from "../../link/api.js";
import { statusOfAssignment, titleOfAssignment } from "../../model/assignment.js";
import { t } from "../../model/text.js";
import { copyText } from "../../ui/copy.js";
import { find, html, onClick, set, setText } from "../../ui/dom.js";
import { setWaiting } from "../../ui/presses.js";
import { drawQR, pathOfQR, QUIET_ZONE } from "../../ui/qr.js";
import { save } from "../../ui/save.js";

/** @typedef {{title: string, url: string, note: string, path: string}} Link Its QR code is below its path in the API. */

const RETRY_MS = 3000;
const PIXELS_PER_SQUARE = 32;

/**
 * Returns a QR code as a PNG, which any slide or LMS takes.
 * @param {string[]} rows
 * @returns {Promise<Blob>}
 */
function pictureOfQR(rows) {
  const side = (rows.length + 2 * QUIET_ZONE) * PIXELS_PER_SQUARE;
  const canvas = html("canvas", { width: side, height: side });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.fillStyle = "#fff";
  context.fillRect(0, 0, side, side);
  context.scale(PIXELS_PER_SQUARE, PIXELS_PER_SQUARE);
  context.translate(QUIET_ZONE, QUIET_ZONE);
  context.fillStyle = "#000";
  context.fill(new Path2D(pathOfQR(rows)));
  return new Promise((resolve, reject) =>
    canvas.toBlob((blob) => (blob ? resolve(blob) : reject(new Error("no PNG")))),
  );
}

/** @type {ReturnType<typeof wireDialog> | undefined} */
let showWired;

/**
 * Shows a link for students, with its QR code.
 * @param {string} token
 * @param {Link} link
 */
export function showLink(token, link) {
  showWired ??= wireDialog(token);
  showWired(link);
}

/**
 * Returns a way to show an assignment's link.
 * @param {string} token
 */
export function linkDialog(token) {
  return (/** @type {Assignment} */ assignment) => {
    const { id, url } = assignment;
    showLink(token, {
      title: titleOfAssignment(assignment),
      url,
      note: statusOfAssignment(assignment),
      path: `assignments/${id}`,
    });
  };
}

/** @param {string} token */
function wireDialog(token) {
  const dialog = find("#assignment-link", HTMLDialogElement);
  const [address, note] = [find(".address p", HTMLElement, dialog), find("#link-note")];
  const picture = find(".qr", SVGElement, dialog);
  /** @type {{title: string, url: string, qr: string[], needsLaunch?: boolean}} */
  let shown;
  let isLarge = false;

  function draw() {
    setText(find("h2", HTMLElement, dialog), shown.title);
    setText(address, shown.url);
    drawQR(picture, shown.qr);
    setWaiting(saveButton, shown.qr.length === 0);
    // These would invite a teacher to give out a link by which no student can start.
    for (const each of [picture, find(".address", HTMLElement, dialog), saveButton, enlarge])
      set(each, { hidden: Boolean(shown.needsLaunch) });
    set(dialog, { "data-large": isLarge });
    set(enlarge, { "aria-pressed": String(isLarge) });
  }

  /** @param {string} path */
  async function fetchQR(path) {
    const wanted = shown;
    const answer = await request("GET", `${path}/qr`, { token }).catch(asRefusal);
    if (wanted !== shown || !dialog.open) return;
    if ("qr" in answer) {
      shown = { ...shown, ...answer };
      setText(note, answer.needsLaunch ? t("assign.needsLaunch") : answer.public ? "" : t("assign.localAddress"));
      return draw();
    }
    setText(note, answer.message);
    if (isTemporary(answer)) setTimeout(() => wanted === shown && fetchQR(path), RETRY_MS);
  }

  onClick("#copy-link", () => copyText(shown.url));
  onClick("#close-link", () => dialog.close());
  const saveButton = onClick("#save-qr", async () => save(await pictureOfQR(shown.qr), `${shown.title}.png`));
  const enlarge = onClick("#enlarge-qr", () => {
    isLarge = !isLarge;
    draw();
  });

  return (/** @type {Link} */ link) => {
    [shown, isLarge] = [{ title: link.title, url: link.url, qr: [] }, false];
    setText(find("header p", HTMLElement, dialog), link.note);
    setText(note, "");
    draw();
    dialog.showModal();
    void fetchQR(link.path);
  };
}
