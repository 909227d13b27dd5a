// Package lru is a cache that is bounded in bytes, and empties itself when nobody uses it.
package lru

import (
	"container/list"
	"sync"
	"time"
)

const (
	idleLimit = 5 * time.Minute
	// entryBytes is about what an entry takes beside its value, so that tiny values are bounded too.
	entryBytes = 256
)

// Cache drops the least recently used value first. It is safe for concurrent use.
type Cache[K comparable, V any] struct {
	capacity  int
	isLasting bool

	mu     sync.Mutex // guards the fields below
	byKey  map[K]*list.Element
	recent list.List // of entry, the latest first
	bytes  int
	expiry *time.Timer // nil until the first Put
}

type entry[K comparable, V any] struct {
	key   K
	value V
	bytes int
}

// New returns a cache that holds up to so many bytes.
func New[K comparable, V any](capacity int) *Cache[K, V] {
	return &Cache[K, V]{capacity: capacity, byKey: map[K]*list.Element{}}
}

// NewLasting is New for values that are dear to make and may be asked for only now and then. It never empties itself.
func NewLasting[K comparable, V any](capacity int) *Cache[K, V] {
	c := New[K, V](capacity)
	c.isLasting = true
	return c
}

// Get returns a key's value, if it is still there.
func (c *Cache[K, V]) Get(key K) (value V, found bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	element, found := c.byKey[key]
	if !found {
		return value, false
	}
	c.recent.MoveToFront(element)
	c.putOffExpiry()
	return element.Value.(entry[K, V]).value, true
}

// Put stores a value that takes so many bytes, in place of any that the key had.
func (c *Cache[K, V]) Put(key K, value V, bytes int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if old, found := c.byKey[key]; found {
		c.drop(old)
	}
	c.byKey[key] = c.recent.PushFront(entry[K, V]{key, value, bytes + entryBytes})
	for c.bytes += bytes + entryBytes; c.bytes > c.capacity; {
		c.drop(c.recent.Back())
	}
	c.putOffExpiry()
}

func (c *Cache[K, V]) putOffExpiry() {
	if c.expiry != nil {
		c.expiry.Reset(idleLimit)
	} else if !c.isLasting {
		c.expiry = time.AfterFunc(idleLimit, c.empty)
	}
}

func (c *Cache[K, V]) drop(element *list.Element) {
	dropped := c.recent.Remove(element).(entry[K, V])
	delete(c.byKey, dropped.key)
	c.bytes -= dropped.bytes
}

func (c *Cache[K, V]) empty() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.byKey, c.bytes = map[K]*list.Element{}, 0
	c.recent.Init()
}
