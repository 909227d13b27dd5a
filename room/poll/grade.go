package poll

import (
	"reflect"
	"slices"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/lab"
)

// Key is what grades a question. No student may see it.
type Key struct {
	Written demos.Question `json:"written,omitzero"`
	// Answers has the options that the teacher marked, in a record that is too old to have Written.
	Answers []int `json:"answers,omitempty"`
	Rounds  int   `json:"rounds,omitempty"` // that are planned
	// TimeLeft is what remained of the countdown when it was last suspended, in milliseconds.
	TimeLeft int64 `json:"timeLeft,omitempty"`
	// IsBeingEdited says that the lesson's question has been lost to a mistake in its scene, and may yet come back.
	IsBeingEdited bool `json:"edited,omitempty"`
	// These describe the network and the dataset that the question is about.
	Recipe *demos.Recipe `json:"recipe,omitempty"`
	Widths []int         `json:"widths,omitempty"`
	Size   int           `json:"size,omitempty"`
	// Epoch is where the run that answers it starts, or where the Step that answered it ended.
	Epoch int `json:"epoch,omitempty"`
	// Until is where that run is to end, if it has an end of its own. A pause before then answers nothing.
	Until int `json:"until,omitempty"`
}

// GradeStep answers a question about a weight, just after a Step. The answer is the
// whole epoch's: one batch's update starts from a value that the class never saw, and depends on which point is P.
func (p *Poll) GradeStep(l *lab.Lab, isRemoved IsRemoved) {
	if p.question.Kind != demos.WeightQuestion || p.question.Answer != nil {
		return
	}
	l.FollowWeight(p.question.Weight)
	change := l.EpochChange(p.question.Weight)
	p.publish(withRightOptions(closed(*p.question), slices.Index([]bool{change > 0, change < 0, true}, true)), isRemoved)
	p.key.Epoch = l.Epoch()
}

// Follow looks at the lab after any change, and answers the question if its run has
// ended. It reports false once the question no longer applies to the lab.
func (p *Poll) Follow(l *lab.Lab, isRemoved IsRemoved) bool {
	switch q := p.question; {
	case !p.IsAboutNetwork():
	case !p.fits(l.Setup()):
		return false
	case q.Kind == demos.WeightQuestion:
		// Its answer is true of one Step, and would mislead beside any other.
		return q.Answer == nil || l.Epoch() == p.key.Epoch && !l.Running()
	case !q.IsAnswered():
		p.followRun(l, isRemoved)
	}
	return true
}

func (p *Poll) fits(setup demos.Setup) bool {
	q := p.question
	isSame := slices.Equal(p.key.Widths, setup.Network.Widths()) && p.key.Size == setup.Network.Size() && reflect.DeepEqual(p.key.Recipe, setup.Recipe)
	return isSame && (q.Range == nil || slices.Equal(q.Range, setup.Range[:])) && p.key.Written.CheckNetwork(setup) == nil
}

func (p *Poll) followRun(l *lab.Lab, isRemoved IsRemoved) {
	if p.key.Written.IsAboutScore() && p.question.TrainingOnly != l.HasHeldOut() {
		q := *p.question
		q.TrainingOnly = !q.TrainingOnly
		p.publish(p.worded(q), isRemoved)
	}
	run := l.Run()
	hasStopped := p.wasRunning && !run.Running
	hasEnded := l.Epoch() > p.key.Epoch && l.Epoch() >= p.key.Until || run.Why != nil || run.Problem != nil
	p.wasRunning, p.key.Epoch = run.Running, min(p.key.Epoch, l.Epoch()) // after a reset or a rewind, the run starts from there
	switch {
	case hasStopped && hasEnded && l.Score().Total > 0:
		p.publish(withNetworksAnswer(closed(*p.question), p.key.Written.Tolerance, l), isRemoved)
	case l.WillStop():
		p.key.Until = run.Until
	case run.Problem != nil || run.Until == 0 && run.Speed == 0: // the run cannot go on, or a reset, a rewind or a Step has done away with it
		p.key.Until = 0
	}
}

// Interrupt says that the run has been stopped on the way to something else, and so has not ended.
func (p *Poll) Interrupt() { p.wasRunning = false }

// EpochsLeft counts those that a paused run must still train, to answer the question.
func (p *Poll) EpochsLeft(epoch int) int {
	if p.question.IsAnswered() {
		return 0
	}
	return max(p.key.Until-epoch, 0)
}
