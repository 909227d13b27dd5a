package server

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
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

// lateBody is read only once the server has asked for it, and so has checked the request's key.
type lateBody struct {
	io.Reader
	meanwhile func()
}

func (b lateBody) Read(p []byte) (int, error) {
	b.meanwhile()
	return b.Reader.Read(p)
}

func TestARequestThatIsOvertakenByARemovalOrAHandOverGainsNothing(t *testing.T) {
	h := newHost(t)
	teacher, heir := h.invited("Leaving"), h.invited("Staying")
	overtaken := func(route, body, hostsRoute, hostsBody string) int {
		method, path, _ := strings.Cut(route, " ")
		meanwhile := sync.OnceFunc(func() { decoded[any](t, h.call(hostsRoute, hostKey, hostsBody)) })
		request, answer := httptest.NewRequestWithContext(t.Context(), method, h.URL+path, lateBody{strings.NewReader(body), meanwhile}), httptest.NewRecorder()
		request.Header.Set("Authorization", "Bearer "+teacher.Key)
		h.Config.Handler.ServeHTTP(answer, request)
		return answer.Code
	}
	type row struct{ ID string }
	rooms := func(key string) []row {
		return decoded[struct{ Items []row }](t, h.call("GET /api/library", key, "")).Items
	}
	handOver, toHeir := "POST /api/teachers/"+teacher.ID+"/hand-over", `{"to":"`+heir.ID+`"}`

	decoded[any](t, h.call("POST /api/rooms", teacher.Key, ""))
	room := overtaken("PATCH /api/library/"+rooms(teacher.Key)[0].ID, `{"course":""}`, handOver, toHeir)
	assigned := decoded[row](t, h.call("POST /api/assignments", teacher.Key, `{"practice":true}`))
	homework := overtaken("PATCH /api/assignments/"+assigned.ID, `{"course":""}`, handOver, toHeir)
	console := overtaken("POST /api/rooms", "{}", "DELETE /api/teachers/"+teacher.ID, "")
	if got := [...]int{room, homework, console, len(rooms(heir.Key)), len(rooms(hostKey))}; got != [...]int{404, 404, 401, 1, 0} {
		t.Errorf("two moves and a new room, and then the heir's and the host's counts of rooms, were %v", got)
	}
}
