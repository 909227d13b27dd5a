package server

import (
	"bytes"
	"fmt"
	"net"
	"net/http"
	"strings"
	"testing"

	"github.com/chalknet/chalknet/room/people"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
)

func (h host) library() []item {
	return decoded[struct{ Items []item }](h.t, h.call("GET /api/library", hostKey, "")).Items
}

func (h host) recording(key string) reply { return h.call("GET /api/recordings/"+key, "", "") }

func TestARecordingHoldsNoSecretAndSurvivesAnUploadUnchanged(t *testing.T) {
	h, other := newHost(t), newHost(t)
	made := h.room(`{"scene":"xor"}`)
	student := h.join(made.Code)
	h.command(made.Code, student, `{"type":"addPoint","id":"private-id","x1":0,"x2":0,"y":1}`)
	h.command(made.Code, made.TeacherToken, `{"type":"step","id":"1"}`)
	last := h.command(made.Code, made.TeacherToken, `{"type":"end","id":"2"}`)
	file := h.recording(made.ReplayKey).body
	if !bytes.HasPrefix(file, []byte(`{"format":"chalknet-recording","version":1,`)) || bytes.Count(file, []byte("\n")) != 1+int(last.Seq) {
		t.Errorf("got %s", file)
	}
	_, joinKey, _ := strings.CutLast(made.JoinURL, ".")
	for _, secret := range []string{`"` + made.Code, joinKey, made.ReplayKey, made.TeacherToken, student, "private-id", "127.0.0.1"} {
		if bytes.Contains(file, []byte(secret)) {
			t.Errorf("the recording holds %s", secret)
		}
	}
	uploaded := decoded[item](t, other.call("POST /api/recordings", hostKey, string(file), "Content-Type", "application/x-www-form-urlencoded"))
	if again := other.recording(uploaded.ReplayKey).body; !bytes.Equal(again, file) {
		t.Errorf("it came back as %s", again)
	}
	if tail := h.recording(fmt.Sprint(made.ReplayKey, "?after=", last.Seq-1)).body; bytes.Count(tail, []byte("\n")) != 2 {
		t.Errorf("the last update alone came as %s", tail)
	}
}

func TestARefusedOrBrokenUploadStoresNothing(t *testing.T) {
	h := newHost(t)
	made := h.room(`{"scene":"xor"}`)
	file := string(h.recording(made.ReplayKey).body)
	h.call("POST /api/recordings", hostKey, file+`{"seq":2,"t":0,"put":[[99,0,7,0,1]]}`+"\n").isRefusal(t, 400, refusal.BadRecording)

	for promised, want := range map[int]string{len(file) + 100: "broke off", 300 << 20: "too large"} {
		conn := must(new(net.Dialer).DialContext(t.Context(), "tcp", h.Listener.Addr().String()))
		must(fmt.Fprintf(conn, "POST /api/recordings HTTP/1.1\r\nHost: a\r\nAuthorization: Bearer %s\r\nContent-Length: %d\r\n\r\n%s", hostKey, promised, file))
		must(0, conn.(*net.TCPConn).CloseWrite())
		var answer bytes.Buffer
		_, _ = answer.ReadFrom(conn)
		// The server may instead see the request as cancelled.
		if conn.Close(); !strings.Contains(answer.String(), want) && !strings.HasPrefix(answer.String(), "HTTP/1.1 503") {
			t.Errorf("got %s, want %q", &answer, want)
		}
	}
	if items := h.library(); len(items) != 1 {
		t.Errorf("the list has %+v", items)
	}
}

func TestStudentsGetTheReplayOnlyAtTheEndAndItsKeyOpensNothingElse(t *testing.T) {
	h := newHost(t)
	made := h.room("")
	route, student := "GET /api/rooms/"+made.Code+"/replay", h.join(made.Code)
	h.call(route, student, "").isRefusal(t, 403, refusal.Forbidden)
	h.call("GET /api/rooms/"+made.Code+"/state", made.ReplayKey, "").isRefusal(t, 401, refusal.Unauthorized)
	h.command(made.Code, made.TeacherToken, `{"type":"end","id":"1"}`)
	got := decoded[replayLinks](t, h.call(route, student, ""))
	if !bytes.Equal(h.recording(got.ReplayKey).body, h.recording(made.ReplayKey).body) {
		t.Errorf("%+v is not the class's recording", got)
	}
	h.call("GET /api/rooms/"+made.Code+"/state", got.ReplayKey, "").isRefusal(t, 401, refusal.Unauthorized)
	h.call(route, people.ProjectorToken(made.TeacherToken), "").isRefusal(t, 403, refusal.Forbidden)
}

func TestAStudentsLinkDoesNotFollowAReopenedClassUntilItEndsAgain(t *testing.T) {
	h := newHost(t)
	made := h.room(`{"scene":"xor"}`)
	student := h.join(made.Code)
	order := func(id int, fields string) {
		h.command(made.Code, made.TeacherToken, fmt.Sprintf(`{"id":"%d",%s}`, id, fields))
	}
	order(1, `"type":"end"`)
	key := decoded[replayLinks](t, h.call("GET /api/rooms/"+made.Code+"/replay", student, "")).ReplayKey
	atTheEnd := h.recording(key).body
	order(2, `"type":"reopen"`)
	order(3, `"type":"ask","kind":"choice","text":"Next week's exam","options":["A","B"]`)
	order(4, `"type":"reveal"`)
	showsExam := func(key string, want bool) {
		t.Helper()
		for _, form := range []string{"", "?after=2", "/html", "/votes"} {
			if got := h.recording(key + form); got.status != http.StatusOK || bytes.Contains(got.body, []byte("Next week's exam")) != want {
				t.Errorf("%q gave %d, and should show the exam: %v", form, got.status, want)
			}
		}
	}
	showsExam(made.ReplayKey, true) // first, so that the later pages are cached
	showsExam(key, false)
	if now := h.recording(key).body; !bytes.Equal(now, atTheEnd) {
		t.Errorf("the recording has become %s", now)
	}
	order(5, `"type":"end"`)
	showsExam(key, true)
	decoded[item](t, h.call("PATCH /api/library/"+h.library()[0].ID.String(), hostKey, `{"link":"withdraw"}`))
	h.recording(key).isRefusal(t, 404, refusal.NotFound)
}

func TestTheTeacherRenamesWithdrawsRenewsAndDeletes(t *testing.T) {
	h := newHost(t)
	made := h.room(`{"scene":"xor"}`)
	phone := h.connectAs(made.Code, h.join(made.Code))
	phone.until(func(l line) bool { return l.Class != nil && l.Class.Heads == 1 })
	listed := h.library()[0]
	if listed.Title != "XOR, three neurons" || listed.Heads != 1 || listed.Code != made.Code || listed.Ended {
		t.Errorf("got %+v", listed)
	}
	path := " /api/library/" + listed.ID.String()
	change := func(body string) item { return decoded[item](t, h.call("PATCH"+path, hostKey, body)) }

	change(`{"title":"Week 3\r\nX-Injected: \"yes\" ../é"}`)
	if name := h.recording(made.ReplayKey).header.Get("Content-Disposition"); name != "attachment; filename*=utf-8''chalknet-Week-3-X-Injected-yes-%C3%A9.jsonl" {
		t.Errorf("got %s", name)
	}
	for _, body := range []string{`{"title":" "}`, `{"title":"` + strings.Repeat("a", 101) + `"}`} {
		h.call("PATCH"+path, hostKey, body).isRefusal(t, 400, refusal.OutOfRange)
	}

	if change(`{"link":"withdraw"}`).ReplayURL != "" || h.call("GET"+path+"/recording", hostKey, "").status != http.StatusOK {
		t.Error("a withdrawn link is listed, or the teacher lost the download")
	}
	renewed := change(`{"link":"renew"}`).ReplayKey
	for _, route := range []string{"GET /api/recordings/%s", "GET /api/recordings/%s/html", "POST /api/recordings/%s/forks"} {
		h.call(fmt.Sprintf(route, made.ReplayKey), "", "").isRefusal(t, 404, refusal.NotFound)
		if status := h.call(fmt.Sprintf(route, renewed), "", "").status; status != http.StatusOK {
			t.Errorf("%s got %d with the new key", route, status)
		}
	}

	decoded[any](t, h.call("DELETE"+path, hostKey, ""))
	for err := error(nil); err == nil; {
		_, _, err = phone.Read(phone.ctx)
	}
	h.call("GET /api/rooms/"+made.Code+"/state", made.TeacherToken, "").isRefusal(t, 404, refusal.NotFound)
	h.recording(renewed).isRefusal(t, 404, refusal.NotFound)
	if phone.ctx.Err() != nil || len(h.library()) > 0 {
		t.Error("the room is still there")
	}
}

func TestAForkDrivesItsOwnLabAndNothingElse(t *testing.T) {
	h := newHost(t)
	made := h.room("")
	route := "POST /api/recordings/" + made.ReplayKey + "/forks"
	for _, body := range []string{`{"epoch":-1}`, `{"ghost":"AAAAAAAAwH8AAAAAAAAAAAAAAAA="}`} {
		h.call(route, "", body).isRefusal(t, 400, refusal.OutOfRange)
	}
	fork := decoded[struct{ Code, Token string }](t, h.call(route, "", `{"scene":"xor","epoch":70}`))
	base := " /api/rooms/" + fork.Code
	h.command(fork.Code, fork.Token, `{"type":"step","id":"1"}`)
	h.command(fork.Code, fork.Token, `{"type":"deletePoint","id":"2","point":1}`)
	if state := decoded[protocol.State](t, h.call("GET"+base+"/state", fork.Token, "")); state.Epoch != 71 || state.Total != 23 {
		t.Errorf("got %+v", state)
	}
	h.call("POST"+base+"/commands", fork.Token, `{"type":"end","id":"3"}`).isRefusal(t, 403, refusal.Forbidden)
	for _, route := range []string{"POST" + base + "/join", "PUT" + base + "/rehearsal", "PUT" + base + "/address", "GET" + base + "/replay"} {
		h.call(route, fork.Token, "").isRefusal(t, 403, refusal.Forbidden)
	}
	h.call("GET /api/rooms/"+made.Code+"/state", fork.Token, "").isRefusal(t, 401, refusal.Unauthorized)
	if len(h.library()) != 1 {
		t.Error("the fork was stored")
	}
}
