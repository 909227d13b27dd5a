package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"math"
	"net/http"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/chalknet/chalknet/room/protocol"
)

const version1Recording = "../../room/recording/testdata/version1.jsonl"

func fetch(t *testing.T, url string) []byte {
	t.Helper()
	response, err := http.DefaultClient.Do(must(http.NewRequestWithContext(within(t, patience), http.MethodGet, url, nil)))
	must(0, err)
	defer response.Body.Close()
	return must(io.ReadAll(response.Body))
}

func TestReplayServesAFileAndLeavesNothingBehind(t *testing.T) {
	scratch := t.TempDir()
	command := programUntil(within(t, patience), binary, "replay", version1Recording)
	command.Env = append(os.Environ(), "TMPDIR="+scratch)
	output := bufio.NewReader(must(command.StdoutPipe()))
	must(0, command.Start())
	address, key, _ := strings.Cut(strings.Fields(must(output.ReadString('\n')))[4], "/replay#")
	if !strings.HasPrefix(address, "http://127.0.0.1:") || !bytes.Contains(fetch(t, address), []byte(`aria-label="Position"`)) ||
		!bytes.Equal(fetch(t, address+"/api/recordings/"+key), must(os.ReadFile(version1Recording))) {
		t.Errorf("%s does not serve the recording", address)
	}
	must(0, command.Process.Signal(syscall.SIGTERM))
	if err := command.Wait(); err != nil || len(must(os.ReadDir(scratch))) > 0 {
		t.Errorf("%v, leaving %v", err, must(os.ReadDir(scratch)))
	}
	fails(t, "not a Chalknet recording", "replay", writeFile(t, []byte("{}")))
	fails(t, "no such file", "replay", "nonesuch.jsonl")
}

// version1.db was written by format version 1, and every later version must open it
// whole. version1.json holds its room's test credentials, and what that version answered.
func TestAVersion1DatabaseOpensWhole(t *testing.T) {
	var was struct {
		class
		ReplayKey string
		State     protocol.State
		Repeat    json.RawMessage
		Answer    protocol.Answer
		Epoch     int // an earlier one, and its weights
		Weights   json.RawMessage
	}
	must(0, json.Unmarshal(must(os.ReadFile("testdata/version1.json")), &was))
	p := &process{t: t, data: t.TempDir(), address: "127.0.0.1:0"}
	must(0, os.WriteFile(filepath.Join(p.data, "chalknet.db"), must(os.ReadFile("testdata/version1.db")), 0o600))
	p.start()
	t.Cleanup(p.kill)
	c := was.class
	c.server = p

	if !bytes.Equal(fetch(t, "http://"+p.address+"/api/recordings/"+was.ReplayKey), must(os.ReadFile(version1Recording))) {
		t.Error("its recording has changed")
	}
	state := c.state()
	if !reflect.DeepEqual(state.Weights, was.State.Weights) || !reflect.DeepEqual(state.Points, was.State.Points) || state.Seq != was.State.Seq {
		t.Errorf("got %s", protocol.Line(state))
	}
	if again := c.send(string(was.Repeat)); again != was.Answer {
		t.Errorf("a repeat got %+v", again)
	}
	var lessons struct{ Lessons []struct{ Title string } }
	var wall protocol.Wall
	p.call("GET", "/api/lessons", p.hostKey(), "", &lessons)
	if p.call("GET", "/api/rooms/"+c.Code+"/wall", c.TeacherToken, "", &wall); lessons.Lessons[0].Title != "Kept" || wall.Labs != 2 || wall.Tiles[0].Frame.Epoch != 3 {
		t.Errorf("got %+v and %+v", lessons, wall)
	}
	c.send(`{"type":"reopen","id":"a"}`)
	c.send(string(protocol.Line(map[string]any{"type": "rewind", "id": "b", "epoch": was.Epoch})))
	state = c.state()
	earlier := state
	earlier.Weights = nil
	must(0, json.Unmarshal(was.Weights, &earlier.Weights))
	// Another processor may round differently.
	if !slices.EqualFunc(numbers(state.Result), numbers(earlier.Result), func(a, b float64) bool { return math.Abs(a-b) < 1e-12 }) {
		t.Errorf("rewinding gave %v", state.Weights)
	}
}
