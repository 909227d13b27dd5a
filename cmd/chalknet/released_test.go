package main

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chalknet/chalknet/room/jetstream/localnats"
)

// releasesFolder holds what each released program stored, as RELEASE/STORE. docs/testing.md describes it.
const releasesFolder = "testdata/released"

// exchange is a request that a released program was sent after a restart, and what it answered.
type exchange struct {
	Room  string `json:"room"`
	Route string `json:"route"` // such as "GET /api/library"
	Token string `json:"token,omitempty"`
	Body  string `json:"body,omitempty"`
	// Line makes the request a socket, and the answer the first line that has this key.
	Line string `json:"line,omitempty"`
	// Awaited says that the answer comes about by itself, in a while.
	Awaited bool `json:"awaited,omitempty"`

	Status int `json:"status,omitempty"`
	Answer any `json:"answer,omitempty"`
	// Recording names a file that stands for the answer. A class may have gone on since.
	Recording string `json:"recording,omitempty"`
}

func TestWhatAReleaseStoredOpensWhole(t *testing.T) {
	t.Parallel() // it mostly waits for runs to end
	for _, release := range releases(t) {
		for _, store := range stores {
			t.Run(release+"/"+store, func(t *testing.T) {
				fixture := filepath.Join(releasesFolder, release, store)
				p, _ := serveStore(t, store, unpack(t, fixture), clusterKey)
				for number, line := range slices.Collect(bytes.Lines(must(os.ReadFile(filepath.Join(fixture, "answers.jsonl"))))) {
					var e exchange
					must(0, json.Unmarshal(line, &e))
					what := fmt.Sprintf("line %d, room %s, %s %.80s%s", number+1, e.Room, e.Route, e.Body, e.Line)
					if e.Awaited {
						eventually(t, what+" is answered as it was", func() bool { return e.check(p, fixture) == nil })
					} else if err := e.check(p, fixture); err != nil {
						t.Errorf("%s: %v", what, err)
					}
				}
			})
		}
	}
}

func TestARecordingThatAReleaseSavedUploadsWhole(t *testing.T) {
	p := serve(t)
	files := must(filepath.Glob(filepath.Join(releasesFolder, "*", "*", "recordings", "*.jsonl")))
	if len(files) == 0 {
		t.Fatal("there are no recordings")
	}
	for _, path := range files {
		file := must(os.ReadFile(path))
		var item struct {
			ReplayKey string
			CutShort  bool
		}
		p.call("POST", "/api/recordings", p.hostKey(), string(file), &item)
		_, served := p.fetch("GET", "/api/recordings/"+item.ReplayKey, "", nil)
		if err := checkContains(linesOf(served), linesOf(file)); err != nil || item.CutShort {
			t.Errorf("%s: %v, with %+v", path, err, item)
		}
	}
}

func releases(t *testing.T) (names []string) {
	t.Helper()
	for _, entry := range must(os.ReadDir(releasesFolder)) {
		if entry.IsDir() {
			names = append(names, entry.Name())
		}
	}
	if len(names) == 0 {
		t.Fatal("there are no releases")
	}
	return names
}

// unpack returns a folder that holds a copy of a fixture's store.
func unpack(t *testing.T, fixture string) string {
	t.Helper()
	archive, folder := must(zip.OpenReader(filepath.Join(fixture, "store.zip"))), t.TempDir()
	defer archive.Close()
	must(0, os.CopyFS(folder, archive))
	return folder
}

var stores = []string{"sqlite", "jetstream"}

// serveStore starts a server on a data folder, which holds its own host key, or on the folder of a NATS server.
func serveStore(t *testing.T, store, folder, nodeKey string) (p *process, stopNATS func()) {
	t.Helper()
	if store == "sqlite" {
		return serveFrom(t, folder, "--public-url", "http://127.0.0.1"), func() {}
	}
	slow(t)
	address := localnats.FreeAddress()
	server := must(localnats.StartWith(filepath.Join(t.TempDir(), "nats"), fmt.Sprintf("listen: %q\njetstream { store_dir: %q }", address, folder)))
	t.Cleanup(server.Kill)
	must(0, localnats.Cluster{server}.AwaitHealth(t.Context()))
	p = serve(t, nodeFlags("nats://"+address, "--host-key", nodeKey)...)
	p.key = nodeKey
	return p, func() { stopNATSServer(t, server) }
}

// send returns an answer's status and its bytes. A socket has no status.
func (e exchange) send(p *process) (status int, answer []byte) {
	method, path, _ := strings.Cut(e.Route, " ")
	if e.Line == "" {
		return p.fetch(method, path, e.Token, strings.NewReader(e.Body))
	}
	conn, ctx := p.dial(path, `{"token":"`+e.Token+`"}`), within(p.t, patience)
	defer conn.CloseNow()
	conn.SetReadLimit(-1)
	for {
		_, message, err := conn.Read(ctx)
		if err != nil {
			return 0, fmt.Appendf(nil, "no such line: %v", err)
		}
		for line := range bytes.Lines(message) {
			if jsonOrText(line).(map[string]any)[e.Line] != nil {
				return 0, line
			}
		}
	}
}

// check reports how a server's answer falls short of the released program's.
func (e exchange) check(p *process, fixture string) error {
	status, answer := e.send(p)
	if status != e.Status {
		return fmt.Errorf("got %d %.200s, want %d", status, answer, e.Status)
	}
	if e.Recording == "" {
		return checkContains(jsonOrText(answer), e.Answer)
	}
	got, want := linesOf(answer), linesOf(must(os.ReadFile(filepath.Join(fixture, e.Recording))))
	return checkContains(got[:min(len(got), len(want))], want)
}

func jsonOrText(text []byte) (value any) {
	if json.Unmarshal(text, &value) != nil {
		return string(text)
	}
	return value
}

// linesOf decodes a recording, less the keys of its header that speak of the moment of downloading.
func linesOf(recording []byte) (lines []any) {
	for line := range bytes.Lines(recording) {
		lines = append(lines, jsonOrText(line))
	}
	header := lines[0].(map[string]any)
	delete(header, "live")
	delete(header, "lastSeq")
	return lines
}
