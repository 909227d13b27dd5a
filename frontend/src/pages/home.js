import { showLink } from "../features/assignments/link.js";
import { showAssignments } from "../features/assignments/list.js";
import { showCourses } from "../features/courses/teacher.js";
import { Shelf } from "../features/department/shelf.js";
import { showLessons } from "../features/library/lessons.js";
import { showLibrary } from "../features/library/library.js";
import { listRecaps } from "../features/recap/list.js";
import { showScoresOfChosenCourse } from "../features/scores/scores.js";
import { showAccount } from "../features/teachers/account.js";
import { goOn, keyFrom, readEntryLink } from "../features/teachers/entry.js";
import { asRefusal, Refused, request } from "../link/api.js";
import { takeSeat } from "../link/seat.js";
import { currentKey, enterWithKey, isFramed, lostSignIn, useKey, whoHolds } from "../link/sign-in.js";
import { staffLink } from "../link/staff.js";
import { t } from "../model/text.js";
import { askForCourse } from "../ui/course-choice.js";
import { find, onClick, onSubmit, set, setText } from "../ui/dom.js";
import { openPagesInNewWindows } from "../ui/new-windows.js";
import { toast } from "../ui/notices.js";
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
  const assignment = typed.match(/\/((?:homework|practice|course)#[\w.-]+)/)?.[1];
  if (assignment) return leaveFor(assignment);
  const [written, key] = typed.replace(/^.*[#/]/, "").split(".");
  const { code } = await takeSeat(written.replace(/[\s-]/g, "").toUpperCase() || "-", key);
  await leaveFor(`join#${code}`);
}

/** @param {{scene?: string, lesson?: string, hidden?: boolean}} what A hidden room is on no course's page. */
async function startClass(what) {
  const course = what.hidden ? "" : await askForCourse(currentKey() ?? "");
  if (course === undefined) return;
  const body = { ...what, course };
  const { code, teacherToken } = await request("POST", "rooms", { token: currentKey(), body });
  await leaveFor(staffLink("console", code, teacherToken));
}

/** @param {string} hostKey */
async function unlock(hostKey) {
  const me = await whoHolds(hostKey);
  if (link.has("ticket") && me.source === "sso" && finishSignOn()) return;
  await showCourses(hostKey, {
    attempt: (action) => attempt("#courses > .error", action),
    showLink: (shown) => showLink(hostKey, shown),
    refresh: () => Promise.all([refreshLibrary(), refreshLessons(), assignments.refresh()]),
  });
  const refreshLibrary = await showLibrary(hostKey, (action) => attempt("#library .error", action));
  const shelf = new Shelf(hostKey, () => refreshLessons());
  const refreshLessons = await showLessons(hostKey, (action) => attempt("#lessons .error", action), {
    start: (lesson) => startClass({ lesson }),
    shelf,
    assign: (lesson) => assignments.assign(lesson),
  });
  const assignments = showAssignments(hostKey, (action) => attempt("#assignments .error", action));
  useKey(hostKey);
  showAccount(me, hostKey);
  find("#unlock", HTMLFormElement).reset();
  showScoresOfChosenCourse(find("#course-scores"), hostKey);
  set(find("main"), { "data-teaching": true });
  set(find("#teach"), { hidden: false });
  set(find("#locked"), { hidden: true });
}

async function enter() {
  const lost = lostSignIn();
  const key = await keyFrom(link);
  if (!key && lost) throw new Refused({ code: "unauthorized", message: t("signIn.ended") });
  if (!key || goOn(link)) return;
  await unlock(key);
  if (lost === "changed") toast(t("signIn.changed"));
}

listRecaps();
openPagesInNewWindows();
onEntry("#join", join);
onEntry("#unlock", async (typed) => unlock(await enterWithKey(typed)));
onClick("#start", () => attempt("#teach .error", () => startClass({})));
onClick("#alone", () => attempt("#teach .error", () => startClass({ scene: "xor", hidden: true })));

set(find("main"), { "data-framed": isFramed });
const link = readEntryLink();
void attempt("#unlock .error", enter).then((hasWorked) => {
  if (!hasWorked) set(find("#locked"), { open: true });
  if (!hasWorked || !currentKey()) void offerSignOn();
});
