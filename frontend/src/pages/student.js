import { asRefusal, request, roomPath } from "../link/api.js";
import { leaveInFragment, readFragment } from "../link/fragment.js";
import { LiveRoom } from "../link/live.js";
import { PREVIEW, previewRoom } from "../link/preview.js";
import { forgetSeat, takeSeat } from "../link/seat.js";
import { wait } from "../link/wait.js";
import { Screen } from "../model/screen.js";
import { t } from "../model/text.js";
import { clearNotice, showDeadEnd, showStillTrying, showWaiting } from "../ui/notices.js";
import { controlsOf } from "./editing.js";
import { startPage } from "./start.js";

const [linkedCode, key] = readFragment();
const code = linkedCode.toUpperCase();

/** @type {Record<string, string>} The teacher may yet take these refusals back. */
const WAITING_TITLES = {
  locked: t("join.locked"),
  removed: t("join.removed"),
  "learners-only": t("join.learnersOnly"),
};
const WAITING_POLL_MS = 3000;

/** Keeps trying while the teacher may relent or the network is at fault, since Wi-Fi is at its worst while a class joins. */
async function join() {
  for (;;) {
    try {
      return await takeSeat(code, key);
    } catch (error) {
      const refusal = asRefusal(error);
      const title = WAITING_TITLES[refusal.code];
      if (title) showWaiting(title, refusal.message);
      else if (refusal.code === "unavailable") showStillTrying();
      else return void showDeadEnd(t("join.refused"), refusal.message);
      await wait((title ? WAITING_POLL_MS : 500) + 2000 * Math.random());
    }
  }
}

/**
 * @param {{code: string, token: string}} seat
 * @param {{code: string, message: string}} refusal
 */
async function awaitReadmission({ code, token }, refusal) {
  showWaiting(WAITING_TITLES[refusal.code], refusal.message);
  for (let answer = refusal.code; answer === refusal.code || answer === "unavailable";) {
    await wait(WAITING_POLL_MS);
    answer = await request("GET", `${roomPath(code)}/replay`, { token }).then(
      () => "",
      (error) => asRefusal(error).code,
    );
  }
  location.reload();
}

async function enter() {
  const seat = await join();
  if (!seat) return;
  leaveInFragment(seat.code);
  clearNotice();

  const screen = new Screen();
  const room = new LiveRoom(screen, seat, (refusal) => {
    if (refusal.code === "not-found") return showDeadEnd(t("join.gone"), refusal.message);
    if (WAITING_TITLES[refusal.code]) return void awaitReadmission(seat, refusal);
    forgetSeat(seat.code);
    // A restored backup may lack the seat, and a full room may have given it away.
    if (seat.isRemembered) location.reload();
    else showDeadEnd(t("join.refused"), refusal.message);
  });
  startPage("student", screen, (probe) => controlsOf(room, probe));
}

function preview() {
  const screen = new Screen();
  startPage("student", screen, (probe) => controlsOf(previewRoom(screen), probe));
}

if (linkedCode === PREVIEW) preview();
else if (code) void enter();
else location.replace("./");
