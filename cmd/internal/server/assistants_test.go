package server

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/google/uuid"

	"github.com/chalknet/chalknet/room"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
)

func TestAnAssistantReachesNothingPastTheRoom(t *testing.T) {
	h := newHost(t)
	made := h.room(`{"lesson":"downhill"}`)
	path, teacher := " /api/rooms/"+made.Code, made.TeacherToken
	assistant := decoded[links](t, h.call("POST"+path+"/assistants", teacher, `{"name":" Back\nrow "}`)).TeacherToken
	lessons := func() string { return string(h.call("GET /api/lessons", hostKey, "").body) }
	before := lessons()
	for _, route := range []string{
		"GET/assistants", "POST/assistants", "DELETE/assistants/1", "DELETE/consoles", "POST/classes",
		"GET/lesson", "PUT/lesson", "GET/report", "GET/replay", "PUT/address", "PUT/rehearsal",
	} {
		h.call(strings.Replace(route, "/", path+"/", 1), assistant, "").isRefusal(t, 403, refusal.Forbidden)
	}
	for _, kind := range []string{"loadLesson", "editLesson"} {
		command := fmt.Sprintf(`{"type":%q,"id":%[1]q,"lesson":{"version":2,"scenes":[{"slide":"Mine"}]}}`, kind)
		h.call("POST"+path+"/commands", assistant, command).isRefusal(t, 403, refusal.Forbidden)
	}
	for id, fields := range []string{`"type":"next"`, `"type":"loadLesson","lesson":"matrices"`, `"type":"undo"`, `"type":"end"`} {
		h.command(made.Code, assistant, fmt.Sprintf(`{"id":"%d",%s}`, id, fields))
	}
	if after := lessons(); after != before {
		t.Errorf("an assistant changed the teacher's lessons to %s", after)
	}
	if key := decoded[links](t, h.call("GET"+path+"/replay", assistant, "")).ReplayKey; key == "" || key == made.ReplayKey {
		t.Errorf("after the class an assistant got the replay key %q, and not the students'", key)
	}

	console := h.connectAs(made.Code, teacher)
	awaitList := func(want ...protocol.AssistantRow) {
		console.until(func(l line) bool { return l.Host != nil && slices.Equal(l.Host.Assistants, want) })
	}
	awaitList(protocol.AssistantRow{ID: 1, Name: "Back row"})
	h.connectAs(made.Code, assistant)
	awaitList(protocol.AssistantRow{ID: 1, Name: "Back row", Connected: true})
	decoded[any](t, h.call("DELETE"+path+"/assistants/1", teacher, ""))
	awaitList()
	h.call("GET"+path+"/state", assistant, "").isRefusal(t, 401, refusal.Unauthorized)

	for _, id := range []string{"0", "2", "one"} {
		h.call("DELETE"+path+"/assistants/"+id, teacher, "").isRefusal(t, 404, refusal.NotFound)
	}
	h.call("POST"+path+"/assistants", teacher, `{"name":"`+strings.Repeat("é", protocol.MaxAssistantName+1)+`"}`).isRefusal(t, 400, refusal.OutOfRange)
	for range protocol.MaxAssistants {
		decoded[links](t, h.call("POST"+path+"/assistants", teacher, ""))
	}
	h.call("POST"+path+"/assistants", teacher, "").isRefusal(t, http.StatusConflict, refusal.Full)
}

func TestOnlyTheHostChoosesTheAddressInEveryonesLinks(t *testing.T) {
	addresses := []string{"http://127.0.0.1:1", "http://127.0.0.2:1"}
	h := newHost(t, func(c *Config) { c.Addresses = func() []string { return addresses } })
	var invited struct{ Key string }
	must(0, json.Unmarshal(h.call("POST /api/teachers", hostKey, `{"name":"A teacher"}`).body, &invited))
	hosts, theirs, choice := h.room(""), decoded[links](t, h.call("POST /api/rooms", invited.Key, "")), `{"address":"`+addresses[1]+`"}`
	h.call("PUT /api/rooms/"+theirs.Code+"/address", theirs.TeacherToken, choice).isRefusal(t, 403, refusal.Forbidden)
	for made, want := range map[links][]string{hosts: addresses, theirs: addresses[:1]} {
		offered := h.connectAs(made.Code, made.TeacherToken).until(func(l line) bool { return l.Host != nil }).Host.Addresses
		if !slices.Equal(offered, want) {
			t.Errorf("a console was offered %v, want %v", offered, want)
		}
	}
}

func TestRehearsalsShareOneLimit(t *testing.T) {
	var all rehearsals
	one, other := uuid.New(), uuid.New()
	first, again := room.Rehearsal{ID: "first", Students: maxSimulatedAtOnce}, room.Rehearsal{ID: "again", Students: maxSimulatedAtOnce}
	fits := func() bool { return all.reserve(other, room.Rehearsal{Students: 1}) == nil }
	must(0, all.reserve(one, first))
	must(0, all.reserve(one, again))
	if all.release(one, first); fits() {
		t.Error("the end of a rehearsal freed the place of the one that had replaced it")
	}
	if all.release(one, again); !fits() {
		t.Error("a rehearsal that has ended still counts")
	}
}
