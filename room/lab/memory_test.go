package lab

import (
	"reflect"
	"runtime"
	"testing"

	"github.com/chalknet/chalknet/demos"
)

func TestALabThatRestsBetweenEpochsIsSmallAndTrainsTheSame(t *testing.T) {
	scene, err := demos.Parse([]byte(`{"network":{"hidden":[8,8,8,8,8,8]},"training":{"optimizer":"adam"},"data":{"generate":{"shape":"spiral","count":5000}}}`))
	if err != nil {
		t.Fatal(err)
	}
	heap := func() int {
		var memory runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&memory)
		return int(memory.HeapAlloc)
	}
	train := func(rest func(*Lab)) (l *Lab, bytes int) {
		before := heap()
		l = New(scene)
		for range 3 {
			if err := l.trainEpoch(); err != nil {
				t.Fatal(err)
			}
			rest(l)
		}
		return l, heap() - before
	}
	busy, busyBytes := train(func(*Lab) {})
	rested, restedBytes := train((*Lab).Rest)
	if restedBytes > busyBytes/5 || !reflect.DeepEqual(rested.trainer.State(), busy.trainer.State()) || rested.Score() != busy.Score() {
		t.Errorf("it holds %d bytes against %d, and scores %v against %v", restedBytes, busyBytes, rested.Score(), busy.Score())
	}
}
