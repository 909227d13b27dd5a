package demos

import (
	"cmp"
	"slices"

	"github.com/chalknet/chalknet/demos/strictjson"
	"github.com/chalknet/chalknet/frontend/i18n"
	"github.com/chalknet/chalknet/nn"
)

// The kinds of question. The network always grades the first three, and never a choice.
// It grades a number that has a measure, and a spot that has a target.
const (
	WeightQuestion = "weight"
	ColourQuestion = "colour"
	ScoreQuestion  = "score"
	ChoiceQuestion = "choice"
	NumberQuestion = "number"
	SpotQuestion   = "spot"
)

// What the network can measure after a run, and where it can ask students to tap.
const (
	CostMeasure    = "cost"
	CorrectMeasure = "correct"
	OutputMeasure  = "output"

	ColourTarget   = "colour"
	BoundaryTarget = "boundary"
)

// These list the kinds, the measures and the targets.
var (
	QuestionKinds = []string{WeightQuestion, ColourQuestion, ScoreQuestion, ChoiceQuestion, NumberQuestion, SpotQuestion}
	Measures      = []string{CostMeasure, CorrectMeasure, OutputMeasure}
	Targets       = []string{ColourTarget, BoundaryTarget}
)

var classKeys = [MaxClasses]string{"colour.orange", "colour.blue", "colour.green", "colour.purple"}

// ClassName returns the name of a class's colour. The class is from 0 to MaxClasses-1.
func ClassName(class int) *i18n.Message { return i18n.New(classKeys[class]) }

// ClassColours returns the English names of the first count classes.
func ClassColours(count int) []string {
	names := make([]string, count)
	for class := range names {
		names[class] = ClassName(class).English
	}
	return names
}

// Question is a question as a teacher writes it.
type Question struct {
	Kind    string            `json:"kind"`
	Weight  strictjson.Whole  `json:"weight,omitempty"`
	Spot    []float64         `json:"spot,omitempty"`
	Text    string            `json:"text,omitempty"`
	Options []string          `json:"options,omitempty"`
	Answer  *strictjson.Whole `json:"answer,omitempty"`
	// Answers takes the place of Answer where several options are right.
	Answers []strictjson.Whole `json:"answers,omitempty"`

	// A number's answer is the teacher's Value, or the network's Measure, or it has none.
	Value   *float64 `json:"value,omitempty"`
	Measure string   `json:"measure,omitempty"`
	// A spot with no Target is an opinion. Class is the colour to aim for.
	Target string           `json:"target,omitempty"`
	Class  strictjson.Whole `json:"class,omitempty"`
	// Tolerance is how far a number may be from the answer, or a spot from the boundary.
	Tolerance *float64 `json:"tolerance,omitempty"`

	// Seconds is how long each round lasts, with 0 for no countdown.
	Seconds     strictjson.Whole `json:"seconds,omitempty"`
	Explanation string           `json:"explanation,omitempty"` // in Markdown
	// HasTeX says that dollar signs in its words enclose formulas.
	HasTeX bool `json:"tex,omitempty"`
}

// IsAboutNetwork reports whether the network gives the answer.
func (q Question) IsAboutNetwork() bool {
	return q.Measure != "" || q.Target != "" || q.Kind != ChoiceQuestion && q.Kind != NumberQuestion && q.Kind != SpotQuestion
}

// NeedsLab reports whether the question is about the plot or the network.
func (q Question) NeedsLab() bool { return q.IsAboutNetwork() || q.Kind == SpotQuestion }

// HasOptions reports whether students answer by choosing.
func (q Question) HasOptions() bool { return q.Kind != NumberQuestion && q.Kind != SpotQuestion }

// HasSpot reports whether the question is about what the network says at Spot.
func (q Question) HasSpot() bool { return q.Kind == ColourQuestion || q.Measure == OutputMeasure }

// HasTeachersAnswer reports whether the teacher has given an answer, for showAnswer to show.
func (q Question) HasTeachersAnswer() bool { return q.Value != nil || len(q.RightOptions()) > 0 }

// IsAboutScore reports whether the answer comes from the training points, and so leaves test points out.
func (q Question) IsAboutScore() bool {
	return q.Kind == ScoreQuestion || q.Measure == CostMeasure || q.Measure == CorrectMeasure
}

// RightOptions returns the options that the teacher marked as right, sorted and distinct, or nil if there are none.
func (q Question) RightOptions() []int {
	if q.Answer != nil {
		return []int{int(*q.Answer)}
	}
	return slices.Compact(slices.Sorted(slices.Values(strictjson.Ints(q.Answers))))
}

// Words returns the text that screens show, and the options. Those that the teacher did not write are in English.
func (q Question) Words(shape nn.Shape, hasHeldOut bool) (text *i18n.Message, options []string) {
	unlessHeldOut := func(plain, otherwise *i18n.Message) *i18n.Message {
		if hasHeldOut {
			return otherwise
		}
		return plain
	}
	switch {
	case q.Text != "":
		return &i18n.Message{English: q.Text}, q.Options
	case q.Kind == WeightQuestion:
		return i18n.New("question.weight"), []string{i18n.New("option.rise").English, i18n.New("option.fall").English, i18n.New("option.same").English}
	case q.Kind == ColourQuestion:
		return i18n.New("question.colour"), ClassColours(shape.Classes())
	case q.Kind == ScoreQuestion:
		return unlessHeldOut(i18n.New("question.score"), i18n.New("question.trainingScore")), []string{i18n.New("option.yes").English, i18n.New("option.no").English}
	case q.Measure == CostMeasure:
		return unlessHeldOut(i18n.New("question.cost"), i18n.New("question.trainingCost")), nil
	case q.Measure == CorrectMeasure:
		return unlessHeldOut(i18n.New("question.correct"), i18n.New("question.trainingCorrect")), nil
	case q.Measure == OutputMeasure && Setup{Network: shape}.IsCurve():
		return i18n.New("question.height"), nil
	case q.Measure == OutputMeasure:
		return i18n.New("question.output"), nil
	case q.Target == ColourTarget:
		return i18n.New("question.tapColour", "colour", ClassName(int(q.Class))), nil
	default:
		return i18n.New("question.tapBoundary"), nil
	}
}

// HasSameBallot reports whether votes cast on this question mean the same on the other: only its words or its answer differ.
func (q Question) HasSameBallot(other Question) bool {
	if len(q.Options) != len(other.Options) {
		return false
	}
	for k, option := range other.Options {
		// An option that has moved would inherit another's votes. One that is still in its place too may be a step in typing.
		if was := slices.Index(q.Options, option); was >= 0 && option != q.Options[k] && other.Options[was] != option {
			return false
		}
	}
	return cmp.Or(q.Measure, q.Target, q.Kind) == cmp.Or(other.Measure, other.Target, other.Kind) && q.Kind == other.Kind &&
		q.Weight == other.Weight && q.Class == other.Class && slices.Equal(q.Spot, other.Spot)
}
