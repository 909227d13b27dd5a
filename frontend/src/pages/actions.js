/**
 * Everything that a button or a key does, on every page that shows a lab. ui/actions.js describes a row.
 * The list of keys follows this order. The bundler reads this file as text, to give each page only its own rows.
 * @import {Action} from "../ui/actions.js"
 * @import {Context} from "./action-rules.js"
 */

import { analysisOf, isExperiment } from "../model/panels.js";
import { DEFAULT_EPOCHS, ROWS_SHOWN } from "../model/protocol.js";
import { hasJustRunOut, isAnswered } from "../model/question-state.js";
import { t } from "../model/text.js";
import { closeDrawer, toggleDrawer } from "../ui/drawers.js";
import { toggleFullscreen } from "../ui/fullscreen.js";
import { saveScene } from "../ui/save.js";
import {
  arrowsMoveCursor,
  arrowsWalkLesson,
  backTurnsPage,
  closeBoard,
  closeOwnTopmost,
  closesTo,
  closeTopmost,
  erase,
  goBackward,
  goForward,
  hasClasses,
  hasLab,
  hasMoreRows,
  hasPages,
  isBent,
  isBlank,
  isClassOpen,
  isInLesson,
  isLabOpen,
  isMode,
  isRunning,
  isTraining,
  lettersChooseColour,
  mayUse,
  offersPointButtons,
  playLabel,
  recolour,
  toggleLogAxis,
} from "./action-rules.js";

/** @type {readonly Action<Context>[]} */
export const ACTIONS = [
  // Running the lab.
  {
    id: "forward",
    pages: ["console", "lab", "projector"],
    keys: ["PageDown"],
    isRemote: true,
    help: ["keyGroup.lab", "help.forward"],
    run: goForward,
  },
  {
    id: "backward",
    pages: ["console", "lab", "projector"],
    keys: ["PageUp"],
    isRemote: true,
    help: ["keyGroup.lab", "help.backward"],
    run: goBackward,
  },
  {
    id: "train",
    pages: ["console", "lab", "projector"],
    keys: ["t"],
    isRemote: true,
    help: ["keyGroup.lab", "help.train"],
    enabled: isLabOpen,
    waiting: isTraining,
    run: ({ send }) => send({ type: "train" }),
  },
  {
    id: "play",
    pages: ["console", "lab", "projector"],
    keys: [" "],
    isRemote: true,
    help: ["keyGroup.lab", "help.play"],
    enabled: isLabOpen,
    label: playLabel,
    run: (context) =>
      context.send(isRunning(context) ? { type: "pause" } : { type: "play", speed: context.views.longerRuns?.speed() }),
  },
  {
    id: "step",
    pages: ["console", "lab", "projector"],
    keys: ["s"],
    isRemote: true,
    help: ["keyGroup.lab", "help.step"],
    enabled: isLabOpen,
    run: ({ send }) => send({ type: "step" }),
  },
  {
    id: "left-arrow",
    pages: ["console", "lab", "projector"],
    keys: ["ArrowLeft"],
    isRemote: true,
    help: ["keyGroup.lab", "help.turn"],
    run: (context) => context.actions.runFirst(arrowsWalkLesson(context) && "backward", "back"),
  },
  {
    id: "right-arrow",
    pages: ["console", "lab", "projector"],
    keys: ["ArrowRight"],
    isRemote: true,
    help: ["keyGroup.lab", "help.turn"],
    run: (context) => context.actions.runFirst(arrowsWalkLesson(context) && "forward", "next"),
  },
  {
    id: "back",
    pages: ["console", "lab"],
    shown: hasPages,
    run: ({ send }) => void send({ type: "turn", by: -1 }),
  },
  {
    id: "next",
    pages: ["console", "lab"],
    shown: hasPages,
    run: ({ send }) => void send({ type: "turn", by: 1 }),
  },
  {
    id: "choose-weight",
    pages: ["console", "lab"],
    keys: ["ArrowUp", "ArrowDown"],
    help: ["keyGroup.lab", "help.chooseWeight"],
  },
  {
    id: "close",
    pages: ["console", "lab", "projector"],
    keys: ["Escape"],
    isRemote: true,
    help: ["keyGroup.lab", "help.close"],
    run: closeTopmost,
  },
  {
    id: "pin",
    pages: ["console", "lab", "projector"],
    keys: ["k"],
    isRemote: true,
    help: ["keyGroup.lab", "help.pin"],
    shown: isLabOpen,
    run: ({ views }) => views.compare?.pin(),
  },
  {
    id: "next-view",
    pages: ["console", "lab", "projector"],
    keys: ["v"],
    isRemote: true,
    help: ["keyGroup.lab", "help.nextView"],
    enabled: isLabOpen,
    run: ({ views, state }) => views.viewMenu?.showNext(state),
  },
  {
    id: "undo",
    pages: ["console", "lab", "projector"],
    keys: ["Undo"],
    isRemote: true,
    help: ["keyGroup.lab", "help.undo"],
    enabled: isClassOpen,
    run: ({ views }) => views.pen?.undo() || views.undo?.undo(),
  },
  {
    id: "redo",
    pages: ["console", "lab", "projector"],
    keys: ["Redo"],
    isRemote: true,
    enabled: isClassOpen,
    run: ({ views }) => views.undo?.redo(),
  },
  {
    id: "full-screen",
    pages: ["projector"],
    keys: ["f"],
    help: ["keyGroup.lab", "help.fillDisplay"],
    run: toggleFullscreen,
  },
  { id: "reset", pages: ["console", "lab"], enabled: hasLab, run: ({ send }) => send({ type: "reset" }) },
  { id: "clear", pages: ["console", "lab"], enabled: hasLab, run: ({ send }) => send({ type: "clearPoints" }) },
  {
    id: "reload",
    pages: ["console", "lab"],
    shown: ({ views }) => views.scenes?.canRestart(),
    run: ({ views }) => views.scenes?.restart(),
  },
  {
    id: "open-by-hand",
    pages: ["console", "lab", "student"],
    shown: mayUse("hand"),
    run: ({ views }) => {
      closeDrawer();
      views.weights?.open(0);
    },
  },
  {
    id: "log-axis",
    pages: ["console", "lab", "projector", "student", "replay"],
    pressed: ({ curve }) => curve.isLog,
    run: toggleLogAxis,
  },

  // The board. Most clickers have a button for a black screen, which sends ".".
  {
    id: "full-stop",
    pages: ["console", "lab", "projector"],
    keys: ["."],
    isRemote: true,
    run: ({ actions, state }) => actions.runFirst("unblank", !analysisOf(state) && "done", "blank"),
  },
  {
    id: "done",
    pages: ["console", "lab"],
    shown: ({ state }) => state.trace || closesTo(state),
    run: closeBoard,
  },
  {
    id: "check",
    pages: ["console", "lab"],
    shown: ({ state }) => state.trace && !closesTo(state),
    run: ({ send }) => send({ type: "checkGradient" }),
  },
  {
    id: "unbend",
    pages: ["console", "lab"],
    shown: isBent,
    label: ({ state }) => t(state.focus.part ? "bend.bend" : "bend.flatten"),
    run: ({ send, state }) => send({ type: "focus", page: state.focus.part ? 0 : 1 }),
  },
  {
    id: "rows-up",
    pages: ["console", "lab"],
    shown: hasMoreRows,
    enabled: ({ state }) => state.focus.row,
    run: ({ send, state }) => void send({ type: "focus", row: Math.max((state.focus.row ?? 0) - ROWS_SHOWN, 0) }),
  },
  {
    id: "rows-down",
    pages: ["console", "lab"],
    shown: hasMoreRows,
    enabled: ({ state }) => (state.focus.row ?? 0) + ROWS_SHOWN < (state.trace?.batchSize ?? 0),
    run: ({ send, state }) => void send({ type: "focus", row: (state.focus.row ?? 0) + ROWS_SHOWN }),
  },

  // Homework.
  {
    id: "forward",
    pages: ["homework"],
    keys: ["PageDown", "ArrowRight"],
    help: ["keyGroup.homework", "help.forward"],
    waiting: ({ screen }) => screen.lesson?.waits || screen.homework?.mustAnswer,
    run: ({ views, state }) => views.homework?.forward(state),
  },
  {
    id: "backward",
    pages: ["homework"],
    keys: ["PageUp", "ArrowLeft"],
    help: ["keyGroup.homework", "help.backward"],
    waiting: ({ views, state }) => !views.homework?.canGoBack(state),
    run: ({ views, state }) => views.homework?.backward(state),
  },
  {
    id: "open-contents",
    pages: ["homework"],
    keys: ["l"],
    help: ["keyGroup.homework", "help.contents"],
    run: ({ views }) => views.contents?.open(),
  },
  {
    id: "open-result",
    pages: ["homework"],
    run: ({ views }) => views.contents?.openResult(),
  },
  {
    id: "open-hint",
    pages: ["homework"],
    keys: ["h"],
    help: ["keyGroup.homework", "help.hint"],
    shown: ({ screen }) => screen.homework?.hasHint,
    run: ({ views }) => views.goal?.showHint(),
  },
  {
    id: "start-again",
    pages: ["homework"],
    shown: ({ screen }) => screen.homework?.goal,
    run: ({ views }) => views.goal?.startAgain(),
  },
  {
    id: "try-it",
    pages: ["homework"],
    shown: ({ views }) => views.homework?.room.offersTry,
    pressed: ({ views }) => views.homework?.room.isTrying,
    run: ({ views, state }) => {
      views.homework?.room.toggleTry();
      // A phone has room for the answered question or for the controls.
      if (views.question?.isFolded(state) !== views.homework?.room.isTrying) views.question?.toggleFold(state);
    },
  },
  {
    id: "confirm-vote",
    pages: ["homework"],
    shown: ({ screen, state }) => state.question?.open && !screen.homework?.closed,
    waiting: ({ views }) => !views.question?.final.isChosen(),
    run: ({ views }) => views.question?.final.confirm(),
  },

  // A student's own lab.
  { id: "reset", pages: ["student"], shown: mayUse("reset"), run: ({ sendToLab }) => sendToLab({ type: "reset" }) },
  { id: "step", pages: ["student"], shown: mayUse("step"), run: ({ sendToLab }) => sendToLab({ type: "step" }) },
  {
    id: "train",
    pages: ["student"],
    shown: mayUse("train"),
    waiting: isTraining,
    run: ({ views }) => views.ownLab?.train(),
  },
  {
    id: "play",
    pages: ["student"],
    // In an experiment everyone trains for the same number of epochs.
    shown: ({ screen, state }) => screen.mayUse("train") && !isExperiment(state, screen),
    label: playLabel,
    run: ({ sendToLab, state }) => sendToLab(state.run.running ? { type: "pause" } : { type: "play", speed: 1 }),
  },
  { id: "back", pages: ["student"], run: ({ sendToLab }) => void sendToLab({ type: "turn", by: -1 }) },
  { id: "next", pages: ["student"], run: ({ sendToLab }) => void sendToLab({ type: "turn", by: 1 }) },
  { id: "done", pages: ["student"], run: ({ sendToLab }) => sendToLab({ type: "endWalk" }) },
  {
    id: "pin",
    pages: ["student"],
    keys: ["k"],
    help: ["keyGroup.lab", "help.pin"],
    shown: mayUse("train"),
    run: ({ views }) => views.compare?.pin(),
  },
  {
    id: "next-view",
    pages: ["student"],
    keys: ["v"],
    help: ["keyGroup.lab", "help.nextView"],
    enabled: ({ state }) => state.exploration,
    run: ({ views, state }) => views.viewMenu?.showNext(state),
  },
  { id: "close", pages: ["student"], keys: ["Escape"], help: ["keyGroup.lab", "help.classView"], run: closeOwnTopmost },

  // The class.
  {
    id: "mode-watch",
    pages: ["console", "projector"],
    keys: ["1"],
    isRemote: true,
    help: ["keyGroup.class", "help.watch"],
    enabled: isClassOpen,
    pressed: isMode("watch"),
    run: ({ send }) => void send({ type: "setRules", mode: "watch" }),
  },
  {
    id: "mode-contribute",
    pages: ["console", "projector"],
    keys: ["2"],
    isRemote: true,
    help: ["keyGroup.class", "help.contribute"],
    enabled: isLabOpen,
    pressed: isMode("contribute"),
    run: ({ send }) => void send({ type: "setRules", mode: "contribute" }),
  },
  {
    id: "mode-explore",
    pages: ["console", "projector"],
    keys: ["3"],
    isRemote: true,
    help: ["keyGroup.class", "help.explore"],
    enabled: isLabOpen,
    pressed: isMode("explore"),
    run: ({ send, views }) => {
      void send({ type: "setRules", mode: "explore" });
      views.wall?.setOpen(true);
    },
  },
  {
    id: "open-wall",
    pages: ["console", "projector"],
    keys: ["w"],
    isRemote: true,
    help: ["keyGroup.class", "help.wall"],
    run: ({ views }) => {
      closeDrawer();
      const isOutOfSight = views.presenter?.isUp();
      if (isOutOfSight) views.presenter?.showWorkbench(true);
      views.wall?.setOpen(isOutOfSight || !views.wall.isOpen());
    },
  },
  {
    id: "bookmark",
    pages: ["console", "projector"],
    keys: ["m"],
    isRemote: true,
    help: ["keyGroup.class", "help.bookmark"],
    enabled: isClassOpen,
    run: ({ views }) => views.class?.bookmark(),
  },
  {
    id: "end",
    pages: ["console"],
    label: ({ state }) => t(state.class.ended ? "classDrawer.reopen" : "classDrawer.end"),
    run: ({ send, state, views }) => (state.class.ended ? send({ type: "reopen" }) : views.class?.end()),
  },
  {
    id: "simulate",
    pages: ["console"],
    label: ({ views }) => views.class?.simulationLabel() ?? "",
    run: ({ views }) => views.class?.toggleSimulation(),
  },
  { id: "open-preview", pages: ["console"], run: ({ views }) => views.preview?.open() },
  { id: "close-preview", pages: ["console"], run: ({ views }) => views.preview?.close() },
  { id: "new-code", pages: ["console"], run: ({ views }) => views.class?.changeCode() },
  { id: "add-assistant", pages: ["console"], run: ({ views }) => views.assistants?.add() },
  { id: "end-consoles", pages: ["console"], run: ({ views }) => views.assistants?.endOthers() },
  { id: "remove-newcomers", pages: ["console"], run: ({ views }) => views.moderation?.removeNewcomers() },
  { id: "open-students", pages: ["console"], run: ({ views }) => views.students?.open() },
  { id: "refresh-students", pages: ["console"], run: ({ views }) => views.students?.refresh() },
  { id: "open-projector", pages: ["console"], run: ({ views }) => views.present?.openProjector() },
  { id: "present", pages: ["console"], run: ({ views }) => views.present?.present(true) },
  { id: "stop-presenting", pages: ["console"], run: ({ views }) => views.present?.present(false) },
  {
    id: "remove-student",
    pages: ["console"],
    shown: ({ views }) => views.moderation?.selectedAlias(),
    label: ({ views }) => t("roster.removeNamed", { alias: views.moderation?.selectedAlias() ?? "" }),
    run: ({ views }) => views.moderation?.removeSelected(),
  },

  // What the hall sees.
  {
    id: "blank",
    pages: ["console", "projector"],
    keys: ["b"],
    isRemote: true,
    help: ["keyGroup.screen", "help.blank"],
    enabled: isClassOpen,
    pressed: isBlank,
    run: ({ send, state }) => send({ type: "show", blank: !state.display.blank }),
  },
  { id: "unblank", pages: ["console"], shown: isBlank, run: ({ actions }) => actions.run("blank") },
  {
    id: "show-code",
    pages: ["console", "projector"],
    keys: ["q"],
    isRemote: true,
    help: ["keyGroup.screen", "help.code"],
    enabled: isClassOpen,
    pressed: ({ state }) => state.display.lobby && !state.class.locked,
    run: ({ views }) => views.class?.toggleCode(),
  },
  {
    id: "pen",
    pages: ["console"],
    keys: ["p"],
    help: ["keyGroup.screen", "help.pen"],
    enabled: isClassOpen,
    pressed: ({ views }) => views.pen?.isInHand(),
    run: ({ views }) => views.pen?.hold(!views.pen.isInHand()),
  },
  {
    id: "wipe",
    pages: ["console", "projector"],
    keys: ["e"],
    isRemote: true,
    help: ["keyGroup.screen", "help.wipe"],
    enabled: (context) => isClassOpen(context) && context.views.pen?.hasInk(),
    run: ({ views }) => views.pen?.wipe(),
  },

  // The teacher's voice. No key starts it, since a slip must not switch a microphone on.
  { id: "voice", pages: ["console"], enabled: isClassOpen, run: ({ views }) => views.voice?.press() },
  { id: "voice-again", pages: ["console"], run: ({ views }) => views.voice?.record() },
  {
    id: "mute",
    pages: ["console", "projector"],
    keys: ["u"],
    isRemote: true,
    help: ["keyGroup.class", "help.mute"],
    label: ({ views }) => t(views.voice?.state() === "muted" ? "voice.unmute" : "voice.mute"),
    run: ({ views }) => views.voice?.toggleMute(),
  },
  { id: "stop-voice", pages: ["console"], run: ({ views }) => views.voice?.stop() },
  { id: "dismiss-voice-notice", pages: ["console"], run: ({ views }) => views.voice?.dismiss() },

  // The wall of students' labs.
  {
    id: "close-wall",
    pages: ["console"],
    enabled: ({ views }) => views.wall?.isOpen(),
    run: ({ views }) => views.wall?.setOpen(false),
  },
  {
    id: "wall-earlier",
    pages: ["console"],
    enabled: ({ views }) => views.wall?.canTurn(-1),
    run: ({ views }) => views.wall?.turn(-1),
  },
  {
    id: "wall-later",
    pages: ["console"],
    enabled: ({ views }) => views.wall?.canTurn(1),
    run: ({ views }) => views.wall?.turn(1),
  },
  {
    id: "starts",
    pages: ["console"],
    enabled: hasLab,
    run: ({ send }) => send({ type: "copyLab", epochs: DEFAULT_EPOCHS }),
  },
  { id: "fresh-copies", pages: ["console"], enabled: hasLab, run: ({ views }) => views.wall?.giveFreshCopies() },
  {
    id: "show-spread",
    pages: ["console"],
    pressed: ({ state }) => state.display.spread,
    run: ({ send, state }) => send({ type: "show", spread: !state.display.spread }),
  },

  // Questions.
  { id: "ask-weight", pages: ["console"], enabled: hasLab, run: ({ views }) => views.ask?.askWeight() },
  { id: "ask-colour", pages: ["console"], enabled: hasClasses, run: ({ views }) => views.ask?.askColour() },
  { id: "ask-score", pages: ["console"], enabled: hasClasses, run: ({ views }) => views.ask?.askScore() },
  {
    id: "reveal",
    pages: ["console"],
    shown: ({ state: { question } }) =>
      question?.open ||
      question?.withheld ||
      (question?.kind === "choice" && !isAnswered(question) && !question.explanation),
    label: ({ state }) => t(state.question?.open ? "ask.reveal" : "ask.showAnswer"),
    run: ({ screen, send, state }) =>
      hasJustRunOut(screen) || send(state.question?.open ? { type: "reveal" } : { type: "showAnswer" }),
  },
  {
    id: "ask-again",
    pages: ["console"],
    shown: ({ state: { question } }) => question?.round === 1 && !question.open && !isAnswered(question),
    run: ({ send }) => send({ type: "askAgain" }),
  },
  { id: "dismiss", pages: ["console"], run: ({ send }) => send({ type: "dismiss" }) },
  {
    id: "fold",
    pages: ["console", "lab", "projector", "student", "replay"],
    label: ({ state, views }) => t(views.question?.isFolded(state) ? "vote.unfold" : "vote.fold"),
    run: ({ state, views }) => views.question?.toggleFold(state),
  },

  // Lessons.
  {
    id: "lesson-next",
    pages: ["console"],
    shown: isInLesson,
    waiting: (context) => context.screen.lesson?.waits && !isBlank(context),
    run: ({ send, state, views }) =>
      state.display.blank ? send({ type: "show", blank: false }) : views.lesson?.next(),
  },
  {
    id: "lesson-back",
    pages: ["console"],
    shown: isInLesson,
    enabled: (context) =>
      backTurnsPage(context) ||
      context.screen.lesson?.back ||
      (context.screen.lesson?.away && context.screen.lesson.scene),
    run: (context) => (isBlank(context) || backTurnsPage(context) ? goBackward(context) : context.views.lesson?.back()),
  },
  {
    id: "switch-layout",
    pages: ["console"],
    shown: isInLesson,
    label: ({ views }) => t(views.presenter?.isUp() ? "presenter.workbench" : "presenter.view"),
    run: ({ views }) => views.presenter?.showWorkbench(views.presenter.isUp()),
  },
  {
    id: "edit-lesson",
    pages: ["console"],
    shown: ({ screen }) => screen.lesson,
    run: ({ views }) => views.lessonDrawer?.edit(),
  },
  {
    id: "add-part",
    pages: ["console"],
    enabled: isLabOpen,
    run: ({ state, views }) => {
      // A lesson that starts here is still being put together, which is work for the workbench.
      views.presenter?.showWorkbench(!views.presenter.isUp());
      return views.lessonDrawer?.addNetwork(state);
    },
  },
  {
    id: "start-class",
    pages: ["console"],
    shown: ({ screen }) => screen.lesson,
    run: ({ views }) => views.lessonDrawer?.startClass(),
  },

  // Drawers and files.
  { id: "open-ask-drawer", pages: ["console"], run: () => toggleDrawer("ask") },
  { id: "open-class-drawer", pages: ["console"], run: () => toggleDrawer("class") },
  { id: "open-lesson-drawer", pages: ["console"], run: () => toggleDrawer("lesson") },
  { id: "open-screen-drawer", pages: ["console"], run: () => toggleDrawer("screen") },
  {
    id: "open-more",
    pages: ["console", "lab", "student"],
    shown: ({ views, state }) =>
      views.settings?.controlsOffered().some((control) => !views.atHand?.covers(control, state)),
    run: () => toggleDrawer("more"),
  },
  { id: "open-keep", pages: ["lab"], notOn: ["practice"], run: () => toggleDrawer("keep") },
  { id: "close-drawer", pages: ["console", "lab", "student"], run: closeDrawer },
  {
    id: "open-keys",
    pages: ["console", "lab", "projector", "student", "replay"],
    keys: ["?"],
    run: ({ views }) => views.keys?.open(),
  },
  { id: "save-scene", pages: ["console", "lab"], enabled: hasLab, run: ({ state }) => saveScene(state) },
  {
    id: "save-points",
    pages: ["console", "lab"],
    enabled: hasLab,
    run: ({ state, views }) => views.files?.savePoints(state),
  },
  {
    id: "save-numpy",
    pages: ["console", "lab"],
    enabled: hasLab,
    run: ({ state, views }) => views.files?.saveNumpy(state),
  },
  {
    id: "save-plot",
    pages: ["console", "lab"],
    enabled: hasLab,
    run: ({ state, views }) => views.files?.savePlot(state),
  },
  { id: "table-sample", pages: ["console"], run: ({ views }) => views.import?.takeSample() },

  // Editing points.
  {
    id: "move-cursor",
    pages: ["console", "lab", "student"],
    keys: ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"],
    help: ["keyGroup.plot", "help.move"],
    within: "#plot",
    repeats: true,
    enabled: arrowsMoveCursor,
    run: ({ views }, { key = "", shiftKey = false }) => views.tools?.cursor.nudge(key, shiftKey),
  },
  {
    id: "tap",
    pages: ["console", "lab", "student"],
    keys: ["Enter"],
    help: ["keyGroup.plot", "help.tap"],
    within: "#plot",
    run: ({ views }) => views.tools?.cursor.tap(),
  },
  {
    id: "blue",
    pages: ["console", "lab", "student"],
    keys: ["b"],
    help: ["keyGroup.plot", "help.colours"],
    within: "#plot",
    enabled: lettersChooseColour,
    run: ({ editor }) => editor.choose(editor.givenClass ?? 1),
  },
  {
    id: "orange",
    pages: ["console", "lab", "student"],
    keys: ["o"],
    help: ["keyGroup.plot", "help.colours"],
    within: "#plot",
    enabled: lettersChooseColour,
    run: ({ editor }) => editor.choose(editor.givenClass ?? 0),
  },
  {
    id: "pick-point",
    pages: ["console", "lab", "student"],
    keys: ["n"],
    help: ["keyGroup.plot", "help.pick"],
    within: "#plot",
    repeats: true,
    run: ({ views }, { shiftKey }) => views.tools?.cursor.pickNext(shiftKey ? -1 : 1),
  },
  {
    id: "recolour-by-key",
    pages: ["console", "lab", "student"],
    keys: ["c"],
    help: ["keyGroup.plot", "help.recolour"],
    within: "#plot",
    run: recolour,
  },
  {
    id: "delete-by-key",
    pages: ["console", "lab", "student"],
    keys: ["Delete"],
    help: ["keyGroup.plot", "help.erase"],
    within: "#plot",
    run: erase,
  },
  { id: "backspace", pages: ["console", "lab", "student"], keys: ["Backspace"], within: "#plot", run: erase },
  {
    id: "recolour",
    pages: ["console", "lab", "student"],
    shown: (context) => offersPointButtons(context) && context.editor.givenClass === undefined && !context.plot.heights,
    label: ({ views }) => views.tools?.recolourLabel() ?? "",
    run: recolour,
  },
  { id: "delete", pages: ["console", "lab", "student"], shown: offersPointButtons, run: erase },

  // The replay, with the keys that video players use.
  {
    id: "play",
    pages: ["replay"],
    keys: [" ", "k"],
    help: ["keyGroup.playing", "help.play"],
    label: ({ views }) =>
      t(views.replay?.player.playing || views.replay?.player.playsOnArrival ? "common.pause" : "common.play"),
    run: ({ views }) => views.replay?.player.toggle(),
  },
  {
    id: "speed",
    pages: ["replay"],
    keys: ["<", ">"],
    help: ["keyGroup.playing", "help.speed"],
    run: ({ views }, { key }) => views.replay?.player.changeSpeed(key === "<" ? -1 : 1),
  },
  {
    id: "mute-replay",
    pages: ["replay"],
    keys: ["m"],
    help: ["keyGroup.playing", "help.muteReplay"],
    shown: ({ views }) => views.replay?.player.recording.hasSound,
    pressed: ({ views }) => views.replay?.clock.isMuted,
    run: ({ views }) => views.replay?.toggleMute(),
  },
  {
    id: "captions",
    pages: ["replay"],
    keys: ["c"],
    help: ["keyGroup.playing", "help.captions"],
    run: ({ views }) => views.replay?.toggleCaptions(),
  },
  {
    id: "full-screen",
    pages: ["replay"],
    keys: ["f"],
    help: ["keyGroup.playing", "help.fullScreen"],
    run: toggleFullscreen,
  },
  {
    id: "skip",
    pages: ["replay"],
    keys: ["ArrowLeft", "ArrowRight"],
    help: ["keyGroup.seeking", "help.skip"],
    repeats: true,
    run: ({ views }, { key }) => views.replay?.player.skip(key === "ArrowLeft" ? -5 : 5),
  },
  {
    id: "skip-far",
    pages: ["replay"],
    keys: ["j", "l"],
    help: ["keyGroup.seeking", "help.skipFar"],
    repeats: true,
    run: ({ views }, { key }) => views.replay?.player.skip(key === "j" ? -10 : 10),
  },
  {
    id: "frame-back",
    pages: ["replay"],
    keys: [","],
    help: ["keyGroup.seeking", "help.frame"],
    repeats: true,
    run: ({ views }) => views.replay?.player.step(-1),
  },
  {
    id: "frame-on",
    pages: ["replay"],
    keys: ["."],
    help: ["keyGroup.seeking", "help.frame"],
    repeats: true,
    run: ({ views }) => views.replay?.player.step(1),
  },
  {
    id: "previous-chapter",
    pages: ["replay"],
    keys: ["PageUp"],
    help: ["keyGroup.seeking", "help.chapter"],
    repeats: true,
    run: ({ views }) => views.replay?.player.previousChapter(),
  },
  {
    id: "next-chapter",
    pages: ["replay"],
    keys: ["PageDown"],
    help: ["keyGroup.seeking", "help.chapter"],
    repeats: true,
    run: ({ views }) => views.replay?.player.nextChapter(),
  },
  {
    id: "to-start",
    pages: ["replay"],
    keys: ["Home"],
    help: ["keyGroup.seeking", "help.ends"],
    run: ({ views }) => views.replay?.player.seek(0),
  },
  {
    id: "to-end",
    pages: ["replay"],
    keys: ["End"],
    help: ["keyGroup.seeking", "help.ends"],
    run: ({ views }) => views.replay?.player.seekSeq(Number.POSITIVE_INFINITY),
  },
  {
    id: "to-tenth",
    pages: ["replay"],
    keys: ["0", "1", "2", "3", "4", "5", "6", "7", "8", "9"],
    help: ["keyGroup.seeking", "help.tenths"],
    run: ({ views: { replay } }, { key }) => replay?.player.seek((replay.player.recording.duration * Number(key)) / 10),
  },
  { id: "close-menu", pages: ["replay"], keys: ["Escape"], run: ({ views }) => views.replay?.closeMenu() },
  { id: "fork", pages: ["replay"], enabled: hasLab, run: ({ views }) => views.replay?.fork() },
  { id: "save-scene", pages: ["replay"], shown: hasLab, run: ({ views }) => views.replay?.saveScene() },
];
