package server

import (
	"net/http"
	"testing"

	"github.com/chalknet/chalknet/room/refusal"
)

func TestEachOfferedTicketWorksOnceAndIsFollowedByAnother(t *testing.T) {
	h := newHost(t)
	server, shown := h.Config.Handler.(*Server), make(chan string, 1)
	server.OfferTickets(func(ticket string) { shown <- ticket })
	decoded[any](t, h.call("POST /api/host-key", server.NewTicket(), "")) // the browser's own spends no other
	for range 3 {
		ticket := <-shown
		h.call("GET /api/library", ticket, "").isRefusal(t, http.StatusUnauthorized, refusal.Unauthorized)
		if got := decoded[map[string]string](t, h.call("POST /api/host-key", ticket, "")); got["key"] != hostKey {
			t.Errorf("got %v", got)
		}
		h.call("POST /api/host-key", ticket, "").isRefusal(t, http.StatusUnauthorized, refusal.Unauthorized)
	}
}
