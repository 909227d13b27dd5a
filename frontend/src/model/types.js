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
 * @property {number} penaltyRate
 * @property {boolean} shuffle
 *
 * @typedef {{text: string, em?: boolean, strong?: boolean, code?: boolean, link?: string, sameLink?: number}} Words
 * @typedef {{kind: string, runs: Words[], number?: number}} Block
 *
 * @typedef {{name: string, centre: number, scale: number, decimals?: number, words?: string[]}} Axis
 * @typedef {{x1: Axis, x2: Axis, y: Axis, classes?: string[]}} Legend
 * @typedef {{shape: string, count: number, noise: number, seed: number}} Recipe
 *
 * @typedef {object} Setup
 * @property {Legend} [legend]
 * @property {Recipe} [recipe]
 * @property {string} [init]
 * @property {string} [stop]
 * @property {number} [heldOutShare]
 * @property {boolean} [hard]
 * @property {boolean} [hideHeldOut]
 * @property {Block[]} [prose] The notes, set out.
 * @property {string} [name]
 * @property {string} [title]
 * @property {string} [notes]
 * @property {[number, number]} range
 * @property {string} [view]
 * @property {boolean} [hasX3]
 * @property {boolean} [reshaped]
 * @property {string} [error]
 * @property {Shape} network
 * @property {number} seed
 * @property {Training} training
 *
 * @typedef {{id: number, author: number, x1: number, x2: number, x3: number, y: number, heldOut?: boolean, originalY?: number}} Point
 * @typedef {{epoch: number, cost: number, low: number, high: number, heldOut: number}} Sample
 * @typedef {{correct: number, total: number, heldOutCorrect: number, heldOutTotal: number}} Scores
 * @typedef {Sample & Scores & {weights: Float32Array}} Frame
 * @typedef {{code: string, message: string, key?: string, values?: Record<string, unknown>}} Refusal
 *
 * @typedef {object} Run
 * @property {boolean} running
 * @property {number} [until]
 * @property {{epoch: number, cost: number}[]} [stages]
 * @property {string} [reason]
 * @property {Refusal} [problem]
 *
 * @typedef {object} Class
 * @property {number} heads
 * @property {number} quota
 * @property {boolean} [ended]
 * @property {boolean} [watching]
 * @property {boolean} [exploring]
 * @property {number} [exploration]
 * @property {string[]} controls What students may use in their own labs.
 * @property {boolean} [colours]
 * @property {string} [pattern]
 * @property {boolean} [locked]
 * @property {number[]} [pointsKept] The size of each set that has been put aside.
 *
 * @typedef {object} Question
 * @property {number} [id] With none, nothing is being asked.
 * @property {string} [kind]
 * @property {string} [text]
 * @property {string[]} [options]
 * @property {number} [weight]
 * @property {number[]} [spot]
 * @property {boolean} [open]
 * @property {number} [round]
 * @property {number} [voters]
 * @property {number[][]} [totals]
 * @property {number} [answer]
 * @property {number[]} [answers]
 * @property {boolean} [trainingOnly]
 *
 * @typedef {{question: number, round: number, choice: number}} Vote
 * @typedef {{question: number, round: number, totals: number[]}} Tally
 * @typedef {{onPlot?: boolean, x1?: number, x2?: number, neuron?: number, node?: number}} Pointer
 * @typedef {{lobby?: boolean, logCost?: boolean, ghost?: string, spread?: boolean, pointer?: Pointer}} Display
 *
 * @typedef {{alias: string, network?: Shape, frame: string}} Thumbnail
 * @typedef {object} Spread
 * @property {number} labs
 * @property {number} solved
 * @property {number} training
 * @property {number} highest
 * @property {number[]} bins
 * @property {Shape} network
 * @property {Thumbnail[]} samples
 *
 * @typedef {{id: string, scene: number, scenes: number, titles: string[], kept: string[], next: string, starts?: number, back?: number, waits?: boolean, turns?: boolean, prose?: Block[]}} LessonStatus
 *
 * @typedef {object} Focus
 * @property {string} view
 * @property {number} [part]
 * @property {number} [point]
 * @property {boolean} [walking]
 * @property {number} [page]
 * @property {number} [weight]
 * @property {number} [row]
 * @property {number[]} [cell]
 * @property {number[][]} [dots]
 * @property {{epsilon: number, up: number, down: number, slope: number, gap: number}} [check]
 *
 * @typedef {{z: number[], a: number[], error: number[], slope: number[], delta: number[]}} RowLayer
 * @typedef {object} Row
 * @property {number[]} point
 * @property {boolean} inBatch
 * @property {number[]} inputs
 * @property {number[]} targets
 * @property {RowLayer[]} layers
 * @property {number[]} costs
 * @property {number} costSlope
 * @property {number[]} pulls
 * @property {RowLayer[]} again
 * @property {number[]} [of]
 *
 * @typedef {{phase: string, layer: number, neuron: number, frame: number}} Page
 * @typedef {object} TraceNumbers
 * @property {number} epoch
 * @property {Training} training
 * @property {Page[]} pages
 * @property {number[]} costs
 * @property {number} lastId
 * @property {number} batch
 * @property {number} batches
 * @property {number} batchSize
 * @property {number[]} before
 * @property {number[]} gradient
 * @property {number[]} [penalty]
 * @property {number[]} change
 * @property {number[]} after
 * @property {{velocity?: number[], square?: number[], updates?: number}} [memory]
 * @property {{batchCosts: number[], startCost: number, startWeights: number[], epochChange: number[]}} [batched]
 * @property {Row} row
 * @property {Row[]} [rows]
 * @typedef {TraceNumbers & {frames: Frame[]}} Trace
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
 * @property {string[]} [bookmarks]
 * @property {Spread} [spread]
 * @property {number} [exploration] In an update of a student's own lab.
 * @property {Question} [question]
 * @property {Focus} [focus]
 * @property {TraceNumbers & {frames: string[]}} [trace]
 * @property {number[]} [altered]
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
 * @property {Focus} focus
 * @property {Question} [question]
 * @property {Spread} [spread]
 * @property {number} [exploration] Set when the lab is the student's own.
 * @property {State} [classLab] The class's own state, when the lab is the student's.
 * @property {Trace} [trace] During a walk.
 * @property {number[]} [altered]
 *
 * @typedef {{type: string, id?: string, [field: string]: unknown}} Command
 * @typedef {{ack?: string, seq?: number, point?: number, error?: Refusal}} Answer
 * @typedef {{number: number, role: string, seat?: number, alias?: string, projectorToken?: string, room: string, history: string}} You
 * @typedef {{code: string, address: string, joinUrl: string, qr: string[]}} Invite
 *
 * @typedef {object} Host
 * @property {string} address
 * @property {string[]} addresses
 * @property {boolean} reached
 * @property {boolean} public
 * @property {number} simulated
 * @property {number} lagging
 *
 * @typedef {Partial<Update> & Answer & {you?: You, invite?: Invite, host?: Host, vote?: Vote, tally?: Tally, own?: Update, lesson?: LessonStatus, saving?: boolean}} Line
 */

export {};
