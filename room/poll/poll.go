// Package poll is one question: its rounds, its votes and its grade.
package poll

import (
	"iter"
	"maps"
	"reflect"
	"slices"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/lab"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
)

// IsRemoved reports whether a student has been removed. Their votes are kept, and count again if they are readmitted.
type IsRemoved func(student int) bool

// Poll is not safe for concurrent use.
type Poll struct {
	question   *protocol.Question // replaced and never changed, so that its address says whether it is news
	key        Key
	votes      map[int]int // each voter's choice in this round
	firstRound map[int]int // during the second
	wasRunning bool

	saved Record // only its question and key, as the journal has them
	// unsavedVotes is nil when the journal needs all the votes.
	unsavedVotes map[int]int
}

// Ask opens a vote about a lab.
func Ask(id int, written demos.Question, about *lab.Lab) (*Poll, error) {
	setup := about.Setup()
	if err := written.Check(setup); err != nil {
		return nil, refusal.New(refusal.OutOfRange, "poll.badQuestion", "cause", err)
	}
	q := protocol.Question{ID: id, Kind: written.Kind, HasTeX: written.HasTeX, Open: true, Round: 1}
	switch written.Kind {
	case demos.WeightQuestion:
		q.Weight = int(written.Weight)
	case demos.ColourQuestion:
		q.Spot = written.Spot
	}
	key := Key{Answers: written.RightOptions(), Recipe: setup.Recipe, Widths: setup.Network.Widths(), Size: setup.Network.Size(), Epoch: about.Epoch()}
	return &Poll{question: worded(q, written, about), key: key, votes: map[int]int{}}, nil
}

func worded(q protocol.Question, written demos.Question, about *lab.Lab) *protocol.Question {
	q.TrainingOnly = q.Kind == demos.ScoreQuestion && about.HasHeldOut()
	text, options := written.Words(about.Setup().Network, q.TrainingOnly)
	q.Text, q.Options = text.English, options
	return &q
}

// Question returns what every screen may know. It returns the same pointer until that changes.
func (p *Poll) Question() *protocol.Question { return p.question }

// IsAboutNetwork reports whether the network gives the answer.
func (p *Poll) IsAboutNetwork() bool { return p.question.Kind != demos.ChoiceQuestion }

// Votes counts the votes of both rounds.
func (p *Poll) Votes() int { return len(p.votes) + len(p.firstRound) }

// Vote casts or changes a student's vote.
func (p *Poll) Vote(student int, vote protocol.Vote) error {
	switch q := p.question; {
	case int(*vote.Question) != q.ID || !q.Open:
		return ErrClosed
	case vote.Round != nil && int(*vote.Round) != q.Round:
		return refusal.New(refusal.Stale, "poll.otherRound")
	case *vote.Choice < 0 || int(*vote.Choice) >= len(q.Options):
		return refusal.New(refusal.OutOfRange, "poll.noSuchOption", "last", len(q.Options)-1)
	}
	p.votes[student] = int(*vote.Choice)
	if p.unsavedVotes != nil {
		p.unsavedVotes[student] = int(*vote.Choice)
	}
	return nil
}

// Voters yields the students who have voted in this round.
func (p *Poll) Voters() iter.Seq[int] { return maps.Keys(p.votes) }

// ErrClosed refuses a vote on a question that is not open.
var ErrClosed = refusal.New(refusal.Closed, "poll.closed")

// VoteOf returns nil if the student has not voted in this round.
func (p *Poll) VoteOf(student int) *protocol.OwnVote {
	choice, hasVoted := p.votes[student]
	if !hasVoted {
		return nil
	}
	return &protocol.OwnVote{Question: p.question.ID, Round: p.question.Round, Choice: choice}
}

// Tally returns the totals of this round so far.
func (p *Poll) Tally(isRemoved IsRemoved) *protocol.Tally {
	totals, _ := p.count(p.votes, isRemoved)
	return &protocol.Tally{Question: p.question.ID, Round: p.question.Round, Totals: totals}
}

func (p *Poll) count(votes map[int]int, isRemoved IsRemoved) (totals []int, voters int) {
	totals = make([]int, len(p.question.Options))
	for student, choice := range votes {
		if !isRemoved(student) {
			totals[choice]++
			voters++
		}
	}
	return totals, voters
}

// Recount brings the number of voters, and the totals that have been shown, into line with the votes.
func (p *Poll) Recount(isRemoved IsRemoved) {
	q := *p.question
	q.Totals = slices.Clone(q.Totals)
	if p.firstRound != nil {
		q.Totals[0], _ = p.count(p.firstRound, isRemoved)
	}
	var totals []int
	if totals, q.Voters = p.count(p.votes, isRemoved); !q.Open {
		q.Totals[len(q.Totals)-1] = totals
	}
	if !reflect.DeepEqual(&q, p.question) {
		p.question = &q
	}
}

// Reveal closes the vote and shows its totals. A second call does nothing, and so never gives the answer away.
func (p *Poll) Reveal(isRemoved IsRemoved) {
	if q := *p.question; q.Open {
		totals, voters := p.count(p.votes, isRemoved)
		q.Open, q.Voters, q.Totals = false, voters, append(slices.Clip(q.Totals), totals)
		p.question = &q
	}
}

// ShowAnswer closes the vote and shows the options that the teacher marked.
func (p *Poll) ShowAnswer(isRemoved IsRemoved) error {
	if len(p.key.Answers) == 0 {
		return refusal.New(refusal.NotFound, "poll.noAnswer")
	}
	p.answer(isRemoved, p.key.Answers...)
	return nil
}

func (p *Poll) answer(isRemoved IsRemoved, right ...int) {
	p.Reveal(isRemoved)
	q := *p.question
	if q.Answer = &right[0]; len(right) > 1 {
		q.Answers = right
	}
	p.question = &q
}

// AskAgain opens the second round.
func (p *Poll) AskAgain() error {
	q := *p.question
	if q.Open || q.Answer != nil || q.Round == protocol.MaxRounds {
		return refusal.New(refusal.Closed, "poll.noSecondRound")
	}
	q.Open, q.Round, q.Voters = true, q.Round+1, 0
	p.question, p.firstRound, p.votes, p.unsavedVotes = &q, p.votes, map[int]int{}, nil
	return nil
}
