package protocol

import (
	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/demos/strictjson"
)

// Ask opens a vote.
type Ask struct {
	Envelope
	demos.Question
}

// Vote casts or changes a student's vote.
type Vote struct {
	Envelope
	Question *strictjson.Whole `json:"question" required:"true"`
	Choice   *strictjson.Whole `json:"choice" required:"true"`
	Round    *strictjson.Whole `json:"round"` // that the sender expects
}

// Reveal closes the vote and shows its totals.
type Reveal struct{ Envelope }

// ShowAnswer closes the vote and shows the options that the teacher marked.
type ShowAnswer struct{ Envelope }

// AskAgain opens a second round.
type AskAgain struct{ Envelope }

// Dismiss puts the question away.
type Dismiss struct{ Envelope }

// OwnVote tells a student how they have voted.
type OwnVote struct {
	Choice   int `json:"choice"`
	Question int `json:"question"`
	Round    int `json:"round"`
}

// Tally tells a teacher how an open vote stands.
type Tally struct {
	Question int   `json:"question"`
	Round    int   `json:"round"`
	Totals   []int `json:"totals"`
}
