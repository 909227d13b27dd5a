package room_test

import (
	"fmt"
	"testing"
	"testing/synctest"

	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
	"github.com/chalknet/chalknet/room/sqlite"
)

var commandSeeds = []string{
	addBlue, explore, `"type":"editPoint","point":3,"x1":0.5`, `"type":"configure","hidden":[3,2],"rate":0.3`,
	`"type":"setNeuron","layer":0,"neuron":1,"w":[1,2],"b":0`, `"type":"train","epochs":3`, `"type":"rewind","epoch":0`,
	`"type":"focus","view":"matrices"`, `"type":"turn","by":2`, `"type":"ask","kind":"colour","spot":[0,0]`,
	`"type":"load","scene":{"data":{"points":[[0,0,1]]}}`, `"type":"loadLesson","lesson":` + shortLesson,
	`"type":"eraseRegion","x1":[0,1],"x2":[0,1]`, `"type":"generate","shape":"spiral","noise":0.1`,
}

// sendAndRestart sends a command to a class in mid-Step. Whatever the room
// accepts, its screens and its journal must take too.
func sendAndRestart(t *testing.T, store *sqlite.Store, fields string) protocol.Answer {
	t.Helper()
	c := newClassIn(t, store, `"xor"`)
	screen := c.watch(c.teacher)
	c.accept(c.student(), addBlue)
	c.accept(c.teacher, `"type":"step"`)
	answer := c.send(c.teacher, fmt.Appendf(nil, `{"id":"fuzz",%s}`, fields))
	screen.untilSeq(answer.Seq).leave()
	c.restart()
	return answer
}

// A seed that is refused would lead the fuzzer no further than the refusal.
func TestEveryFuzzSeedIsAccepted(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		store := openStore(t, t.TempDir())
		for _, fields := range commandSeeds {
			if answer := sendAndRestart(t, store, fields); answer.Error != nil {
				t.Errorf("%s: %v", fields, answer.Error)
			}
		}
	})
}

// The fuzzer uses the real clock, so that all its inputs can share one store.
func FuzzCommand(f *testing.F) {
	for _, fields := range commandSeeds {
		f.Add(fields)
	}
	store := openStore(f, f.TempDir())
	f.Fuzz(func(t *testing.T, fields string) {
		if answer := sendAndRestart(t, store, fields); answer.Error != nil && answer.Error.Code == refusal.Unavailable {
			t.Fatal(answer.Error)
		}
	})
}
