package classroom

import (
	"slices"
	"time"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/lab"
)

// ForkOfScene returns a private lab's start that is the same as that of one of a lesson's scenes, counted from 1.
// For a scene with no lab, it is the lab that the scene would carry on from.
func ForkOfScene(l *demos.Lesson, number int) Fork {
	empty, _ := demos.Resolve(nil)
	part, start := l.Parts[number-1], New(empty, l, "", time.Time{}).labBefore(number)
	_ = openPart(start, part, new(lab.CatchUp)) // a room skips settings that do not fit, too
	start.Describe(part.Title, "")
	saved := start.Save()

	scene := demos.Scene{Setup: saved.Setup}
	if part.Scene == nil || part.View != "" {
		scene.View = part.View
	}
	if !slices.Equal(scene.Start(), saved.State.Weights) { // or else they go on following the seed
		scene.Weights = saved.State.Weights
	}
	training, heldOut := saved.Where(func(p lab.Point) bool { return !p.HeldOut }), saved.Where(func(p lab.Point) bool { return p.HeldOut })
	for _, point := range slices.Concat(training, heldOut) {
		if point.HeldOut {
			scene.HeldOut = append(scene.HeldOut, point.Example)
		} else {
			scene.Points = append(scene.Points, point.Example)
		}
		var original *float64
		if point.HasOriginalY {
			original = &point.OriginalY
		}
		scene.OriginalLabels = append(scene.OriginalLabels, original)
	}
	return Fork{Scene: scene, Epoch: saved.State.Epoch, Pinned: saved.Pinned}
}
