package room

import (
	"cmp"
	"maps"
	"slices"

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

type vote struct {
	envelope
	Question strictjson.Whole  `json:"question"`
	Choice   *strictjson.Whole `json:"choice"`
}

func (v vote) apply(c *call) error {
	switch {
	case c.from.Role != Student:
		return refusal.New(refusal.Forbidden, "Only students vote.")
	case int(v.Question) != c.question.ID || !c.question.Open:
		return refusal.New(refusal.Closed, "That vote has closed.")
	case v.Choice == nil || *v.Choice < 0 || int(*v.Choice) >= len(c.question.Options):
		return refusal.New(refusal.OutOfRange, "A choice must be from 0 to %d.", len(c.question.Options)-1)
	}
	c.ballot.Votes[c.from.Number] = int(*v.Choice)
	c.noteVote(c.from.Number, int(*v.Choice))
	line := c.voteLine(c.from.Number)
	c.onceSaved = func(r *Room) {
		r.tell(c.from.Number, line)
		r.recountSoon()
	}
	return nil
}

func (s *state) withdrawVote(number int) {
	if s.question.Open {
		delete(s.ballot.Votes, number)
		s.noteVote(number, -1)
	}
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
	return Line(map[string]any{"tally": map[string]any{"question": s.question.ID, "round": s.question.Round, "totals": s.tally()}})
}

func (s *state) tally() []int {
	totals := make([]int, len(s.question.Options))
	for _, choice := range s.ballot.Votes {
		totals[choice]++
	}
	return totals
}

// closeVote shows the round's totals, and the answer if one is given.
func (s *state) closeVote(answer *int) {
	q := s.question
	if q.Open {
		q.Open, q.Voters, q.Totals = false, len(s.ballot.Votes), append(slices.Clip(q.Totals), s.tally())
	}
	q.Answer = answer
	s.setQuestion(q)
}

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

// awaits reports whether a question of that kind still waits for the network's answer.
func (s *state) awaits(kind string) bool { return s.question.Kind == kind && s.question.Answer == nil }

// dropSceneQuestion puts away a question about a scene that has just been replaced.
func (s *state) dropSceneQuestion() {
	if s.question.ID != 0 && s.question.Kind != choiceQuestion {
		s.startRound(Question{})
	}
}

// gradeStep answers a question about a weight from the step that is being walked.
func (s *state) gradeStep() {
	change := s.lab.WalkedChange(s.question.Weight)
	s.closeVote(new(slices.Index([]bool{change > 0, change < 0, true}, true)))
}

// watchLab answers the other questions when a run ends, and drops a question that
// was about another network.
func (s *state) watchLab() {
	q, ranOn := s.question, s.wasRunning && !s.lab.Running() && s.lab.Epoch() > s.ballot.Epoch
	s.wasRunning = s.lab.Running()
	switch {
	case q.ID == 0 || q.Kind == choiceQuestion:
	case !slices.Equal(s.ballot.Widths, s.lab.Setup().Network.Widths()):
		s.startRound(Question{})
	case s.lab.Epoch() < s.ballot.Epoch: // after a reset or a rewind, the next run starts from there
		s.ballot.Epoch, s.fresh.Ballot = s.lab.Epoch(), cmp.Or(s.fresh.Ballot, &ballot{})
	case ranOn && s.awaits(colourQuestion):
		s.closeVote(new(s.lab.ClassAt(q.Spot[0], q.Spot[1])))
	case ranOn && s.awaits(scoreQuestion):
		score := s.lab.Score()
		s.closeVote(new(min(score.Total-score.Correct, 1)))
	}
}
