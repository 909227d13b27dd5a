package room

import (
	"context"
	"sync"

	"github.com/chalknet/chalknet/hub"
)

// Notice is what a room's staff are told beside its updates. The journal does not keep it.
type Notice struct {
	Door
	Rehearsal Rehearsal
}

// Rehearsal is a set of simulated students. Whoever runs them stops when its ID is replaced.
type Rehearsal struct {
	ID       string
	Students int
}

// Noticeboard holds a notice, and is safe for concurrent use.
type Noticeboard struct {
	mu      sync.Mutex
	notice  Notice
	changed hub.Signal
}

// Notice returns the notice, and a channel that is closed when it changes.
func (b *Noticeboard) Notice() (Notice, <-chan struct{}) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.notice, b.changed.Fired()
}

// Door returns the way in as it is now.
func (b *Noticeboard) Door() Door {
	notice, _ := b.Notice()
	return notice.Door
}

// Pin changes the notice.
func (b *Noticeboard) Pin(edit func(*Notice)) {
	b.mu.Lock()
	defer b.mu.Unlock()
	edit(&b.notice)
	b.changed.Fire()
}

// SetDoor stores a new way in, and then shows it. Once begun it goes on, even if ctx ends.
func (r *Room) SetDoor(ctx context.Context, door Door) error {
	r.changingDoor.Lock()
	defer r.changingDoor.Unlock()
	err := r.journal.SetDoor(context.WithoutCancel(ctx), door)
	if err == nil {
		r.Pin(func(n *Notice) { n.Door = door })
	}
	return err
}

// SetRehearsal replaces the room's simulated students.
func (r *Room) SetRehearsal(_ context.Context, rehearsal Rehearsal) error {
	r.Pin(func(n *Notice) { n.Rehearsal = rehearsal })
	return nil
}
