//go:build record

package main

import (
	"archive/zip"
	"encoding/json"
	"flag"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/uuid"

	"github.com/chalknet/chalknet/room/protocol"
)

var (
	releaseName     = flag.String("release", "", "the release to store fixtures for, such as its commit")
	releasedProgram = flag.String("program", "", "the released program's absolute path, if it is not the working tree's")
)

func TestRecordARelease(t *testing.T) {
	if *releaseName == "" {
		t.Fatal("name the release with -release")
	}
	if *releasedProgram != "" {
		binary = *releasedProgram
	}
	for _, store := range stores {
		t.Run(store, func(t *testing.T) { record(t, store, filepath.Join(releasesFolder, *releaseName, store)) })
	}
}

func record(t *testing.T, store, fixture string) {
	t.Helper()
	if _, err := os.Stat(fixture); err == nil {
		t.Fatalf("%s exists, and what a release stored is never replaced", fixture)
	}
	must(0, os.MkdirAll(filepath.Join(fixture, "recordings"), 0o755))
	folder, r := t.TempDir(), &recorder{t: t, fixture: fixture}

	var stopNATS func()
	r.server, stopNATS = serveStore(t, store, folder, "a key that leaked")
	inspections := []func(){r.roomOfAnOldHostKey(store)}
	for _, stage := range []func() (inspect func()){
		r.lessonInItsSecondRound, r.builtInLesson, r.adamInMidStep, r.openPrediction, r.ownLabs, r.endedRoom, r.runsUnderWay,
	} {
		inspections = append(inspections, stage())
	}
	r.server.stop()
	stopNATS()
	pack(folder, fixture)

	r.server, _ = serveStore(t, store, unpack(t, fixture), clusterKey)
	r.inspectLists()
	for _, inspect := range inspections {
		inspect()
	}
	must(0, os.WriteFile(filepath.Join(fixture, "answers.jsonl"), r.answers, 0o644))
}

func pack(folder, fixture string) {
	file := must(os.Create(filepath.Join(fixture, "store.zip")))
	archive := zip.NewWriter(file)
	must(0, archive.AddFS(os.DirFS(folder)))
	must(0, archive.Close())
	must(0, file.Close())
}

// recorder stages classes on a released program, and after a restart notes what it answers about them.
type recorder struct {
	t       *testing.T
	fixture string
	server  *process
	answers []byte
}

func (r *recorder) replaceHostKey(store string) {
	p := r.server
	p.stop()
	args := []string{"new-host-key", "--data", p.data}
	if store == "jetstream" {
		url := p.flags[slices.Index(p.flags, "--nats")+1]
		args, p.flags, p.key = []string{"new-host-key", "--nats", url, "--host-key", clusterKey}, nodeFlags(url), clusterKey
	}
	if _, stderr, err := chalknet(r.t, args...); err != nil {
		r.t.Fatal(stderr)
	}
	p.start()
}

// note sends a request, and keeps its answer but for the keys that depend on timing or are wording.
// The status that is expected guards against a slip in the script.
func (r *recorder) note(e exchange, wantStatus int, leaveOut ...string) {
	status, answer := e.send(r.server)
	if e.Status, e.Answer = status, jsonOrText(answer); status != wantStatus || e.Line != "" && !json.Valid(answer) {
		r.t.Fatalf("%+v, want status %d", e, wantStatus)
	}
	if e.Recording != "" {
		e.Answer = nil
	}
	// A later answer may have more keys, so the lack of a question has to be said.
	if state, isObject := e.Answer.(map[string]any); isObject && strings.HasSuffix(e.Route, "/state") && state["question"] == nil {
		state["question"] = nil
	}
	deleteKeys(e.Answer, append(leaveOut, "message"))
	r.answers = append(r.answers, protocol.Line(e)...)
}

func deleteKeys(value any, keys []string) {
	switch value := value.(type) {
	case map[string]any:
		for key, inner := range value {
			if deleteKeys(inner, keys); slices.Contains(keys, key) {
				delete(value, key)
			}
		}
	case []any:
		for _, inner := range value {
			deleteKeys(inner, keys)
		}
	}
}

// Screens come and go as updates, so these differ from one run to the next.
var timing = []string{"seq", "t", "heads"}

// stagedRoom is a room with a name, which follows its recorder to the restarted server.
type stagedRoom struct {
	*recorder
	name, code, teacher string
	replayKey           string
}

func (r *recorder) newRoom(name, request string) *stagedRoom {
	var links struct{ Code, TeacherToken, ReplayKey string }
	r.server.call("POST", "/api/rooms", r.server.hostKey(), request, &links)
	return &stagedRoom{r, name, links.Code, links.TeacherToken, links.ReplayKey}
}

func (s *stagedRoom) path(rest string) string { return "/api/rooms/" + s.code + "/" + rest }

func (s *stagedRoom) as(token string) class {
	return class{server: s.server, Code: s.code, TeacherToken: token}
}

func (s *stagedRoom) libraryID() string {
	type item struct{ ID, Code string }
	var library struct{ Items []item }
	s.server.call("GET", "/api/library", s.server.hostKey(), "", &library)
	return library.Items[slices.IndexFunc(library.Items, func(i item) bool { return i.Code == s.code })].ID
}

// admit returns the tokens of students whose phones stay connected until the server stops.
func (s *stagedRoom) admit(count int) (tokens []string) {
	for range count {
		token := s.as("").join()
		s.as("").dial(`{"token":"` + token + `"}`)
		tokens = append(tokens, token)
	}
	eventually(s.t, "the phones are counted", func() bool { return s.as(s.teacher).state().Heads == count })
	return tokens
}

// teach sends the teacher's commands, and lets each run finish.
func (s *stagedRoom) teach(commands ...string) {
	for _, fields := range commands {
		s.as(s.teacher).order(fields)
		s.awaitRun()
	}
}

func (s *stagedRoom) awaitRun() {
	eventually(s.t, "the run ends", func() bool { return !s.as(s.teacher).state().Running })
}

// awaitLabs waits until the students' own labs stand at these epochs, given in rising order.
func (s *stagedRoom) awaitLabs(epochs ...int) {
	eventually(s.t, "the labs have trained", func() bool {
		var wall protocol.Wall
		s.server.call("GET", s.path("wall"), s.teacher, "", &wall)
		var reached []int
		for _, tile := range wall.Tiles {
			reached = append(reached, int(tile.Frame.Epoch))
		}
		return slices.Equal(slices.Sorted(slices.Values(reached)), epochs)
	})
}

// forceCheckpoint fills the journal with refusals, which it keeps and screens are not sent.
func (s *stagedRoom) forceCheckpoint() {
	for k := range 1500 {
		s.server.fetch("POST", s.path("commands"), s.teacher, strings.NewReader(fmt.Sprintf(`{"type":"deletePoint","point":9999,"id":"%0128d"}`, k)))
	}
}

func (s *stagedRoom) recordingFile() string { return "recordings/" + s.name + ".jsonl" }

// download saves the room's recording as a teacher would, and returns the inspection of it.
func (s *stagedRoom) download() (inspect func()) {
	path := "/api/recordings/" + s.replayKey
	_, recording := s.server.fetch("GET", path, "", nil)
	must(0, os.WriteFile(filepath.Join(s.fixture, s.recordingFile()), recording, 0o644))
	return func() {
		s.note(exchange{Room: s.name, Route: "GET " + path, Recording: s.recordingFile()}, http.StatusOK)
		s.noteState()
	}
}

func (s *stagedRoom) noteRequest(route, token string, wantStatus int) {
	method, rest, _ := strings.Cut(route, " ")
	if !strings.HasPrefix(rest, "/") {
		rest = s.path(rest)
	}
	s.note(exchange{Room: s.name, Route: method + " " + rest, Token: token}, wantStatus, timing...)
}

func (s *stagedRoom) noteState() { s.noteRequest("GET state", s.teacher, http.StatusOK) }

// noteLines notes the first line with each key that a screen is sent. The QR code is only a drawing of its link.
func (s *stagedRoom) noteLines(token string, keys ...string) {
	for _, key := range keys {
		s.note(exchange{Room: s.name, Route: "GET " + s.path("ws"), Token: token, Line: key}, 0, append(timing, "qr")...)
	}
}

func (s *stagedRoom) noteCommand(token, fields string, wantStatus int) {
	body := fmt.Sprintf(`{"id":%q,%s}`, uuid.New(), fields)
	s.note(exchange{Room: s.name, Route: "POST " + s.path("commands"), Token: token, Body: body}, wantStatus, timing...)
}

// goOn notes the teacher's commands, and the state that each leads to.
func (s *stagedRoom) goOn(commands ...string) {
	for _, fields := range commands {
		s.noteCommand(s.teacher, fields, http.StatusOK)
		s.noteEndOfRun()
	}
}

func (s *stagedRoom) noteWallAt(epochs ...int) {
	s.awaitLabs(epochs...)
	s.note(exchange{Room: s.name, Route: "GET " + s.path("wall"), Token: s.teacher, Awaited: true}, http.StatusOK)
}

func (s *stagedRoom) noteEndOfRun() {
	isAwaited := s.as(s.teacher).state().Running
	s.awaitRun()
	s.note(exchange{Room: s.name, Route: "GET " + s.path("state"), Token: s.teacher, Awaited: isAwaited}, http.StatusOK, timing...)
}
