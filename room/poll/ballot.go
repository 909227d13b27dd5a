package poll

import (
	"encoding/json"
	"math"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
)

// Ballot is one student's vote. A spot uses both numbers, and a choice or a number only the first.
type Ballot [2]float64

// MarshalJSON writes one number if the second is 0, which is how the journal has always held a choice.
func (b Ballot) MarshalJSON() ([]byte, error) {
	if b[1] == 0 {
		return json.Marshal(b[0])
	}
	return json.Marshal([2]float64(b))
}

// UnmarshalJSON implements json.Unmarshaler.
func (b *Ballot) UnmarshalJSON(data []byte) error {
	if *b = (Ballot{}); data[0] != '[' {
		return json.Unmarshal(data, &b[0])
	}
	return json.Unmarshal(data, (*[2]float64)(b))
}

// Ballots holds a round's votes, by student.
type Ballots map[int]Ballot

// Choices returns the ballots of students who chose these options. It returns nil for nil.
func Choices(options map[int]int) Ballots {
	if options == nil {
		return nil
	}
	ballots := Ballots{}
	for student, option := range options {
		ballots[student] = Ballot{float64(option)}
	}
	return ballots
}

// counted returns the ballots of the students who have not been removed, in no order.
func (b Ballots) counted(isRemoved IsRemoved) []Ballot {
	ballots := make([]Ballot, 0, len(b))
	for student, ballot := range b {
		if !isRemoved(student) {
			ballots = append(ballots, ballot)
		}
	}
	return ballots
}

// ballotOf refuses a vote that does not answer the question.
func ballotOf(vote protocol.Vote, q *protocol.Question) (Ballot, error) {
	needs := func(field string) error { return refusal.New(refusal.Malformed, "poll.needsField", "field", field) }
	switch q.Kind {
	case demos.NumberQuestion:
		switch {
		case vote.Value == nil:
			return Ballot{}, needs("value")
		case math.Abs(*vote.Value) > demos.MaxValue:
			return Ballot{}, refusal.New(refusal.OutOfRange, "poll.numberTooLarge")
		}
		return Ballot{*vote.Value}, nil
	case demos.SpotQuestion:
		switch spot := vote.Spot; {
		case spot == nil:
			return Ballot{}, needs("spot")
		case len(spot) != 2 || min(spot[0], spot[1]) < q.Range[0] || max(spot[0], spot[1]) > q.Range[1]:
			return Ballot{}, refusal.New(refusal.OutOfRange, "poll.spotOffPlot", "low", q.Range[0], "high", q.Range[1])
		}
		return Ballot(vote.Spot), nil
	}
	switch {
	case vote.Choice == nil:
		return Ballot{}, needs("choice")
	case *vote.Choice < 0 || int(*vote.Choice) >= len(q.Options):
		return Ballot{}, refusal.New(refusal.OutOfRange, "poll.noSuchOption", "last", len(q.Options)-1)
	}
	return Ballot{float64(*vote.Choice)}, nil
}

func (b Ballot) asOwnVote(q *protocol.Question) *protocol.OwnVote {
	own := &protocol.OwnVote{Question: q.ID, Round: q.Round}
	switch q.Kind {
	case demos.NumberQuestion:
		own.Value = &b[0]
	case demos.SpotQuestion:
		own.Spot = b[:]
	default:
		own.Choice = new(int(b[0]))
	}
	return own
}
