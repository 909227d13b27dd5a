package server

import (
	"net/http"
	"strings"
	"testing"

	"github.com/chalknet/chalknet/room/refusal"
)

const browserAccepts = "text/html,application/xhtml+xml,*/*;q=0.8"

func TestABrowserGetsAPageWhereAScriptGetsJSON(t *testing.T) {
	h := newHost(t)
	for path, want := range map[string][]string{
		"/api/recordings/WITHDRAWN/html": {"may have withdrawn it", `href="./../../../"`},
		"/nothing/here":                  {"enter its code", `href="./../"`},
		"/lesson":                        {"enter its code", `href="./"`},
	} {
		h.call("GET "+path, "", "").isRefusal(t, http.StatusNotFound, refusal.NotFound)
		page := h.call("GET "+path, "", "", "Accept", browserAccepts)
		if page.status != http.StatusNotFound || !strings.HasPrefix(page.header.Get("Content-Type"), "text/html") || page.header.Get("Content-Security-Policy") == "" {
			t.Errorf("%s gave %d with %v", path, page.status, page.header)
		}
		for _, text := range want {
			if !strings.Contains(string(page.body), text) {
				t.Errorf("the page at %s lacks %s", path, text)
			}
		}
	}
}

func TestACodeAfterTheAddressLeadsToTheStudentsPage(t *testing.T) {
	h := newHost(t, func(c *Config) { c.PublicURL = "http://127.0.0.1/chalk" })
	for path, want := range map[string]string{"/CDF25K": "/join", "/cdf-zsk": "/join", "/CDF25K/": "/join", "/chalk/CDF%2025K": "/chalk/join"} {
		request := must(http.NewRequestWithContext(t.Context(), http.MethodGet, h.URL+path, nil))
		request.Header.Set("Accept", browserAccepts)
		response, err := h.Client().Do(request)
		must(0, err)
		response.Body.Close()
		if landed := response.Request.URL; response.StatusCode != http.StatusOK || landed.Path != want || landed.Fragment != "CDF25K" {
			t.Errorf("%s led to %s with %d", path, landed, response.StatusCode)
		}
	}
}

func TestADeletedRoomsClassIsToldSoAndIsNotTakenForGuessers(t *testing.T) {
	h := newHost(t)
	deleted := h.room("")
	student := h.join(deleted.Code)
	decoded[any](t, h.call("DELETE /api/library/"+h.library()[0].ID.String(), hostKey, ""))
	for range missBurst + 50 {
		if got := h.call("GET /api/rooms/"+deleted.Code+"/state", student, ""); !strings.Contains(string(got.body), "The teacher has deleted this room") {
			t.Fatalf("got %d %s", got.status, got.body)
		}
	}
	h.join(h.room("").Code)

	// A server that has restarted knows nothing of the room.
	if said := newHost(t).connectAs(deleted.Code, student).next().Error; !errRoomGone.Is(said) {
		t.Errorf("got %v", said)
	}
}
