package lab

// longestCatchUp is about a tenth of a second of training, which is as long as a room may stand still.
const longestCatchUp = 10 * firstSpacing

// CatchUp trains labs that no screen is showing, at once, within one bound on the work of all its runs. Its zero value has done none.
type CatchUp struct{ spent float64 }

// LongCatchUp has ten times the bound, for labs that are trained once and then shared by many rooms.
func LongCatchUp() CatchUp { return CatchUp{spent: -9 * longestCatchUp} }

// Train takes a lab up to an epoch. It leaves alone a run that stopped by itself, and one that would take too long.
func (c *CatchUp) Train(l *Lab, epoch int) {
	epochs := epoch - l.Epoch()
	work := float64(epochs) * l.EpochWork()
	if epochs <= 0 || c.spent+work > longestCatchUp || l.run.Why != nil || l.Train(epochs) != nil {
		return
	}
	c.spent += work
	for l.Running() {
		l.Tick(1)
		l.Work(func() bool { return true })
	}
	l.EndWalk()
	l.addFrame()
}

// EpochWork estimates how many multiplications one epoch takes as long as.
func (l *Lab) EpochWork() float64 {
	const overhead = 400 // which is most of it for a few weights and points
	return overhead + workOf(l.setup.Network, l.setup.Training, len(l.points))
}
