/**
 * @import {View} from "../../model/screen.js"
 * @import {EditingApp} from "../../ui/app.js"
 */

import { wait } from "../../link/wait.js";
import { changeDetector } from "../../model/screen.js";
import { t } from "../../model/text.js";
import { confirmed } from "../../ui/confirm.js";
import { find, html, set, setText } from "../../ui/dom.js";
import { closeDrawer, isDrawerOpen, toggleDrawer } from "../../ui/drawers.js";
import { toast } from "../../ui/notices.js";
import { Microphone } from "./microphone.js";
import { Recorder } from "./recorder.js";

const DRAWER = "voice-drawer";
const LABELS = /** @type {const} */ ({ off: "voice.record", on: "voice.recording", muted: "voice.muted" });
/** A blip in the network is not worth interrupting a lecture for. */
const NOTABLE_BACKLOG_MS = 20_000;

/**
 * The console's button, drawer and warnings for recording the teacher's voice.
 * @param {EditingApp} app
 */
export function mount({ screen, room }) {
  const recorder = new Recorder(room);
  const { uploads } = recorder;
  const [button, notice, status] = ["#voice", "#voice-notice", "#voice-status"].map((selector) => find(selector));
  const meter = find("#voice-level", HTMLMeterElement);
  const drawChoice = microphoneChoice(recorder);
  let leftOver = "";
  /** @type {string | undefined} The kind of warning that the teacher has dismissed, while it lasts. */
  let dismissed;

  const waiting = () => {
    const seconds = Math.ceil(uploads.waitingMs / 1000);
    return t(uploads.isDurable ? "voice.waiting" : "voice.waitingInMemory", { count: seconds });
  };
  const isBehind = () => uploads.waitingMs > NOTABLE_BACKLOG_MS || (uploads.isStuck && recorder.state === "off");
  /** Returns the kind and the text of each warning that holds, the gravest first. */
  const warnings = () =>
    [
      ["problem", recorder.problem],
      ["silence", recorder.state === "on" && recorder.microphone?.isSilent ? t("voice.silent") : ""],
      ["backlog", isBehind() ? waiting() : ""],
      ["left over", leftOver],
    ].filter(([, text]) => text);
  const warning = () => {
    if (!warnings().some(([kind]) => kind === dismissed)) dismissed = undefined;
    return warnings().find(([kind]) => kind !== dismissed) ?? [];
  };

  const isSilenceNew = changeDetector();
  uploads.onChange = screen.redraw;
  // The meter moves by itself, so that an idle console does not redraw every view ten times a second.
  recorder.onTick = () => {
    meter.value = recorder.microphone?.level ?? 0;
    find("i", HTMLElement, button).style.scale = `${meter.value.toFixed(2)} 1`;
    if (isSilenceNew(recorder.microphone?.isSilent)) screen.redraw();
  };

  const begin = async () => {
    // A tab that is reloaded in the background is never drawn, so this cannot wait for a frame.
    while (!screen.state || !screen.you) await wait(100);
    void recorder.resume();
    const [other] = await uploads.recover();
    if (other) leftOver = t("voice.leftOver", { code: other.code });
    screen.redraw();
  };
  void begin();

  /** @type {View} */
  const draw = ({ state }) => {
    const isOff = recorder.state === "off";
    if (isOff && isDrawerOpen(DRAWER)) closeDrawer();
    set(button, {
      "data-voice": recorder.state,
      "aria-expanded": !isOff && String(isDrawerOpen(DRAWER)),
      title: t(isOff ? "voice.recordTip" : "voice.openTip"),
    });
    setText(find("span", HTMLElement, button), t(LABELS[recorder.state]));
    setText(status, uploads.isStuck || isBehind() ? waiting() : t("voice.upToDate"));
    drawChoice();

    const [kind, text = ""] = warning();
    set(notice, { hidden: !kind, "data-kind": kind });
    setText(find("p", HTMLElement, notice), text);
    set(find("#voice-again"), { hidden: kind !== "problem" || !isOff || state.class.ended || !isSecureContext });
  };

  const record = async () => {
    const { rival } = recorder;
    if (rival && isSecureContext && !(await confirmed(t("voice.takeOverWarning"), t("voice.takeOver")))) return;
    await recorder.start(rival);
    if (recorder.state === "on") toast(t("voice.started"));
  };
  return {
    draw,
    record,
    state: () => recorder.state,
    press: () => (recorder.state === "off" ? record() : toggleDrawer(DRAWER)),
    toggleMute() {
      recorder.toggleMute();
      toast(""); // it may still say that the voice is being recorded
    },
    stop() {
      recorder.stop();
      toast(t("voice.stopped"));
    },
    dismiss() {
      const [kind] = warning();
      if (kind === "problem") recorder.problem = "";
      else if (kind === "left over") leftOver = "";
      else dismissed = kind;
      screen.redraw();
    },
  };
}

/**
 * Offers the microphones, if there are several. Returns a way to bring the menu up to date.
 * @param {Recorder} recorder
 */
function microphoneChoice(recorder) {
  const menu = find("#microphones", HTMLSelectElement);
  const refill = async () => {
    if (!recorder.microphone) return;
    const all = await Microphone.list();
    menu.replaceChildren(...all.map(({ deviceId, label }) => html("option", { value: deviceId }, label)));
    menu.value = recorder.microphone?.id ?? "";
    set(find("#microphone-choice"), { hidden: all.length < 2 });
  };
  menu.addEventListener("change", () => recorder.choose(menu.value).then(refill));
  navigator.mediaDevices?.addEventListener("devicechange", refill);
  const isNew = changeDetector();
  return () => isNew(recorder.microphone) && void refill();
}
