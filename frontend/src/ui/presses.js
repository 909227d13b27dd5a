/** Keeps a second press from doing a second thing, whether the hand is quick or the network is slow. */

const DOUBLE_PRESS_MS = 500;
const SAME_SPOT_PX = 16;

/** @type {{button: Element, x: number, y: number, time: number, startedWork: boolean} | undefined} */
let lastClick;
/** @type {Record<"busy" | "waiting", WeakSet<Element>>} The controls that ignore presses, by reason. */
const blocked = { busy: new WeakSet(), waiting: new WeakSet() };

/** @param {Event} event */
const buttonOf = ({ target }) => (target instanceof Element ? target.closest("button") : null);

/**
 * Runs a control's action, unless it is busy or has been told to wait. An action that returns a promise keeps
 * its control busy until that settles. One that is safe to repeat, such as turning a page, returns nothing.
 * @param {Element} control
 * @param {() => unknown} action
 */
export function act(control, action) {
  if (isBlocked(control)) return;
  const work = action();
  if (!(work instanceof Promise)) return;
  if (lastClick) lastClick.startedWork = true;
  mark(control, "busy", true);
  void work.finally(() => mark(control, "busy", false));
}

/**
 * Makes a control ignore presses. Unlike `disabled`, this leaves it the keyboard's focus.
 * @param {Element} control
 * @param {boolean} waits
 */
export function setWaiting(control, waits) {
  if (blocked.waiting.has(control) !== waits) mark(control, "waiting", waits);
}

/** @param {Element} control */
export function isBusy(control) {
  return blocked.busy.has(control);
}

/** @param {Element} control */
export function isBlocked(control) {
  return blocked.busy.has(control) || blocked.waiting.has(control);
}

/**
 * @param {Element} control
 * @param {keyof typeof blocked} reason
 * @param {boolean} holds
 */
function mark(control, reason, holds) {
  blocked[reason][holds ? "add" : "delete"](control);
  control.toggleAttribute("data-busy", blocked.busy.has(control));
  if (isBlocked(control)) control.setAttribute("aria-disabled", "true");
  else control.removeAttribute("aria-disabled");
}

/** @type {((address: string) => Promise<unknown>) | undefined} */
let leaveOtherwise;

/** @param {typeof leaveOtherwise} leave What `leaveFor` is to do from now on. */
export function takeOverLeaving(leave) {
  leaveOtherwise = leave;
}

/**
 * Goes to another page. The promise keeps the control busy while that loads, and settles if Back returns here.
 * @param {string} address
 */
export function leaveFor(address) {
  if (leaveOtherwise) return leaveOtherwise(address);
  location.assign(address);
  return new Promise((resolve) => addEventListener("pageshow", resolve, { once: true }));
}

// On a quick network the work is over before a double click's second half, which may also find another button there.
addEventListener(
  "click",
  (event) => {
    const button = buttonOf(event);
    if (event.detail > 1 && lastClick && (lastClick.startedWork || lastClick.button !== button)) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else {
      const { clientX: x, clientY: y, timeStamp: time } = event;
      lastClick = button && event.detail > 0 ? { button, x, y, time, startedWork: false } : undefined;
    }
  },
  { capture: true },
);

// It may find the plot there too, whose pointer events carry no count of clicks.
addEventListener(
  "pointerdown",
  (event) => {
    if (!lastClick || event.timeStamp - lastClick.time > DOUBLE_PRESS_MS) return;
    if (Math.hypot(event.clientX - lastClick.x, event.clientY - lastClick.y) < SAME_SPOT_PX) event.stopPropagation();
  },
  { capture: true },
);

/** Takes the focus off a button or a tick box after a click, so that Space does not press it again. */
export function releaseClickedControls() {
  let isByPointer = false;
  for (const type of ["pointerup", "keydown"])
    addEventListener(type, () => (isByPointer = type === "pointerup"), { capture: true });
  const release = () => {
    const control = document.querySelector(":focus:is(button, summary, [type=checkbox]):not(dialog[open] *)");
    if (isByPointer && control instanceof HTMLElement) control.blur();
  };
  addEventListener("click", release);
  // A dialog that closes gives the focus back to a button.
  addEventListener("close", release, { capture: true });
}
