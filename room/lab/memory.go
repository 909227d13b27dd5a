package lab

// keptScratchBytes is the most that a lab at rest keeps for its next epoch.
const keptScratchBytes = 256 << 10

// Rest frees the memory that a large lab needs only while it computes, which is up to 10 MB.
// Its next epoch then takes longer, and gives the same numbers.
func (l *Lab) Rest() {
	if !l.staleTrainer && l.setup.Network.ScratchBytes(len(l.points)) > keptScratchBytes {
		l.trainer.FreeScratch()
		l.staleTrainer = true
	}
}

// RestingBytes is about how much memory the lab keeps at rest, beside its points.
func (l *Lab) RestingBytes() int {
	return l.history.bytes() + min(l.setup.Network.ScratchBytes(len(l.points)), keptScratchBytes)
}
