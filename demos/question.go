package demos

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/chalknet/chalknet/demos/strictjson"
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

// ClassNames holds each class's colour.
var ClassNames = []string{"Orange", "Blue", "Green", "Purple"}

const (
	mostOptions     = 5
	longestQuestion = 200
	longestOption   = 80
)

// Question is a question as a teacher writes it.
type Question struct {
	Kind    string            `json:"kind"`
	Weight  strictjson.Whole  `json:"weight"`
	Spot    []float64         `json:"spot"`
	Text    string            `json:"text"`
	Options []string          `json:"options"`
	Answer  *strictjson.Whole `json:"answer"`
}

// Check returns the first reason that the question cannot be asked of a network.
func (q Question) Check(setup Setup) error {
	if err := oneOf("kind", q.Kind, QuestionKinds...); err != nil {
		return err
	}
	switch size := setup.Network.Size(); {
	case q.Kind == ChoiceQuestion:
		return q.CheckWords()
	case q.Text != "" || q.Options != nil || q.Answer != nil:
		return errors.New("kind must be choice for a question with a text, options or an answer")
	case q.Kind == WeightQuestion && (q.Weight < 0 || int(q.Weight) >= size):
		return fmt.Errorf("weight must be from 0 to %d in this network, not %d", size-1, q.Weight)
	case q.Kind != WeightQuestion && setup.Network.Classes() == 0:
		return fmt.Errorf("kind %s needs a network that tells classes apart", q.Kind)
	case q.Kind == ColourQuestion && (len(q.Spot) != 2 || setup.CheckPoint(nn.Example{X1: q.Spot[0], X2: q.Spot[1]}) != nil):
		return errors.New("spot must be a place on the plot, as [x1, x2]")
	}
	return nil
}

// CheckWords checks the text, the options and the answer.
func (q Question) CheckWords() error {
	misfits := func(most int) func(string) bool {
		return func(text string) bool { return strings.TrimSpace(text) == "" || utf8.RuneCountInString(text) > most }
	}
	switch count := len(q.Options); {
	case misfits(longestQuestion)(q.Text):
		return fmt.Errorf("text needs 1 to %d characters", longestQuestion)
	case count < 2 || count > mostOptions || slices.ContainsFunc(q.Options, misfits(longestOption)):
		return fmt.Errorf("options must number 2 to %d, each of 1 to %d characters", mostOptions, longestOption)
	case q.Answer != nil && (*q.Answer < 0 || int(*q.Answer) >= count):
		return fmt.Errorf("answer must be an option, from 0 to %d", count-1)
	}
	return nil
}

// Words returns the text and the options that screens show.
func (q Question) Words(shape nn.Shape) (text string, options []string) {
	switch q.Kind {
	case WeightQuestion:
		return "Will this weight rise or fall on the next step?", []string{"Rise", "Fall", "Stay the same"}
	case ColourQuestion:
		return "Which colour will this spot be after training?", ClassNames[:shape.Classes()]
	case ScoreQuestion:
		return "Will it get every point?", []string{"Yes", "No"}
	default:
		return q.Text, q.Options
	}
}
