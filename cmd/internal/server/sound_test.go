package server

import (
	"bufio"
	"fmt"
	"net"
	"net/http"
	"testing"

	"github.com/chalknet/chalknet/room/refusal"
)

func TestASegmentThatBreaksOffMayBeSentAgain(t *testing.T) {
	h := newHost(t)
	made := h.room(`{"scene":"xor"}`)
	route := "PUT /api/rooms/" + made.Code + "/sound?t=0&length=1000"

	conn := must(new(net.Dialer).DialContext(t.Context(), "tcp", h.Listener.Addr().String()))
	defer conn.Close()
	must(fmt.Fprintf(conn, "%s HTTP/1.1\r\nHost: a\r\nAuthorization: Bearer %s\r\nContent-Length: 9\r\n\r\nOggS", route, made.TeacherToken))
	must(0, conn.(*net.TCPConn).CloseWrite())
	broken, err := http.ReadResponse(bufio.NewReader(conn), nil)
	must(0, err)
	defer broken.Body.Close()
	if broken.StatusCode != http.StatusServiceUnavailable {
		t.Errorf("got %s", broken.Status)
	}

	h.call(route, made.TeacherToken, "no sound").isRefusal(t, http.StatusBadRequest, refusal.Malformed)
	h.call(route, h.join(made.Code), "OggSwhole").isRefusal(t, http.StatusForbidden, refusal.Forbidden)
	if answer := decoded[struct{ Kept bool }](t, h.call(route, made.TeacherToken, "OggSwhole")); !answer.Kept {
		t.Error("the whole segment was not kept")
	}
}
