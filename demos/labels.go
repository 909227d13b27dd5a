package demos

import (
	"math"

	"github.com/chalknet/chalknet/frontend/i18n"
)

// readOriginalLabels takes the labels that the points had before the output changed between classes and a number.
func (f *sceneFile) readOriginalLabels(scene *Scene) error {
	labels := f.Data.OriginalLabels
	if labels == nil {
		return nil
	}
	if len(labels) != len(f.Data.Points)+len(f.Data.HeldOut) || len(scene.Points) != len(f.Data.Points) {
		return i18n.New("scene.originalLabelCount")
	}
	for k, label := range labels {
		switch {
		case label == nil:
		case scene.Network.Classes() == 0 && (*label != math.Trunc(*label) || *label < 0 || *label >= MaxClasses):
			return i18n.New("scene.originalLabelNotClass", "index", k, "most", MaxClasses-1, "value", *label)
		case math.Abs(*label) > MaxValue:
			return i18n.New("scene.originalLabelTooLarge", "index", k, "limit", MaxValue)
		}
	}
	scene.OriginalLabels = labels
	return nil
}
