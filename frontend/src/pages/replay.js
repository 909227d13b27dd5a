import { showPlayerControls } from "../features/replay/controls.js";
import { tryFromHere } from "../features/replay/fork.js";
import { listenToKeys } from "../features/replay/keys.js";
import { Player } from "../features/replay/player.js";
import { Recording } from "../features/replay/recording.js";
import { addLines, download } from "../features/replay/source.js";
import { timeline } from "../features/replay/timeline.js";
import { asRefusal } from "../link/api.js";
import { leaveInFragment, readFragment, tabMemory } from "../link/memory.js";
import { Screen } from "../model/screen.js";
import { staged } from "../model/state.js";
import { find, onClick, set, setText } from "../ui/dom.js";
import { showDeadEnd, showStillTrying } from "../ui/notices.js";
import { saveScene } from "../ui/save.js";
import { showLab } from "./start.js";

// A page that was saved to disk carries its recording, and has no server.
const carried = document.querySelector("#recording")?.textContent;
const [linkedKey, moment] = readFragment();
const key = carried ? "" : linkedKey || "-";

const screen = new Screen();
const recording = new Recording();
const player = new Player(recording, (state, leapt) => screen.change({ state, leapt: leapt || screen.leapt }));
showPlayerControls(screen, player);
showLab(screen);
screen.show(timeline(screen, player));
listenToKeys(player);

onClick("#fork", () => tryFromHere(player, key));
onClick("#save-scene", () => recording.length > 0 && saveScene(staged(recording.stillAt(player.index))));
set(find("#files"), { hidden: !key });
set(find("#save-page"), { href: `api/recordings/${key}/html` });
set(find("#save-file"), { href: `api/recordings/${key}` });
const link = find("#moment", HTMLInputElement);
link.addEventListener("focus", () => link.select());
const lab = tabMemory.get(`labOf.${key}`);
set(find("#to-lab"), { href: lab, hidden: !lab });
/** @type {ReturnType<typeof setTimeout> | undefined} */
let resting;
screen.show(({ state }) => {
  const { title = "", started = 0, cutShort } = recording.header ?? {};
  const name = `${title}, ${new Date(started).toLocaleDateString([], { dateStyle: "medium" })}`;
  for (const label of document.querySelectorAll(".recording-title")) setText(label, name);
  setText(find("title", HTMLTitleElement), `${title} · Chalknet replay`);
  set(find("#cut-short"), { hidden: !cutShort && (!recording.isFinal || recording.isWhole) });
  if (document.activeElement !== link) link.value = `${location.href.split("#")[0]}#${key}.${state.seq}`;
  // The address follows wherever the player comes to rest, so that a reload keeps the place.
  clearTimeout(resting);
  if (!player.isSeeking) resting = setTimeout(() => leaveInFragment(`${key}.${state.seq}`), 400);
});

player.seekSeq(Number(moment) || 0);
const grown = () => player.arrived();
async function load() {
  if (!carried) return download(recording, key, grown, showStillTrying);
  await addLines(recording, carried.split("\n").slice(0, -1), grown);
  if (recording.length === 0)
    return showDeadEnd("This replay cannot be shown", "This file ends before its first picture.");
  recording.isFinal = true;
  grown();
}
load().catch((error) => showDeadEnd("This replay cannot be shown", asRefusal(error).message));
