package server

import (
	"context"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
	"github.com/chalknet/chalknet/room/registry"
)

const addressCheckEvery = 2 * time.Second

// network tracks the address that students are sent to.
type network struct {
	reached atomic.Bool

	mu        sync.Mutex // guards the fields below
	addresses []string
	chosen    string // by the host; it holds for as long as the computer has it
}

func (n *network) status() protocol.Network {
	n.mu.Lock()
	defer n.mu.Unlock()
	address := n.addresses[max(slices.Index(n.addresses, n.chosen), 0)]
	return protocol.Network{Address: address, Addresses: n.addresses, Reached: n.reached.Load()}
}

func (n *network) set(addresses []string) (changed bool) {
	n.mu.Lock()
	defer n.mu.Unlock()
	changed = !slices.Equal(addresses, n.addresses)
	n.addresses = addresses
	return changed
}

func (s *Server) watchAddresses() {
	if s.PublicURL != "" {
		s.network.set([]string{s.PublicURL})
		return
	}
	s.network.set(s.Addresses())
	s.tasks.Go(func() {
		for ticks := time.Tick(addressCheckEvery); ; {
			select {
			case <-s.closing.Done():
				return
			case <-ticks:
				if s.network.set(s.Addresses()) {
					s.staffNews.Fire()
				}
			}
		}
	})
}

// checkChoosesAddress lets only the host's own consoles choose, since the address is in every teacher's links.
func (s *Server) checkChoosesAddress(ctx context.Context, r registry.Room) error {
	listing, err := s.Rooms.ByID(ctx, r.ID())
	if err == nil && listing.Owner != "" {
		return refusal.New(refusal.Forbidden, "server.hostChoosesAddress")
	}
	return err
}

func (s *Server) chooseAddress(c echo.Context, r registry.Room, _ protocol.Member) error {
	if err := s.checkChoosesAddress(c.Request().Context(), r); err != nil {
		return err
	}
	var request struct {
		Address string `json:"address"`
	}
	if err := readJSON(c, smallBody, &request); err != nil {
		return err
	}
	if !slices.Contains(s.network.status().Addresses, request.Address) {
		return refusal.New(refusal.OutOfRange, "server.unknownAddress")
	}
	s.network.mu.Lock()
	s.network.chosen = request.Address
	s.network.mu.Unlock()
	s.staffNews.Fire()
	return c.JSON(http.StatusOK, s.network.status())
}

func (s *Server) noteVisitor(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if !s.network.reached.Load() && fromAnotherDevice(c) {
			s.network.reached.Store(true)
			s.staffNews.Fire()
		}
		return next(c)
	}
}

func fromAnotherDevice(c echo.Context) bool {
	remote, err := netip.ParseAddr(c.RealIP())
	local, ok := c.Request().Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
	return err == nil && ok && !remote.IsLoopback() && remote != local.AddrPort().Addr().Unmap()
}
