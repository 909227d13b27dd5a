package lab

import (
	"fmt"
	"reflect"
	"testing"
)

// Each lab differs from the first in one thing that training depends on, and each is run twice with the same cache.
func TestSharedEpochsAreThoseThatALabWouldHaveTrained(t *testing.T) {
	shared := NewSharedEpochs()
	for _, choice := range [][3]string{
		{}, {`,"noise":1`, ``, ``}, {``, `,"activation":"relu"`, ``}, {``, `,"initScale":2`, ``},
		{``, ``, `,"rate":0.2`}, {``, ``, `,"shuffle":false`}, {``, ``, `,"optimizer":"adam"`},
		{``, `,"init":"zero"`, ``}, {``, `,"init":"zero","seed":2`, ``}, // the seed still shuffles the batches
	} {
		scene := fmt.Sprintf(`{"data":{"generate":{"count":250%s}},"network":{"hidden":[8,8]%s},"training":{"batch":50%s}}`, choice[0], choice[1], choice[2])
		alone, first, second := watch(t, scene), watch(t, scene), watch(t, scene)
		first.ShareEpochs(shared)
		second.ShareEpochs(shared)
		start := second.epochKey()
		for _, w := range []*watched{alone, first, second} {
			if _, isKnown := shared.Get(start); isKnown != (w == second) {
				t.Fatalf("in %s, whether the first epoch is known is %t", scene, isKnown)
			}
			w.must(w.Train(4))
			w.run(100)
			w.must(w.Step())
			w.look()
			if !reflect.DeepEqual(w.state(), alone.state()) || !reflect.DeepEqual(w.view, alone.view) {
				t.Errorf("in %s, sharing changed the weights, the curve or the walk", scene)
			}
		}
	}
}
