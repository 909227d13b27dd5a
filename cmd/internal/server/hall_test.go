package server

import (
	"bufio"
	"encoding/json"
	"fmt"
	"net/http"
	"net/netip"
	"strings"
	"testing"

	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
)

func TestEventsCarryTheSameUpdatesAsTheSocketAndResume(t *testing.T) {
	h := newHost(t)
	made := h.room(`{"scene":"xor"}`)
	token := h.join(made.Code)
	h.call("GET /api/rooms/"+made.Code+"/events", "nonsense", "").isRefusal(t, http.StatusUnauthorized, refusal.Unauthorized)
	socket := h.connectAs(made.Code, token)
	since := socket.next().Seq
	added := h.command(made.Code, token, `{"type":"addPoint","id":"1","x1":0,"x2":0,"y":1}`).Seq
	socket.until(func(l line) bool { return l.Seq == added })

	request := must(http.NewRequestWithContext(t.Context(), "GET", fmt.Sprintf("%s/api/rooms/%s/events?since=%d", h.URL, made.Code, since), nil))
	request.Header.Set("Authorization", "Bearer "+token)
	response, err := h.Client().Do(request)
	must(0, err)
	defer response.Body.Close()
	for events := bufio.NewReader(response.Body); since < added; {
		text, isData := strings.CutPrefix(must(events.ReadString('\n')), "data: ")
		var update protocol.Update
		if !isData || json.Unmarshal([]byte(text), &update) != nil || update.Seq == 0 {
			continue
		}
		if since++; update.Seq != since || !strings.Contains(string(socket.all), text) {
			t.Fatalf("as update %d, got %s", since, text)
		}
	}
}

func TestAForwardedAddressCountsOnlyFromANamedProxy(t *testing.T) {
	for _, proxies := range [][]netip.Prefix{nil, {netip.MustParsePrefix("127.0.0.1/32")}} {
		h := newHost(t, func(c *Config) { c.TrustedProxies = proxies })
		made := h.room(`{}`)
		for range missBurst + 20 {
			h.call("POST /api/rooms/XXXXXX/join", "", "", "X-Forwarded-For", "192.0.2.7, 192.0.2.1")
		}
		guesser := h.call("POST /api/rooms/XXXXXX/join", "", "", "X-Forwarded-For", "192.0.2.8, 192.0.2.1")
		other := h.call("POST /api/rooms/XXXXXX/join", "", "", "X-Forwarded-For", "192.0.2.2")
		reached := h.connectAs(made.Code, made.TeacherToken).until(func(l line) bool { return l.Host != nil }).Host.Reached
		if trusted := proxies != nil; guesser.status != http.StatusTooManyRequests || (other.status == http.StatusNotFound) != trusted || reached != trusted {
			t.Errorf("behind %v, the guesser got %d and another %d; reached is %v", proxies, guesser.status, other.status, reached)
		}
	}
}

func TestAClientThatStopsReadingIsCountedAndHoldsNobodyUp(t *testing.T) {
	if testing.Short() {
		t.Skip("-short leaves out slow tests")
	}
	h := newHost(t)
	made := h.room(`{}`)
	h.connectAs(made.Code, h.join(made.Code)) // and never read
	// Large scenes fill the kernel's buffers.
	scene := `{"data":{"points":[` + strings.Repeat(`[0.123,0.456,1],`, 4999) + `[0,0,0]]}}`
	reader := h.connectAs(made.Code, h.join(made.Code))
	reader.SetReadLimit(-1)
	for k := 0; !strings.Contains(string(h.call("GET /metrics", hostKey, "").body), "chalknet_students_lagging 1\n"); k++ {
		seq := h.command(made.Code, made.TeacherToken, fmt.Sprintf(`{"type":"load","id":"%d","scene":%s}`, k, scene)).Seq
		reader.until(func(l line) bool { return l.Seq >= seq })
		reader.all = nil
	}
	console := h.connectAs(made.Code, made.TeacherToken)
	console.SetReadLimit(-1)
	console.until(func(l line) bool { return l.Host != nil && l.Host.Lagging == 1 })
}

func TestMetricsNeedTheHostKey(t *testing.T) {
	h := newHost(t)
	made := h.room(`{"scene":"xor"}`)
	h.connectAs(made.Code, h.join(made.Code)).until(func(l line) bool { return l.You != nil })
	h.command(made.Code, made.TeacherToken, `{"type":"step","id":"1"}`)
	h.call("GET /metrics", made.TeacherToken, "").isRefusal(t, http.StatusUnauthorized, refusal.Unauthorized)
	text := string(h.call("GET /metrics", hostKey, "").body)
	for _, want := range []string{`chalknet_screens{transport="socket"} 1`, `chalknet_commands_total{outcome="ok"} 1`, "chalknet_rooms_loaded 1"} {
		if !strings.Contains(text, want+"\n") {
			t.Errorf("no %s", want)
		}
	}
}

func TestATicketGivesTheHostKeyOnce(t *testing.T) {
	h := newHost(t)
	h.call("POST /api/host-key", "", "").isRefusal(t, http.StatusUnauthorized, refusal.Unauthorized)
	ticket := h.Config.Handler.(*Server).NewTicket()
	if got := decoded[map[string]string](t, h.call("POST /api/host-key", ticket, "")); got["key"] != hostKey {
		t.Errorf("got %v", got)
	}
	h.call("POST /api/host-key", ticket, "").isRefusal(t, http.StatusUnauthorized, refusal.Unauthorized)
}

func TestAFloodOfCommandsAndSocketsLeavesTheRestOfTheClassWorking(t *testing.T) {
	h := newHost(t)
	made := h.room(`{"scene":"xor"}`)
	flooder, other := h.join(made.Code), h.join(made.Code)
	isTooFast := func(l line) bool { return l.Error != nil && l.Error.Code == refusal.TooFast }
	socket := h.connectAs(made.Code, flooder)
	for sockets := 1; !isTooFast(h.connectAs(made.Code, flooder).next()); sockets++ {
		if sockets > 20 {
			t.Fatal("a student has over 20 sockets")
		}
	}
	for k := range 500 {
		socket.send(fmt.Sprintf(`{"type":"addPoint","id":"%d","x1":0,"x2":0,"y":1}`, k))
	}
	socket.until(isTooFast)
	h.command(made.Code, other, `{"type":"addPoint","id":"1","x1":0,"x2":0,"y":1}`)
	h.command(made.Code, made.TeacherToken, `{"type":"removeStudent","id":"1","author":3}`)
	if state := decoded[protocol.State](t, h.call("GET /api/rooms/"+made.Code+"/state", other, "")); state.Total != 25 {
		t.Errorf("%d points are left", state.Total)
	}
}
