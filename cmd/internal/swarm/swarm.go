// Package swarm fills a room with simulated students on real sockets, for
// rehearsals, tests and benchmarks.
package swarm

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/chalknet/chalknet/room/lru"
	"github.com/chalknet/chalknet/room/protocol"
)

const joinsAtOnce = 32

// Options describe a swarm.
type Options struct {
	JoinURL  string
	Students int
	Points   int           // that each student tries to add
	Pause    time.Duration // the mean wait before each point
	Seed     uint64
	TLS      *tls.Config
	// KeepViews makes every student apply every update, as a browser would.
	// Otherwise one does, and the rest only check the numbering.
	KeepViews bool
}

// Swarm is a set of students. Its methods are safe for concurrent use.
type Swarm struct {
	options  Options
	api      string // the room's URL
	key      string
	client   *http.Client
	students []*student
	decoded  *lru.Cache[string, protocol.Update] // by line
	stop     context.CancelCauseFunc
	done     <-chan struct{}
	cause    func() error
	running  sync.WaitGroup
	sawEnd   atomic.Int64
}

var errEnded = errors.New("the class ended")

// Start returns once every student has joined. They stay until ctx ends, the
// class ends, or Stop is called.
func Start(ctx context.Context, options Options) (*Swarm, error) {
	link, err := url.Parse(options.JoinURL)
	if err != nil || link.Host == "" || link.Fragment == "" || !strings.HasSuffix(link.Path, "/join") {
		return nil, errors.New("that is not a join link: it should look like http://HOST/join#CODE.KEY, as the console shows it")
	}
	code, key, _ := strings.Cut(link.Fragment, ".")
	link.Fragment = ""
	s := &Swarm{
		decoded: lru.New[string, protocol.Update](decodedBytes),
		options: options, key: key, api: link.JoinPath("../api/rooms", code).String(),
		client: &http.Client{Transport: &http.Transport{TLSClientConfig: options.TLS, MaxIdleConnsPerHost: joinsAtOnce, ResponseHeaderTimeout: 30 * time.Second}},
	}
	ctx, s.stop = context.WithCancelCause(ctx)
	s.done, s.cause = ctx.Done(), func() error { return context.Cause(ctx) }
	for i := range options.Students {
		each := &student{swarm: s}
		if i == 0 || options.KeepViews {
			each.view = &protocol.View{}
		}
		s.students = append(s.students, each)
	}

	var joining sync.WaitGroup
	turns := make(chan struct{}, joinsAtOnce)
	for i, each := range s.students {
		turns <- struct{}{}
		joining.Go(func() {
			defer func() { <-turns }()
			if err := each.join(ctx); err != nil {
				s.stop(fmt.Errorf("could not join: %w", err))
				return
			}
			s.running.Go(func() { each.attend(ctx) })
			s.running.Go(func() { each.contribute(ctx, rand.New(rand.NewPCG(options.Seed, uint64(i)))) })
		})
	}
	joining.Wait()
	if ctx.Err() != nil {
		return nil, cmp.Or(s.Stop(), s.cause())
	}
	return s, nil
}

// Done is closed when the students are leaving.
func (s *Swarm) Done() <-chan struct{} { return s.done }

// Stop sends the students away, and returns the failure that did so first, if any.
func (s *Swarm) Stop() error {
	s.stop(nil)
	s.running.Wait()
	s.client.CloseIdleConnections()
	cause := s.cause()
	if errors.Is(cause, errEnded) || errors.Is(cause, context.Canceled) || errors.Is(cause, context.DeadlineExceeded) {
		return nil
	}
	return cause
}

// Status counts what the students have done and seen.
type Status struct {
	Connected             int
	Added, Refused        int // points
	Votes                 int
	Tries                 int // in their own labs
	LowestSeq, HighestSeq uint64
}

// Status returns the swarm's counts.
func (s *Swarm) Status() Status {
	var status Status
	for i, each := range s.students {
		each.mu.Lock()
		if each.conn != nil {
			status.Connected++
		}
		status.Added += len(each.added)
		status.Refused += each.refused
		status.Votes += each.voted
		status.Tries += each.tried
		if i == 0 || each.seq < status.LowestSeq {
			status.LowestSeq = each.seq
		}
		status.HighestSeq = max(status.HighestSeq, each.seq)
		each.mu.Unlock()
	}
	return status
}

// Report is what one student holds.
type Report struct {
	Snapshot []byte // its view, if it keeps one
	Added    []int  // the ids of its acknowledged points
}

// Reports returns each student's report.
func (s *Swarm) Reports() []Report {
	reports := make([]Report, len(s.students))
	for i, each := range s.students {
		each.mu.Lock()
		reports[i].Added = slices.Clone(each.added)
		if each.view != nil {
			reports[i].Snapshot = protocol.Line(each.view.Snapshot())
		}
		each.mu.Unlock()
	}
	return reports
}
