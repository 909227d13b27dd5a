package server

import (
	"net/http"
	"strings"
	"testing"
)

func (h host) signInWith(secret string) string {
	return decoded[struct{ Token string }](h.t, h.call("POST /api/sign-ins", secret, "")).Token
}

// answers checks the status that each token gets.
func (h host) answers(status int, route string, tokens ...string) {
	h.t.Helper()
	for k, token := range tokens {
		if r := h.call(route, token, ""); r.status != status {
			h.t.Errorf("%s with token %d: got %d %.200s, want %d", route, k, r.status, r.body, status)
		}
	}
}

func TestSigningOutEverywhereAndRemovalEndConsolesAndKeepWork(t *testing.T) {
	h := newHost(t)
	teacher, colleague := h.invited("Leaving"), h.invited("Staying")
	_, secret, _ := strings.Cut(teacher.URL, "#invitation=")
	laptop, phone := h.signInWith(secret), h.signInWith(teacher.Key)
	room, others := decoded[links](t, h.call("POST /api/rooms", laptop, "")), decoded[links](t, h.call("POST /api/rooms", colleague.Key, ""))
	state, student := "GET /api/rooms/"+room.Code+"/state", h.join(room.Code)
	console := func(key string) string {
		return decoded[links](t, h.call("POST /api/rooms/"+room.Code+"/teachers", key, "")).TeacherToken
	}
	homework := decoded[struct{ ID string }](t, h.call("POST /api/assignments", phone, `{"lesson":"tiny-network"}`))

	h.answers(http.StatusOK, "DELETE /api/sign-ins", phone)
	h.answers(http.StatusUnauthorized, "GET /api/me", laptop, phone)
	h.answers(http.StatusUnauthorized, state, room.TeacherToken)

	last, lastConsole := h.signInWith(teacher.Key), console(teacher.Key)
	h.answers(http.StatusOK, "DELETE /api/teachers/"+teacher.ID, hostKey)
	h.answers(http.StatusUnauthorized, "GET /api/me", last, teacher.Key)
	h.answers(http.StatusUnauthorized, "POST /api/sign-ins", teacher.Key, secret, "", ".", "no such.teacher")
	h.answers(http.StatusUnauthorized, state, lastConsole)

	takenOver := console(hostKey)
	h.answers(http.StatusOK, "DELETE /api/teachers/"+teacher.ID, hostKey)
	h.answers(http.StatusOK, state, takenOver, student)
	h.answers(http.StatusOK, "GET /api/rooms/"+others.Code+"/state", others.TeacherToken)
	h.answers(http.StatusOK, "GET /api/recordings/"+room.ReplayKey, "")
	h.answers(http.StatusOK, "POST /api/assignments/"+homework.ID+"/join", "")

	handOver := "POST /api/teachers/" + teacher.ID + "/hand-over"
	h.answers(http.StatusBadRequest, handOver, hostKey)
	decoded[any](t, h.call(handOver, hostKey, `{"to":"`+colleague.ID+`"}`))
	h.answers(http.StatusUnauthorized, state, takenOver)
	h.answers(http.StatusOK, state, console(colleague.Key), student)
	h.answers(http.StatusOK, "GET /api/assignments/"+homework.ID+"/results", colleague.Key)
}
