package room

import (
	"context"
	"sync"

	"github.com/chalknet/chalknet/hub"
	"github.com/chalknet/chalknet/room/protocol"
)

// Status is what a room's staff are told beside its updates. The journal does not keep it.
type Status struct {
	JoinCodes
	Rehearsal  Rehearsal
	HasLMS     bool
	Assistants []protocol.AssistantRow // replaced, and never changed
}

// Rehearsal is a set of simulated students. Whoever runs them stops when its ID is replaced.
type Rehearsal struct {
	ID       string
	Students int
}

// StatusBoard holds a status, and is safe for concurrent use.
type StatusBoard struct {
	mu      sync.Mutex
	status  Status
	changed hub.Signal
}

// Status returns the status, and a channel that is closed when it changes.
func (b *StatusBoard) Status() (Status, <-chan struct{}) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.status, b.changed.Fired()
}

// JoinCodes returns the way in as it is now.
func (b *StatusBoard) JoinCodes() JoinCodes {
	status, _ := b.Status()
	return status.JoinCodes
}

// Update changes the status.
func (b *StatusBoard) Update(edit func(*Status)) {
	b.mu.Lock()
	defer b.mu.Unlock()
	edit(&b.status)
	b.changed.Fire()
}

// SetJoinCodes stores a new way in, and then shows it. Once begun it goes on, even if ctx ends.
func (r *Room) SetJoinCodes(ctx context.Context, codes JoinCodes) error {
	r.codesMu.Lock()
	defer r.codesMu.Unlock()
	err := r.journal.SetJoinCodes(context.WithoutCancel(ctx), codes)
	if err == nil {
		r.Update(func(s *Status) { s.JoinCodes = codes })
	}
	return err
}

// SetRehearsal replaces the room's simulated students.
func (r *Room) SetRehearsal(_ context.Context, rehearsal Rehearsal) error {
	r.Update(func(s *Status) { s.Rehearsal = rehearsal })
	return nil
}

// SetHasLMS tells a room that has been moved whether its course is now one from an LMS.
func (r *Room) SetHasLMS(_ context.Context, hasLMS bool) error {
	r.Update(func(s *Status) { s.HasLMS = hasLMS })
	return nil
}
