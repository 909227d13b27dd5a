package server

import (
	"net/netip"
	"sync"

	"golang.org/x/time/rate"

	"github.com/chalknet/chalknet/room/refusal"
)

// A whole hall may share one address, so it is allowed many typing mistakes.
const (
	missBurst         = 300
	missesPerSecond   = 1
	addressesFollowed = 10_000
)

var errTooManyWrongCodes = refusal.New(refusal.TooFast, "server.tooManyWrongCodes")

// codeThrottle slows the search for room codes. It never stops anyone who holds a
// token or the QR code's key.
type codeThrottle struct {
	mu        sync.Mutex
	byAddress map[string]*rate.Limiter
}

// networkOf counts IPv6 addresses by their first half, since one device has all the rest.
func networkOf(address string) string {
	if parsed, err := netip.ParseAddr(address); err == nil && parsed.Is6() {
		return netip.PrefixFrom(parsed, 64).Masked().String()
	}
	return address
}

func (g *codeThrottle) miss(address string) {
	address = networkOf(address)
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.byAddress[address] == nil {
		if g.byAddress == nil || len(g.byAddress) >= addressesFollowed {
			g.byAddress = map[string]*rate.Limiter{}
		}
		g.byAddress[address] = rate.NewLimiter(missesPerSecond, missBurst)
	}
	g.byAddress[address].Allow()
}

func (g *codeThrottle) exhausted(address string) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	limiter := g.byAddress[networkOf(address)]
	return limiter != nil && limiter.Tokens() < 1
}
