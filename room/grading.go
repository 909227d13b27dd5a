package room

import (
	"cmp"
	"slices"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/demos/strictjson"
)

// awaits reports whether a question of that kind still waits for the network's answer.
func (s *state) awaits(kind string) bool { return s.question.Kind == kind && s.question.Answer == nil }

// dropSceneQuestion puts away a question about a scene that has just been replaced.
func (s *state) dropSceneQuestion() {
	if s.question.ID != 0 && s.question.Kind != demos.ChoiceQuestion {
		s.startRound(Question{})
	}
}

// gradeStep answers a question about a weight, and makes the walk spell that weight out. The answer is the
// whole epoch's: one batch's update starts from a value that the class never saw, and depends on which point is P.
func (s *state) gradeStep() {
	s.lab.FollowWeight(s.question.Weight)
	change := s.lab.EpochChange(s.question.Weight)
	s.closeVote(new(slices.Index([]bool{change > 0, change < 0, true}, true)))
}

// watchLab answers the other questions when a run ends, and drops a question that
// was about another network.
func (s *state) watchLab() {
	q, ranOn := s.question, s.wasRunning && !s.lab.Running() && s.lab.Epoch() > s.ballot.Epoch
	s.wasRunning = s.lab.Running()
	switch {
	case q.ID == 0 || q.Kind == demos.ChoiceQuestion:
	case !s.questionFits():
		s.startRound(Question{})
	case s.lab.Epoch() < s.ballot.Epoch: // after a reset or a rewind, the next run starts from there
		s.ballot.Epoch, s.fresh.Ballot = s.lab.Epoch(), cmp.Or(s.fresh.Ballot, &ballot{})
	case ranOn && s.awaits(demos.ColourQuestion):
		s.closeVote(new(s.lab.ClassAt(q.Spot[0], q.Spot[1])))
	case ranOn && s.awaits(demos.ScoreQuestion):
		score := s.lab.Score()
		s.closeVote(new(min(score.Total-score.Correct, 1)))
	}
}

// questionFits reports whether the network is still one that the question can be about.
func (s *state) questionFits() bool {
	q, setup := s.question, s.lab.Setup()
	isSame := slices.Equal(s.ballot.Widths, setup.Network.Widths()) && (s.ballot.Size == 0 || s.ballot.Size == setup.Network.Size())
	return isSame && demos.Question{Kind: q.Kind, Weight: strictjson.Whole(q.Weight), Spot: q.Spot}.Check(setup) == nil
}
