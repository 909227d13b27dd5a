package server

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/google/uuid"

	"github.com/chalknet/chalknet/room/assignment"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
	"github.com/chalknet/chalknet/room/registry"
)

// assigned is an assignment, by the path that its routes start with.
type assigned struct {
	host
	path string
}

func (h host) assigned(body string) assigned {
	return assigned{h, " /api/assignments/" + decoded[assignmentItem](h.t, h.call("POST /api/assignments", hostKey, body)).ID.String()}
}

func (a assigned) student(commands ...string) registry.OwnRoom {
	own := decoded[registry.OwnRoom](a.t, a.call("POST"+a.path+"/join", "", ""))
	for _, fields := range commands {
		a.command(own.Code, own.Token, fmt.Sprintf(`{"id":%q,%s}`, uuid.New(), fields))
	}
	return own
}

func TestResultsSayHowEachStudentStandsAndGiveNoWayIntoARoom(t *testing.T) {
	const question = `"question":{"kind":"choice","text":"Très sûr?","options":["a","b"],"answer":1}`
	a := newHost(t).assigned(`{"lesson":{"version":2,"scenes":[{"title":"=1+1","panels":[],` + question + `},
		{"title":"Again, \"XOR\"","scene":"xor","goal":{"share":1},` + question + `}]}}`)
	right := a.student(`"type":"vote","question":1,"choice":1`)
	a.student(`"type":"vote","question":1,"choice":0`, `"type":"goToScene","scene":2`)
	for range 2 {
		decoded[registry.OwnRoom](t, a.call("POST"+a.path+"/trials", hostKey, ""))
	}
	a.call("GET"+a.path+"/students/3/scenes/0", hostKey, "").isRefusal(t, http.StatusNotFound, refusal.NotFound) // the first trial

	answer := a.call("GET"+a.path+"/results", hostKey, "")
	var rows []string
	for _, s := range decoded[assignment.Results](t, answer).Students {
		rows = append(rows, fmt.Sprintf("%d %d/%d %s %s %s", s.Scene, s.Score, s.OutOf, s.Seen, s.Questions, s.Goals))
	}
	if want := []string{"1 1/3 y- r- --", "2 0/3 yy w- --"}; !slices.Equal(rows, want) || bytes.Contains(answer.body, []byte(right.Code)) {
		t.Errorf("got %s, want the rows %q", answer.body, want)
	}

	file, hasMark := bytes.CutPrefix(a.call("GET"+a.path+"/results?format=csv", hostKey, "").body, []byte("\ufeff"))
	rows = nil
	for _, cells := range must(csv.NewReader(bytes.NewReader(file)).ReadAll()) {
		rows = append(rows, strings.Join(slices.Delete(cells, 4, 9)[1:], "|"))
	}
	want := []string{`scene|score|outOf|1. =1+1 (question: Très sûr?)|2. Again, "XOR" (question: Très sûr?)|2. Again, "XOR" (goal)`, "1|1|3|1||", "2|0|3|0||0"}
	if !hasMark || !slices.Equal(rows, want) {
		t.Errorf("got the CSV %s", file)
	}

	statusSinceThen := func() int {
		return a.call("GET"+a.path+"/results", hostKey, "", "If-None-Match", answer.header.Get("ETag")).status
	}
	if got := statusSinceThen(); got != http.StatusNotModified {
		t.Errorf("unchanged results got %d", got)
	}
	a.command(right.Code, right.Token, `{"id":"on","type":"goToScene","scene":2}`)
	if got := statusSinceThen(); got != http.StatusOK {
		t.Errorf("changed results got %d", got)
	}
	for _, route := range []string{"GET/results", "GET/results?format=csv", "GET/summary", "GET/qr", "POST/trials", "GET/students/1/scenes/1", "DELETE/students/1"} {
		a.call(strings.Replace(route, "/", a.path+"/", 1), right.Token, "").isRefusal(t, http.StatusUnauthorized, refusal.Unauthorized)
	}
	a.call("POST /api/rooms/"+right.Code+"/shares", right.Token, `{"scene":{}}`).isRefusal(t, http.StatusForbidden, refusal.Forbidden)
}

func TestATrialTakesNoStudentsPlace(t *testing.T) {
	a := newHost(t).assigned(`{"practice":true,"maxStudents":2}`)
	for range 2 {
		decoded[registry.OwnRoom](t, a.call("POST"+a.path+"/trials", hostKey, ""))
		a.student()
	}
	decoded[registry.OwnRoom](t, a.call("POST"+a.path+"/trials", hostKey, ""))
	if extra := a.call("POST"+a.path+"/join", "", ""); !bytes.Contains(extra.body, []byte("assignment.full")) {
		t.Errorf("a third student got %s", extra.body)
	}
}

func TestSharedNetworksHoldNoWordsAndAreBounded(t *testing.T) {
	a := newHost(t).assigned(`{"practice":true}`)
	own := a.student(`"type":"load","scene":{"title":"Rude","notes":"Rude","data":{"points":[[0,0,1]]}}`, `"type":"pinRun","label":"Rude"`)
	if seen := a.call("GET"+a.path+"/students/1/scenes/0", hostKey, ""); len(decoded[protocol.Preview](t, seen).Snapshot.Pinned) != 1 || bytes.Contains(seen.body, []byte("Rude")) {
		t.Errorf("the teacher got %s", seen.body)
	}
	share := func(scene string) reply {
		return a.call("POST /api/rooms/"+own.Code+"/shares", own.Token, `{"scene":`+scene+`}`)
	}
	for _, scene := range []string{`{"title":"Rude"}`, `{"notes":"Rude"}`, `{"data":{"legend":{"x1":{"name":"Rude","scale":1}}}}`, `null`, `{"network":1}`} {
		share(scene).isRefusal(t, http.StatusBadRequest, refusal.BadScene)
	}
	linkTo := func(seed int) string {
		return "GET" + a.path + "/shares/" + decoded[struct{ Name string }](t, share(fmt.Sprintf(`{"network":{"seed":%d}}`, seed))).Name
	}
	first, second := linkTo(0), linkTo(1)
	if again := linkTo(0); again != first {
		t.Errorf("one scene got both %s and %s", first, again)
	}
	for seed := 2; seed <= protocol.MaxShares; seed++ {
		linkTo(seed)
	}
	a.call(second, "", "").isRefusal(t, http.StatusNotFound, refusal.NotFound)
	if got := decoded[assignment.Share](t, a.call(first, "", "")); got.Alias != own.Alias || string(got.Scene) != `{"network":{"seed":0}}` {
		t.Errorf("got %s from %q, and not from %q", got.Scene, got.Alias, own.Alias)
	}
	decoded[any](t, a.call("DELETE"+a.path+"/students/1", hostKey, ""))
	a.call(first, "", "").isRefusal(t, http.StatusNotFound, refusal.NotFound)
}
