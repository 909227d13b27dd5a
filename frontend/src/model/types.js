/**
 * The state that a page builds from the protocol's updates, with their packed parts unpacked.
 * @import * as wire from "./protocol.js"
 */

/**
 * @typedef {{id: number, author: number, x1: number, x2: number, x3: number, y: number, heldOut?: boolean, testOnly?: boolean, originalY?: number}} Point
 * @typedef {{epoch: number, cost: number, low: number, high: number, heldOut: number}} Sample
 * @typedef {{correct: number, total: number, heldOutCorrect: number, heldOutTotal: number}} Scores
 * @typedef {Sample & Scores & {weights: Float32Array}} Frame
 * @typedef {{frame: Frame, before?: FrameList}} FrameList
 * @typedef {Omit<wire.Trace, "frames"> & {frames: Frame[]}} Trace
 * @typedef {Partial<wire.Update> & wire.Answer & wire.PrivateLine} Line Anything that a connection receives.
 *
 * @typedef {object} State It is never changed in place, so views can compare its parts by identity.
 * @property {number} seq
 * @property {number} t
 * @property {wire.Setup} setup
 * @property {Point[]} points
 * @property {Sample[]} curve
 * @property {Frame} frame
 * @property {wire.Run} run
 * @property {wire.Class} class
 * @property {wire.Display} display
 * @property {wire.Focus} focus
 * @property {wire.Question} [question]
 * @property {wire.Spread} [spread]
 * @property {wire.Slide} [slide]
 * @property {wire.Stroke[]} [ink] What the teacher has drawn over the scene.
 * @property {number} [exploration] Set when the lab is the student's own.
 * @property {boolean} [goalMet] In a student's own lab, as the next is too.
 * @property {wire.Block[]} [hint]
 * @property {State} [classLab] The class's state, when the lab is the student's own.
 * @property {wire.Surface} [surface] These three are set only in their own views.
 * @property {wire.Evaluation} [evaluation]
 * @property {wire.Gradients} [gradients]
 * @property {wire.Track} [track]
 * @property {boolean} [behind] The surface and its track are of an earlier moment.
 * @property {FrameList} [sinceTrack] The frames since the track, newest first. A recording has few tracks.
 * @property {wire.Update["balls"]} [balls] Where each ball starts, by its owner's number.
 * @property {wire.Roll} [roll]
 * @property {wire.RollClock} [rollClock]
 * @property {wire.Pin[]} [pinned]
 * @property {Trace} [trace] During a walk.
 * @property {number[]} [altered]
 */

export {};
