package lab

import (
	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/nn"
	"github.com/chalknet/chalknet/room/refusal"
)

// Trained says how a lab's weights came about. Its settings do not, since they can change without any training.
type Trained struct {
	// Setup is the lab's, with the training settings of its last epoch. The cost function stays the one that measures it now.
	Setup       demos.Setup
	HasTrained  bool // since it was reset or copied
	IsMixed     bool // not every epoch had these settings
	HasDiverged bool
}

// lastRules is what a copy remembers of its training, in place of marks.
type lastRules struct {
	Training nn.Training `json:"training"`
	Network  nn.Shape    `json:"network"`
	IsMixed  bool        `json:"mixed,omitempty"`
}

func (r lastRules) are(training nn.Training, network nn.Shape) bool {
	return r.Training == training && r.Network.Equal(network)
}

// noteRules comes before each epoch of a copy.
func (h *history) noteRules(setup demos.Setup) {
	if h.last == nil || !h.last.are(setup.Training, setup.Network) {
		h.last = &lastRules{setup.Training, setup.Network, h.last != nil}
	}
}

// rulesUpTo reads the marks for the epochs that led to one. If none did, it returns those of the first mark.
func (h *history) rulesUpTo(epoch int) lastRules {
	marks := h.marks.items[:max(h.markFor(epoch-1), 0)+1]
	rules := lastRules{Training: marks[len(marks)-1].Training, Network: marks[len(marks)-1].Network}
	for _, m := range marks {
		rules.IsMixed = rules.IsMixed || !rules.are(m.Training, m.Network)
	}
	return rules
}

// Trained says how the weights came about.
func (l *Lab) Trained() Trained {
	trained := Trained{Setup: l.setup, HasDiverged: l.run.Problem != nil && l.run.Problem.Code == refusal.Diverged}
	trained.HasTrained = l.history.last != nil || !l.isCopy && l.Epoch() > l.history.earliest()
	var rules lastRules
	switch {
	case l.history.last != nil:
		rules = *l.history.last
	case trained.HasTrained || len(l.curve) > 0 && int(l.curve[0].Epoch) < l.Epoch(): // a copy may begin with the class's training
		rules = l.history.rulesUpTo(l.Epoch())
	default:
		return trained
	}
	training := &trained.Setup.Training
	*training = rules.Training
	training.Loss, training.Reduction = l.setup.Training.Loss, l.setup.Training.Reduction
	trained.IsMixed = rules.IsMixed || !rules.are(*training, l.setup.Network)
	return trained
}

// Confusion counts how the test points are classified, or the training points if there are none.
func (l *Lab) Confusion() nn.Confusion {
	if l.HasHeldOut() {
		return l.current().EvaluateHeldOut().Confusion
	}
	return l.current().Evaluate().Confusion
}
