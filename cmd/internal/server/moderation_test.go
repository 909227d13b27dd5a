package server

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/chalknet/chalknet/room"
	"github.com/chalknet/chalknet/room/people"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
)

func TestPointsRemovedAsAbuseAreNowhereInTheRecording(t *testing.T) {
	h := newHost(t)
	made := h.room(`{"scene":"xor"}`)
	sent := 0
	send := func(token, format string, args ...any) protocol.Answer {
		sent++
		return h.command(made.Code, token, fmt.Sprintf(`{"id":"%d",%s}`, sent, fmt.Sprintf(format, args...)))
	}
	const add = `"type":"addPoint","x1":%s,"x2":0.9,"y":1`
	scribbler, other, teacher := h.join(made.Code), h.join(made.Code), made.TeacherToken
	send(scribbler, `"type":"deletePoint","point":%d`, send(scribbler, add, "0.111111").Point)
	send(teacher, `"type":"focus","point":%d`, send(scribbler, add, "0.222222").Point)
	send(other, add, "-0.333333")
	send(other, add, "0.444444")
	for _, command := range []string{`"type":"step"`, `"type":"turn"`, `"type":"focus","view":"matrices"`, `"type":"removeStudent","author":3`,
		`"type":"eraseRegion","x1":[0,-1],"x2":[-1,1]`, `"type":"focus","point":1`, `"type":"step"`} {
		send(teacher, "%s", command)
	}
	if state := decoded[protocol.State](t, h.call("GET /api/rooms/"+made.Code+"/state", other, "")); state.Total != 25 {
		t.Errorf("%d points are left", state.Total)
	}
	for _, form := range []string{"", "/html"} {
		file := string(h.recording(made.ReplayKey + form).body)
		for text, want := range map[string]bool{"0.111111": false, "0.222222": false, "0.333333": false, "0.444444": true, `"trace":{"epoch":1`: true} {
			if strings.Contains(file, text) != want {
				t.Errorf("%s in the recording%s: %v", text, form, !want)
			}
		}
	}
	decoded[item](t, h.call("POST /api/recordings", hostKey, string(h.recording(made.ReplayKey).body)))
	h.call("GET /api/rooms/"+made.Code+"/state", scribbler, "").isRefusal(t, 403, refusal.Removed)
}

func TestANewCodeOrALockKeepsNewcomersOutAndThoseInsideIn(t *testing.T) {
	h := newHost(t)
	made := h.room("")
	old, inside := " /api/rooms/"+made.Code, h.join(made.Code)
	projector := h.connectAs(made.Code, people.ProjectorToken(made.TeacherToken))
	for _, route := range []string{"POST" + old + "/code", "POST" + old + "/assistants", "GET" + old + "/students/3"} {
		h.call(route, inside, "").isRefusal(t, 403, refusal.Forbidden)
	}
	fresh := decoded[links](t, h.call("POST"+old+"/code", made.TeacherToken, ""))
	projector.until(func(l line) bool { return l.Invite != nil && l.Invite.JoinURL == fresh.JoinURL })
	h.call("POST"+old+"/join", "", "").isRefusal(t, 404, refusal.NotFound)
	h.join(fresh.Code)

	assistant := decoded[links](t, h.call("POST"+old+"/assistants", made.TeacherToken, ""))
	h.command(fresh.Code, assistant.TeacherToken, `{"type":"setRules","id":"1","locked":true}`)
	_, key, _ := strings.CutLast(fresh.JoinURL, ".")
	h.call("POST /api/rooms/"+fresh.Code+"/join", "", `{"key":"`+key+`"}`).isRefusal(t, 403, refusal.Locked)
	for id, code := range []string{made.Code, fresh.Code} {
		if point := h.command(code, inside, fmt.Sprintf(`{"type":"addPoint","id":"%d","x1":0,"x2":0,"y":1}`, id)).Point; point != id+1 {
			t.Errorf("the two codes lead to different rooms")
		}
	}
}

func TestVotesExportAsCSVThatRunsNoFormula(t *testing.T) {
	h := newHost(t)
	made := h.room("")
	h.command(made.Code, made.TeacherToken, `{"type":"ask","id":"1","kind":"choice","text":"=1+1, \"η\"?","options":["@a","b"],"answer":1}`)
	h.command(made.Code, h.join(made.Code), `{"type":"vote","id":"1","question":1,"choice":1}`)
	for id, kind := range []string{"reveal", "showAnswer", "dismiss"} {
		h.command(made.Code, made.TeacherToken, fmt.Sprintf(`{"type":%q,"id":"then %d"}`, kind, id))
	}
	got := must(csv.NewReader(bytes.NewReader(h.recording(made.ReplayKey + "/votes").body[3:])).ReadAll())
	want := [][]string{
		{"number", "question", "round", "option", "votes", "right", "scene", "title"},
		{"1", `'=1+1, "η"?`, "1", "'@a", "0", "false", "", ""},
		{"1", `'=1+1, "η"?`, "1", "b", "1", "true", "", ""},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestASeatBelongsToTheRoomAndNotToItsCode(t *testing.T) {
	h := newHost(t)
	made, another := h.room(""), h.room("")
	join := func(code, device string) reply {
		return h.call("POST /api/rooms/"+code+"/join", "", `{"device":"`+device+`"}`)
	}
	const inside, scribbler = "the secret of one phone", "the secret of another"
	seat := decoded[room.Pass](t, join(made.Code, inside))
	decoded[room.Pass](t, join(made.Code, scribbler))
	h.command(made.Code, made.TeacherToken, `{"type":"removeStudent","id":"1","author":4}`)
	fresh := decoded[links](t, h.call("POST /api/rooms/"+made.Code+"/code", made.TeacherToken, ""))
	for _, code := range []string{made.Code, fresh.Code} {
		if again := decoded[room.Pass](t, join(code, inside)); again != seat {
			t.Errorf("got %v, want %v", again, seat)
		}
		if told := decoded[links](t, join(code, inside)).Code; told != code {
			t.Errorf("with the code %s, a student was told %s", code, told)
		}
		join(code, scribbler).isRefusal(t, 403, refusal.Removed)
	}
	if elsewhere := decoded[room.Pass](t, join(another.Code, inside)); elsewhere.Token == seat.Token {
		t.Error("one token opens two rooms")
	}
	join(made.Code, "the secret of a stranger").isRefusal(t, 404, refusal.NotFound)
	join(fresh.Code, "short").isRefusal(t, 400, refusal.Malformed)
	join(strings.Repeat("C", 20), inside).isRefusal(t, 404, refusal.NotFound)
	h.call("GET /api/rooms/"+made.Code+"/students", seat.Token, "").isRefusal(t, 403, refusal.Forbidden)
}

func TestSimulatedStudentsSayWhyTheyCannotJoin(t *testing.T) {
	h := newHost(t)
	made := h.room("")
	h.command(made.Code, made.TeacherToken, `{"type":"setRules","id":"1","locked":true}`)
	h.call("PUT /api/rooms/"+made.Code+"/rehearsal", made.TeacherToken, `{"students":2}`).isRefusal(t, 403, refusal.Locked)
}
