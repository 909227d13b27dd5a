package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/chalknet/chalknet/cmd/internal/swarm"
)

func TestTheHostKeyIsPrivateAndNeverPrintedToAPipe(t *testing.T) {
	p := serve(t)
	keyFile := filepath.Join(p.data, "host-key")
	if strings.Contains(p.printed, p.hostKey()) || !strings.Contains(p.printed, keyFile) {
		t.Errorf("printed %q", p.printed)
	}
	if mode := must(os.Stat(keyFile)).Mode().Perm(); mode != 0o600 {
		t.Errorf("the key file's mode is %v", mode)
	}
}

func TestAServerThatCannotStartSaysWhy(t *testing.T) {
	p := serve(t)
	fails(t, "already in use", "--addr", p.address, "--data", t.TempDir())
	fails(t, "another Chalknet", "serve", "--addr", "127.0.0.1:0", "--data", p.data)
	fails(t, "cannot write to the data folder", "--addr", "127.0.0.1:0", "--data", filepath.Join(writeFile(t, nil), "below"))
	fails(t, "--public-url", "--addr", "127.0.0.1:0", "--data", t.TempDir(), "--public-url", "localhost:8080")
}

func TestSIGTERMEndsTheServerCleanlyWithStudentsConnected(t *testing.T) {
	p := serve(t)
	c := p.room("xor")
	students := must(swarm.Start(t.Context(), swarm.Options{JoinURL: c.JoinURL, Students: 10}))
	c.send(`{"type":"play","id":"1"}`)
	eventually(t, "all are connected", func() bool { return students.Status().LowestSeq > 0 })
	must(0, p.Process.Signal(syscall.SIGTERM))
	if err := p.Wait(); err != nil {
		t.Error(err)
	}
	must(0, students.Stop())
}

func TestNothingAcknowledgedIsLostOrDoubledByKillingTheServer(t *testing.T) {
	const size, each = 40, 5
	p := serve(t)
	c, key := p.room("xor"), p.hostKey()
	students := must(swarm.Start(t.Context(), swarm.Options{
		JoinURL: c.JoinURL, Students: size, Points: each, Pause: 300 * time.Millisecond, KeepViews: true,
	}))
	played := c.send(`{"type":"play","id":"play"}`)
	for _, added := range []int{20, 80, 150} {
		eventually(t, "points arrive", func() bool { return students.Status().Added >= added })
		p.kill()
		p.start()
	}
	eventually(t, "every point is acknowledged", func() bool { return students.Status().Added == size*each })
	if again := c.send(`{"type":"play","id":"play"}`); again != played || p.hostKey() != key || !c.state().Running {
		t.Errorf("the repeat got %+v, want %+v, with the run going on", again, played)
	}
	c.send(`{"type":"end","id":"end"}`)
	<-students.Done()
	must(0, students.Stop())

	state, reports := c.state(), students.Reports()
	var acknowledged, stored []int
	for _, report := range reports {
		acknowledged = append(acknowledged, report.Added...)
		if !bytes.Equal(report.Snapshot, reports[0].Snapshot) {
			t.Fatalf("two students differ:\n%s%s", report.Snapshot, reports[0].Snapshot)
		}
	}
	for _, point := range state.Points[24:] {
		stored = append(stored, point.ID)
	}
	if slices.Sort(acknowledged); !slices.Equal(stored, acknowledged) {
		t.Errorf("stored %v, but acknowledged %v", stored, acknowledged)
	}
	p.kill()
	p.start()
	if !reflect.DeepEqual(c.state(), state) {
		t.Error("one more kill changed the state")
	}
}

func TestAThousandRehearsalStudentsReachTheSameSeq(t *testing.T) {
	c := serve(t).room("xor")
	var output bytes.Buffer
	rehearsal := exec.CommandContext(t.Context(), binary, "rehearse", c.JoinURL, "--students", "1000", "--points", "1", "--for", "2m")
	rehearsal.Stdout, rehearsal.Stderr = &output, &output
	must(0, rehearsal.Start())
	c.send(`{"type":"play","id":"1"}`)
	eventually(t, "all have added a point", func() bool { return c.state().Total == 1024 })
	eventually(t, "the network has learned them", func() bool { return *c.state().Correct > 1000 })
	c.send(`{"type":"end","id":"2"}`)
	err := rehearsal.Wait()
	if want := summarise(swarm.Status{Added: 1000, LowestSeq: c.state().Seq, HighestSeq: c.state().Seq}); err != nil || !strings.HasSuffix(output.String(), want+"\n") {
		t.Errorf("%v with %s, want %s", err, &output, want)
	}
}

func TestRehearseNamesTheCauseOfAFailure(t *testing.T) {
	fails(t, "not a join link", "rehearse", "nonsense")
	fails(t, "No room has that code", "rehearse", "http://"+serve(t).address+"/join#XXXXXX")
}
