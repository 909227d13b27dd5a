package lab

// longestCatchUp is about a tenth of a second of training, which is as long as a room may stand still.
const longestCatchUp = 10 * firstSpacing

// CatchUp trains a lab that no screen is showing up to an epoch, at once. It leaves
// alone a run that stopped by itself, and one that would take too long.
func (l *Lab) CatchUp(epoch int) {
	epochs := epoch - l.Epoch()
	work := float64(epochs) * workOf(l.setup.Network, l.setup.Training, len(l.points))
	if epochs <= 0 || work > longestCatchUp || l.run.Why != nil || l.Train(epochs) != nil {
		return
	}
	for l.Running() {
		l.Tick(1)
		l.Work(func() bool { return true })
	}
	l.EndWalk()
	l.addFrame()
}
