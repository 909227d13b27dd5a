package demos

import (
	"errors"
	"fmt"
	"math"
)

// readOriginalLabels takes the labels that the points had before the output changed between classes and a number.
func (f *sceneFile) readOriginalLabels(scene *Scene) error {
	labels := f.Data.OriginalLabels
	if labels == nil {
		return nil
	}
	if len(labels) != len(f.Data.Points)+len(f.Data.HeldOut) || len(scene.Points) != len(f.Data.Points) {
		return errors.New("data.originalLabels needs one label or null for each row of data.points and then of data.heldOut, which must list any that are held out")
	}
	for k, label := range labels {
		switch {
		case label == nil:
		case scene.Network.Classes() == 0 && (*label != math.Trunc(*label) || *label < 0 || *label >= MaxClasses):
			return fmt.Errorf("data.originalLabels[%d] must be a class from 0 to %d, not %g", k, MaxClasses-1, *label)
		case math.Abs(*label) > MaxValue:
			return fmt.Errorf("data.originalLabels[%d] must stay within ±%g", k, MaxValue)
		}
	}
	scene.OriginalLabels = labels
	return nil
}
