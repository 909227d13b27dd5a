import { find, onClick, set, setText } from "../dom.js";
import { asRefusal, request, roomPath } from "../link/api.js";
import { browserMemory, leaveInFragment, readFragment, tabMemory } from "../link/memory.js";
import { staffLink } from "../link/staff.js";
import { showLessons } from "../views/lessons.js";
import { showLibrary } from "../views/library.js";

/**
 * Runs an action, and shows in the given place why it failed.
 * @param {string} selector
 * @param {() => Promise<void>} action
 */
async function attempt(selector, action) {
  setText(find(selector), "");
  await action().catch((error) => setText(find(selector), asRefusal(error).message));
}

/**
 * @param {string} form
 * @param {(value: string) => Promise<void>} action
 */
function onSubmit(form, action) {
  find(form).addEventListener("submit", (event) => {
    event.preventDefault();
    void attempt(`${form} .error`, () => action(find(`${form} input`, HTMLInputElement).value.trim()));
  });
}

/** @param {string} typed */
async function join(typed) {
  const code = typed.replace(/[\s-]/g, "").toUpperCase();
  if (browserMemory.get(`student.${code}`)) return location.assign(`join#${code}`);
  const pass = await request("POST", `${roomPath(code || "-")}/join`);
  // A misread character may have hidden that this phone is in the room already.
  if (!browserMemory.get(`student.${pass.code}`)) browserMemory.set(`student.${pass.code}`, pass.token);
  location.assign(`join#${pass.code}`);
}

/** @param {{scene?: string, lesson?: string}} body */
async function startClass(body) {
  const { code, teacherToken } = await request("POST", "rooms", { token: tabMemory.get("hostKey"), body });
  location.assign(staffLink("console", code, teacherToken));
}

/** @param {string} hostKey */
async function unlock(hostKey) {
  await showLibrary(hostKey, (action) => void attempt("#library .error", action));
  tabMemory.set("hostKey", hostKey);
  await showLessons(
    hostKey,
    (action) => void attempt("#lessons .error", action),
    (lesson) => startClass({ lesson }),
  );
  set(find("main"), { "data-teaching": true });
  set(find("#teach"), { hidden: false });
  set(find("#locked"), { hidden: true });
}

onSubmit("#join", join);
onSubmit("#unlock", unlock);
onClick("#start", () => attempt("#teach .error", () => startClass({})));
onClick("#alone", () => attempt("#teach .error", () => startClass({ scene: "xor" })));

const linked = new URLSearchParams(readFragment().join("."));
leaveInFragment("");
const [ticket, hostKey] = [linked.get("ticket"), linked.get("key") ?? tabMemory.get("hostKey")];
if (ticket || hostKey) {
  const enter = async () => unlock(ticket ? (await request("POST", "host-key", { token: ticket })).key : hostKey);
  void attempt("#unlock .error", enter).then(() => {
    set(find("#locked"), { open: find("#unlock .error").textContent !== "" });
  });
}
