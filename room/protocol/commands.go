package protocol

import (
	"encoding/json"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/demos/strictjson"
)

// CommandTypes is the one list of what may be asked of a room. Each row has the power that the
// sender needs, and the control that lets a student send it to their own lab.
var CommandTypes = map[string]CommandType{
	"addPoint":      define[AddPoint](ToContribute, demos.PointsControl),
	"editPoint":     define[EditPoint](ToContribute, demos.PointsControl),
	"deletePoint":   define[DeletePoint](ToContribute, demos.PointsControl),
	"addPoints":     define[AddPoints](ToDrive, notInOwnLabs),
	"clearPoints":   define[ClearPoints](ToDrive, notInOwnLabs),
	"generate":      define[Generate](ToDrive, bySetting),
	"configure":     define[Configure](ToDrive, bySetting),
	"train":         define[Train](ToDrive, demos.TrainControl),
	"play":          define[Play](ToDrive, demos.TrainControl),
	"pause":         define[Pause](ToDrive, demos.TrainControl),
	"step":          define[Step](ToDrive, demos.StepControl),
	"reset":         define[Reset](ToDrive, demos.ResetControl),
	"reseed":        define[Reseed](ToDrive, demos.ResetControl),
	"rewind":        define[Rewind](ToDrive, notInOwnLabs),
	"setNeuron":     define[SetNeuron](ToDrive, demos.HandControl),
	"setWeights":    define[SetWeights](ToDrive, demos.HandControl),
	"pinRun":        define[PinRun](ToDrive, demos.TrainControl),
	"unpinRun":      define[UnpinRun](ToDrive, demos.TrainControl),
	"turn":          define[Turn](ToDrive, demos.StepControl),
	"focus":         define[SetFocus](ToDrive, bySetting),
	"checkGradient": define[CheckGradient](ToDrive, notInOwnLabs),
	"endWalk":       define[EndWalk](ToDrive, demos.StepControl),

	"load":            define[Load](ToDrive, notInOwnLabs),
	"showScene":       define[ShowScene](ToDrive, notInOwnLabs),
	"deleteScene":     define[DeleteScene](ToDrive, notInOwnLabs),
	"loadClassPoints": define[LoadClassPoints](ToDrive, notInOwnLabs),
	"undo":            define[Undo](ToDrive, notInOwnLabs),
	"redo":            define[Redo](ToDrive, notInOwnLabs),
	"show":            define[Show](ToDrive, notInOwnLabs),
	"point":           define[PointAt](ToTeach, notInOwnLabs),
	"draw":            define[Draw](ToTeach, notInOwnLabs),
	"wipe":            define[Wipe](ToTeach, notInOwnLabs),
	"voice":           define[Voice](ToTeach, notInOwnLabs),
	"lost":            define[Lost](ToContribute, notInOwnLabs),
	"bookmark":        define[Bookmark](ToTeach, notInOwnLabs),
	"setRules":        define[SetRules](ToTeach, notInOwnLabs),
	"end":             define[End](ToTeach, notInOwnLabs),
	"reopen":          define[Reopen](ToTeach, notInOwnLabs),

	"dropBall":   define[DropBall](ToContribute, notInOwnLabs),
	"clearBalls": define[ClearBalls](ToTeach, notInOwnLabs),

	"eraseRegion":     define[EraseRegion](ToTeach, notInOwnLabs),
	"removeStudent":   define[RemoveStudent](ToTeach, notInOwnLabs),
	"readmit":         define[Readmit](ToTeach, notInOwnLabs),
	"removeNewcomers": define[RemoveNewcomers](ToTeach, notInOwnLabs),

	"ask":        define[Ask](ToTeach, notInOwnLabs),
	"vote":       define[Vote](ToContribute, notInOwnLabs),
	"reveal":     define[Reveal](ToTeach, notInOwnLabs),
	"showAnswer": define[ShowAnswer](ToTeach, notInOwnLabs),
	"askAgain":   define[AskAgain](ToTeach, notInOwnLabs),
	"dismiss":    define[Dismiss](ToTeach, notInOwnLabs),

	"copyLab": define[CopyLab](ToTeach, notInOwnLabs),
	"showLab": define[ShowLab](ToTeach, notInOwnLabs),

	"loadLesson": define[LoadLesson](ToTeach, notInOwnLabs),
	"editLesson": define[EditLesson](ToTeach, notInOwnLabs),
	"goToScene":  define[GoToScene](ToTeach, notInOwnLabs),
	"next":       define[Next](ToTeach, notInOwnLabs),

	"hint": define[Hint](toLearn, notInOwnLabs),
}

// AddPoint adds a point.
type AddPoint struct {
	Envelope
	X1 *float64 `json:"x1" required:"true"`
	X2 *float64 `json:"x2"` // a curve needs none
	Y  *float64 `json:"y" required:"true"`
}

// EditPoint moves or recolours a point.
type EditPoint struct {
	Envelope
	Point strictjson.Whole `json:"point" required:"true"`
	X1    *float64         `json:"x1"`
	X2    *float64         `json:"x2"`
	Y     *float64         `json:"y"`
}

// DeletePoint deletes a point.
type DeletePoint struct {
	Envelope
	Point strictjson.Whole `json:"point" required:"true"`
}

// AddPoints is one dab of the brush.
type AddPoints struct {
	Envelope
	Points [][]float64 `json:"points"` // rows of x1, x2 and y
}

// ClearPoints empties the plot.
type ClearPoints struct{ Envelope }

// Generate replaces the points with a dataset.
type Generate struct {
	Envelope
	demos.RecipeChange
	Range []float64 `json:"range"`
}

// Configure changes settings.
type Configure struct {
	Envelope
	demos.Settings
}

// Train starts a run of fixed length.
type Train struct {
	Envelope
	Epochs *strictjson.Whole `json:"epochs"`
}

// Play starts a run that goes on until it is paused.
type Play struct {
	Envelope
	Speed *strictjson.Whole `json:"speed"`
}

// Pause stops the run.
type Pause struct{ Envelope }

// Step trains one epoch, and starts a walk through it.
type Step struct{ Envelope }

// Reset returns to the starting weights.
type Reset struct{ Envelope }

// Reseed draws new starting weights.
type Reseed struct {
	Envelope
	Seed *strictjson.Whole `json:"seed"`
}

// Rewind returns to the weights of an earlier epoch.
type Rewind struct {
	Envelope
	Epoch *strictjson.Whole `json:"epoch" required:"true"`
}

// SetNeuron sets weights by hand.
type SetNeuron struct {
	Envelope
	Layer  *strictjson.Whole `json:"layer" required:"true"`
	Neuron *strictjson.Whole `json:"neuron" required:"true"`
	W      []*float64        `json:"w"`
	B      *float64          `json:"b"`
}

// Turn moves through the pages of the walk or the view.
type Turn struct {
	Envelope
	By *strictjson.Whole `json:"by"`
}

// SetFocus changes one thing about what is shown of the lab.
type SetFocus struct {
	Envelope
	View   *string            `json:"view"`
	Page   *strictjson.Whole  `json:"page"`
	Point  *strictjson.Whole  `json:"point"`
	Weight *strictjson.Whole  `json:"weight"`
	Row    *strictjson.Whole  `json:"row"`
	Cell   []strictjson.Whole `json:"cell"`
	Of     *string            `json:"of"`
}

// Controls returns what a student needs for it. Only what belongs to Step needs anything.
func (f SetFocus) Controls() demos.Controls {
	if f.Cell != nil || f.Of != nil || f.View != nil && (*f.View == demos.NetworkView || demos.IsAnalysis(*f.View)) {
		return demos.ViewControl
	}
	return demos.StepControl
}

// CheckGradient compares the walk's gradient with finite differences.
type CheckGradient struct{ Envelope }

// EndWalk ends the walk.
type EndWalk struct{ Envelope }

// Load adds a scene to the room's list, and shows it.
type Load struct {
	Envelope
	Scene    json.RawMessage `json:"scene" required:"true"`
	Mode     *string         `json:"mode"`
	Resolved demos.Scene     `json:"-"`
}

// ShowScene shows a scene of the list as it was left.
type ShowScene struct {
	Envelope
	SceneID strictjson.Whole `json:"sceneId" required:"true"`
}

// DeleteScene takes a scene that is out of view off the list.
type DeleteScene struct {
	Envelope
	SceneID strictjson.Whole `json:"sceneId" required:"true"`
}

// LoadClassPoints is ShowScene for a place in Class.PointsKept.
type LoadClassPoints struct {
	Envelope
	Set strictjson.Whole `json:"set"`
}

// Undo takes the last change back.
type Undo struct{ Envelope }

// Redo makes it again.
type Redo struct{ Envelope }

// Show turns parts of the display on or off.
type Show struct {
	Envelope
	Lobby   *bool        `json:"lobby"`
	LogCost *bool        `json:"logCost"`
	Spread  *bool        `json:"spread"`
	Blank   *bool        `json:"blank"`
	Panels  demos.Panels `json:"panels"` // of the scene on show
	// Against is the setting that the students' results are plotted against. If it is empty, screens choose.
	Against *string `json:"against"`
}

// Lost tells the teacher that a student cannot follow.
type Lost struct {
	Envelope
	NoLonger bool `json:"noLonger"`
}

// PointAt moves the teacher's pointer.
type PointAt struct {
	Envelope
	Pointer
}

// Bookmark starts a chapter of the replay.
type Bookmark struct {
	Envelope
	Title string `json:"title"`
}

// SetRules says what students may do.
type SetRules struct {
	Envelope
	demos.Rules
	Locked       *bool `json:"locked"`
	LearnersOnly *bool `json:"learnersOnly"`
}

// End ends the class.
type End struct{ Envelope }

// Reopen is the one command that an ended room takes.
type Reopen struct{ Envelope }

// EraseRegion erases the students' points in a rectangle.
type EraseRegion struct {
	Envelope
	X1 []float64 `json:"x1" required:"true"`
	X2 []float64 `json:"x2"`
	Y  []float64 `json:"y"` // takes the place of X2, as it does on a curve's plot
}

// RemoveStudent takes students out of the room, with their points, votes and labs.
type RemoveStudent struct {
	Envelope
	Authors
}

// Readmit takes a removal back.
type Readmit struct {
	Envelope
	Authors
}

// RemoveNewcomers removes all who joined lately, and locks the room.
type RemoveNewcomers struct {
	Envelope
	Seconds float64 `json:"seconds"`
}

// CopyLab gives every student a fresh copy of the lab.
type CopyLab struct {
	Envelope
	Epochs strictjson.Whole `json:"epochs"`
}

// ShowLab puts a student's lab on every screen.
type ShowLab struct {
	Envelope
	Author strictjson.Whole `json:"author"` // with 0, whoever has the lowest cost
	// MaxEpochs is set by a lesson's contest, to pass over labs that have trained for longer.
	MaxEpochs int `json:"-"`
}

// LoadLesson takes up a lesson, before its first scene.
type LoadLesson struct {
	Envelope
	LessonFile
}

// EditLesson replaces the lesson, and keeps the place in it.
type EditLesson struct {
	Envelope
	LessonFile
	Base     string            `json:"base"`     // the id of the lesson that was edited
	Scene    *strictjson.Whole `json:"scene"`    // where the current one has gone
	Finished bool              `json:"finished"` // that scene has nothing left to do
	// Mistake is the refusal of the first scene that has one. The room overlooks those that its lesson has already.
	Mistake error `json:"-"`
}

// GoToScene shows a scene of the lesson as it was left, or afresh as it began.
type GoToScene struct {
	Envelope
	Scene  *strictjson.Whole `json:"scene" required:"true"`
	Afresh bool              `json:"afresh"`
}

// Next makes the lesson's next move. Its fields are what the sender expects.
type Next struct {
	Envelope
	Scene *strictjson.Whole `json:"scene"`
	Move  *strictjson.Whole `json:"move"`
}

// Authors names one student or several.
type Authors struct {
	One     *strictjson.Whole  `json:"author"`
	Several []strictjson.Whole `json:"authors"`
}

// LessonFile is a built-in lesson's name, or a lesson object.
type LessonFile struct {
	Lesson    json.RawMessage `json:"lesson" required:"true"`
	Resolved  *demos.Lesson   `json:"-"`
	IsBuiltIn bool            `json:"-"`
}
