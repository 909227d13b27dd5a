package room_test

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/chalknet/chalknet/room/refusal"
	"github.com/chalknet/chalknet/room/sqlite"
)

// Whatever a room accepts, its screens and its journal must take too.
func FuzzCommand(f *testing.F) {
	for _, fields := range []string{
		addBlue, explore, `"type":"editPoint","point":3,"x1":0.5`, `"type":"configure","hidden":[3,2],"rate":0.3`,
		`"type":"setNeuron","neuron":1,"weights":[1,2],"bias":0`, `"type":"train","epochs":3`, `"type":"rewind","epoch":0`,
		`"type":"focus","view":"matrices"`, `"type":"turn","page":2`, `"type":"ask","kind":"colour","spot":[0,0]`,
		`"type":"load","scene":{"data":{"points":[[0,0,1]]}}`, `"type":"loadLesson","lesson":` + shortLesson,
		`"type":"eraseRegion","x1":[0,1],"x2":[0,1]`, `"type":"generate","shape":"spiral","noise":0.1`,
	} {
		f.Add(fields)
	}
	store := must(sqlite.Open(f.Context(), filepath.Join(f.TempDir(), "rooms.db")))
	f.Cleanup(func() { store.Close() })
	f.Fuzz(func(t *testing.T, fields string) {
		c := newClassIn(t, store, `"xor"`)
		screen := c.watch(c.teacher)
		c.accept(c.teacher, `"type":"step"`)
		answer := c.send(c.teacher, fmt.Appendf(nil, `{"id":"fuzz",%s}`, fields))
		if answer.Error != nil && answer.Error.Code == refusal.Unavailable {
			t.Fatal(answer.Error)
		}
		screen.untilSeq(answer.Seq).leave()
		c.restart()
	})
}
