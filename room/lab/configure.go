package lab

import (
	"slices"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/nn"
	"github.com/chalknet/chalknet/room/refusal"
)

// Configure changes settings. Training goes on unless the weights change shape, or the way that they start does.
func (l *Lab) Configure(settings demos.Settings) error {
	next, err := settings.Apply(l.setup)
	if err == nil && settings.Surface != nil {
		err = next.CheckSurfaceWeights()
	}
	if err != nil {
		return refusal.New(refusal.OutOfRange, "lab.badSetting", "cause", err)
	}
	return l.useSetup(next, settings.HeldOutShare != nil)
}

// useSetup also chooses the held-out points afresh, if deal is set.
func (l *Lab) useSetup(next demos.Setup, deal bool) error {
	before := l.setup
	points, err := l.points.suited(before, next, deal)
	if err != nil {
		return err
	}
	l.setup, l.trainer.Training, l.unsent.setup = next, next.Training, true
	l.relabelWithheld(before.Network.Classes(), next.Network.Classes())
	for k, point := range points {
		if point != l.points[k] {
			l.put(point)
		}
	}
	if !next.DrawsLike(before) {
		l.given.Weights, l.given.Epoch = nil, 0
	}
	switch {
	case !next.Network.Fits(before.Network) || !next.DrawsLike(before):
		l.Reset()
	case !next.Network.Equal(before.Network):
		l.useState(l.trainer.State())
		l.EndWalk()
	case next.Network.Cutoff() != before.Network.Cutoff():
		l.useState(l.trainer.State())
		l.unsent.frame = true
		l.rescoreWalk()
	}
	if state := l.trainer.State(); next.Training.Optimizer != before.Training.Optimizer && len(state.Velocity) > 0 {
		l.restartOptimizer()
	}
	if next.Training.Loss != before.Training.Loss || next.Training.Reduction != before.Training.Reduction || !next.Network.Equal(before.Network) {
		l.unsent.frame, l.pace.stopper = true, Stopper{}
	}
	return nil
}

// restartOptimizer leaves the epochs after a rewind as they are, since nothing has branched off them yet.
func (l *Lab) restartOptimizer() {
	fresh := withFreshOptimizer(l.trainer.State().Clone())
	if fresh.Epoch < l.history.latest {
		l.trainer.SetState(fresh)
	} else {
		l.restate(fresh)
	}
}

// withFreshOptimizer drops what one optimiser has gathered, which would mislead another.
func withFreshOptimizer(state nn.State) nn.State {
	return nn.State{Epoch: state.Epoch, Weights: state.Weights}
}

// suited returns the points as a new setup needs them: labelled for its kind of output, and perhaps dealt afresh.
func (ps Points) suited(before, next demos.Setup, deal bool) (Points, error) {
	had, classes := before.Network.Classes(), next.Network.Classes()
	if had == classes && !deal {
		return nil, nil
	}
	points := slices.Clone(ps)
	if deal {
		points.deal(next.HeldOutShare)
	}
	return points, points.relabel(had, classes)
}
