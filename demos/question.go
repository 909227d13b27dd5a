package demos

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/chalknet/chalknet/demos/strictjson"
	"github.com/chalknet/chalknet/frontend/i18n"
	"github.com/chalknet/chalknet/nn"
)

// The kinds of question. The network itself grades all but the last.
const (
	WeightQuestion = "weight"
	ColourQuestion = "colour"
	ScoreQuestion  = "score"
	ChoiceQuestion = "choice"
)

// QuestionKinds lists the kinds.
var QuestionKinds = []string{WeightQuestion, ColourQuestion, ScoreQuestion, ChoiceQuestion}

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

// The limits of a choice question. Lengths are in characters.
const (
	MinOptions        = 2
	MaxOptions        = 5
	MaxQuestionLength = 200
	MaxOptionLength   = 80
)

// Question is a question as a teacher writes it.
type Question struct {
	Kind    string            `json:"kind"`
	Weight  strictjson.Whole  `json:"weight"`
	Spot    []float64         `json:"spot"`
	Text    string            `json:"text"`
	Options []string          `json:"options"`
	Answer  *strictjson.Whole `json:"answer"`
	// Answers takes the place of Answer where several options are right.
	Answers []strictjson.Whole `json:"answers"`
	// HasTeX says that dollar signs in its words enclose formulas.
	HasTeX bool `json:"tex"`
}

// NeedsLab reports whether the question is about the plot or the network.
func (q Question) NeedsLab() bool { return q.Kind != ChoiceQuestion }

// Check returns the first reason that the question cannot be asked of a network.
func (q Question) Check(setup Setup) error {
	if err := oneOf("kind", q.Kind, QuestionKinds...); err != nil {
		return err
	}
	switch size := setup.Network.Size(); {
	case q.Kind == ChoiceQuestion:
		return q.CheckWords()
	case q.Text != "" || q.Options != nil || q.Answer != nil || q.Answers != nil:
		return i18n.New("lessonFile.questionNeedsChoice", "setting", "kind")
	case q.Kind == WeightQuestion && (q.Weight < 0 || int(q.Weight) >= size):
		return i18n.New("lessonFile.questionWeight", "setting", "weight", "most", size-1, "value", q.Weight)
	case q.Kind != WeightQuestion && setup.Network.Classes() == 0:
		return i18n.New("lessonFile.questionNeedsClasses", "setting", "kind", "kind", q.Kind)
	case q.Kind == ColourQuestion && (len(q.Spot) != 2 || setup.CheckPoint(nn.Example{X1: q.Spot[0], X2: q.Spot[1]}) != nil):
		return i18n.New("lessonFile.questionSpot", "setting", "spot")
	}
	return nil
}

// CheckWords checks the text, the options and the answers.
func (q Question) CheckWords() error {
	isBadLength := func(most int) func(string) bool {
		return func(text string) bool { return strings.TrimSpace(text) == "" || utf8.RuneCountInString(text) > most }
	}
	count := len(q.Options)
	isNoOption := func(answer strictjson.Whole) bool { return answer < 0 || int(answer) >= count }
	switch {
	case isBadLength(MaxQuestionLength)(q.Text):
		return i18n.New("lessonFile.questionText", "setting", "text", "most", MaxQuestionLength)
	case count < MinOptions || count > MaxOptions || slices.ContainsFunc(q.Options, isBadLength(MaxOptionLength)):
		return i18n.New("lessonFile.questionOptions", "setting", "options", "least", MinOptions, "most", MaxOptions, "length", MaxOptionLength)
	case q.Answer != nil && q.Answers != nil:
		return i18n.New("lessonFile.questionAnswerTwice", "setting", "answers")
	case q.Answer != nil && isNoOption(*q.Answer):
		return i18n.New("lessonFile.questionAnswer", "setting", "answer", "most", count-1)
	case slices.ContainsFunc(q.Answers, isNoOption):
		return i18n.New("lessonFile.questionAnswers", "setting", "answers", "most", count-1)
	}
	return nil
}

// RightOptions returns the options that the teacher marked as right, sorted and distinct, or nil if there are none.
func (q Question) RightOptions() []int {
	if q.Answer != nil {
		return []int{int(*q.Answer)}
	}
	return slices.Compact(slices.Sorted(slices.Values(strictjson.Ints(q.Answers))))
}

// Words returns the text that screens show, and the options. Those of a built-in kind are in English.
func (q Question) Words(shape nn.Shape, hasHeldOut bool) (text *i18n.Message, options []string) {
	switch q.Kind {
	case WeightQuestion:
		return i18n.New("question.weight"), []string{i18n.New("option.rise").English, i18n.New("option.fall").English, i18n.New("option.same").English}
	case ColourQuestion:
		return i18n.New("question.colour"), ClassColours(shape.Classes())
	case ScoreQuestion:
		options = []string{i18n.New("option.yes").English, i18n.New("option.no").English}
		if hasHeldOut {
			return i18n.New("question.trainingScore"), options
		}
		return i18n.New("question.score"), options
	default:
		return &i18n.Message{English: q.Text}, q.Options
	}
}
