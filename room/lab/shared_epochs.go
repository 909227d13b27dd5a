package lab

import (
	"slices"

	"github.com/chalknet/chalknet/nn"
	"github.com/chalknet/chalknet/room/lru"
)

// An epoch with less work than this takes hardly longer than looking it up.
const workWorthSharing = 5e4

// SharedEpochs holds the epochs that students' labs have lately trained.
// A class starts from one lab and chooses among a few settings, so most students repeat a run that another has made.
type SharedEpochs = lru.Cache[epochKey, epochResult]

// NewSharedEpochs returns room for some 4,000 epochs of the largest network.
func NewSharedEpochs() *SharedEpochs { return lru.New[epochKey, epochResult](16 << 20) }

// ShareEpochs makes the lab look its epochs up before it trains them, or with nil train them all. The results are the same.
func (l *Lab) ShareEpochs(shared *SharedEpochs) { l.sharedEpochs = shared }

// epochKey covers all that an epoch depends on.
type epochKey struct {
	network, examples, numbers SurfaceKey
	training                   nn.Training
	seed                       int64
	epoch, updates             int
}

type epochResult struct {
	state nn.State
	cost  float64
}

// nextEpoch trains one epoch, or takes its result from a lab that has done the same, and returns the cost after it.
func (l *Lab) nextEpoch() (cost float64, _ error) {
	trainer := l.current()
	isShared := l.sharedEpochs != nil && l.epochWork >= workWorthSharing
	var key epochKey
	if isShared {
		key = l.epochKey()
		if known, found := l.sharedEpochs.Get(key); found {
			trainer.Advance(known.state)
			return known.cost, nil
		}
	}
	if err := trainer.Epoch(); err != nil {
		return 0, err
	}
	cost = trainer.Score().Cost
	if state := trainer.State(); isShared {
		const keyBytes = 400 // the cache holds it twice
		l.sharedEpochs.Put(key, epochResult{state.Clone(), cost}, keyBytes+8*(len(state.Weights)+len(state.Velocity)+len(state.Square)))
	}
	return cost, nil
}

func (l *Lab) epochKey() epochKey {
	state := l.trainer.State()
	numbers := keyOfNumbers(slices.Concat(state.Weights, state.Velocity, state.Square))
	return epochKey{l.costKey(), l.examplesKey(), numbers, l.trainer.Training, l.setup.Seed, state.Epoch, state.Updates}
}
