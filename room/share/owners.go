package share

import (
	"context"
	"sync"
	"time"
)

// Owners gives each of many owners a share, and forgets those that have none in use.
// It is safe for concurrent use.
type Owners[K comparable] struct {
	// Within, if set, is the share that they are all part of.
	Within *Share
	Each   Limit

	mu    sync.Mutex
	byKey map[K]*owner
}

type owner struct {
	*Share
	users int
}

// Do runs work in one of an owner's turns.
func (o *Owners[K]) Do(ctx context.Context, key K, work func() error) error {
	share, release := o.Hold(key)
	defer release()
	return share.Do(ctx, work)
}

// Hold returns an owner's share, which stays the same one until every holder has released it.
func (o *Owners[K]) Hold(key K) (share *Share, release func()) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.byKey == nil {
		o.byKey = map[K]*owner{}
	}
	found := o.byKey[key]
	if found == nil {
		found = &owner{Share: o.Within.Part(o.Each)}
		o.byKey[key] = found
	}
	found.users++
	return found.Share, func() { o.release(key, found) }
}

// release keeps an idle owner until it has earned a whole burst again, since being forgotten gives it one.
func (o *Owners[K]) release(key K, found *owner) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if found.users > 1 {
		found.users--
	} else if wait := found.timeToFullBurst(); wait > 0 {
		time.AfterFunc(wait, func() { o.release(key, found) })
	} else {
		delete(o.byKey, key)
	}
}
