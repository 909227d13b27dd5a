package main

import (
	"context"
	"math/rand/v2"
	"net"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// badWiFi is a loopback proxy that delays, stalls and cuts connections while it is rough.
type badWiFi struct {
	net.Listener
	rough        atomic.Bool
	cuts, stalls atomic.Int64
	// oneIn is the number of reads for each cut, and for each stall.
	oneIn int
}

func newBadWiFi(t *testing.T, target string, oneIn int) *badWiFi {
	t.Helper()
	w := &badWiFi{Listener: must(new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")), oneIn: oneIn}
	var relays sync.WaitGroup
	relays.Go(func() {
		for seed := uint64(0); ; seed++ {
			near, err := w.Accept()
			if err != nil {
				return
			}
			far, err := new(net.Dialer).DialContext(t.Context(), "tcp", target)
			if err != nil {
				near.Close()
				continue
			}
			relays.Go(func() { w.relay(t.Context(), near, far, rand.New(rand.NewPCG(seed, 1))) })
			relays.Go(func() { w.relay(t.Context(), far, near, rand.New(rand.NewPCG(seed, 2))) })
		}
	})
	t.Cleanup(func() {
		w.Close()
		relays.Wait()
	})
	return w
}

func (w *badWiFi) joinURL(c class) string {
	return strings.Replace(c.JoinURL, c.server.address, w.Addr().String(), 1)
}

func (w *badWiFi) relay(ctx context.Context, from, to net.Conn, random *rand.Rand) {
	defer from.Close()
	defer to.Close()
	defer context.AfterFunc(ctx, func() { from.Close() })()
	for buffer := make([]byte, 16<<10); ; {
		n, err := from.Read(buffer)
		if err != nil {
			return
		}
		switch fate := random.IntN(w.oneIn); {
		case !w.rough.Load():
		case fate == 0:
			w.cuts.Add(1)
			_, _ = to.Write(buffer[:random.IntN(n+1)])
			return
		case fate == 1:
			w.stalls.Add(1)
			time.Sleep(time.Duration(random.Int64N(int64(3 * time.Second))))
		default:
			time.Sleep(time.Duration(random.Int64N(int64(80 * time.Millisecond))))
		}
		if _, err := to.Write(buffer[:n]); err != nil {
			return
		}
	}
}
