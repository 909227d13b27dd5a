// Code generated from room/protocol by `make generate`. DO NOT EDIT.

export const CODE_LETTERS = "23456789CDFHJKMNPRTVWXY";
export const CODE_MISREADINGS = {"B":"8","G":"6","S":"5","U":"V","Z":"2"};
export const DEFAULT_EPOCHS = 200;
export const FORK_IDLE_MINUTES = 20;
export const INK_SCALE = 2000;
export const LOST_SECONDS = 90;
export const MAX_ASSIGNMENT_STUDENTS = 2000;
export const MAX_ASSISTANT_NAME = 40;
export const MAX_CLASSES = 4;
export const MAX_COUNTDOWN = 3600;
export const MAX_EPOCHS = 1000000;
export const MAX_EXPLANATION = 2000;
export const MAX_GUEST_COMMAND_BYTES = 524288;
export const MAX_HELD_OUT_SHARE = 0.9;
export const MAX_HINT = 2000;
export const MAX_INIT_SCALE = 1000;
export const MAX_LAYERS = 6;
export const MAX_NEURONS = 8;
export const MAX_NOISE = 50;
export const MAX_NOTES = 4000;
export const MAX_OPTIONS = 5;
export const MAX_OPTION_LENGTH = 80;
export const MAX_OPTION_SOURCE = 400;
export const MAX_PAGE_TEXT = 4000;
export const MAX_PARTS = 300;
export const MAX_PINS = 4;
export const MAX_POINTS = 5000;
export const MAX_QUESTION_LENGTH = 200;
export const MAX_QUESTION_SOURCE = 1000;
export const MAX_QUOTA = 100;
export const MAX_SCENE_BYTES = 2097152;
export const MAX_SHARES = 20;
export const MAX_SLIDE = 10000;
export const MAX_SPEAKER_NOTES = 10000;
export const MAX_STROKE_POINTS = 100;
export const MAX_TABLE_BYTES = 10485760;
export const MAX_TITLE = 100;
export const MAX_VALUE = 1000000000;
export const MEASURES = ["cost","correct","output"];
export const MIN_COUNT = 2;
export const MIN_INIT_SCALE = 0.001;
export const MIN_OPTIONS = 2;
export const REGION_SIDE = 128;
export const ROLL_SCALE = 2000;
export const ROWS_SHOWN = 5;
export const TARGETS = ["colour","boundary"];
export const VOICE_LAPSE_SECONDS = 30;
export const WALL_PAGE = 60;

/** @typedef {"" | "none" | "rate" | "layers" | "activation" | "scale" | "optimizer" | "batch" | "penalty" | "threshold"} ExperimentSetting */

/** @typedef {"train" | "step" | "reset" | "hand" | "points" | "rate" | "layers" | "features" | "activation" | "output" | "batch" | "optimizer" | "penalty" | "dataset" | "noise" | "held-out" | "display" | "scale" | "threshold"} ControlName */

/** @typedef {"weight" | "colour" | "score" | "choice" | "number" | "spot"} QuestionKind */

/** @typedef {"cost" | "correct" | "output"} Measure */

/** @typedef {"watch" | "contribute" | "explore"} Mode */

/** @typedef {"slide" | "plot"} InkSurface */

/** @typedef {"plot" | "boundary" | "lines" | "mistakes" | "score" | "cost" | "curve" | "network" | "weights" | "settings" | "threshold" | "confusion" | "accuracy" | "measures" | "roc"} PanelName */

/** @typedef {"colour" | "boundary"} Target */

/** @typedef {"points" | "test-points" | "balls"} Task */

/** @typedef {"network" | "sum" | "bend" | "matrices" | "truth" | "guide" | "surface" | "evaluation" | "gradients" | "compare"} ViewName */

/** @typedef {"on" | "muted" | "off"} VoiceState */

/**
 * @typedef {object} AddPointCommand
 * @property {"addPoint"} type
 * @property {string} [id]
 * @property {boolean} [own]
 * @property {number} [inScene]
 * @property {number} x1
 * @property {number} [x2]
 * @property {number} y
 */

/**
 * @typedef {object} AddPointsCommand
 * @property {"addPoints"} type
 * @property {string} [id]
 * @property {boolean} [own]
 * @property {number} [inScene]
 * @property {number[][]} [points]
 */

/**
 * @typedef {object} Answer
 * @property {string} [ack]
 * @property {number} [seq]
 * @property {number} [point]
 * @property {Refusal} [error]
 */

/**
 * @typedef {object} AskAgainCommand
 * @property {"askAgain"} type
 * @property {string} [id]
 * @property {boolean} [own]
 * @property {number} [inScene]
 */

/**
 * @typedef {object} AskCommand
 * @property {"ask"} type
 * @property {string} [id]
 * @property {boolean} [own]
 * @property {number} [inScene]
 * @property {QuestionKind} [kind]
 * @property {number} [weight]
 * @property {number[]} [spot]
 * @property {string} [text]
 * @property {string[]} [options]
 * @property {number} [answer]
 * @property {number[]} [answers]
 * @property {number} [value]
 * @property {Measure} [measure]
 * @property {Target} [target]
 * @property {number} [class]
 * @property {number} [tolerance]
 * @property {number} [seconds]
 * @property {string} [explanation]
 * @property {boolean} [tex]
 * @property {number} [rounds]
 */

/**
 * @typedef {object} AssistantRow
 * @property {number} id
 * @property {string} [name]
 * @property {boolean} connected
 */

/**
 * @typedef {object} Axis
 * @property {string} name
 * @property {number} centre
 * @property {number} scale
 * @property {number} [decimals]
 * @property {string[]} [words]
 */

/**
 * @typedef {object} Batched
 * @property {number[]} batchCosts
 * @property {number} startCost
 * @property {number[]} startWeights
 * @property {number[]} epochChange
 */

/**
 * @typedef {object} Block
 * @property {string} kind
 * @property {Words[]} runs
 * @property {number} [number]
 * @property {number} [level]
 * @property {string} [align]
 * @property {Block[]} [blocks]
 */

/**
 * @typedef {object} BookmarkCommand
 * @property {"bookmark"} type
 * @property {string} [id]
 * @property {boolean} [own]
 * @property {number} [inScene]
 * @property {string} [title]
 */

/**
 * @typedef {object} Check
 * @property {number} epsilon
 * @property {number} up
 * @property {number} down
 * @property {number} slope
 * @property {number} gap
 */

/**
 * @typedef {object} CheckGradientCommand
 * @property {"checkGradient"} type
 * @property {string} [id]
 * @property {boolean} [own]
 * @property {number} [inScene]
 */

/**
 * @typedef {object} Class
 * @property {number} [sceneId]
 * @property {number} [sceneNumber]
 * @property {number} heads
 * @property {number} quota
 * @property {boolean} [ended]
 * @property {boolean} [watching]
 * @property {boolean} [colours]
 * @property {string} [pattern]
 * @property {string} [task]
 * @property {boolean} [locked]
 * @property {boolean} [learnersOnly]
 * @property {boolean} [exploring]
 * @property {number} [exploration]
 * @property {ControlName[]} controls
 * @property {boolean} [olderCopies]
 * @property {Goal} [goal]
 * @property {number[]} [pointsKept]
 * @property {Crowd} [crowd]
 */

/**
 * @typedef {object} ClassSummary
 * @property {string} title
 * @property {string} started
 * @property {boolean} ended
 * @property {string} [replayKey]
 */

/**
 * @typedef {object} ClearBallsCommand
 * @property {"clearBalls"} type
 * @property {string} [id]
 * @property {boolean} [own]
 * @property {number} [inScene]
 */

/**
 * @typedef {object} ClearPointsCommand
 * @property {"clearPoints"} type
 * @property {string} [id]
 * @property {boolean} [own]
 * @property {number} [inScene]
 */

/**
 * @typedef {object} ConfigureCommand
 * @property {"configure"} type
 * @property {string} [id]
 * @property {boolean} [own]
 * @property {number} [inScene]
 * @property {string[]} [features]
 * @property {number[]} [hidden]
 * @property {string} [activation]
 * @property {string} [output]
 * @property {number} [classes]
 * @property {boolean} [bias]
 * @property {string} [init]
 * @property {number} [initScale]
 * @property {number} [threshold]
 * @property {string} [loss]
 * @property {string} [reduction]
 * @property {number} [rate]
 * @property {number} [batch]
 * @property {boolean} [shuffle]
 * @property {string} [optimizer]
 * @property {string} [penalty]
 * @property {number} [penaltyRate]
 * @property {string} [stop]
 * @property {number} [heldOutShare]
 * @property {boolean} [hard]
 * @property {boolean} [hideHeldOut]
 * @property {SurfaceChoice} [surface]
 */

/**
 * @typedef {object} CopyLabCommand
 * @property {"copyLab"} type
 * @property {string} [id]
 * @property {boolean} [own]
 * @property {number} [inScene]
 * @property {number} [epochs]
 */

/**
 * @typedef {object} Crowd
 * @property {number} [points]
 * @property {number} [balls]
 */

/**
 * @typedef {object} DeletePointCommand
 * @property {"deletePoint"} type
 * @property {string} [id]
 * @property {boolean} [own]
 * @property {number} [inScene]
 * @property {number} point
 */

/**
 * @typedef {object} DeleteSceneCommand
 * @property {"deleteScene"} type
 * @property {string} [id]
 * @property {boolean} [own]
 * @property {number} [inScene]
 * @property {number} sceneId
 */

/**
 * @typedef {object} DismissCommand
 * @property {"dismiss"} type
 * @property {string} [id]
 * @property {boolean} [own]
 * @property {number} [inScene]
 */

/**
 * @typedef {object} Display
 * @property {boolean} [lobby]
 * @property {boolean} [logCost]
 * @property {string} [ghost]
 * @property {boolean} [spread]
 * @property {boolean} [featuring]
 * @property {Pointer} [pointer]
 * @property {boolean} [blank]
 * @property {PanelName[]} [panels]
 * @property {string} [against]
 * @property {string} [voice]
 * @property {string} [recorder]
 */

/**
 * @typedef {object} DrawCommand
 * @property {"draw"} type
 * @property {string} [id]
 * @property {boolean} [own]
 * @property {number} [inScene]
 * @property {number} [line]
 * @property {InkSurface} on
 * @property {number[]} points
 */

/**
 * @typedef {object} DropBallCommand
 * @property {"dropBall"} type
 * @property {string} [id]
 * @property {boolean} [own]
 * @property {number} [inScene]
 * @property {number} x
 * @property {number} [y]
 */

/**
 * @typedef {object} EditLessonCommand
 * @property {"editLesson"} type
 * @property {string} [id]
 * @property {boolean} [own]
 * @property {number} [inScene]
 * @property {unknown} lesson
 * @property {string} [base]
 * @property {number} [scene]
 * @property {boolean} [finished]
 */

/**
 * @typedef {object} EditPointCommand
 * @property {"editPoint"} type
 * @property {string} [id]
 * @property {boolean} [own]
 * @property {number} [inScene]
 * @property {number} point
 * @property {number} [x1]
 * @property {number} [x2]
 * @property {number} [y]
 */

/**
 * @typedef {object} EndCommand
 * @property {"end"} type
 * @property {string} [id]
 * @property {boolean} [own]
 * @property {number} [inScene]
 */

/**
 * @typedef {object} EndWalkCommand
 * @property {"endWalk"} type
 * @property {string} [id]
 * @property {boolean} [own]
 * @property {number} [inScene]
 */

/**
 * @typedef {object} EraseRegionCommand
 * @property {"eraseRegion"} type
 * @property {string} [id]
 * @property {boolean} [own]
 * @property {number} [inScene]
 * @property {number[]} x1
 * @property {number[]} [x2]
 * @property {number[]} [y]
 */

/**
 * @typedef {object} Evaluation
 * @property {number} epoch
 * @property {string} of
 * @property {number[][]} [confusion]
 * @property {number} [accuracy]
 * @property {(number | null)[]} [precision]
 * @property {(number | null)[]} [recall]
 * @property {number[][]} [histograms]
 * @property {[number, number][]} [roc]
 * @property {number} [auc]
 */

/**
 * @typedef {object} Experiment
 * @property {string} [against]
 * @property {number} epochs
 * @property {number} finished
 * @property {number} uneven
 * @property {number} training
 * @property {number} diverged
 * @property {number} untrained
 * @property {number} incomparable
 * @property {boolean} [hasTest]
 * @property {ExperimentAxis[]} axes
 * @property {string} dots
 */

/**
 * @typedef {object} ExperimentAxis
 * @property {string} setting
 * @property {Group[]} groups
 * @property {boolean} [rounded]
 */

/**
 * @typedef {object} Focus
 * @property {string} view
 * @property {number} [part]
 * @property {number} [point]
 * @property {string} [of]
 * @property {string} [returnTo]
 * @property {boolean} [walking]
 * @property {number} [page]
 * @property {number} [weight]
 * @property {number} [row]
 * @property {number[]} [cell]
 * @property {number[][]} [dots]
 * @property {Check} [check]
 */

/**
 * @typedef {object} FocusCommand
 * @property {"focus"} type
 * @property {string} [id]
 * @property {boolean} [own]
 * @property {number} [inScene]
 * @property {ViewName} [view]
 * @property {number} [page]
 * @property {number} [point]
 * @property {number} [weight]
 * @property {number} [row]
 * @property {number[]} [cell]
 * @property {string} [of]
 */

/**
 * @typedef {object} GenerateCommand
 * @property {"generate"} type
 * @property {string} [id]
 * @property {boolean} [own]
 * @property {number} [inScene]
 * @property {string} [shape]
 * @property {number} [count]
 * @property {number} [noise]
 * @property {number} [seed]
 * @property {number[]} [range]
 */

/**
 * @typedef {object} GoToSceneCommand
 * @property {"goToScene"} type
 * @property {string} [id]
 * @property {boolean} [own]
 * @property {number} [inScene]
 * @property {number} scene
 * @property {boolean} [afresh]
 */

/**
 * @typedef {object} Goal
 * @property {number} [cost]
 * @property {number} [share]
 * @property {number} [epochs]
 * @property {number} [neurons]
 * @property {string} [of]
 */

/**
 * @typedef {object} GoalMeasure
 * @property {number} cost
 * @property {number} correct
 * @property {number} total
 * @property {number} epoch
 * @property {number} neurons
 */

/**
 * @typedef {object} GoalStatus
 * @property {number} [cost]
 * @property {number} [share]
 * @property {number} [epochs]
 * @property {number} [neurons]
 * @property {string} [of]
 * @property {boolean} [met]
 * @property {GoalMeasure} [now]
 * @property {Message} [obstacle]
 * @property {boolean} [needsAfresh]
 */

/**
 * @typedef {object} Gradients
 * @property {number} epoch
 * @property {LayerGradient[]} layers
 */

/**
 * @typedef {object} Group
 * @property {number} [value]
 * @property {string} [name]
 * @property {number} labs
 * @property {number} [diverged]
 * @property {number} [cost]
 * @property {number} [testCost]
 * @property {number} [misses]
 * @property {number} [falseAlarms]
 */

/**
 * @typedef {object} HeadCount
 * @property {number} t
 * @property {number} heads
 */

/**
 * @typedef {object} HintCommand
 * @property {"hint"} type
 * @property {string} [id]
 * @property {boolean} [own]
 * @property {number} [inScene]
 */

/**
 * @typedef {object} Histogram
 * @property {number} low
 * @property {number} width
 * @property {number[]} counts
 * @property {number} below
 * @property {number} above
 * @property {number} median
 * @property {number[]} [right]
 */

/**
 * @typedef {object} Homework
 * @property {string} title
 * @property {string} [closes]
 * @property {boolean} [closed]
 * @property {number} scene
 * @property {number} score
 * @property {number} outOf
 * @property {boolean} [finished]
 * @property {SceneProgress[]} scenes
 * @property {number[]} worth
 * @property {number[]} goals
 * @property {number[]} left
 * @property {string} [completionCode]
 * @property {ControlName[]} controls
 * @property {boolean} [optional]
 * @property {boolean} [views]
 * @property {string} [adds]
 * @property {boolean} [mustAnswer]
 * @property {number} [waitsFor]
 * @property {Message} [locked]
 * @property {GoalStatus} [goal]
 * @property {boolean} [hasHint]
 * @property {string} [hint]
 * @property {Block[]} [hintProse]
 */

/**
 * @typedef {object} Host
 * @property {string} address
 * @property {string[]} addresses
 * @property {boolean} reached
 * @property {boolean} public
 * @property {number} simulated
 * @property {number} lagging
 * @property {boolean} [hasLms]
 * @property {AssistantRow[]} [assistants]
 */

/**
 * @typedef {object} InkChange
 * @property {number} keep
 * @property {Stroke[]} [add]
 */

/**
 * @typedef {object} Invite
 * @property {string} code
 * @property {string} address
 * @property {string} joinUrl
 * @property {string[]} qr
 */

/**
 * @typedef {object} LayerGradient
 * @property {number} size
 * @property {boolean} [overflows]
 * @property {number} [dead]
 * @property {number} [saturated]
 */

/**
 * @typedef {object} Legend
 * @property {Axis} x1
 * @property {Axis} x2
 * @property {Axis} y
 * @property {string[]} [classes]
 */

/**
 * @typedef {object} LessonStatus
 * @property {string} id
 * @property {string} [listId]
 * @property {number} scene
 * @property {number} scenes
 * @property {number} move
 * @property {string[]} titles
 * @property {boolean} [away]
 * @property {Message} [nextLabel]
 * @property {string} next
 * @property {boolean} [waits]
 * @property {boolean} [turns]
 * @property {number} [starts]
 * @property {number} [back]
 * @property {string[]} kept
 * @property {Block[]} [prose]
 * @property {Block[]} [speaker]
 * @property {Message} [problem]
 */

/**
 * @typedef {object} LoadClassPointsCommand
 * @property {"loadClassPoints"} type
 * @property {string} [id]
 * @property {boolean} [own]
 * @property {number} [inScene]
 * @property {number} [set]
 */

/**
 * @typedef {object} LoadCommand
 * @property {"load"} type
 * @property {string} [id]
 * @property {boolean} [own]
 * @property {number} [inScene]
 * @property {unknown} scene
 * @property {Mode} [mode]
 */

/**
 * @typedef {object} LoadLessonCommand
 * @property {"loadLesson"} type
 * @property {string} [id]
 * @property {boolean} [own]
 * @property {number} [inScene]
 * @property {unknown} lesson
 */

/**
 * @typedef {object} LostCommand
 * @property {"lost"} type
 * @property {string} [id]
 * @property {boolean} [own]
 * @property {number} [inScene]
 * @property {boolean} [noLonger]
 */

/**
 * @typedef {object} LostCount
 * @property {number} seq
 * @property {number} t
 * @property {number} count
 */

/**
 * @typedef {object} LostMoment
 * @property {number} seq
 * @property {number} t
 * @property {number} count
 * @property {number} scene
 * @property {string} title
 * @property {number} heads
 */

/**
 * @typedef {object} Memory
 * @property {number[]} [velocity]
 * @property {number[]} [square]
 * @property {number} [updates]
 */

/**
 * @typedef {object} Message
 * @property {string} [key]
 * @property {Record<string, unknown>} [values]
 * @property {string} message
 */

/**
 * @typedef {object} NextCommand
 * @property {"next"} type
 * @property {string} [id]
 * @property {boolean} [own]
 * @property {number} [inScene]
 * @property {number} [scene]
 * @property {number} [move]
 */

/**
 * @typedef {object} OwnUpdate
 * @property {number} exploration
 * @property {boolean} [snapshot]
 * @property {Setup} [setup]
 * @property {number[][]} [points]
 * @property {number[][]} [put]
 * @property {number[]} [removed]
 * @property {string} [curve]
 * @property {string[]} [frames]
 * @property {Run} [run]
 * @property {Focus} [focus]
 * @property {Trace} [trace]
 * @property {number[]} [altered]
 * @property {Surface} [surface]
 * @property {Track} [track]
 * @property {boolean} [behind]
 * @property {Evaluation} [evaluation]
 * @property {Gradients} [gradients]
 * @property {Pin[]} [pinned]
 * @property {boolean} [goalMet]
 * @property {Block[]} [hint]
 */

/**
 * @typedef {object} OwnVote
 * @property {number} [choice]
 * @property {number} [value]
 * @property {number[]} [spot]
 * @property {number} question
 * @property {number} round
 */

/**
 * @typedef {object} Page
 * @property {string} phase
 * @property {number} layer
 * @property {number} neuron
 * @property {number} frame
 */

/**
 * @typedef {object} Participation
 * @property {string} alias
 * @property {string} [completionCode]
 * @property {boolean} [over]
 * @property {OwnVote[]} [votes]
 */

/**
 * @typedef {object} Path
 * @property {number[]} units
 * @property {number} corners
 * @property {number} beads
 * @property {string} turns
 */

/**
 * @typedef {object} PauseCommand
 * @property {"pause"} type
 * @property {string} [id]
 * @property {boolean} [own]
 * @property {number} [inScene]
 */

/**
 * @typedef {object} PdfPage
 * @property {string} picture
 * @property {string} [text]
 * @property {number} [width]
 * @property {number} [height]
 * @property {number} [deck]
 * @property {number} [number]
 */

/**
 * @typedef {object} Pin
 * @property {number} slot
 * @property {string} [label]
 * @property {Setup} setup
 * @property {string} frame
 * @property {number} cost
 * @property {string} curve
 * @property {Path} [path]
 * @property {number} [best]
 * @property {boolean} [diverged]
 * @property {boolean} [mixed]
 * @property {[number, number]} digests
 * @property {boolean} [otherPoints]
 * @property {boolean} [otherTestPoints]
 */

/**
 * @typedef {object} PinRunCommand
 * @property {"pinRun"} type
 * @property {string} [id]
 * @property {boolean} [own]
 * @property {number} [inScene]
 * @property {string} [label]
 */

/**
 * @typedef {object} PlayCommand
 * @property {"play"} type
 * @property {string} [id]
 * @property {boolean} [own]
 * @property {number} [inScene]
 * @property {number} [speed]
 */

/**
 * @typedef {object} PointCommand
 * @property {"point"} type
 * @property {string} [id]
 * @property {boolean} [own]
 * @property {number} [inScene]
 * @property {boolean} [onPlot]
 * @property {number} [x1]
 * @property {number} [x2]
 * @property {number} [neuron]
 * @property {number} [node]
 */

/**
 * @typedef {object} Pointer
 * @property {boolean} [onPlot]
 * @property {number} [x1]
 * @property {number} [x2]
 * @property {number} [neuron]
 * @property {number} [node]
 */

/**
 * @typedef {object} Preview
 * @property {Update} snapshot
 * @property {Message} [nextLabel]
 */

/**
 * @typedef {object} PrivateLine
 * @property {You} [you]
 * @property {boolean} [beat]
 * @property {OwnVote} [vote]
 * @property {OwnUpdate} [own]
 * @property {Homework} [homework]
 * @property {number} [now]
 * @property {Invite} [invite]
 * @property {Host} [host]
 * @property {Tally} [tally]
 * @property {LessonStatus} [lesson]
 * @property {SceneSummary[]} [scenes]
 * @property {number[]} [lost]
 * @property {boolean} [saving]
 */

/**
 * @typedef {object} Question
 * @property {number} [id]
 * @property {string} [kind]
 * @property {string} [text]
 * @property {string[]} [options]
 * @property {boolean} [ownText]
 * @property {number} [weight]
 * @property {number[]} [spot]
 * @property {string} [measure]
 * @property {string} [target]
 * @property {number} [class]
 * @property {number[]} [range]
 * @property {boolean} [tex]
 * @property {boolean} [trainingOnly]
 * @property {boolean} [open]
 * @property {number} [round]
 * @property {number} [voters]
 * @property {number} [seconds]
 * @property {number} [closesAt]
 * @property {number[][]} [totals]
 * @property {number} [answer]
 * @property {number[]} [answers]
 * @property {RoundResult[]} [results]
 * @property {Solution} [solution]
 * @property {string} [explanation]
 * @property {boolean} [withheld]
 * @property {Words[]} [textRuns]
 * @property {Words[][]} [optionRuns]
 * @property {Block[]} [prose]
 */

/**
 * @typedef {object} ReadmitCommand
 * @property {"readmit"} type
 * @property {string} [id]
 * @property {boolean} [own]
 * @property {number} [inScene]
 * @property {number} [author]
 * @property {number[]} [authors]
 */

/**
 * @typedef {object} Recap
 * @property {string} title
 * @property {string} started
 * @property {boolean} ended
 * @property {string} [replayKey]
 * @property {string} alias
 * @property {string} [completionCode]
 * @property {boolean} [over]
 * @property {OwnVote[]} [votes]
 * @property {ReviewedQuestion[]} questions
 */

/**
 * @typedef {object} Recipe
 * @property {string} shape
 * @property {number} count
 * @property {number} noise
 * @property {number} seed
 */

/**
 * @typedef {object} RedoCommand
 * @property {"redo"} type
 * @property {string} [id]
 * @property {boolean} [own]
 * @property {number} [inScene]
 */

/**
 * @typedef {object} Refusal
 * @property {string} code
 * @property {string} message
 * @property {string} [key]
 * @property {Record<string, unknown>} [values]
 */

/**
 * @typedef {object} RemoveNewcomersCommand
 * @property {"removeNewcomers"} type
 * @property {string} [id]
 * @property {boolean} [own]
 * @property {number} [inScene]
 * @property {number} [seconds]
 */

/**
 * @typedef {object} RemoveStudentCommand
 * @property {"removeStudent"} type
 * @property {string} [id]
 * @property {boolean} [own]
 * @property {number} [inScene]
 * @property {number} [author]
 * @property {number[]} [authors]
 */

/**
 * @typedef {object} ReopenCommand
 * @property {"reopen"} type
 * @property {string} [id]
 * @property {boolean} [own]
 * @property {number} [inScene]
 */

/**
 * @typedef {object} Report
 * @property {string} title
 * @property {string} started
 * @property {boolean} ended
 * @property {string} [replayKey]
 * @property {ReviewedQuestion[]} questions
 * @property {LostCount[]} [lost]
 * @property {StudentCode[]} [students]
 * @property {number} [tookPart]
 * @property {number} [simulated]
 * @property {SceneVisit[]} scenes
 * @property {HeadCount[]} attendance
 * @property {Sitting[]} sittings
 * @property {number} mostHeads
 * @property {LostMoment[]} mostLost
 */

/**
 * @typedef {object} ReseedCommand
 * @property {"reseed"} type
 * @property {string} [id]
 * @property {boolean} [own]
 * @property {number} [inScene]
 * @property {number} [seed]
 */

/**
 * @typedef {object} ResetCommand
 * @property {"reset"} type
 * @property {string} [id]
 * @property {boolean} [own]
 * @property {number} [inScene]
 */

/**
 * @typedef {object} RevealCommand
 * @property {"reveal"} type
 * @property {string} [id]
 * @property {boolean} [own]
 * @property {number} [inScene]
 */

/**
 * @typedef {object} ReviewedQuestion
 * @property {number} [id]
 * @property {string} [kind]
 * @property {string} [text]
 * @property {string[]} [options]
 * @property {boolean} [ownText]
 * @property {number} [weight]
 * @property {number[]} [spot]
 * @property {string} [measure]
 * @property {string} [target]
 * @property {number} [class]
 * @property {number[]} [range]
 * @property {boolean} [tex]
 * @property {boolean} [trainingOnly]
 * @property {boolean} [open]
 * @property {number} [round]
 * @property {number} [voters]
 * @property {number} [seconds]
 * @property {number} [closesAt]
 * @property {number[][]} [totals]
 * @property {number} [answer]
 * @property {number[]} [answers]
 * @property {RoundResult[]} [results]
 * @property {Solution} [solution]
 * @property {string} [explanation]
 * @property {boolean} [withheld]
 * @property {Words[]} [textRuns]
 * @property {Words[][]} [optionRuns]
 * @property {Block[]} [prose]
 * @property {number} scene
 * @property {string} title
 * @property {number} seq
 * @property {number} t
 * @property {unknown} [picture]
 * @property {RoundScore[]} rounds
 * @property {boolean} [unrevealed]
 * @property {boolean} [answerUnshown]
 * @property {number} [simulated]
 * @property {OwnVote[]} [votes]
 */

/**
 * @typedef {object} RewindCommand
 * @property {"rewind"} type
 * @property {string} [id]
 * @property {boolean} [own]
 * @property {number} [inScene]
 * @property {number} epoch
 */

/**
 * @typedef {object} Roll
 * @property {string} key
 * @property {[number, number]} x
 * @property {[number, number]} y
 * @property {Training} training
 * @property {number} from
 * @property {number} epochs
 * @property {number} duration
 * @property {number} pace
 * @property {boolean} [cut]
 * @property {string[]} paths
 * @property {Valley[]} valleys
 * @property {number} [outside]
 * @property {number} [diverged]
 * @property {number} [flat]
 * @property {number} [elsewhere]
 */

/**
 * @typedef {object} RollClock
 * @property {number} elapsed
 * @property {number} [since]
 * @property {boolean} [running]
 */

/**
 * @typedef {object} RoundResult
 * @property {number} voters
 * @property {number} [right]
 * @property {Histogram} [histogram]
 * @property {number[][]} [cloud]
 */

/**
 * @typedef {object} RoundScore
 * @property {number} voters
 * @property {number} [right]
 */

/**
 * @typedef {object} Row
 * @property {number[]} point
 * @property {boolean} inBatch
 * @property {number[]} inputs
 * @property {number[]} targets
 * @property {RowLayer[]} layers
 * @property {number[]} costs
 * @property {number} costSlope
 * @property {number[]} [pulls]
 * @property {RowLayer[]} [again]
 * @property {number[]} [of]
 */

/**
 * @typedef {object} RowLayer
 * @property {number[]} z
 * @property {number[]} a
 * @property {number[]} error
 * @property {number[]} slope
 * @property {number[]} delta
 */

/**
 * @typedef {object} Run
 * @property {boolean} running
 * @property {number} [from]
 * @property {number} [until]
 * @property {number} [speed]
 * @property {Stage[]} [stages]
 * @property {Message} [why]
 * @property {string} [reason]
 * @property {Refusal} [problem]
 */

/**
 * @typedef {object} SceneName
 * @property {number} scene
 * @property {string} title
 */

/**
 * @typedef {object} SceneProgress
 * @property {boolean} [seen]
 * @property {string} [question]
 * @property {string} [goal]
 * @property {boolean} [hinted]
 */

/**
 * @typedef {object} SceneSummary
 * @property {number} id
 * @property {number} [number]
 * @property {string} [title]
 * @property {string} [name]
 * @property {boolean} [byStudent]
 * @property {number} epoch
 * @property {number} points
 * @property {number} classPoints
 * @property {number} votes
 * @property {number} labs
 */

/**
 * @typedef {object} SceneVisit
 * @property {number} seq
 * @property {number} t
 * @property {number} scene
 * @property {string} title
 */

/**
 * @typedef {object} SetNeuronCommand
 * @property {"setNeuron"} type
 * @property {string} [id]
 * @property {boolean} [own]
 * @property {number} [inScene]
 * @property {number} layer
 * @property {number} neuron
 * @property {(number | null)[]} [w]
 * @property {number} [b]
 */

/**
 * @typedef {object} SetRulesCommand
 * @property {"setRules"} type
 * @property {string} [id]
 * @property {boolean} [own]
 * @property {number} [inScene]
 * @property {Mode} [mode]
 * @property {Task} [task]
 * @property {number} [quota]
 * @property {boolean} [colours]
 * @property {string} [pattern]
 * @property {ControlName[]} [controls]
 * @property {boolean} [locked]
 * @property {boolean} [learnersOnly]
 */

/**
 * @typedef {object} SetWeightsCommand
 * @property {"setWeights"} type
 * @property {string} [id]
 * @property {boolean} [own]
 * @property {number} [inScene]
 * @property {number[]} weights
 * @property {number[]} values
 */

/**
 * @typedef {object} Setup
 * @property {string} [name]
 * @property {string} [title]
 * @property {string} [notes]
 * @property {boolean} [tex]
 * @property {boolean} [byStudent]
 * @property {boolean} [reshaped]
 * @property {[number, number]} range
 * @property {boolean} [hasX3]
 * @property {string} [view]
 * @property {string} [error]
 * @property {Shape} network
 * @property {number} seed
 * @property {Training} training
 * @property {string} [init]
 * @property {number} [initScale]
 * @property {string} [stop]
 * @property {number} [heldOutShare]
 * @property {Recipe} [recipe]
 * @property {Legend} [legend]
 * @property {boolean} [hard]
 * @property {boolean} [hideHeldOut]
 * @property {SurfaceChoice} [surface]
 * @property {Block[]} [prose]
 */

/**
 * @typedef {object} Shape
 * @property {string[]} features
 * @property {number[]} hidden
 * @property {string} activation
 * @property {string} output
 * @property {number} outputs
 * @property {boolean} bias
 * @property {number} [threshold]
 */

/**
 * @typedef {object} ShowAnswerCommand
 * @property {"showAnswer"} type
 * @property {string} [id]
 * @property {boolean} [own]
 * @property {number} [inScene]
 */

/**
 * @typedef {object} ShowCommand
 * @property {"show"} type
 * @property {string} [id]
 * @property {boolean} [own]
 * @property {number} [inScene]
 * @property {boolean} [lobby]
 * @property {boolean} [logCost]
 * @property {boolean} [spread]
 * @property {boolean} [blank]
 * @property {PanelName[]} [panels]
 * @property {ExperimentSetting} [against]
 */

/**
 * @typedef {object} ShowLabCommand
 * @property {"showLab"} type
 * @property {string} [id]
 * @property {boolean} [own]
 * @property {number} [inScene]
 * @property {number} [author]
 */

/**
 * @typedef {object} ShowSceneCommand
 * @property {"showScene"} type
 * @property {string} [id]
 * @property {boolean} [own]
 * @property {number} [inScene]
 * @property {number} sceneId
 */

/**
 * @typedef {object} Sitting
 * @property {number} from
 * @property {number} to
 */

/**
 * @typedef {object} Slide
 * @property {string} [text]
 * @property {PdfPage} [page]
 * @property {boolean} [alone]
 * @property {Block[]} [prose]
 */

/**
 * @typedef {object} Solution
 * @property {number} [value]
 * @property {number} [low]
 * @property {number} [high]
 * @property {string} [region]
 */

/**
 * @typedef {object} Spread
 * @property {number} labs
 * @property {number} solved
 * @property {number} training
 * @property {number} highest
 * @property {number[]} bins
 * @property {Shape} network
 * @property {Thumbnail[]} samples
 * @property {Experiment} [experiment]
 * @property {number} [simulated]
 * @property {number} [rank]
 */

/**
 * @typedef {object} Stage
 * @property {number} epoch
 * @property {number} cost
 */

/**
 * @typedef {object} StepCommand
 * @property {"step"} type
 * @property {string} [id]
 * @property {boolean} [own]
 * @property {number} [inScene]
 */

/**
 * @typedef {object} Stroke
 * @property {number} line
 * @property {string} on
 * @property {number[]} points
 */

/**
 * @typedef {object} StudentCode
 * @property {string} alias
 * @property {string} completionCode
 */

/**
 * @typedef {object} StudentList
 * @property {StudentRow[]} students
 * @property {number[][]} erased
 * @property {number[]} [lastRemoval]
 */

/**
 * @typedef {object} StudentRow
 * @property {number} author
 * @property {string} alias
 * @property {number} joinedAgo
 * @property {boolean} [connected]
 * @property {boolean} [removed]
 * @property {boolean} [learner]
 */

/**
 * @typedef {object} Surface
 * @property {number[]} weights
 * @property {number[]} [x]
 * @property {number[]} [y]
 * @property {number} [side]
 * @property {string} [heights]
 * @property {number} [low]
 * @property {number} [high]
 * @property {number} [knee]
 * @property {boolean} [clipped]
 */

/**
 * @typedef {object} SurfaceChoice
 * @property {number[]} [weights]
 * @property {number[]} [x]
 * @property {number[]} [y]
 * @property {string} [marks]
 */

/**
 * @typedef {object} Tally
 * @property {number} question
 * @property {number} round
 * @property {number[]} [totals]
 * @property {RoundResult[]} [results]
 */

/**
 * @typedef {object} Thumbnail
 * @property {string} alias
 * @property {Shape} [network]
 * @property {string} frame
 * @property {number} [simulated]
 */

/**
 * @typedef {object} Tile
 * @property {string} alias
 * @property {Shape} [network]
 * @property {string} frame
 * @property {number} [simulated]
 * @property {number} author
 * @property {number[][]} [put]
 * @property {number[]} [removed]
 */

/**
 * @typedef {object} Trace
 * @property {number} epoch
 * @property {Training} training
 * @property {Page[]} pages
 * @property {string[]} frames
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
 * @property {Memory} [memory]
 * @property {Batched} [batched]
 * @property {Row} row
 * @property {Row[]} [rows]
 */

/**
 * @typedef {object} Track
 * @property {number} epoch
 * @property {number[]} at
 * @property {number[]} [slope]
 * @property {number} [cost]
 * @property {number} [step]
 * @property {Path} [path]
 */

/**
 * @typedef {object} TrainCommand
 * @property {"train"} type
 * @property {string} [id]
 * @property {boolean} [own]
 * @property {number} [inScene]
 * @property {number} [epochs]
 */

/**
 * @typedef {object} Training
 * @property {string} loss
 * @property {string} reduction
 * @property {number} rate
 * @property {number} batch
 * @property {boolean} shuffle
 * @property {string} optimizer
 * @property {string} penalty
 * @property {number} penaltyRate
 */

/**
 * @typedef {object} TurnCommand
 * @property {"turn"} type
 * @property {string} [id]
 * @property {boolean} [own]
 * @property {number} [inScene]
 * @property {number} [by]
 */

/**
 * @typedef {object} UndoCommand
 * @property {"undo"} type
 * @property {string} [id]
 * @property {boolean} [own]
 * @property {number} [inScene]
 */

/**
 * @typedef {object} UnpinRunCommand
 * @property {"unpinRun"} type
 * @property {string} [id]
 * @property {boolean} [own]
 * @property {number} [inScene]
 * @property {number} pin
 */

/**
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
 * @property {Focus} [focus]
 * @property {Trace} [trace]
 * @property {number[]} [altered]
 * @property {Surface} [surface]
 * @property {Track} [track]
 * @property {boolean} [behind]
 * @property {Evaluation} [evaluation]
 * @property {Gradients} [gradients]
 * @property {Pin[]} [pinned]
 * @property {Class} [class]
 * @property {Display} [display]
 * @property {Question} [question]
 * @property {Spread} [spread]
 * @property {Slide} [slide]
 * @property {InkChange} [ink]
 * @property {Record<string, [number, number]>} [balls]
 * @property {Record<string, [number, number]>} [dropped]
 * @property {Roll} [roll]
 * @property {RollClock} [rollClock]
 * @property {Question[]} [closed]
 * @property {string[]} [bookmarks]
 */

/**
 * @typedef {object} Valley
 * @property {number} x
 * @property {number} y
 * @property {number} cost
 * @property {number} balls
 * @property {number} arrived
 */

/**
 * @typedef {object} VoiceCommand
 * @property {"voice"} type
 * @property {string} [id]
 * @property {boolean} [own]
 * @property {number} [inScene]
 * @property {VoiceState} voice
 * @property {string} recorder
 * @property {string} [replaces]
 */

/**
 * @typedef {object} VoteCommand
 * @property {"vote"} type
 * @property {string} [id]
 * @property {boolean} [own]
 * @property {number} [inScene]
 * @property {number} question
 * @property {number} [choice]
 * @property {number} [value]
 * @property {number[]} [spot]
 * @property {number} [round]
 */

/**
 * @typedef {object} Wall
 * @property {number} labs
 * @property {number} from
 * @property {[number, number]} range
 * @property {Shape} network
 * @property {number[][]} points
 * @property {Tile[]} tiles
 */

/**
 * @typedef {object} WipeCommand
 * @property {"wipe"} type
 * @property {string} [id]
 * @property {boolean} [own]
 * @property {number} [inScene]
 * @property {boolean} [last]
 */

/**
 * @typedef {object} Words
 * @property {string} text
 * @property {boolean} [em]
 * @property {boolean} [strong]
 * @property {boolean} [code]
 * @property {string} [link]
 * @property {number} [sameLink]
 * @property {boolean} [tex]
 * @property {boolean} [display]
 * @property {string} [picture]
 * @property {boolean} [notStored]
 * @property {boolean} [break]
 */

/**
 * @typedef {object} You
 * @property {number} number
 * @property {string} role
 * @property {number} [seat]
 * @property {number} [assistant]
 * @property {string} room
 * @property {string} history
 * @property {string} [alias]
 * @property {string} [projectorToken]
 */

/**
 * @typedef {(
 *   | AddPointCommand
 *   | AddPointsCommand
 *   | AskCommand
 *   | AskAgainCommand
 *   | BookmarkCommand
 *   | CheckGradientCommand
 *   | ClearBallsCommand
 *   | ClearPointsCommand
 *   | ConfigureCommand
 *   | CopyLabCommand
 *   | DeletePointCommand
 *   | DeleteSceneCommand
 *   | DismissCommand
 *   | DrawCommand
 *   | DropBallCommand
 *   | EditLessonCommand
 *   | EditPointCommand
 *   | EndCommand
 *   | EndWalkCommand
 *   | EraseRegionCommand
 *   | FocusCommand
 *   | GenerateCommand
 *   | GoToSceneCommand
 *   | HintCommand
 *   | LoadCommand
 *   | LoadClassPointsCommand
 *   | LoadLessonCommand
 *   | LostCommand
 *   | NextCommand
 *   | PauseCommand
 *   | PinRunCommand
 *   | PlayCommand
 *   | PointCommand
 *   | ReadmitCommand
 *   | RedoCommand
 *   | RemoveNewcomersCommand
 *   | RemoveStudentCommand
 *   | ReopenCommand
 *   | ReseedCommand
 *   | ResetCommand
 *   | RevealCommand
 *   | RewindCommand
 *   | SetNeuronCommand
 *   | SetRulesCommand
 *   | SetWeightsCommand
 *   | ShowCommand
 *   | ShowAnswerCommand
 *   | ShowLabCommand
 *   | ShowSceneCommand
 *   | StepCommand
 *   | TrainCommand
 *   | TurnCommand
 *   | UndoCommand
 *   | UnpinRunCommand
 *   | VoiceCommand
 *   | VoteCommand
 *   | WipeCommand
 * )} Command
 */
