package lab

import (
	"reflect"
	"testing"
)

func TestARestoredLabTrainsAgainToTheSameWeightsAndPath(t *testing.T) {
	w := watch(t, `{"data":{"points":[[0.5,0.5,1],[-0.5,0.5,0],[0.1,-0.9,0]]},"network":{"hidden":[]}}`)
	run := func(frames int) {
		for range frames {
			w.Tick(1)
			w.Work(func() bool { return true })
		}
		w.look()
	}
	w.must(w.Play(100))
	run(50)
	w.Pause()
	w.must(w.SetWeights([]int{0}, []float64{-3}))
	w.must(w.Play(2))
	run(0)
	stored := w.TakeExact(true)
	if run(30); w.NeedsExact() {
		t.Fatal("plain training would be stored")
	}
	live := w.Lab
	w.restart(stored)
	if got, want := w.corners([]int{0, 1}), live.corners([]int{0, 1}); !reflect.DeepEqual(got, want) || !reflect.DeepEqual(w.State(), live.State()) {
		t.Errorf("the path has %d corners and ends on %v, want %d and %v", len(got), w.State(), len(want), live.State())
	}

	w.Tick(1)
	if w.Work(func() bool { return false }); !w.NeedsExact() {
		t.Error("an epoch that no frame shows would be lost")
	}
}
