package nn

// ScratchBytes is about how much memory a trainer needs to pass so many examples through a network.
func (s Shape) ScratchBytes(examples int) int {
	const matricesPerLayer, bytesPerNumber = 5, 8
	neurons := s.Outputs
	for _, count := range s.Hidden {
		neurons += count
	}
	return examples * neurons * matricesPerLayer * bytesPerNumber
}

// FreeScratch gives that memory up. The trainer keeps its state, and must be given its examples again.
func (t *Trainer) FreeScratch() {
	t.all, t.batch, t.heldOut = newPass(t.shape), newPass(t.shape), newPass(t.shape)
	t.SetExamples(nil)
}
