//go:build unix

package main

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
)

var takeoverWithin = flag.Duration("takeover", time.Minute, "how long a dead node's room may go unserved; make soak holds it to 5s")

// freeze returns once every thread has stopped, which the signal alone does not wait for.
func (p *process) freeze() {
	must(0, p.Process.Signal(syscall.SIGSTOP))
	must(syscall.Wait4(p.Process.Pid, nil, syscall.WUNTRACED, nil))
}

func TestAnotherNodeTakesOverFromAnOwnerThatIsKilled(t *testing.T) {
	k := newCluster(t)
	l := k.lecture()
	for round := range (*kills + 9) / 10 {
		bookmark := fmt.Sprintf(`{"type":"bookmark","id":"once %d"}`, round)
		owner, other := k.roles()
		first := l.at(other).send(bookmark)
		killed := time.Now()
		owner.kill()
		eventually(t, "the room is served", l.at(other).isServed)
		if t.Log("served again after", time.Since(killed)); time.Since(killed) > *takeoverWithin {
			t.Error("that is too late")
		}
		if again := l.at(other).send(bookmark); again != first {
			t.Errorf("a repeat got %+v, want %+v", again, first)
		}
		owner.start()
		l.goesOn()
	}
	l.audit()
}

func TestAnOwnerThatWakesAfterItsLeaseWritesNothing(t *testing.T) {
	k := newCluster(t)
	c := k.room("xor")
	c.order(`"type":"play"`)
	owner, other := k.roles()
	console := c.at(owner).dial(`{"token":"` + c.TeacherToken + `"}`)
	ctx := within(t, patience)
	_, _, err := console.Read(ctx)
	must(0, err)

	owner.freeze()
	must(0, console.Write(ctx, websocket.MessageText, []byte(`{"type":"clearPoints","id":"late"}`)))
	eventually(t, "the room is served", c.at(other).isServed)
	c.at(other).order(`"type":"pause"`)
	want, stored := c.at(other).state(), k.streamInfo().State.LastSeq
	must(0, owner.Process.Signal(syscall.SIGCONT))

	for message := []byte(nil); err == nil; _, message, err = console.Read(ctx) {
		if bytes.Contains(message, []byte(`"late"`)) {
			t.Errorf("it answered %s", message)
		}
	}
	if ctx.Err() != nil {
		t.Fatal("it kept the console connected")
	}
	if got := c.at(owner).state(); !reflect.DeepEqual(got, want) || k.streamInfo().State.LastSeq != stored || owner.runsARoom() {
		t.Errorf("it shows %+v, want %+v, with the stream at %d and not %d", got, want, k.streamInfo().State.LastSeq, stored)
	}
}

func TestAnOwnerThatWakesAfterAnotherHasComeAndGoneDoesNotServeWhatItRemembers(t *testing.T) {
	k := newCluster(t)
	c := k.room("xor")
	c.state()
	owner, other := k.roles()
	owner.freeze()
	eventually(t, "the room is served", c.at(other).isServed)
	c.at(other).order(`"type":"step"`)
	other.stop()
	must(0, owner.Process.Signal(syscall.SIGCONT))
	eventually(t, "it shows the step", func() bool {
		_, state := owner.fetch("GET", "/api/rooms/"+c.Code+"/state", c.TeacherToken, nil)
		return bytes.Contains(state, []byte(`{"epoch":1,`))
	})
}

func TestALectureOutlivesOneNATSServerAndWaitsOutTheLossOfTwo(t *testing.T) {
	k := newCluster(t)
	l := k.lecture()
	leader := must(strconv.Atoi(strings.TrimPrefix(k.streamInfo().Cluster.Leader, "nats-"))) - 1
	killed := time.Now()
	k.nats[leader].Kill()
	eventually(t, "the room is served", l.isServed)
	t.Log("served again after", time.Since(killed), "with", l.students.Status().Refused, "edits refused")
	l.goesOn()

	second := k.nats[(leader+1)%len(k.nats)]
	second.Kill()
	// Simulated students copy the teacher's points, but only to three decimals.
	const x1 = 0.12345
	add := func(try int) string {
		return fmt.Sprintf(`{"type":"addPoint","id":"add %d","x1":%g,"x2":%d,"y":1}`, try, x1, try-1)
	}
	var refusals []*refusal.Error
	for try, node := range k.nodes {
		var answer protocol.Answer
		_, text := node.fetch("POST", "/api/rooms/"+l.Code+"/commands", l.TeacherToken, strings.NewReader(add(try)))
		if must(0, json.Unmarshal(text, &answer)); answer.Error == nil || try == 2 && !strings.Contains(answer.Error.Message, "cannot reach enough of its storage") {
			t.Fatalf("with no quorum, a command got %s", text)
		}
		refusals = append(refusals, answer.Error)
	}
	must(0, second.Start())
	// The old owner refuses commands until it learns that it has lost its lease, though another node already takes them.
	for _, node := range k.nodes {
		eventually(t, "every node serves the room", l.at(node).isServed)
	}
	for try, refused := range refusals {
		copies := func() int {
			return len(slices.DeleteFunc(l.state().Points, func(p protocol.StatePoint) bool { return p.X1 != x1 || p.X2 != float64(try-1) }))
		}
		before, added := copies(), l.send(add(try))
		if before > 0 && refused.Code != refusal.Unconfirmed || copies() != 1 {
			t.Errorf("after %+v there were %d copies, and %d after a repeat", refused, before, copies())
		}
		l.order(fmt.Sprintf(`"type":"deletePoint","point":%d`, added.Point))
	}
	l.audit()
}

func TestARollingRestartLosesNothing(t *testing.T) {
	k := newCluster(t)
	l := k.lecture()
	for _, node := range k.nodes {
		node.stop()
		l.goesOn()
		node.start()
	}
	for _, server := range k.nats {
		stopNATSServer(t, server)
		must(0, server.Start())
		must(0, k.nats.AwaitHealth(t.Context()))
		l.goesOn()
	}
	l.audit()
}
