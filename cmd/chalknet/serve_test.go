package main

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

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

func TestAThousandRehearsalStudentsReachTheSameSeq(t *testing.T) {
	slow(t)
	c := serve(t).room("xor")
	var output bytes.Buffer
	rehearsal := programUntil(t.Context(), binary, "rehearse", c.JoinURL, "--students", "1000", "--points", "1", "--for", "2m")
	rehearsal.Stdout, rehearsal.Stderr = &output, &output
	must(0, rehearsal.Start())
	c.send(`{"type":"play","id":"1"}`)
	eventually(t, "all have added a point", func() bool { return c.state().Total == 1024 })
	eventually(t, "the network has learned them", func() bool { return *c.state().Correct > 1000 })
	c.send(`{"type":"end","id":"2"}`)
	err := awaitExit(t, rehearsal, patience)
	if want := summarise(swarm.Status{Added: 1000, LowestSeq: c.state().Seq, HighestSeq: c.state().Seq}); err != nil || !strings.HasSuffix(output.String(), want+"\n") {
		t.Errorf("%v with %s, want %s", err, &output, want)
	}
}

func TestRehearseNamesTheCauseOfAFailure(t *testing.T) {
	fails(t, "not a join link", "rehearse", "nonsense")
	fails(t, "No room has that code", "rehearse", "http://"+serve(t).address+"/join#XXXXXX")
}
