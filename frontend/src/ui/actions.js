/**
 * Runs a page's part of the table in pages/actions.js: it wires the buttons, keeps them up to date, and listens to the keys.
 * @import {Screen} from "../model/screen.js"
 * @import {Key} from "../model/text.js"
 * @import {PageName} from "./app.js"
 */
import { browserStorage } from "../link/storage.js";
import { set, setText } from "./dom.js";
import { act, isBusy, setWaiting } from "./presses.js";

/**
 * @typedef {object} ActionInfo
 * @property {string} id A button with this id, or with it as its data-action, runs the action.
 * @property {readonly PageName[]} pages
 * @property {readonly PageName[]} [notOn] As in the table of views.
 * @property {readonly string[]} [keys] As KeyboardEvent.key has them, with letters in lower case, or "Undo" or "Redo".
 * @property {string} [within] Its keys work only while the focus is inside the element with this selector.
 * @property {boolean} [isRemote] A projector passes its keys to the console, which runs it.
 * @property {boolean} [repeats] A key that is held down runs it again and again.
 * @property {readonly [group: Key, text: Key]} [help] Its line in the list of keys. Actions with the same text share one.
 *
 * @typedef {{key?: string, shiftKey?: boolean}} Press
 */

/**
 * @template Context
 * @typedef {object} Behaviour
 * @property {(context: Context) => unknown} [shown] While this is false, its button is hidden and its keys do nothing.
 * @property {(context: Context) => unknown} [enabled] Likewise, with the button disabled.
 * @property {(context: Context) => unknown} [waiting] While this is true it ignores presses, but keeps the focus.
 * @property {(context: Context) => unknown} [pressed] For a toggle.
 * @property {(context: Context) => string} [label] For a button whose text changes.
 * @property {(context: Context, press: Press) => unknown} [run] If it returns a promise, the button is busy until that settles.
 * Without it, the row only describes keys that a widget handles itself.
 */

/**
 * @template Context
 * @typedef {ActionInfo & Behaviour<Context>} Action
 */

/** @template Context */
export class Actions {
  /** @type {Map<string, Element[]>} By action. */ #buttons = new Map();
  #contextOf;
  /** @type {((key: string) => void) | undefined} On a projector, this takes the keys of remote actions. */
  passToConsole;

  /**
   * @param {readonly Action<Context>[]} all
   * @param {Screen} screen
   * @param {() => Context | undefined} contextOf There is none until the page has something to show.
   */
  constructor(all, screen, contextOf) {
    this.all = all;
    this.#contextOf = contextOf;
    for (const action of all) {
      const buttons = [...document.querySelectorAll(`button#${action.id}, [data-action=${action.id}]`)];
      this.#buttons.set(action.id, buttons);
      for (const button of buttons) button.addEventListener("click", () => this.run(action.id));
      const { shown, enabled, waiting, pressed, label } = action;
      if (buttons.length > 0 && (shown || enabled || waiting || pressed || label))
        screen.show(() => this.#draw(action, buttons));
    }
    addEventListener("keydown", (event) => this.#takeKey(event));
  }

  /** Those who dictate can switch the letters off, or each word that they say would run some actions. */
  get lettersAreKeys() {
    return !browserStorage.get("lettersOff");
  }

  set lettersAreKeys(areKeys) {
    browserStorage.set("lettersOff", areKeys ? undefined : "yes");
  }

  /** @param {string} id */
  isOffered(id) {
    const [action, context] = [this.all.find((each) => each.id === id), this.#contextOf()];
    if (!action || !context) return false;
    return [action.shown, action.enabled].every((test) => !test || test(context));
  }

  /** @param {string} id */
  isBusy(id) {
    return Boolean(this.#buttons.get(id)?.some(isBusy));
  }

  /**
   * Runs an action, if it is on offer.
   * @param {string} id
   * @param {Press} [press]
   */
  run(id, press = {}) {
    const [action, context] = [this.all.find((each) => each.id === id), this.#contextOf()];
    if (!action || !context || !this.isOffered(id) || action.waiting?.(context)) return;
    const [button] = this.#buttons.get(id) ?? [];
    if (!button) return void action.run?.(context, press);
    // A window that is hidden behind the projector's is not drawn, so its button may still say that it waits.
    setWaiting(button, false);
    act(button, () => action.run?.(context, press));
  }

  /**
   * Runs the first of some actions that is on offer.
   * @param {...(string | false | undefined)} ids
   */
  runFirst(...ids) {
    const id = ids.find((each) => each && this.isOffered(each));
    if (id) this.run(id);
  }

  /**
   * Acts on a key that was pressed in another window.
   * @param {string} key
   */
  press(key) {
    const action = this.all.find(({ keys, within }) => !within && keys?.includes(key));
    if (action && !isBehindDialog(key)) this.run(action.id, { key });
  }

  /** @param {KeyboardEvent} event */
  #takeKey(event) {
    const [key, target] = [nameOf(event), event.target instanceof Element ? event.target : document.body];
    if (!key || event.defaultPrevented || isBehindDialog(key)) return;
    if (target.closest(ownersOf(key)) && !target.matches("[data-passes-keys]")) return;
    const candidates = this.all.filter(({ keys, run }) => run && keys?.includes(key));
    const action =
      candidates.find(({ id, within }) => within && target.closest(within) && this.isOffered(id)) ??
      candidates.find((each) => !each.within && this.#isSwitchedOn(each, key));
    if (!action) return;
    event.preventDefault();
    if (event.repeat && !action.repeats) return;
    if (this.passToConsole && action.isRemote) this.passToConsole(key);
    else this.run(action.id, { key, shiftKey: event.shiftKey });
  }

  /**
   * @param {ActionInfo} action
   * @param {string} key
   */
  #isSwitchedOn({ id }, key) {
    // On a page with no button for the list of keys, "?" is the only way to switch the letters back on.
    return !/^\S$/.test(key) || this.lettersAreKeys || (key === "?" && this.#buttons.get(id)?.length === 0);
  }

  /**
   * @param {Action<Context>} action
   * @param {Element[]} buttons
   */
  #draw({ shown, enabled, waiting, pressed, label }, buttons) {
    const context = this.#contextOf();
    if (!context) return;
    for (const button of buttons) {
      if (shown) setShown(button, Boolean(shown(context)));
      if (enabled) set(button, { disabled: !enabled(context) });
      if (waiting) setWaiting(button, Boolean(waiting(context)));
      if (pressed) set(button, { "aria-pressed": String(Boolean(pressed(context))) });
      if (label) setText(button, label(context));
    }
  }
}

/**
 * A button that is hidden would drop the keyboard's focus, so its panel takes that first.
 * @param {Element} button
 * @param {boolean} isShown
 */
function setShown(button, isShown) {
  const panel = !isShown && button === document.activeElement && button.closest("[tabindex]");
  if (panel instanceof HTMLElement) panel.focus();
  set(button, { hidden: !isShown });
}

const isUndoKey = (/** @type {string} */ key) => key === "Undo" || key === "Redo";

/**
 * An open dialog keeps every key from the page, unless what it does can be undone.
 * @param {string} key
 */
function isBehindDialog(key) {
  const dialog = document.querySelector("dialog[open]");
  return dialog !== null && !(isUndoKey(key) && dialog.matches("[data-passes-undo]"));
}

/**
 * Returns the name that a key has in the table, or nothing for one of the browser's own shortcuts.
 * @param {KeyboardEvent} event
 */
function nameOf({ key, ctrlKey, metaKey, altKey, shiftKey }) {
  const name = key?.length === 1 ? key.toLowerCase() : key;
  if ((ctrlKey || metaKey) && name === "z") return shiftKey ? "Redo" : "Undo";
  return ctrlKey || metaKey || altKey ? undefined : name;
}

/**
 * Returns the controls that keep a key for themselves when they have the focus.
 * A clicker's keys work everywhere, and a letter must not pick from a menu.
 * @param {string} key
 */
function ownersOf(key) {
  if (key === " ") return "input, select, textarea, button, summary";
  if (/^(Arrow|Home|End)/.test(key)) return "input:not([type=checkbox]), select, textarea";
  const isTyping = key.length === 1 || isUndoKey(key);
  return isTyping ? "input:not([type=range], [type=checkbox]), textarea, [data-takes-typing]" : "dialog[open]";
}
