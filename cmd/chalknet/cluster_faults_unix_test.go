//go:build unix

package main

import (
	"bytes"
	"flag"
	"net/http"
	"reflect"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/coder/websocket"
)

var takeoverWithin = flag.Duration("takeover", time.Minute, "how long a dead node's room may go unserved; make soak holds it to 5s")

func TestAnotherNodeTakesOverFromAnOwnerThatIsKilled(t *testing.T) {
	k := newCluster(t)
	l := k.lecture()
	for range (*kills + 9) / 10 {
		owner, other := k.roles()
		first := l.at(other).send(`{"type":"bookmark","id":"once"}`)
		killed := time.Now()
		owner.kill()
		eventually(t, "the room is served", l.at(other).isServed)
		if t.Log("served again after", time.Since(killed)); time.Since(killed) > *takeoverWithin {
			t.Error("that is too late")
		}
		if again := l.at(other).send(`{"type":"bookmark","id":"once"}`); again != first {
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
	_, _, err := console.Read(t.Context())
	must(0, err)

	must(0, owner.Process.Signal(syscall.SIGSTOP))
	must(0, console.Write(t.Context(), websocket.MessageText, []byte(`{"type":"clearPoints","id":"late"}`)))
	eventually(t, "the room is served", c.at(other).isServed)
	c.at(other).order(`"type":"pause"`)
	want, stored := c.at(other).state(), k.streamInfo().State.LastSeq
	must(0, owner.Process.Signal(syscall.SIGCONT))

	for message := []byte(nil); err == nil; _, message, err = console.Read(t.Context()) {
		if bytes.Contains(message, []byte(`"late"`)) {
			t.Errorf("it answered %s", message)
		}
	}
	if got := c.at(owner).state(); !reflect.DeepEqual(got, want) || k.streamInfo().State.LastSeq != stored || owner.runsARoom() {
		t.Errorf("it shows %+v, want %+v, with the stream at %d and not %d", got, want, k.streamInfo().State.LastSeq, stored)
	}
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
	for _, node := range k.nodes {
		eventually(t, "commands are refused with the reason", func() bool {
			status, text := l.at(node).try(`"type":"configure","rate":1`)
			return status == http.StatusServiceUnavailable && bytes.Contains(text, []byte("cannot reach enough of its storage"))
		})
	}
	must(0, second.Start())
	eventually(t, "the room is served", l.isServed)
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
		must(0, server.Process.Signal(syscall.SIGTERM))
		_ = server.Wait()
		must(0, server.Start())
		must(0, k.nats.AwaitHealth(t.Context()))
		l.goesOn()
	}
	l.audit()
}
