//go:build soak

package main

import (
	"flag"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/chalknet/chalknet/cmd/internal/swarm"
)

// Undo keeps the deleted scenes of its last 200 changes, so memory levels off only after some 20 minutes.
var soakFor = flag.Duration("soak", 30*time.Minute, "how long to run a class for")

func TestMemoryAndGoroutinesStayFlat(t *testing.T) {
	p := serve(t)
	c, wifi := p.room("xor"), newBadWiFi(t, p.address, 300)
	students := must(swarm.Start(t.Context(), swarm.Options{JoinURL: wifi.joinURL(c), Students: classSize, Points: 3}))
	wifi.rough.Store(true)

	// The collector's next goal follows the live heap, and not the garbage of the moment.
	names := []string{"go_goroutines", "go_memstats_next_gc_bytes", "process_resident_memory_bytes", "process_open_fds"}
	samples, deleted := map[string][]float64{}, 0
	for start, round := time.Now(), 0; time.Since(start) < *soakFor; round++ {
		p.room("blobs").order(`"type":"train"`) // and then left, to be evicted
		// A room keeps every scene that has the class's work, until its list is full, so the teacher clears it.
		for shown := c.state().SceneID; deleted+1 < shown; deleted++ {
			c.order(fmt.Sprintf(`"type":"deleteScene","sceneId":%d`, deleted+1))
		}
		for _, command := range []string{
			fmt.Sprintf(`"type":"load","scene":%q`, []string{"xor", "blobs"}[round%2]), `"type":"setRules","mode":"contribute"`, `"type":"play"`,
			`"type":"ask","kind":"score"`, `"type":"pause"`, `"type":"step"`, `"type":"copyLab","epochs":100`, `"type":"showLab"`,
		} {
			c.order(command)
			time.Sleep(3 * time.Second)
			for _, name := range names {
				samples[name] = append(samples[name], p.metric(name))
			}
		}
	}
	t.Logf("%+v, through %d cuts", students.Status(), wifi.cuts.Load())
	must(0, students.Stop())
	for _, name := range names {
		var medians []float64
		for third := range slices.Chunk(samples[name], (len(samples[name])+2)/3) {
			medians = append(medians, slices.Sorted(slices.Values(third))[len(third)/2])
		}
		if t.Logf("%s: %.0f", name, medians); medians[2] > 1.1*medians[1] {
			t.Errorf("%s is still growing", name)
		}
	}
}
