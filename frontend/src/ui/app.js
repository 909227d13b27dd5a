/**
 * What a page gives to each of its views, and what a view gives back. The views are listed in pages/views.js.
 * @import {Answer, Command, ViewName} from "../model/protocol.js"
 * @import {State} from "../model/types.js"
 * @import {LiveRoom} from "../link/live.js"
 * @import {Screen, View} from "../model/screen.js"
 */

/**
 * @typedef {"console" | "lab" | "projector" | "student" | "homework" | "practice" | "replay" | "edit-replay"} PageName
 *
 * @typedef {object} MenuEntry A view's place in the View menu. Choosing it makes the view's id the room's `focus.view`.
 * @property {import("../model/text.js").Key} label
 * @property {(state: State, screen: Screen) => unknown} [isOffered] Whether it can apply. Without this, it always can.
 * @property {ViewName} [closesTo] The view that Done returns to.
 *
 * @typedef {object} App
 * @property {PageName} page
 * @property {Screen} screen
 * @property {import("./plot/plot.js").Plot} plot
 * @property {import("./plot/probe.js").Probe} probe
 * @property {import("./diagram/diagram.js").Diagram} diagram
 * @property {import("./curve-choices.js").CurveChoices} curve
 * @property {{all: readonly import("./actions.js").ActionInfo[], run: (id: string) => void, press: (key: string) => void, lettersAreKeys: boolean}} actions
 * @property {(MenuEntry & {id: string})[]} viewMenu
 * @property {LiveRoom} [room] A replay has none.
 * @property {{path: string, token: string}} [recordingAt] Where in the API a replay reads its recording, if not from its link.
 * @property {Playback} [playback] Only a replay has one, which the views marked `later` can count on.
 *
 * @typedef {object} Playback A replay's player. Its places are in ms, on its timeline unless they are called the room's.
 * @property {number} time
 * @property {number} roomTime
 * @property {number} duration
 * @property {boolean} playing
 * @property {boolean} isLoaded The updates and the list of sound are all here, so the timeline is settled.
 * @property {boolean} hasSound
 * @property {(time: number) => number} roomTimeAt
 * @property {(roomTime: number) => number} timeAt
 * @property {(time: number) => void} seek
 * @property {(until?: number) => void} play
 * @property {() => void} pause
 * @property {() => void} stayThroughCuts From now on, a cut does not make the page reload.
 * @property {(span: {from: number, to: number} | undefined) => void} mark Shades a stretch of the room's time on the strip.
 *
 * @typedef {object} Controls What a page has if it can change a lab: the console, a private lab and a student's.
 * @property {LiveRoom} room
 * @property {(command: Command) => Promise<Answer>} send It shows the reason for any refusal.
 * @property {(command: Command) => Promise<Answer>} sendToLab On a student's page, the command goes to their own lab.
 * @property {import("./plot/editor.js").Editor} editor
 *
 * @typedef {App & Controls} EditingApp
 *
 * @typedef {object} Mounted A view may also return methods, for the table of actions to call.
 * @property {View} [draw] Called for each frame in which the view applies.
 * @property {HTMLElement} [element] Hidden while the view does not apply.
 * @property {() => void} [leave] Called when the view stops applying.
 * @property {boolean} [isSmooth] Even a slow device draws it in every frame.
 */

export {};
