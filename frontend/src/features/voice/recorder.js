/**
 * @import {LiveRoom} from "../../link/live.js"
 * @import {VoiceState} from "../../model/protocol.js"
 */
import { asRefusal, Refused, request, roomPath } from "../../link/api.js";
import { randomName } from "../../link/ids.js";
import { chooseFormat } from "../../link/sound-recorder.js";
import { browserStorage, tabStorage } from "../../link/storage.js";
import { wait } from "../../link/wait.js";
import { VOICE_LAPSE_SECONDS } from "../../model/protocol.js";
import { t } from "../../model/text.js";
import { isDeadEnd } from "../../ui/notices.js";
import { Microphone } from "./microphone.js";
import { isStillOpen, markOpen } from "./open-pages.js";
import { instant, RoomClock } from "./room-clock.js";
import { Segments } from "./segments.js";
import { Uploads } from "./uploads.js";

const TICK_MS = 100;
const HEARTBEAT_MS = (1000 * VOICE_LAPSE_SECONDS) / 3;
/** How long the start waits for the sign to go up. A teacher on bad Wi-Fi is recorded all the same. */
const SIGN_PATIENCE_MS = 1500;
const CLOCK_PATIENCE_MS = 5000;
/** After a longer sleep or absence the teacher may be somewhere else, so recording does not go on unasked. */
const LONGEST_BREAK_MS = 120_000;

/**
 * Records the teacher's voice, and keeps the room's sign true to that. It never waits for the page
 * to be drawn, since a console behind the projector's window is not.
 */
export class Recorder {
  /** It is new for each page, so that a copy of a tab cannot pass for the original. */
  #name = randomName().slice(0, 12);
  #clock = new RoomClock();
  #format = "";
  /** @type {Segments | undefined} There are none while muted. */ #segments;
  /** @type {ReturnType<typeof setInterval> | undefined} */ #ticker;
  /** @type {ReturnType<typeof setTimeout> | undefined} */ #heartbeat;
  #unanswered = 0;
  #toldAt = 0;
  #tickedAt = 0;
  #isOpening = false;
  /** @type {VoiceState} */ state = "off";
  /** @type {Microphone | undefined} */ microphone;
  /** What the teacher must be told, until they dismiss it or record again. */
  problem = "";
  onTick = () => {};

  /** @param {LiveRoom} room */
  constructor(room) {
    this.room = room;
    this.uploads = new Uploads(room, ({ code, message }) => {
      // To stop while it is starting would close the microphone and leave the sign up.
      if (code === "full" && !this.#isOpening) this.stop(t("voice.stoppedBecause", { reason: message }));
      else this.#report(t("voice.segmentRefused", { reason: message }));
    });
    addEventListener("beforeunload", (event) => {
      if (this.state !== "off" || this.uploads.waitingMs > 0) event.preventDefault();
    });
    addEventListener("pagehide", () => {
      if (this.state === "off") return;
      this.#remember({ hasLeft: true });
      void room.send({ type: "voice", voice: "off", recorder: this.#name });
    });
  }

  /** The name of another console that is recording. */
  get rival() {
    const holder = this.room.screen.state?.display.recorder;
    return holder === this.#name ? undefined : holder;
  }

  get #storageName() {
    return `voice.${this.room.screen.seat}`;
  }

  /** Carries on after a reload, if this tab was recording. Call it once the room is on screen. */
  async resume() {
    // With the clock set now, recording can start even while the network is down.
    const timed = this.#askTime();
    /** @type {{name: string, state: VoiceState, at: number, hasLeft?: boolean} | null} */
    const before = JSON.parse(tabStorage.get(this.#storageName) ?? "null");
    if (!before) return timed;
    // A copy of a tab inherits its note, and must not take the recording from it.
    const isCopy = !before.hasLeft && (await isStillOpen(before.name));
    if (isCopy || this.room.screen.state?.class.ended) return this.#remember();
    if (Date.now() - before.at > LONGEST_BREAK_MS) return this.stop(t("voice.stoppedByBreak"));
    // The browser may ask for the microphone again, and wait for an answer that never comes.
    const warning = setTimeout(() => this.#report(t("voice.stoppedByReload")), SIGN_PATIENCE_MS + 500);
    await this.start(before.name, before.state, (reason) => t("voice.stoppedBecause", { reason }));
    clearTimeout(warning);
  }

  /**
   * @param {string} [replaces] The recorder to take over from.
   * @param {VoiceState} [state]
   * @param {(reason: string) => string} [wordFailure]
   */
  async start(replaces, state = "on", wordFailure = (reason) => reason) {
    if (this.state !== "off" || this.#isOpening) return;
    this.#isOpening = true;
    try {
      this.microphone = await Microphone.open(browserStorage.get("microphone"));
      [this.#format] = await Promise.all([chooseFormat(this.microphone.stream), this.#setClock()]);
      const answer = await Promise.race([this.#tell(state, replaces), wait(SIGN_PATIENCE_MS)]);
      if (answer?.error && ["stale", "ended"].includes(answer.error.code)) throw new Refused(answer.error);
      [this.problem, this.#tickedAt] = ["", Date.now()];
      markOpen(this.#name);
      this.#ticker = setInterval(this.#tick, TICK_MS);
      this.#enter(state);
    } catch (error) {
      this.stop(wordFailure(asRefusal(error).message));
    }
    this.#isOpening = false;
  }

  toggleMute() {
    if (this.state === "off") return;
    this.#enter(this.state === "on" ? "muted" : "on");
    void this.#tell(this.state);
  }

  /** @param {string} [reason] Why it stopped by itself. */
  stop(reason = "") {
    if (this.state !== "off") void this.#tell("off");
    clearInterval(this.#ticker);
    this.#enter("off");
    this.microphone?.close();
    this.microphone = undefined;
    this.#report(reason);
  }

  /**
   * Goes on with another microphone.
   * @param {string} id
   */
  async choose(id) {
    browserStorage.set("microphone", id);
    await this.#reopen(id, ({ id: opened, name }) => (opened === id ? "" : t("voice.notThatOne", { name })));
  }

  /**
   * @param {string | undefined} id
   * @param {(opened: Microphone) => string} remark
   */
  async #reopen(id, remark) {
    if (this.#isOpening) return;
    this.#isOpening = true;
    try {
      const opened = await Microphone.open(id);
      const closing = this.state === "off" ? opened : this.microphone;
      if (closing !== opened) {
        this.microphone = opened;
        this.#enter(this.state);
        this.#report(remark(opened));
      }
      closing?.close();
    } catch (error) {
      const reason = asRefusal(error).message;
      if (this.microphone?.isUnplugged) this.stop(t("voice.stoppedBecause", { reason }));
      else this.#report(reason);
    }
    this.#isOpening = false;
  }

  /** @param {VoiceState} state */
  #enter(state) {
    this.state = state;
    this.#segments?.stop();
    this.#segments = undefined;
    this.microphone?.setMuted(state !== "on");
    if (state === "on" && this.microphone) {
      this.#segments = new Segments(this.microphone.stream, this.#format, {
        onSegment: (recorded) => this.uploads.add(this.#clock.timeAt(recorded.began), recorded),
        onPulse: this.#tick,
      });
    }
    this.#remember();
    this.room.screen.redraw();
  }

  #remember({ hasLeft = false } = {}) {
    const note = { name: this.#name, state: this.state, at: Date.now(), hasLeft };
    tabStorage.set(this.#storageName, this.state === "off" ? undefined : JSON.stringify(note));
  }

  /** @param {string} problem */
  #report(problem) {
    this.problem = problem;
    this.room.screen.redraw();
  }

  #tick = () => {
    if (this.state === "off") return;
    const [{ state }, now] = [this.room.screen, Date.now()];
    // A console that has been revoked no longer shows its Stop button.
    if (state?.class.ended || isDeadEnd()) return this.stop();
    if (this.rival && this.#unanswered === 0) return this.stop(t("voice.takenOver"));
    if (now - this.#tickedAt > LONGEST_BREAK_MS) return this.stop(t("voice.stoppedByBreak"));
    if (Math.floor(now / HEARTBEAT_MS) !== Math.floor(this.#tickedAt / HEARTBEAT_MS)) {
      this.#remember();
      void this.#askTime();
    }
    this.#tickedAt = now;

    if (this.microphone?.isUnplugged) void this.#reopen(undefined, ({ name }) => t("voice.unplugged", { name }));
    this.microphone?.listen();
    this.#segments?.cutIfDue();
    const isSignTrue = state?.display.voice === this.state;
    const isDue = performance.now() - this.#toldAt >= (isSignTrue ? HEARTBEAT_MS : HEARTBEAT_MS / 10);
    if (isDue && this.#unanswered === 0) void this.#tell(this.state);
    this.onTick();
  };

  /**
   * @param {VoiceState} voice
   * @param {string} [replaces]
   */
  async #tell(voice, replaces) {
    this.#unanswered++;
    this.#toldAt = performance.now();
    const answer = await this.room.send({ type: "voice", voice, recorder: this.#name, replaces });
    this.#unanswered--;
    // A hidden tab may run a repeating timer only once a minute, but not one that an answer has set.
    clearTimeout(this.#heartbeat);
    this.#heartbeat = setTimeout(this.#tick, HEARTBEAT_MS);
    return answer;
  }

  /** Refines the clock, and waits for that only if it has never been set. */
  async #setClock() {
    const refined = this.#askTime().then(this.#askTime).then(this.#askTime);
    if (!this.#clock.isSet) await refined;
    if (!this.#clock.isSet) throw new Refused({ code: "unavailable", message: t("link.unreachable") });
  }

  #askTime = async () => {
    const { code, token } = this.room;
    const [sent, signal] = [instant(), AbortSignal.timeout(CLOCK_PATIENCE_MS)];
    const answer = await request("GET", `${roomPath(code)}/time`, { token, signal }).catch(() => undefined);
    if (answer) this.#clock.learn({ sent, received: instant(), time: answer.now });
  };
}
