package main

import (
	"bytes"
	"flag"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/chalknet/chalknet/cmd/internal/swarm"
	"github.com/chalknet/chalknet/room/protocol"
)

var kills = flag.Int("kills", 3, "how often to kill the server; make soak raises it")

const classSize = 300

func TestNothingAcknowledgedIsLostOrDoubledByKillsAndBadWiFi(t *testing.T) {
	slow(t)
	t.Parallel()
	each := min(*kills, 16) // a plot holds 5,000 points
	p := serve(t)
	c, key, wifi := p.room("xor"), p.hostKey(), newBadWiFi(t, p.address, 30)
	c.order(fmt.Sprintf(`"type":"setRules","quota":%d`, each))
	students := must(swarm.Start(t.Context(), swarm.Options{
		JoinURL: wifi.joinURL(c), Students: classSize, Points: each, KeepViews: true, Seed: 7,
		Pause: time.Duration(*kills) * 1500 * time.Millisecond / time.Duration(each),
	}))
	defer func() { must(0, students.Stop()) }() // it says why, if they have left early
	wifi.rough.Store(true)
	played := c.send(`{"type":"play","id":"play"}`)

	random := rand.New(rand.NewPCG(7, 7))
	for _, added := range slices.Sorted(slices.Values(random.Perm(classSize * each * 9 / 10)[:*kills])) {
		eventually(t, "points arrive", func() bool { return students.Status().Added >= added })
		time.Sleep(time.Duration(random.Int64N(int64(400 * time.Millisecond))))
		p.kill()
		p.start()
	}
	eventually(t, "every point is acknowledged", func() bool { return students.Status().Added == classSize*each })
	if again := c.send(`{"type":"play","id":"play"}`); again != played || p.hostKey() != key || !c.state().Running {
		t.Errorf("the repeat got %+v, want %+v, with the run going on", again, played)
	}
	wifi.rough.Store(false)
	eventually(t, "all are back", func() bool { return students.Status().Connected == classSize })
	ended := c.order(`"type":"end"`)
	await(t, "the students leave", students.Done())

	state := c.checkAgainst(students, ended.Seq)
	p.kill()
	p.start()
	if !reflect.DeepEqual(c.state(), state) {
		t.Error("one more kill changed the state")
	}
	if t.Logf("%d edits through %d kills, %d cuts and %d stalls", students.Status().Added, *kills, wifi.cuts.Load(), wifi.stalls.Load()); wifi.cuts.Load() == 0 {
		t.Error("no connection was cut")
	}
}

// checkAgainst checks that a class on XOR holds just what its students had acknowledged, and that they all saw the same.
func (c class) checkAgainst(students *swarm.Swarm, lastSeq uint64) protocol.State {
	t, state, reports := c.server.t, c.state(), students.Reports()
	var acknowledged, stored []int
	for _, report := range reports {
		acknowledged = append(acknowledged, report.Added...)
		if !bytes.Equal(report.Snapshot, reports[0].Snapshot) {
			t.Fatalf("two students differ:\n%.500s\n%.500s", report.Snapshot, reports[0].Snapshot)
		}
	}
	for _, point := range state.Points[24:] {
		stored = append(stored, point.ID)
	}
	if slices.Sort(acknowledged); !slices.Equal(stored, acknowledged) || students.Status().LowestSeq != lastSeq {
		t.Errorf("stored %v, but acknowledged %v, with %+v", stored, acknowledged, students.Status())
	}
	return state
}
