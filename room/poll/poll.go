// Package poll is one question: its rounds, its votes and its grade.
package poll

import (
	"iter"
	"maps"
	"reflect"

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
	votes      Ballots // of this round
	firstRound Ballots // during the second
	wasRunning bool

	saved Record // only its question and key, as the journal has them
	// unsavedVotes is nil when the journal needs all the votes.
	unsavedVotes Ballots
}

// Ask opens a vote about a lab.
func Ask(id int, ask protocol.Ask, about *lab.Lab) (*Poll, error) {
	written, setup := ask.Question, about.Setup()
	if err := written.Check(setup); err != nil {
		return nil, refusal.New(refusal.OutOfRange, "poll.badQuestion", "cause", err)
	}
	if ask.Rounds < 0 || ask.Rounds > protocol.MaxRounds {
		return nil, refusal.New(refusal.OutOfRange, "poll.badRounds")
	}
	q := protocol.Question{
		ID: id, Kind: written.Kind, Measure: written.Measure, Target: written.Target, Class: int(written.Class),
		Open: true, Round: 1, Seconds: int(written.Seconds), TrainingOnly: written.IsAboutScore() && about.HasHeldOut(),
	}
	switch {
	case written.Kind == demos.WeightQuestion:
		q.Weight = int(written.Weight)
	case written.Kind == demos.SpotQuestion:
		q.Range = []float64{setup.Range[0], setup.Range[1]}
	case written.HasSpot():
		if q.Spot = written.Spot; setup.IsCurve() {
			q.Spot = []float64{written.Spot[0], setup.Middle()}
		}
	}
	p := &Poll{votes: Ballots{}, key: Key{
		Written: written, Rounds: int(ask.Rounds), Recipe: setup.Recipe, Widths: setup.Network.Widths(), Size: setup.Network.Size(), Epoch: about.Epoch(),
	}}
	_, q.Options = written.Words(setup.Network, q.TrainingOnly)
	p.publish(p.worded(q), nil) // nobody has voted
	return p, nil
}

// Question returns what every screen may know. It returns the same pointer until that changes.
func (p *Poll) Question() *protocol.Question { return p.question }

// publish makes q what screens know, once it has worked out all that follows from
// the votes and the key. It is the one place that decides what they may see of those.
func (p *Poll) publish(q protocol.Question, isRemoved IsRemoved) {
	rounds := p.rounds(isRemoved)
	if q.Voters = len(rounds[len(rounds)-1]); q.Open {
		rounds = rounds[:len(rounds)-1]
	}
	shown := q.Totals
	if q.Totals, q.Results = summarise(q, rounds, q.Open); q.Round > 1 && p.firstRound == nil && len(shown) > 0 {
		q.Totals = append([][]int{shown[0]}, q.Totals...) // an earlier release kept only the totals of a first round
	}

	written := p.key.Written
	isGraded := written.IsAboutNetwork() || written.HasTeachersAnswer()
	isOver := q.IsAnswered() || !isGraded && !q.Open && q.Round >= p.key.Rounds
	q.IsWithheld = !isOver && !written.IsAboutNetwork() && (isGraded || written.Explanation != "")
	if q.Explanation = ""; isOver {
		q.Explanation = written.Explanation
	}
	if !reflect.DeepEqual(&q, p.question) {
		p.question = &q
	}
}

// rounds returns the votes that count in each round so far.
func (p *Poll) rounds(isRemoved IsRemoved) [][]Ballot {
	if p.firstRound == nil {
		return [][]Ballot{p.votes.counted(isRemoved)}
	}
	return [][]Ballot{p.firstRound.counted(isRemoved), p.votes.counted(isRemoved)}
}

// IsAboutNetwork reports whether the network gives the answer.
func (p *Poll) IsAboutNetwork() bool { return p.key.Written.IsAboutNetwork() }

// Votes counts the votes of both rounds.
func (p *Poll) Votes() int { return len(p.votes) + len(p.firstRound) }

// Vote casts or changes a student's vote.
func (p *Poll) Vote(student int, vote protocol.Vote) error {
	switch q := p.question; {
	case int(*vote.Question) != q.ID || !q.Open:
		return ErrClosed
	case vote.Round != nil && int(*vote.Round) != q.Round:
		return refusal.New(refusal.Stale, "poll.otherRound")
	}
	ballot, err := ballotOf(vote, p.question)
	if err != nil {
		return err
	}
	p.votes[student] = ballot
	if p.unsavedVotes != nil {
		p.unsavedVotes[student] = ballot
	}
	return nil
}

// Withdraw deletes some students' votes from a round that is still open.
func (p *Poll) Withdraw(isWithdrawn func(student int) bool, isRemoved IsRemoved) {
	if p.question.Open {
		maps.DeleteFunc(p.votes, func(student int, _ Ballot) bool { return isWithdrawn(student) })
		p.unsavedVotes = nil
		p.Recount(isRemoved)
	}
}

// Voters yields the students who have voted in this round.
func (p *Poll) Voters() iter.Seq[int] { return maps.Keys(p.votes) }

// ErrClosed refuses a vote on a question that is not open.
var ErrClosed = refusal.New(refusal.Closed, "poll.closed")

// VoteOf returns nil if the student has not voted in this round.
func (p *Poll) VoteOf(student int) *protocol.OwnVote {
	ballot, hasVoted := p.votes[student]
	if !hasVoted {
		return nil
	}
	return ballot.asOwnVote(p.question)
}

// Tally returns how the vote stands so far.
func (p *Poll) Tally(isRemoved IsRemoved) *protocol.Tally {
	tally := &protocol.Tally{Question: p.question.ID, Round: p.question.Round}
	totals, results := summarise(*p.question, p.rounds(isRemoved), false)
	if tally.Results = results; totals != nil {
		tally.Totals = totals[len(totals)-1]
	}
	return tally
}

// Recount brings the number of voters, and the results that have been shown, into line with the votes.
func (p *Poll) Recount(isRemoved IsRemoved) { p.publish(*p.question, isRemoved) }

// Reveal closes the vote and shows its results. A second call does nothing, and so never gives the answer away.
func (p *Poll) Reveal(isRemoved IsRemoved) { p.publish(closed(*p.question), isRemoved) }

func closed(q protocol.Question) protocol.Question {
	if q.Open {
		q.Open, q.ClosesAt = false, 0
	}
	return q
}

// ShowAnswer closes the vote and shows the teacher's answer. With none, it shows the explanation without waiting for another round.
func (p *Poll) ShowAnswer(isRemoved IsRemoved) error {
	written := p.key.Written
	if written.IsAboutNetwork() || !written.HasTeachersAnswer() && written.Explanation == "" {
		return refusal.New(refusal.NotFound, "poll.noAnswer")
	}
	p.key.Rounds = p.question.Round
	p.publish(withTeachersAnswer(closed(*p.question), written), isRemoved)
	return nil
}

// Settle casts a vote that has been accepted before, and closes a question that only one student is asked.
// It shows all that need not wait for the network.
func (p *Poll) Settle(student int, vote protocol.OwnVote) {
	ballot := Ballot{protocol.ValueOr(vote.Value, float64(protocol.ValueOr(vote.Choice, 0)))}
	if vote.Spot != nil {
		ballot = Ballot(vote.Spot)
	}
	p.votes, p.unsavedVotes = Ballots{student: ballot}, nil
	nobodyIsRemoved := func(int) bool { return false }
	if p.ShowAnswer(nobodyIsRemoved) != nil {
		p.Reveal(nobodyIsRemoved)
	}
}

// AskAgain opens the second round, with its whole countdown.
func (p *Poll) AskAgain(isRemoved IsRemoved) error {
	q := *p.question
	if q.Open || q.IsAnswered() || q.Round == protocol.MaxRounds {
		return refusal.New(refusal.Closed, "poll.noSecondRound")
	}
	q.Open, q.Round, q.Seconds, q.ClosesAt = true, q.Round+1, int(p.key.Written.Seconds), 0
	p.firstRound, p.votes, p.unsavedVotes, p.key.TimeLeft = p.votes, Ballots{}, nil, 0
	p.publish(q, isRemoved)
	return nil
}
