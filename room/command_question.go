package room

import (
	"github.com/chalknet/chalknet/demos/strictjson"
	"github.com/chalknet/chalknet/nn"
	"github.com/chalknet/chalknet/room/refusal"
)

var (
	errNoQuestion = refusal.New(refusal.NotFound, "No question is being asked.")
	classNames    = []string{"Orange", "Blue", "Green", "Purple"}
)

type askQuestion struct {
	envelope
	Kind    string            `json:"kind"`
	Weight  strictjson.Whole  `json:"weight"`
	Spot    []float64         `json:"spot"`
	Text    string            `json:"text"`
	Options []string          `json:"options"`
	Answer  *strictjson.Whole `json:"answer"`
}

func (a askQuestion) apply(c *call) error {
	setup := c.lab.Setup()
	q := Question{ID: c.ballot.LastID + 1, Kind: a.Kind, Open: true, Round: 1}
	classes := setup.Network.Classes()
	switch {
	case a.Kind == choiceQuestion:
		q.Text, q.Options = a.Text, a.Options
		if a.Answer != nil {
			q.Answer = new(int(*a.Answer))
		}
	case a.Text != "" || a.Options != nil || a.Answer != nil:
		return refusal.New(refusal.Malformed, "Only a question of the kind choice takes a text, options or an answer.")
	case a.Kind == weightQuestion:
		if size := setup.Network.Size(); a.Weight < 0 || int(a.Weight) >= size {
			return refusal.New(refusal.OutOfRange, "The weights run from 0 to %d, so there is no weight %d.", size-1, a.Weight)
		}
		q.Text, q.Options, q.Weight = "Will this weight rise or fall on the next step?", []string{"Rise", "Fall", "Stay the same"}, int(a.Weight)
	case classes == 0:
		return refusal.New(refusal.OutOfRange, "That question needs a network that tells classes apart.")
	case a.Kind == colourQuestion:
		if len(a.Spot) != 2 || setup.CheckPoint(nn.Example{X1: a.Spot[0], X2: a.Spot[1]}) != nil {
			return refusal.New(refusal.OutOfRange, "That question needs a spot on the plot, as [x1, x2].")
		}
		q.Text, q.Options, q.Spot = "Which colour will this spot be after training?", classNames[:classes], a.Spot
	default:
		q.Text, q.Options = "Will it get every point?", []string{"Yes", "No"}
	}
	if err := q.check(); err != nil {
		return refusal.New(refusal.OutOfRange, "That question cannot be asked: %v.", err)
	}
	if a.Kind != choiceQuestion {
		c.lab.Pause() // or the answer would arrive before the votes
	}
	c.ballot = ballot{LastID: q.ID, Answer: q.Answer, Widths: setup.Network.Widths(), Epoch: c.lab.Epoch()}
	q.Answer = nil
	c.startRound(q)
	return c.leaveLobby(nil)
}

func (s *state) startRound(q Question) {
	s.ballot.Votes, s.fresh.Ballot = map[int]int{}, &ballot{Afresh: true}
	s.setQuestion(q)
}

func (s *state) setQuestion(q Question) { s.question, s.questionUnsent = q, true }

// reveal shows the totals. Sent twice, it must not give the answer away.
type reveal struct{ envelope }

func (reveal) apply(c *call) error {
	if c.question.ID == 0 {
		return errNoQuestion
	}
	if c.question.Open {
		c.closeVote(nil)
	}
	return nil
}

type showAnswer struct{ envelope }

func (showAnswer) apply(c *call) error {
	switch {
	case c.question.ID == 0:
		return errNoQuestion
	case c.ballot.Answer == nil:
		return refusal.New(refusal.NotFound, "No option was marked as the answer.")
	}
	c.closeVote(c.ballot.Answer)
	return nil
}

type askAgain struct{ envelope }

func (askAgain) apply(c *call) error {
	q := c.question
	if q.ID == 0 {
		return errNoQuestion
	}
	if q.Open || q.Answer != nil || q.Round == mostRounds {
		return refusal.New(refusal.Closed, "A second round comes once, after the first one's totals and before the answer.")
	}
	q.Open, q.Round, q.Voters = true, q.Round+1, 0
	c.startRound(q)
	return nil
}

type dismiss struct{ envelope }

func (dismiss) apply(c *call) error {
	if c.question.ID != 0 {
		c.startRound(Question{})
	}
	return nil
}
