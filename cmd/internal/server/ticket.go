package server

import (
	"crypto/rand"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/chalknet/chalknet/room/refusal"
)

const ticketLife = time.Minute

// tickets stand in for the host key in links, which stay in a browser's history. Each works once.
type tickets struct {
	mu     sync.Mutex
	unused []ticket
}

type ticket struct {
	secret  string
	expires time.Time // zero for never
	onUse   func()
}

// NewTicket returns a ticket for opening a browser. It expires soon, since every user of a computer can read a program's arguments.
func (s *Server) NewTicket() string { return s.tickets.issue(time.Now().Add(ticketLife), func() {}) }

// OfferTickets shows a ticket that waits until it is used, and another each time that one has been.
func (s *Server) OfferTickets(show func(ticket string)) {
	show(s.tickets.issue(time.Time{}, func() { s.OfferTickets(show) }))
}

func (t *tickets) issue(expires time.Time, onUse func()) string {
	t.mu.Lock()
	defer t.mu.Unlock()
	secret := rand.Text()
	t.unused = append(t.unused, ticket{secret, expires, onUse})
	return secret
}

func (t *tickets) take(secret string) (found ticket, isValid bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	place := slices.IndexFunc(t.unused, func(each ticket) bool { return sameSecret(secret, each.secret) })
	if place < 0 {
		return found, false
	}
	found, t.unused = t.unused[place], slices.Delete(slices.Clone(t.unused), place, place+1)
	return found, found.expires.IsZero() || time.Now().Before(found.expires)
}

func (s *Server) redeemTicket(c echo.Context) error {
	found, isValid := s.tickets.take(bearer(c))
	if !isValid {
		return refusal.New(refusal.Unauthorized, "server.expiredTicket")
	}
	found.onUse()
	return c.JSON(http.StatusOK, echo.Map{"key": s.HostKey})
}
