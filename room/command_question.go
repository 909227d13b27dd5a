package room

import (
	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/refusal"
)

var errNoQuestion = refusal.Newf(refusal.NotFound, "No question is being asked.")

type askQuestion struct {
	envelope
	demos.Question
}

func (a askQuestion) apply(c *call) error {
	setup := c.lab.Setup()
	if err := a.Check(setup); err != nil {
		return refusal.Newf(refusal.OutOfRange, "That question cannot be asked: its %v.", err)
	}
	q := Question{ID: c.ballot.LastID + 1, Kind: a.Kind, Open: true, Round: 1}
	text, options := a.Words(setup.Network, false)
	q.Text, q.Options = text.English, options
	switch a.Kind {
	case demos.WeightQuestion:
		q.Weight = int(a.Weight)
	case demos.ColourQuestion:
		q.Spot = a.Spot
	}
	if a.Kind != demos.ChoiceQuestion {
		c.lab.Pause() // or the answer would arrive before the votes
	}
	c.ballot = ballot{LastID: q.ID, Widths: setup.Network.Widths(), Size: setup.Network.Size(), Epoch: c.lab.Epoch()}
	if a.Answer != nil {
		c.ballot.Answer = new(int(*a.Answer))
	}
	c.startRound(q)
	c.display.now.Lobby = false
	return nil
}

func (s *state) startRound(q Question) {
	s.ballot.FirstRound = nil
	if q.Round > 1 {
		s.ballot.FirstRound = s.ballot.Votes
	}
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
		return refusal.Newf(refusal.NotFound, "No option was marked as the answer.")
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
		return refusal.Newf(refusal.Closed, "A second round comes once, after the first one's totals and before the answer.")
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
