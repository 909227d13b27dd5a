package protocol

import (
	"encoding/json"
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
	// Pages word the questions that the network answers for themselves, unless HasOwnText is set. For those, these two are English for scripts.
	Text       string    `json:"text,omitempty"`
	Options    []string  `json:"options,omitempty"`
	HasOwnText bool      `json:"ownText,omitempty"`
	Weight     int       `json:"weight,omitempty"`
	Spot       []float64 `json:"spot,omitempty"`
	Measure    string    `json:"measure,omitempty"`
	Target     string    `json:"target,omitempty"`
	Class      int       `json:"class,omitempty"`
	// Range is that of the plot on which students tap a spot.
	Range []float64 `json:"range,omitempty"`
	// HasTeX says that dollar signs in its words enclose formulas.
	HasTeX bool `json:"tex,omitempty"`
	// TrainingOnly says that the plot also has held-out points, which a question about the score leaves out.
	TrainingOnly bool `json:"trainingOnly,omitempty"`

	Open   bool `json:"open,omitempty"`
	Round  int  `json:"round,omitempty"` // from 1
	Voters int  `json:"voters,omitempty"`
	// Seconds is the whole of this round's countdown, and ClosesAt the room's time at which
	// it ends. That stays once the vote has closed only if it was the countdown that closed it.
	Seconds  int   `json:"seconds,omitempty"`
	ClosesAt int64 `json:"closesAt,omitempty"`

	// Totals has a row for each round that has been revealed.
	Totals [][]int `json:"totals,omitempty"`
	Answer *int    `json:"answer,omitempty"`
	// Answers lists the right options if there are several. Answer is then the first.
	Answers []int `json:"answers,omitempty"`
	// Results and Solution take the place of Totals and Answer for a number or a spot.
	Results  []RoundResult `json:"results,omitempty"`
	Solution *Solution     `json:"solution,omitempty"`

	Explanation string `json:"explanation,omitempty"` // in Markdown
	// IsWithheld says that the teacher has an answer or an explanation still to show.
	IsWithheld bool `json:"withheld,omitempty"`
}

// QuestionProse holds a question's words as screens draw them. It is added in encoding, and no reader takes it back.
type QuestionProse struct {
	TextRuns   []demos.Run   `json:"textRuns,omitempty"`
	OptionRuns [][]demos.Run `json:"optionRuns,omitempty"`
	Prose      []demos.Block `json:"prose,omitempty"` // of the explanation
}

// MarshalJSON adds the QuestionProse.
func (q Question) MarshalJSON() ([]byte, error) {
	var prose QuestionProse
	if q.Explanation != "" {
		prose.Prose = demos.Prose(q.Explanation, q.HasTeX)
	}
	if q.HasTeX && (q.HasOwnText || !q.Subject().IsAboutNetwork()) {
		prose.TextRuns = demos.Inline(q.Text, true)
		for _, option := range q.Options {
			prose.OptionRuns = append(prose.OptionRuns, demos.Inline(option, true))
		}
	}
	type fields Question
	return json.Marshal(struct {
		fields
		QuestionProse
	}{fields(q), prose})
}

// Subject returns what the question is about, with neither its words nor its answer.
func (q Question) Subject() demos.Question {
	return demos.Question{
		Kind: q.Kind, Weight: strictjson.Whole(q.Weight), Spot: q.Spot, Measure: q.Measure, Target: q.Target, Class: strictjson.Whole(q.Class), HasTeX: q.HasTeX,
	}
}

// IsAnswered reports whether the answer has been shown.
func (q Question) IsAnswered() bool { return q.Answer != nil || q.Solution != nil }

// IsRight reports whether an option has been shown to be a right one.
func (q Question) IsRight(option int) bool {
	return q.Answer != nil && *q.Answer == option || slices.Contains(q.Answers, option)
}

// Accepts reports whether a vote has been shown to be right.
func (q Question) Accepts(vote OwnVote) bool {
	switch {
	case vote.Choice != nil:
		return q.IsRight(*vote.Choice)
	case q.Solution == nil:
		return false
	case vote.Value != nil:
		return q.Solution.Low <= *vote.Value && *vote.Value <= q.Solution.High
	}
	return q.Solution.Region.Holds(vote.Spot[0], vote.Spot[1], q.Range)
}

// check reports the first rule that a question breaks.
func (q Question) check() error {
	if q.ID == 0 {
		if q.Text != "" || q.Options != nil || q.Explanation != "" {
			return errors.New("it has words but no id")
		}
		return nil
	}
	count, written := len(q.Options), q.Subject()
	written.Text, written.Options, written.Explanation = q.Text, q.Options, q.Explanation
	if q.Answer != nil {
		written.Answer = new(strictjson.Whole(*q.Answer))
	}
	switch err := written.CheckWords(); {
	case err != nil:
		return fmt.Errorf("its %w", err)
	case !slices.Contains(demos.QuestionKinds, q.Kind):
		return errors.New("its kind must be weight, colour, score, choice, number or spot")
	case len(q.Answers) > count || slices.ContainsFunc(q.Answers, func(option int) bool { return option < 0 || option >= count }):
		return errors.New("its answers must be options")
	case len(q.Spot) != 0 && !isPair(q.Spot):
		return errors.New("its spot must be [x1, x2]")
	case q.Seconds < 0 || q.Seconds > demos.MaxCountdown || q.ClosesAt < 0:
		return errors.New("its countdown is out of range")
	case q.Round < 1 || q.Round > MaxRounds || len(q.Totals)+len(q.Results) > q.Round || !isHeadCount(q.Voters),
		slices.ContainsFunc(q.Totals, func(row []int) bool { return len(row) != count || !areHeadCounts(row) }):
		return errors.New("its rounds or totals are out of range")
	}
	return q.checkKind()
}

// checkKind reports what a question has that its kind cannot, or lacks that its kind needs.
func (q Question) checkKind() error {
	isSpot, hasOptions := q.Kind == demos.SpotQuestion, q.Subject().HasOptions()
	switch {
	case q.Measure != "" && (q.Kind != demos.NumberQuestion || !slices.Contains(demos.Measures, q.Measure)),
		q.Target != "" && (!isSpot || !slices.Contains(demos.Targets, q.Target)), q.Class < 0 || q.Class >= demos.MaxClasses:
		return errors.New("its measure, target or class is not one that it can have")
	case isSpot != (q.Range != nil), isSpot && (!isPair(q.Range) || q.Range[0] >= q.Range[1]):
		return errors.New("a range, as [low, high], belongs to a spot and to no other kind")
	case hasOptions && (q.Results != nil || q.Solution != nil), !hasOptions && (q.Options != nil || q.Totals != nil):
		return errors.New("its options, totals or results belong to another kind")
	case q.Solution != nil && !q.Solution.fits(isSpot), slices.ContainsFunc(q.Results, func(r RoundResult) bool { return !r.fits(isSpot) }):
		return errors.New("its results or solution are out of range")
	}
	return nil
}

func isPair(numbers []float64) bool {
	return len(numbers) == 2 && max(math.Abs(numbers[0]), math.Abs(numbers[1])) <= demos.MaxValue
}

func isHeadCount(count int) bool { return count >= 0 && count <= MaxPeople }

func areHeadCounts(counts []int) bool {
	return !slices.ContainsFunc(counts, func(count int) bool { return !isHeadCount(count) })
}
