package lab

import (
	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/frontend/i18n"
	"github.com/chalknet/chalknet/nn"
)

// The held-out cost wanders, above all with mini-batches, so it gets this many epochs to fall again.
const patience = 100

// Stopper applies a scene's rule for ending a run early. The zero value starts a run.
type Stopper struct {
	best      nn.Score
	bestEpoch int
}

// Check looks at the epoch just trained, and returns the reason to stop, if there is one.
func (s *Stopper) Check(setup demos.Setup, trainer *nn.Trainer) *i18n.Message {
	switch epoch := trainer.State().Epoch; setup.Stop {
	case demos.AllRightStop:
		if score := trainer.Score(); score.Correct == score.Total {
			return i18n.New("lab.stoppedAllRight", "epoch", epoch)
		}
	case demos.HeldOutStop:
		score := trainer.HeldOutScore()
		if score.Total == 0 || score.Total != s.best.Total || score.Cost < s.best.Cost {
			s.best, s.bestEpoch = score, epoch
		} else if epoch-s.bestEpoch >= patience {
			return i18n.New("lab.stoppedHeldOut", "epoch", epoch, "best", s.bestEpoch)
		}
	}
	return nil
}
