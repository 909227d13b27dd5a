import { showAssignments } from "../features/assignments/list.js";
import { Shelf } from "../features/department/shelf.js";
import { showLessons } from "../features/library/lessons.js";
import { showLibrary } from "../features/library/library.js";
import { listRecaps } from "../features/recap/list.js";
import { asRefusal, request } from "../link/api.js";
import { leaveInFragment, readFragment } from "../link/fragment.js";
import { takeSeat } from "../link/seat.js";
import { currentKey, enterWithKey, redeem, whoHolds } from "../link/sign-in.js";
import { staffLink } from "../link/staff.js";
import { find, onClick, onSubmit, set, setText } from "../ui/dom.js";
import { leaveFor } from "../ui/presses.js";
import { finishSignOn, offerSignOn } from "../ui/sign-on.js";

/**
 * Runs an action and reports whether it worked. If not, it shows why in the given place.
 * @param {string} selector
 * @param {() => Promise<unknown>} action
 */
async function attempt(selector, action) {
  setText(find(selector), "");
  try {
    await action();
    return true;
  } catch (error) {
    setText(find(selector), asRefusal(error).message);
    return false;
  }
}

/**
 * @param {string} form
 * @param {(value: string) => Promise<unknown>} action
 */
function onEntry(form, action) {
  onSubmit(find(form), () =>
    attempt(`${form} .error`, () => action(find(`${form} input`, HTMLInputElement).value.trim())),
  );
}

/** @param {string} typed A code, or a whole link that has been pasted. */
async function join(typed) {
  const assignment = typed.match(/\/((?:homework|practice)#[\w.-]+)/)?.[1];
  if (assignment) return leaveFor(assignment);
  const [written, key] = typed.replace(/^.*[#/]/, "").split(".");
  const { code } = await takeSeat(written.replace(/[\s-]/g, "").toUpperCase() || "-", key);
  await leaveFor(`join#${code}`);
}

/** @param {{scene?: string, lesson?: string}} body */
async function startClass(body) {
  const { code, teacherToken } = await request("POST", "rooms", { token: currentKey(), body });
  await leaveFor(staffLink("console", code, teacherToken));
}

/** @param {string} hostKey */
async function unlock(hostKey) {
  const me = await whoHolds(hostKey);
  if (ticket && me.source === "sso" && finishSignOn()) return;
  setText(find("#account"), me.name);
  await showLibrary(hostKey, (action) => attempt("#library .error", action));
  const shelf = new Shelf(hostKey, () => refreshLessons());
  const refreshLessons = await showLessons(hostKey, (action) => attempt("#lessons .error", action), {
    start: (lesson) => startClass({ lesson }),
    assign: (lesson) => assign(lesson),
    shareButton: (lesson) => shelf.shareButton(lesson),
  });
  const assign = showAssignments(hostKey, (action) => attempt("#assignments .error", action));
  set(find("main"), { "data-teaching": true });
  set(find("#teach"), { hidden: false });
  set(find("#locked"), { hidden: true });
}

listRecaps();
void offerSignOn();
onEntry("#join", join);
onEntry("#unlock", async (typed) => unlock(await enterWithKey(typed)));
onClick("#start", () => attempt("#teach .error", () => startClass({})));
onClick("#alone", () => attempt("#teach .error", () => startClass({ scene: "xor" })));

const linked = new URLSearchParams(readFragment().join("."));
leaveInFragment("");
const [ticket, linkedKey] = [linked.get("ticket"), linked.get("key")];
if (ticket || linkedKey || currentKey()) {
  const enter = async () =>
    unlock(ticket ? await redeem(ticket) : linkedKey ? await enterWithKey(linkedKey) : (currentKey() ?? ""));
  void attempt("#unlock .error", enter).then((isUnlocked) => {
    set(find("#locked"), { open: !isUnlocked });
  });
}
