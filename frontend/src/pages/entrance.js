/**
 * The way into a student's own room, from an assignment's link or from a personal link.
 * @import {OwnRoom} from "../link/enrolment.js"
 * @import {Refusal} from "../model/protocol.js"
 * @import {Terms} from "../model/terms.js"
 */
import { asRefusal, Refused } from "../link/api.js";
import { canRemember, Enrolment, readPersonalLink } from "../link/enrolment.js";
import { leaveInFragment } from "../link/fragment.js";
import { pass } from "../link/learner.js";
import { keepTrying } from "../link/retry.js";
import { reloadWithStorage, tabStorage } from "../link/storage.js";
import { closingOf } from "../model/terms.js";
import { t } from "../model/text.js";
import { button, find, set, setText } from "../ui/dom.js";
import { showDeadEnd, showStillTrying } from "../ui/notices.js";
import { wirePersonalLink } from "../ui/personal-link.js";

// A link that has been through a message may have gained a bracket or a full stop.
const ASSIGNMENT_ID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/i;
const SECRET = /^[\w-]+/;
/** Tells the page after a reload that its student has a new room, and so a new personal link. */
const STARTED_AGAIN = "startedAgain";

/** @type {<T>(ask: () => Promise<T>) => Promise<T>} */
const behindCurtain = (ask) => keepTrying(ask, () => showStillTrying());

/**
 * Finds the student's room, or offers to make one, and then starts the page.
 * @param {"homework" | "practice"} page
 * @param {string[]} fragment
 * @param {(room: OwnRoom, refused: (refusal: Refusal) => void, assignment: string) => void} start
 */
export async function enter(page, [first, token], start) {
  try {
    const id = first.match(ASSIGNMENT_ID)?.[0].toLowerCase();
    const enrolment = id ? new Enrolment(id) : await followPersonalLink(page, first, token?.match(SECRET)?.[0]);
    if (!enrolment) return showDeadEnd(t("entrance.wrongLink"), t("entrance.incomplete"));
    leaveInFragment(enrolment.id);
    const remembered = enrolment.room;
    // A launch is a person's own press, and a learner who has begun on another device must not be told to start.
    const room =
      remembered ?? (await (enrolment.learner ? behindCurtain(() => enrolment.join()) : offerStart(enrolment)));
    set(find("#entrance"), { hidden: true });
    const openLink = wirePersonalLink(page, room, enrolment);
    const isNew = !remembered || tabStorage.get(STARTED_AGAIN);
    tabStorage.set(STARTED_AGAIN, undefined);
    if (isNew && !enrolment.learner && !canRemember()) openLink();
    // Another tab may be told that this is somebody else.
    addEventListener("storage", () => enrolment.room?.code === room.code || location.reload());
    start(room, (refusal) => void recover(enrolment, room, refusal), enrolment.id);
  } catch (error) {
    set(find("#entrance"), { hidden: true });
    showDeadEnd(t(pass ? "entrance.cannotStart" : "entrance.wrongLink"), asRefusal(error).message);
  }
}

/**
 * Makes this device remember the work that a personal link leads to.
 * @param {string} page
 * @param {string} code
 * @param {string | undefined} given
 */
async function followPersonalLink(page, code, given) {
  // The token leaves the address bar at once, and must outlast a reload while the network is down.
  const name = `${page}.${code}`;
  if (given) tabStorage.set(name, given);
  leaveInFragment(code);
  const token = tabStorage.get(name);
  if (!code || !token) return undefined;
  const link = await behindCurtain(() => readPersonalLink({ code, token })).catch(() => undefined);
  if (!link) throw new Refused({ code: "not-found", message: t("entrance.noSuchWork") });
  const enrolment = new Enrolment(link.assignment);
  const other = enrolment.room;
  if (other?.code !== code && (!other || (await prefers(enrolment, link.alias, other.alias)))) {
    enrolment.forget();
    enrolment.remember({ code, token, alias: link.alias });
  }
  tabStorage.set(name, undefined);
  return enrolment;
}

/**
 * Asks whether a personal link's work is to take the place of other work that this device remembers.
 * @param {Enrolment} enrolment
 * @param {string} alias
 * @param {string} other
 * @returns {Promise<boolean>}
 */
async function prefers(enrolment, alias, other) {
  const terms = await behindCurtain(() => enrolment.readTerms());
  return new Promise((resolve) =>
    showCard(terms, t("entrance.twoStudents", { alias, other }), [
      button(t("entrance.continueAs", { alias }), () => resolve(true), { class: "primary" }),
      button(t("entrance.continueAs", { alias: other }), () => resolve(false)),
    ]),
  );
}

/**
 * Shows what the assignment is. Only a press takes a seat, so that a link's preview takes none.
 * @param {Enrolment} enrolment
 * @param {string} [loss] Why a student who had begun must start again.
 * @returns {Promise<OwnRoom>}
 */
async function offerStart(enrolment, loss = "") {
  const terms = await behindCurtain(() => enrolment.readTerms());
  const problem = find("#entrance-problem");
  return new Promise((resolve) => {
    const join = async () => {
      try {
        // Another tab may have followed a personal link since this one was opened.
        const known = loss ? undefined : enrolment.room;
        const sayTrying = () => setText(problem, t("notice.stillTrying"));
        resolve(known ?? (await keepTrying(() => enrolment.join(), sayTrying)));
      } catch (error) {
        setText(problem, asRefusal(error).message);
      }
    };
    const start = button(t("entrance.start"), join, { class: "primary" });
    if (terms.needsLaunch && !enrolment.learner) return showCard(terms, t("learner.needsLaunch"), []);
    showCard(terms, loss, terms.closed ? [] : [start]);
    if (enrolment.learner) return;
    set(find("#entrance-elsewhere"), { hidden: false });
    const memory = terms.closed ? "entrance.closed" : canRemember() ? "entrance.remembers" : "entrance.forgets";
    setText(set(find("#entrance-memory"), { "data-warning": memory === "entrance.forgets" }), t(memory));
    if (enrolment.hasAsked && !loss) start.click();
  });
}

/**
 * @param {Terms} terms
 * @param {string} problem
 * @param {HTMLElement[]} choices
 */
function showCard(terms, problem, choices) {
  if (terms.title) document.title = terms.title;
  setText(find("#entrance-title"), document.title);
  setText(find("#entrance-closing"), closingOf(terms));
  setText(find("#entrance-problem"), problem);
  find("#entrance-choices").replaceChildren(...choices);
  set(find("#entrance-elsewhere"), { hidden: true });
  set(find("#entrance"), { hidden: false });
}

/**
 * Explains a room that has stopped taking its student. Nothing is forgotten until they choose to start again.
 * @param {Enrolment} enrolment
 * @param {OwnRoom} room
 * @param {Refusal} refusal
 */
async function recover(enrolment, { alias }, refusal) {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  showDeadEnd(t("entrance.stopped"), refusal.message);
  if (refusal.code !== "not-found" && refusal.code !== "unauthorized") return;
  try {
    await offerStart(enrolment, t("entrance.workLost", { alias }));
    tabStorage.set(STARTED_AGAIN, "yes");
    reloadWithStorage();
  } catch (error) {
    showDeadEnd(t("entrance.gone"), asRefusal(error).message);
  }
}
