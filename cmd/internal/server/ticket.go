package server

import (
	"crypto/rand"
	"net/http"
	"sync"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/chalknet/chalknet/room/refusal"
)

const ticketLife = time.Minute

// ticket stands in for the host key in the link that opens a browser, since every
// user of a computer can read a program's arguments.
type ticket struct {
	mu      sync.Mutex
	secret  string
	expires time.Time
}

// NewTicket returns a secret that can be exchanged for the host key, once and soon.
func (s *Server) NewTicket() string {
	s.ticket.mu.Lock()
	defer s.ticket.mu.Unlock()
	s.ticket.secret, s.ticket.expires = rand.Text(), time.Now().Add(ticketLife)
	return s.ticket.secret
}

func (s *Server) redeemTicket(c echo.Context) error {
	s.ticket.mu.Lock()
	isValid := time.Now().Before(s.ticket.expires) && sameSecret(bearer(c), s.ticket.secret)
	if isValid {
		s.ticket.expires = time.Time{}
	}
	s.ticket.mu.Unlock()
	if !isValid {
		return refusal.New(refusal.Unauthorized, "That link has been used. Open the one that Chalknet printed when it started.")
	}
	return c.JSON(http.StatusOK, echo.Map{"key": s.HostKey})
}
