package poll

import (
	"maps"
	"slices"

	"github.com/chalknet/chalknet/room/protocol"
)

// Review returns the question as it would be with its vote revealed and the teacher's answer shown. It changes nothing, and is for teachers alone.
func (p *Poll) Review(isRemoved IsRemoved) protocol.Question {
	twin, q := *p, closed(*p.question)
	if !q.IsAnswered() && !p.IsAboutNetwork() {
		q = withTeachersAnswer(q, p.key.Written)
	}
	twin.publish(q, isRemoved)
	q = *twin.question
	q.Explanation, q.IsWithheld = p.key.Written.Explanation, false
	return q
}

// AllVoters returns the students who have voted in either round, in order.
func (p *Poll) AllVoters() []int {
	voters := slices.AppendSeq(slices.Collect(maps.Keys(p.votes)), maps.Keys(p.firstRound))
	slices.Sort(voters)
	return slices.Compact(voters)
}

// VotesOf returns a student's vote in each round in which they cast one.
func (p *Poll) VotesOf(student int) (votes []protocol.OwnVote) {
	if ballot, hasVoted := p.firstRound[student]; hasVoted {
		first := ballot.asOwnVote(p.question)
		first.Round = 1
		votes = append(votes, *first)
	}
	if last := p.VoteOf(student); last != nil {
		votes = append(votes, *last)
	}
	return votes
}
