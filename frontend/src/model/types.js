/** The shapes of the protocol, which docs/api.md describes, and of the state built from it. */

/**
 * @typedef {object} Shape
 * @property {string[]} features
 * @property {number[]} hidden
 * @property {string} activation
 * @property {string} output
 * @property {number} outputs
 * @property {boolean} bias
 *
 * @typedef {object} Training
 * @property {string} loss
 * @property {string} reduction
 * @property {number} rate
 * @property {number} batch
 * @property {string} optimizer
 * @property {string} penalty
 *
 * @typedef {object} Setup
 * @property {string} [name]
 * @property {string} [title]
 * @property {string} [notes]
 * @property {[number, number]} range
 * @property {boolean} [hasX3]
 * @property {Shape} network
 * @property {number} seed
 * @property {Training} training
 *
 * @typedef {{id: number, author: number, x1: number, x2: number, x3: number, y: number}} Point
 * @typedef {{epoch: number, cost: number, low: number, high: number}} Sample
 * @typedef {Sample & {correct: number, total: number, weights: Float32Array}} Frame
 * @typedef {{code: string, message: string}} Refusal
 *
 * @typedef {object} Run
 * @property {boolean} running
 * @property {number} [until]
 * @property {{epoch: number, cost: number}[]} [stages]
 * @property {Refusal} [problem]
 *
 * @typedef {{heads: number, quota: number, ended?: boolean}} Class
 * @typedef {{lobby?: boolean, logCost?: boolean}} Display
 *
 * @typedef {object} Update
 * @property {number} seq
 * @property {number} t
 * @property {boolean} [snapshot]
 * @property {Setup} [setup]
 * @property {number[][]} [points]
 * @property {number[][]} [put]
 * @property {number[]} [removed]
 * @property {string} [curve]
 * @property {string[]} [frames]
 * @property {Run} [run]
 * @property {Class} [class]
 * @property {Display} [display]
 *
 * @typedef {object} State Never changed in place, so views can compare its parts by identity.
 * @property {number} seq
 * @property {number} t
 * @property {Setup} setup
 * @property {Point[]} points
 * @property {Sample[]} curve
 * @property {Frame} frame
 * @property {Run} run
 * @property {Class} class
 * @property {Display} display
 *
 * @typedef {{type: string, [field: string]: unknown}} Command
 * @typedef {{ack?: string, seq?: number, point?: number, error?: Refusal}} Answer
 * @typedef {{number: number, role: string, alias?: string, projectorToken?: string}} You
 * @typedef {{code: string, address: string, joinUrl: string, qr: string[]}} Invite
 *
 * @typedef {object} Host
 * @property {string} address
 * @property {string[]} addresses
 * @property {boolean} reached
 * @property {boolean} public
 * @property {number} simulated
 * @property {string} replayKey
 *
 * @typedef {Partial<Update> & Answer & {you?: You, invite?: Invite, host?: Host}} Line
 */

export {};
