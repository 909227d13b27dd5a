package server

import (
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/chalknet/chalknet/room"
	"github.com/chalknet/chalknet/room/codes"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
)

func TestBeingOnLocalhostIsNotTheHostKey(t *testing.T) {
	h := newHost(t)
	made := h.room("")
	for _, route := range []string{"POST /api/rooms", "GET /api/library", "POST /api/recordings", "DELETE /api/library/1", "PATCH /api/library/1", "GET /api/library/1/recording", "POST /api/rooms/" + made.Code + "/teachers"} {
		for _, key := range []string{"", "wrong", made.TeacherToken} {
			h.call(route, key, "").isRefusal(t, http.StatusUnauthorized, refusal.Unauthorized)
		}
	}
	second := decoded[links](t, h.call("POST /api/rooms/"+made.Code+"/teachers", hostKey, ""))
	for _, token := range []string{made.TeacherToken, second.TeacherToken} {
		h.command(made.Code, token, `{"type":"reset","id":"1"}`)
	}
}

func TestACodeWorksHoweverItIsTyped(t *testing.T) {
	h := newHost(t)
	code := h.room("").Code
	if !regexp.MustCompile(`^[2-9A-Z]{6}$`).MatchString(code) || strings.ContainsAny(code, "OQILZSGBU") {
		t.Errorf("the code is %q", code)
	}
	// A random code often has no character that can be misread, so these are tried by name as well.
	if tidy := codes.Tidy("zsgBu9"); tidy != "2568V9" {
		t.Errorf("a misread code became %q", tidy)
	}
	misread := strings.NewReplacer("2", "z", "5", "s", "6", "g", "8", "B", "V", "u").Replace(code)
	for _, typed := range []string{strings.ToLower(code), " " + code[:3] + " " + code[3:] + "\u00a0", code[:3] + "-" + code[3:], misread} {
		decoded[protocol.State](t, h.call("GET /api/rooms/"+code+"/state", h.join(url.PathEscape(typed)), ""))
	}
}

func TestEveryRefusalHasAStatusACodeAndAMessage(t *testing.T) {
	h := newHost(t)
	made := h.room("")
	base, student := " /api/rooms/"+made.Code, h.join(made.Code)
	for _, each := range []struct {
		route, token, body string
		status             int
		code               refusal.Code
	}{
		{"POST /api/rooms", hostKey, `{"scene":"nonesuch"}`, 400, refusal.BadScene},
		{"POST /api/rooms", hostKey, `{`, 400, refusal.Malformed},
		{"POST /api/rooms", hostKey, strings.Repeat(" ", 2<<20+1), 413, refusal.TooLarge},
		{"POST /api/rooms/XXXXXX/join", "", "", 404, refusal.NotFound},
		{"GET /api/nothing", "", "", 404, refusal.NotFound},
		{"GET /api/recordings/" + made.Code, "", "", 404, refusal.NotFound},
		{"GET" + base + "/ws", "", "", 400, refusal.Malformed},
		{"GET" + base + "/state", hostKey, "", 401, refusal.Unauthorized},
		{"POST" + base + "/commands", student, `{"type":"train","id":"1"}`, 403, refusal.Forbidden},
		{"POST" + base + "/commands", student, strings.Repeat(" ", 20<<10), 413, refusal.TooLarge},
		{"POST" + base + "/commands", made.TeacherToken, `{"type":"train","id":"1"}`, 409, refusal.NoPoints},
		{"GET" + base + "/surface?weights=0,1", student, "", 409, refusal.NoPoints},
		{"GET" + base + "/surface?weights=0,99", student, "", 400, refusal.OutOfRange},
		{"GET" + base + "/surface?weights=0,b", student, "", 400, refusal.Malformed},
		{"GET" + base + "/surface", student, "", 400, refusal.Malformed},
		{"PUT" + base + "/rehearsal", student, `{"students":1}`, 403, refusal.Forbidden},
		{"PUT" + base + "/rehearsal", made.TeacherToken, `{"students":301}`, 400, refusal.OutOfRange},
		{"PUT" + base + "/address", made.TeacherToken, `{"address":"http://elsewhere.test"}`, 400, refusal.OutOfRange},
	} {
		h.call(each.route, each.token, each.body).isRefusal(t, each.status, each.code)
	}
}

func TestAPublicURLStartsEveryLinkAndIsATrustedOrigin(t *testing.T) {
	h := newHost(t, func(c *Config) { c.PublicURL = "https://localhost:9/chalk" })
	made := h.room("")
	for _, link := range []string{made.TeacherURL, made.ProjectorURL, made.JoinURL, made.ReplayURL, made.RecordingURL} {
		if !strings.HasPrefix(link, "https://localhost:9/chalk/") || strings.Contains(link, "?") {
			t.Errorf("got the link %s", link)
		}
	}
	for origin, status := range map[string]int{
		"https://localhost:9": 200, h.URL: 200, "https://localhost": 403, "https://localhost:99": 403, "null": 403,
	} {
		if got := h.call("POST /api/rooms/"+made.Code+"/join", "", "", "Origin", origin).status; got != status {
			t.Errorf("origin %s got %d, want %d", origin, got, status)
		}
	}
}

func TestGuessingIsThrottledButTheQRCodeAndTokensStillWork(t *testing.T) {
	h := newHost(t)
	made := h.room("")
	student := h.join(made.Code)
	throttled := func(route string) {
		t.Helper()
		// The allowance refills with time, so spend it again before each look.
		for range 2 * missBurst {
			if h.call("POST /api/rooms/XXXXXX/join", "", "").status == 429 && h.call(route, "", "").status == 429 {
				return
			}
		}
		t.Errorf("%s was never throttled", route)
	}
	throttled("POST /api/rooms/" + made.Code + "/join")
	throttled("GET /api/rooms/" + made.Code + "/state")
	_, key, _ := strings.CutLast(made.JoinURL, ".")
	decoded[room.Pass](t, h.call("POST /api/rooms/"+made.Code+"/join", "", `{"key":"`+key+`"}`))
	decoded[protocol.State](t, h.call("GET /api/rooms/"+made.Code+"/state", student, ""))
}

func TestOnlyPagesWithoutPowersMayBeFramed(t *testing.T) {
	h := newHost(t)
	// The editor and the console show the projector's page in a frame.
	for path, want := range map[string]string{"/": "'none'", "/console": "'none'", "/editor": "'none'", "/projector": "'self'", "/join": "", "/replay": "", "/lab": ""} {
		policy := h.call("GET "+path, "", "").header.Get("Content-Security-Policy")
		if _, framedBy, _ := strings.Cut(policy, "frame-ancestors "); !strings.Contains(policy, "default-src 'none'") || framedBy != want {
			t.Errorf("%s has the policy %q", path, policy)
		}
	}
}
