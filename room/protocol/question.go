package protocol

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/demos/strictjson"
)

// Question is what every screen knows of the question being asked. Its zero value is none.
type Question struct {
	ID   int    `json:"id,omitempty"`
	Kind string `json:"kind,omitempty"`
	// Pages word the kinds that the network answers for themselves. For those, these two are English for scripts.
	Text    string    `json:"text,omitempty"`
	Options []string  `json:"options,omitempty"`
	Weight  int       `json:"weight,omitempty"`
	Spot    []float64 `json:"spot,omitempty"`
	// HasTeX says that dollar signs in its words enclose formulas.
	HasTeX bool `json:"tex,omitempty"`
	// TrainingOnly says that the plot also has held-out points, which a question about the score leaves out.
	TrainingOnly bool `json:"trainingOnly,omitempty"`

	Open   bool `json:"open,omitempty"`
	Round  int  `json:"round,omitempty"` // from 1
	Voters int  `json:"voters,omitempty"`
	// Totals has a row for each round that has been revealed.
	Totals [][]int `json:"totals,omitempty"`
	Answer *int    `json:"answer,omitempty"`
	// Answers lists the right options if there are several. Answer is then the first.
	Answers []int `json:"answers,omitempty"`
}

// IsRight reports whether an option has been shown to be a right one.
func (q Question) IsRight(option int) bool {
	return q.Answer != nil && *q.Answer == option || slices.Contains(q.Answers, option)
}

// check reports the first rule that a question breaks.
func (q Question) check() error {
	if q.ID == 0 {
		return nil
	}
	count, written := len(q.Options), demos.Question{Text: q.Text, Options: q.Options}
	if q.Answer != nil {
		written.Answer = new(strictjson.Whole(*q.Answer))
	}
	switch err := written.CheckWords(); {
	case err != nil:
		return fmt.Errorf("its %w", err)
	case !slices.Contains(demos.QuestionKinds, q.Kind):
		return errors.New("its kind must be weight, colour, score or choice")
	case len(q.Answers) > count || slices.ContainsFunc(q.Answers, func(option int) bool { return option < 0 || option >= count }):
		return errors.New("its answers must be options")
	case len(q.Spot) != 0 && (len(q.Spot) != 2 || max(math.Abs(q.Spot[0]), math.Abs(q.Spot[1])) > demos.MaxValue):
		return errors.New("its spot must be [x1, x2]")
	case q.Round < 1 || q.Round > MaxRounds || len(q.Totals) > q.Round || q.Voters < 0 || q.Voters > MaxPeople,
		slices.ContainsFunc(q.Totals, func(row []int) bool { return len(row) != count || slices.Min(row) < 0 || slices.Max(row) > MaxPeople }):
		return errors.New("its rounds or totals are out of range")
	}
	return nil
}
