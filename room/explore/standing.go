package explore

import (
	"cmp"
	"math"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/nn"
	"github.com/chalknet/chalknet/room/lab"
	"github.com/chalknet/chalknet/room/protocol"
)

// The spread goes to every phone, so it has a budget of weights as well as of pictures.
const spreadWeights = 1000

// Standing is what the results need of one student's lab.
type Standing struct {
	Student int
	Frame   lab.Frame
	// HasOtherPoints says that its cost cannot be compared with the others'.
	HasOtherPoints bool

	setup     demos.Setup // as it was trained
	outcome   protocol.Outcome
	isRunning bool
	// plannedEpochs is where its run ended, or would have but for the scene's rule for stopping early.
	plannedEpochs int
	confusion     func() nn.Confusion
}

// StandingOf describes a lab, given its latest frame. It holds until the lab changes.
func StandingOf(student int, l *lab.Lab, frame lab.Frame) Standing {
	trained := l.Trained()
	s := Standing{Student: student, Frame: frame, setup: trained.Setup, isRunning: l.Running(), plannedEpochs: l.Epoch(), confusion: l.Confusion}
	if run := l.Run(); run.Why != nil && run.Until > 0 {
		s.plannedEpochs = run.Until
	}
	switch {
	case trained.HasDiverged:
		s.outcome = protocol.Diverged
	case !trained.HasTrained:
		s.outcome = protocol.Untrained
	case s.isRunning:
		s.outcome = protocol.Training
	case trained.IsMixed:
		s.outcome = protocol.Uneven
	}
	return s
}

// Detached returns a standing that needs its lab no longer, and is safe to share between goroutines.
func (s Standing) Detached() Standing {
	confusion := s.confusion()
	s.confusion = func() nn.Confusion { return confusion }
	return s
}

// Compare puts the lower cost first.
func (s Standing) Compare(other Standing) int {
	return byCost(s.Frame, other.Frame, s.Student, other.Student)
}

func byCost(a, b lab.Frame, studentA, studentB int) int {
	return cmp.Or(cmp.Compare(a.Cost, b.Cost), cmp.Compare(studentA, studentB))
}

// Thumbnail names the lab's network only if it is not the one that all started with.
func (s Standing) Thumbnail(alias string, common nn.Shape) protocol.Thumbnail {
	thumbnail := protocol.Thumbnail{Alias: alias, Frame: s.Frame}
	if !s.setup.Network.Equal(common) {
		thumbnail.Network = &s.setup.Network
	}
	return thumbnail
}

// Summarise returns the spread, without its samples, of labs that began with one setup and come lowest cost first.
func Summarise(ranked []Standing, base demos.Setup) *protocol.Spread {
	spread := &protocol.Spread{Labs: len(ranked), Bins: make([]int, protocol.SpreadBins), Network: base.Network, Experiment: experimentOf(ranked, base)}
	if len(ranked) > 0 {
		// A few runs that blew up must not squeeze the rest into one bin.
		spread.Highest = roundUp(float64(ranked[len(ranked)*19/20].Frame.Cost))
	}
	for _, s := range ranked {
		spread.Bins[int(min(float64(s.Frame.Cost)/spread.Highest*protocol.SpreadBins, protocol.SpreadBins-1))]++
		if s.Frame.Correct == s.Frame.Total {
			spread.Solved++
		}
		if s.isRunning {
			spread.Training++
		}
	}
	return spread
}

// Samples returns as many labs as a spread may picture, evenly spaced from the first to the last.
func Samples(ranked []Standing) []Standing {
	largest := 1
	for _, s := range ranked {
		largest = max(largest, len(s.Frame.Weights))
	}
	return evenly(ranked, min(max(spreadWeights/largest, 2), protocol.SpreadSamples))
}

// roundUp returns the next number with one digit, from 0.01 up.
func roundUp(cost float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(max(cost, 0.01))))
	return math.Floor(cost/power+1) * power
}
