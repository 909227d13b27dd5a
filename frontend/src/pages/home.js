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
import { Refused, request } from "../link/api.js";
import { takeSeat } from "../link/seat.js";
import { currentKey, enterWithKey, isFramed, lostSignIn, useKey, whoHolds } from "../link/sign-in.js";
import { staffLink } from "../link/staff.js";
import { reloadWithStorage } from "../link/storage.js";
import { t } from "../model/text.js";
import { attempt } from "../ui/attempt.js";
import { askForCourse } from "../ui/course-choice.js";
import { find, onClick, onSubmit, set } from "../ui/dom.js";
import { onOtherWindowsWork, openPagesInNewWindows } from "../ui/new-windows.js";
import { toast } from "../ui/notices.js";
import { leaveFor } from "../ui/presses.js";
import { finishSignOn, offerSignOn } from "../ui/sign-on.js";

/**
 * Returns a way to run actions that shows in one place why they failed.
 * @param {string} selector
 * @returns {(action: () => Promise<unknown>) => Promise<boolean>}
 */
const attemptIn = (selector) => (action) => attempt(find(selector), action);

/**
 * @param {string} form
 * @param {(value: string) => Promise<unknown>} action
 */
function onEntry(form, action) {
  onSubmit(find(form), () =>
    attempt(find(`${form} .error`), () => action(find(`${form} input`, HTMLInputElement).value.trim())),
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

let hasBegunToShow = false;

/** @param {string} hostKey */
async function unlock(hostKey) {
  // A try that the network cut short has wired some of the buttons, which must not be wired twice.
  if (hasBegunToShow) return reloadWithStorage();
  const me = await whoHolds(hostKey);
  if (link.has("ticket") && me.source === "sso" && finishSignOn()) return;
  hasBegunToShow = true;
  const refresh = () => Promise.all([refreshLibrary(), refreshLessons(), assignments.refresh()]);
  await showCourses(hostKey, {
    attempt: attemptIn("#courses > .error"),
    showLink: (shown) => showLink(hostKey, shown),
    refresh,
  });
  const refreshLibrary = await showLibrary(hostKey, attemptIn("#library .error"));
  const shelf = new Shelf(hostKey, () => refreshLessons());
  const refreshLessons = await showLessons(hostKey, attemptIn("#lessons .error"), {
    start: (lesson) => startClass({ lesson }),
    shelf,
    assign: (lesson) => assignments.assign(lesson),
  });
  const assignments = showAssignments(hostKey, attemptIn("#assignments .error"));
  onOtherWindowsWork(refresh);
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
  if (!key || (await goOn(link, key))) return;
  await unlock(key);
  if (lost === "changed") toast(t("signIn.changed"));
}

listRecaps();
openPagesInNewWindows();
onEntry("#join", join);
onEntry("#unlock", async (typed) => unlock(await enterWithKey(typed)));
onClick("#start", () => attempt(find("#teach .error"), () => startClass({})));
onClick("#alone", () => attempt(find("#teach .error"), () => startClass({ scene: "xor", hidden: true })));

set(find("main"), { "data-framed": isFramed });
const link = readEntryLink();
void attempt(find("#unlock .error"), enter).then((hasWorked) => {
  if (!hasWorked) set(find("#locked"), { open: true });
  if (!hasWorked || !currentKey()) void offerSignOn();
});
