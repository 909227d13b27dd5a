package protocol

import (
	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/demos/strictjson"
	"github.com/chalknet/chalknet/room/refusal"
)

// Ask opens a vote.
type Ask struct {
	Envelope
	demos.Question
	// Rounds is how many are planned. A question with no answer keeps its explanation until the last has been revealed.
	Rounds strictjson.Whole `json:"rounds"`
}

// Vote casts or changes a student's vote, with one of Choice, Value and Spot.
type Vote struct {
	Envelope
	Question *strictjson.Whole `json:"question" required:"true"`
	Choice   *strictjson.Whole `json:"choice"`
	Value    *float64          `json:"value"`
	Spot     []float64         `json:"spot"`
	Round    *strictjson.Whole `json:"round"` // that the sender expects
}

func (v *Vote) resolve() error {
	switch {
	case v.Choice == nil && v.Value == nil && v.Spot == nil:
		return missing("choice")
	case v.Choice != nil && v.Value != nil, v.Spot != nil && (v.Choice != nil || v.Value != nil):
		return refusal.New(refusal.Malformed, "poll.oneAnswer")
	}
	return nil
}

// Reveal closes the vote and shows its totals.
type Reveal struct{ Envelope }

// ShowAnswer closes the vote and shows the teacher's answer.
type ShowAnswer struct{ Envelope }

// AskAgain opens a second round.
type AskAgain struct{ Envelope }

// Dismiss puts the question away.
type Dismiss struct{ Envelope }

// OwnVote tells a student how they have voted.
type OwnVote struct {
	Choice   *int      `json:"choice,omitempty"`
	Value    *float64  `json:"value,omitempty"`
	Spot     []float64 `json:"spot,omitempty"`
	Question int       `json:"question"`
	Round    int       `json:"round"`
}

// Tally tells a teacher how an open vote stands.
type Tally struct {
	Question int   `json:"question"`
	Round    int   `json:"round"`
	Totals   []int `json:"totals,omitempty"` // of this round
	// Results takes the place of Totals for a number or a spot. It has every round, since their histograms share bins.
	Results []RoundResult `json:"results,omitempty"`
}
