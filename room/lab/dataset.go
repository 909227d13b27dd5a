package lab

import "github.com/chalknet/chalknet/demos"

// LoadDataset is Load for the same experiment on other points. The pinned runs stay, and so does an analysis on show.
func (l *Lab) LoadDataset(scene demos.Scene) {
	view, pins := l.focus.View, l.pinned
	l.Load(scene)
	l.setPinned(pins)
	if demos.IsAnalysis(view) {
		l.focus.View = view
	}
}
