import { find, setText } from "../dom.js";
import { asRefusal, request, roomPath } from "../link/api.js";
import { LiveRoom } from "../link/live.js";
import { browserMemory, leaveInFragment, readFragment } from "../link/memory.js";
import { wait } from "../link/wait.js";
import { modeOf } from "../model/words.js";
import { Screen } from "../screen.js";
import { showLab } from "../views/lab.js";
import { explainingRefusals, showDeadEnd } from "../views/notices.js";
import { replayOffer } from "../views/replay-offer.js";
import { enableEditing } from "../views/tools.js";

const [linkedCode, key] = readFragment();
const code = linkedCode.toUpperCase();
const tokenName = `student.${code}`;

/**
 * Keeps trying while the network is at fault, since the hall's Wi-Fi is at its worst just now.
 * @returns {Promise<string | undefined>}
 */
async function join() {
  for (;;) {
    try {
      return (await request("POST", `${roomPath(code)}/join`, { body: { key } })).token;
    } catch (error) {
      const refusal = asRefusal(error);
      if (refusal.code !== "unavailable") return void showDeadEnd("You cannot join", refusal.message);
      setText(find("#curtain p"), "The server is not answering yet. Still trying…");
      await wait(500 + 2000 * Math.random());
    }
  }
}

async function enter() {
  const remembered = browserMemory.get(tokenName);
  const token = remembered ?? (await join());
  if (!token) return;
  browserMemory.set(tokenName, token);
  leaveInFragment(code);

  const screen = new Screen();
  const room = new LiveRoom(screen, { code, token }, (refusal) => {
    if (refusal.code === "removed") return showDeadEnd("You are out of this room", refusal.message);
    if (refusal.code === "not-found") return showDeadEnd("This room has gone", refusal.message);
    browserMemory.set(tokenName, undefined);
    if (remembered) location.reload();
    else showDeadEnd("You cannot join", refusal.message);
  });
  const [{ probe, diagram, later }, send] = [showLab(screen, { room }), explainingRefusals(room)];
  const editor = enableEditing(probe, send);
  void later.then(({ showOwnLab }) => showOwnLab(editor, diagram, send));
  screen.show(replayOffer(room));
  const [alias, mode] = [find("#alias"), find("#question-mode")];
  screen.show(({ state }) => {
    setText(alias, screen.you?.alias ?? "");
    setText(mode, `${modeOf(state.class)} mode`);
  });
}

if (code) void enter();
else location.replace("./");
