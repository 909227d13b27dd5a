package room

import (
	"maps"
	"slices"

	"github.com/chalknet/chalknet/demos/strictjson"
	"github.com/chalknet/chalknet/room/refusal"
)

type vote struct {
	envelope
	Question strictjson.Whole  `json:"question"`
	Choice   *strictjson.Whole `json:"choice"`
}

func (v vote) apply(c *call) error {
	switch {
	case c.from.Role != Student:
		return refusal.Newf(refusal.Forbidden, "Only students vote.")
	case int(v.Question) != c.question.ID || !c.question.Open:
		return refusal.Newf(refusal.Closed, "That vote has closed.")
	case v.Choice == nil || *v.Choice < 0 || int(*v.Choice) >= len(c.question.Options):
		return refusal.Newf(refusal.OutOfRange, "A choice must be from 0 to %d.", len(c.question.Options)-1)
	}
	c.ballot.Votes[c.from.Number] = int(*v.Choice)
	c.noteVote(c.from.Number, int(*v.Choice))
	line := c.voteLine(c.from.Number)
	c.onceSaved = func() {
		c.room.tell(c.from.Number, line)
		c.room.recountSoon()
	}
	return nil
}

// recountVotes brings the totals that have been shown into line with who is removed.
func (s *state) recountVotes() {
	q := s.question
	if len(q.Totals) == 0 {
		return
	}
	q.Totals = slices.Clone(q.Totals)
	if s.ballot.FirstRound != nil {
		q.Totals[0], _ = s.tally(s.ballot.FirstRound)
	}
	if !q.Open {
		q.Totals[len(q.Totals)-1], q.Voters = s.tally(s.ballot.Votes)
	}
	s.setQuestion(q)
}

func (s *state) noteVote(number, choice int) {
	if s.fresh.Ballot == nil {
		s.fresh.Ballot = &ballot{}
	}
	if s.fresh.Ballot.Votes == nil {
		s.fresh.Ballot.Votes = map[int]int{}
	}
	s.fresh.Ballot.Votes[number] = choice
}

// takeBallot returns what the journal has yet to learn of the ballot, if anything.
func (s *state) takeBallot(whole bool) *ballot {
	news, next := s.fresh.Ballot, s.ballot
	switch {
	case whole:
		next.Votes, next.Afresh = maps.Clone(next.Votes), true
	case news == nil:
		return nil
	default:
		next.Votes, next.Afresh = news.Votes, news.Afresh
	}
	if !next.Afresh {
		next.FirstRound = nil
	}
	return &next
}

// voteLine tells a student their own vote, and is nil if they have none.
func (s *state) voteLine(number int) []byte {
	choice, voted := s.ballot.Votes[number]
	if !voted || s.question.ID == 0 {
		return nil
	}
	return Line(map[string]any{"vote": map[string]int{"question": s.question.ID, "round": s.question.Round, "choice": choice}})
}

// tallyLine tells a teacher how the vote stands, and is nil if none is open.
func (s *state) tallyLine() []byte {
	if !s.question.Open {
		return nil
	}
	totals, _ := s.tally(s.ballot.Votes)
	return Line(map[string]any{"tally": map[string]any{"question": s.question.ID, "round": s.question.Round, "totals": totals}})
}

// tally leaves out the votes of removed students, which count again if they are readmitted.
func (s *state) tally(votes map[int]int) (totals []int, voters int) {
	totals = make([]int, len(s.question.Options))
	for number, choice := range votes {
		if !s.erased.holdsAuthor(number) {
			totals[choice]++
			voters++
		}
	}
	return totals, voters
}

// closeVote shows the round's totals, and the answer if one is given.
func (s *state) closeVote(answer *int) {
	q := s.question
	if q.Open {
		totals, voters := s.tally(s.ballot.Votes)
		q.Open, q.Voters, q.Totals = false, voters, append(slices.Clip(q.Totals), totals)
	}
	q.Answer = answer
	s.setQuestion(q)
}
