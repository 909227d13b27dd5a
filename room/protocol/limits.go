package protocol

import (
	"time"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/demos/table"
	"github.com/chalknet/chalknet/room/codes"
	"github.com/chalknet/chalknet/room/lab"
	"github.com/chalknet/chalknet/room/refusal"
)

// The limits of a room. Those of a scene and a lesson are in package demos.
const (
	MaxPeople        = 50_000
	MaxIDBytes       = 128
	MaxRounds        = 2
	MaxBookmarks     = 1024 // in one update
	MaxSimulated     = 300
	MaxAssistants    = 20
	MaxAssistantName = 40 // characters
	MaxShares        = 20 // that one student's practice lab keeps

	MaxAssignmentStudents = 2000

	// LostSeconds is how long a student counts as lost, after saying so.
	LostSeconds = 90

	// ForkIdleLimit closes a fork that has had no command for so long.
	ForkIdleLimit = 20 * time.Minute

	maxGuestCommandBytes = 512 << 10 // enough for any scene that Chalknet itself saves

	WallPage      = 60
	SpreadBins    = 30
	SpreadSamples = 16

	// Rates count for each student and never by address, which a hall shares.
	CommandsPerSecond = 40
	CommandBurst      = 128
)

// ErrTooFast refuses a command from someone who has had more than their share. It may be sent again.
var ErrTooFast = refusal.New(refusal.TooFast, "room.tooFast")

// MaxCommandBytes returns the size of the largest command that a role may send.
func MaxCommandBytes(role Role) int64 {
	switch role {
	case Teacher:
		return demos.MaxSceneBytes
	case Guest:
		return maxGuestCommandBytes
	default:
		return 16 << 10
	}
}

// PageLimits holds the limits that pages need, under the names that they have there.
var PageLimits = map[string]any{
	"CODE_LETTERS":            codes.Letters,
	"CODE_MISREADINGS":        codes.Misreadings,
	"MAX_ASSIGNMENT_STUDENTS": MaxAssignmentStudents,
	"WALL_PAGE":               WallPage,
	"DEFAULT_EPOCHS":          demos.DefaultEpochs,
	"MAX_EPOCHS":              demos.MaxEpochs,
	"MAX_POINTS":              demos.MaxPoints,
	"MAX_QUOTA":               demos.MaxQuota,
	"MAX_LAYERS":              demos.MaxLayers,
	"MAX_NEURONS":             demos.MaxNeurons,
	"MAX_CLASSES":             demos.MaxClasses,
	"MAX_TITLE":               demos.MaxTitle,
	"MAX_NOTES":               demos.MaxNotes,
	"MAX_QUESTION_LENGTH":     demos.MaxQuestionLength,
	"MAX_OPTION_LENGTH":       demos.MaxOptionLength,
	"MAX_QUESTION_SOURCE":     demos.MaxQuestionSource,
	"MAX_OPTION_SOURCE":       demos.MaxOptionSource,
	"MAX_EXPLANATION":         demos.MaxExplanation,
	"MAX_COUNTDOWN":           demos.MaxCountdown,
	"MAX_VALUE":               demos.MaxValue,
	"MEASURES":                demos.Measures,
	"TARGETS":                 demos.Targets,
	"REGION_SIDE":             RegionSide,
	"MIN_OPTIONS":             demos.MinOptions,
	"MAX_OPTIONS":             demos.MaxOptions,
	"MIN_COUNT":               demos.MinCount,
	"MAX_NOISE":               demos.MaxNoise,
	"MAX_HELD_OUT_SHARE":      demos.MaxHeldOutShare,
	"MAX_GUEST_COMMAND_BYTES": maxGuestCommandBytes,
	"MAX_TABLE_BYTES":         table.MaxBytes,
	"ROWS_SHOWN":              lab.RowsShown,
	"FORK_IDLE_MINUTES":       ForkIdleLimit.Minutes(),
	"MAX_PARTS":               demos.MaxParts,
	"MAX_PAGE_TEXT":           demos.MaxPageText,
	"MAX_SLIDE":               demos.MaxSlide,
	"MAX_SPEAKER_NOTES":       demos.MaxSpeakerNotes,
	"MAX_HINT":                demos.MaxHint,
	"INK_SCALE":               InkScale,
	"MAX_STROKE_POINTS":       MaxStrokePoints,
	"LOST_SECONDS":            LostSeconds,
	"VOICE_LAPSE_SECONDS":     VoiceLapseSeconds,
	"MIN_INIT_SCALE":          demos.MinInitScale,
	"MAX_INIT_SCALE":          demos.MaxInitScale,
	"ROLL_SCALE":              RollScale,
	"MAX_ASSISTANT_NAME":      MaxAssistantName,
	"MAX_SHARES":              MaxShares,
	"MAX_PINS":                lab.MaxPins,
	"MAX_SCENE_BYTES":         demos.MaxSceneBytes,
}

// Choices holds the words that a command's field may have, by that field's key, and the name of their type in pages.
var Choices = map[string]struct {
	Type  string
	Words []string
}{
	"mode":     {"Mode", []string{demos.Watch, demos.Contribute, demos.Explore}},
	"task":     {"Task", demos.Tasks},
	"against":  {"ExperimentSetting", append([]string{"", demos.NoSetting}, demos.ExperimentSettings...)},
	"kind":     {"QuestionKind", demos.QuestionKinds},
	"measure":  {"Measure", demos.Measures},
	"target":   {"Target", demos.Targets},
	"view":     {"ViewName", lab.Views},
	"panels":   {"PanelName", demos.PanelNames},
	"voice":    {"VoiceState", VoiceStates},
	"on":       {"InkSurface", InkSurfaces},
	"controls": {"ControlName", demos.ControlNames},
}
