package room

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/demos/strictjson"
)

const mostRounds = 2

// Question is what every screen knows of the question being asked. Its zero value is none.
type Question struct {
	ID      int       `json:"id,omitempty"`
	Kind    string    `json:"kind,omitempty"`
	Text    string    `json:"text,omitempty"`
	Options []string  `json:"options,omitempty"`
	Weight  int       `json:"weight,omitempty"`
	Spot    []float64 `json:"spot,omitempty"`

	Open   bool `json:"open,omitempty"`
	Round  int  `json:"round,omitempty"` // from 1
	Voters int  `json:"voters,omitempty"`
	// Totals has a row for each round that has been revealed.
	Totals [][]int `json:"totals,omitempty"`
	Answer *int    `json:"answer,omitempty"`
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
	case len(q.Spot) != 0 && (len(q.Spot) != 2 || max(math.Abs(q.Spot[0]), math.Abs(q.Spot[1])) > demos.MaxValue):
		return errors.New("its spot must be [x1, x2]")
	case q.Round < 1 || q.Round > mostRounds || len(q.Totals) > q.Round || q.Voters < 0 || q.Voters > maxPeople,
		slices.ContainsFunc(q.Totals, func(row []int) bool { return len(row) != count || slices.Min(row) < 0 || slices.Max(row) > maxPeople }):
		return errors.New("its rounds or totals are out of range")
	}
	return nil
}

// ballot is the part of a question that no student may see.
type ballot struct {
	LastID int `json:"lastId"`
	// Votes holds each voter's choice in this round. In the journal it holds only
	// those that are new, unless Afresh, and in the first release's, -1 takes one back.
	Votes  map[int]int `json:"votes,omitempty"`
	Afresh bool        `json:"afresh,omitempty"`
	// FirstRound holds that round's votes during the second. The journal has it only with Afresh.
	FirstRound map[int]int `json:"firstRound,omitempty"`
	Answer     *int        `json:"answer,omitempty"` // the teacher's own, until it is shown
	// These say what the question was asked of.
	Widths []int `json:"widths,omitempty"`
	Size   int   `json:"size,omitempty"` // 0 in older journals
	Epoch  int   `json:"epoch,omitempty"`
}

// join moves a whole ballot on to the one that was journalled next.
func (b *ballot) join(next ballot) {
	votes := b.Votes
	if next.Afresh || votes == nil {
		votes = map[int]int{}
	} else {
		next.FirstRound = b.FirstRound
	}
	for number, choice := range next.Votes {
		if votes[number] = choice; choice < 0 {
			delete(votes, number)
		}
	}
	*b, b.Votes, b.Afresh = next, votes, false
}
