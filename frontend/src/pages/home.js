import { button, find, html, onClick, set, setText } from "../dom.js";
import { asRefusal, request, roomPath } from "../link/api.js";
import { browserMemory, leaveInFragment, readFragment, tabMemory } from "../link/memory.js";
import { consoleLink } from "../link/staff.js";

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

/**
 * @param {string} path
 * @param {object} [body]
 */
function openConsole(path, body) {
  void attempt("#teach .error", async () => {
    const { code, teacherToken } = await request("POST", path, { token: tabMemory.get("hostKey"), body });
    location.assign(consoleLink(code, teacherToken));
  });
}

/** @param {string} hostKey */
async function unlock(hostKey) {
  /** @type {{rooms: {code: string, created: string}[]}} */
  const { rooms } = await request("GET", "rooms", { token: hostKey });
  tabMemory.set("hostKey", hostKey);
  find("#rooms ul").replaceChildren(
    ...rooms.map(({ code, created }) =>
      html(
        "li",
        {},
        html("b", { class: "room-code" }, code),
        html("span", {}, new Date(created).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })),
        button("Open", () => openConsole(`${roomPath(code)}/teachers`), { "aria-label": `Open room ${code}` }),
      ),
    ),
  );
  set(find("#rooms"), { hidden: rooms.length === 0 });
  set(find("#teach"), { hidden: false });
  set(find("#locked"), { hidden: true });
}

onSubmit("#join", join);
onSubmit("#unlock", unlock);
onClick("#start", () => openConsole("rooms"));
onClick("#alone", () => openConsole("rooms", { scene: "xor" }));

const linkedKey = new URLSearchParams(readFragment().join(".")).get("key");
leaveInFragment("");
const hostKey = linkedKey ?? tabMemory.get("hostKey");
if (hostKey) {
  void attempt("#unlock .error", () => unlock(hostKey)).then(() => {
    set(find("#locked"), { open: find("#unlock .error").textContent !== "" });
  });
}
