package server

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"
	"go.uber.org/goleak"

	"github.com/chalknet/chalknet/frontend"
	"github.com/chalknet/chalknet/room"
	"github.com/chalknet/chalknet/room/lti"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
	"github.com/chalknet/chalknet/room/registry"
	"github.com/chalknet/chalknet/room/sqlite"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

const hostKey = "the-host-key"

// patience bounds each request, and each socket's life.
const patience = time.Minute

var site = sync.OnceValues(frontend.Build)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// host is a server on a loopback port, with real storage.
type host struct {
	*httptest.Server
	t *testing.T
}

func newHost(t *testing.T, adjust ...func(*Config)) host {
	t.Helper()
	store := must(sqlite.Open(t.Context(), filepath.Join(t.TempDir(), "rooms.db")))
	log := slog.New(slog.NewTextHandler(t.Output(), nil))
	web := httptest.NewUnstartedServer(nil)
	config := Config{
		Rooms: registry.New(store, log), Site: must(site()), HostKey: hostKey, Log: log, LTI: lti.NewTool(store),
		Addresses: func() []string { return []string{"http://" + web.Listener.Addr().String()} },
	}
	for _, each := range adjust {
		each(&config)
	}
	server := New(config)
	web.Config.Handler = server
	web.Start()
	web.Client().Timeout = patience
	t.Cleanup(func() {
		web.Close()
		config.Rooms.Close()
		server.Close()
		store.Close()
	})
	return host{web, t}
}

type reply struct {
	status int
	header http.Header
	body   []byte
}

// call sends a request such as "GET /healthz", with further headers in pairs.
func (h host) call(route, token, body string, headers ...string) reply {
	method, path, _ := strings.Cut(route, " ")
	request := must(http.NewRequestWithContext(h.t.Context(), method, h.URL+path, strings.NewReader(body)))
	request.Header.Set("Authorization", "Bearer "+token)
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	response, err := h.Client().Do(request)
	must(0, err)
	defer response.Body.Close()
	return reply{response.StatusCode, response.Header, must(io.ReadAll(response.Body))}
}

func decoded[T any](t *testing.T, r reply) (value T) {
	t.Helper()
	if err := json.Unmarshal(r.body, &value); err != nil || r.status != http.StatusOK {
		t.Fatalf("got %d %s", r.status, r.body)
	}
	return value
}

func (r reply) isRefusal(t *testing.T, status int, code refusal.Code) {
	t.Helper()
	var answer protocol.Answer
	if json.Unmarshal(r.body, &answer) != nil || r.status != status || answer.Error == nil || answer.Error.Code != code || answer.Error.Message == "" {
		t.Errorf("got %d %.200s, want %d %s", r.status, r.body, status, code)
	}
}

func (h host) room(body string) links {
	return decoded[links](h.t, h.call("POST /api/rooms", hostKey, body))
}

func (h host) join(code string) string {
	return decoded[room.Pass](h.t, h.call("POST /api/rooms/"+code+"/join", "", "")).Token
}

func (h host) command(code, token, body string) protocol.Answer {
	return decoded[protocol.Answer](h.t, h.call("POST /api/rooms/"+code+"/commands", token, body))
}

// line has every field that a server's line may have.
type line struct {
	protocol.Update
	Ack    string           `json:"ack"`
	Error  *refusal.Error   `json:"error"`
	You    *protocol.You    `json:"you"`
	Invite *protocol.Invite `json:"invite"`
	Host   *protocol.Host   `json:"host"`
}

type client struct {
	*websocket.Conn
	ctx         context.Context
	unread, all []byte
}

func (h host) connect(code, greeting string) *client {
	ctx, cancel := context.WithTimeout(h.t.Context(), patience)
	conn, _, err := websocket.Dial(ctx, h.URL+"/api/rooms/"+code+"/ws", &websocket.DialOptions{HTTPClient: h.Client()}) //nolint:bodyclose // Dial owns it
	c := &client{Conn: must(conn, err), ctx: ctx}
	h.t.Cleanup(func() {
		cancel()
		c.CloseNow()
	})
	c.send(greeting)
	return c
}

func (h host) connectAs(code, token string) *client { return h.connect(code, `{"token":"`+token+`"}`) }

func (c *client) send(text string) { must(0, c.Write(c.ctx, websocket.MessageText, []byte(text))) }

func (c *client) next() (l line) {
	if len(c.unread) == 0 {
		_, message, err := c.Read(c.ctx)
		c.unread, c.all = must(message, err), append(c.all, message...)
	}
	var text []byte
	text, c.unread, _ = bytes.Cut(c.unread, []byte("\n"))
	must(0, json.Unmarshal(text, &l))
	return l
}

func (c *client) until(wanted func(line) bool) line {
	for {
		if l := c.next(); wanted(l) {
			return l
		}
	}
}
