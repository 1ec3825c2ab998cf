// Package lru is a cache that is bounded by bytes and whose entries expire. It
// starts no goroutine, so an idle process stays idle.
package lru

import (
	"math"
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"
)

// entryOverhead stands for the list element, the map slot and the value's own fields.
const entryOverhead = 512

// Cache drops the least recently used entries first, but never the newest, so
// one entry may be larger than the bound.
type Cache[V any] struct {
	mu             sync.Mutex
	entries        *simplelru.LRU[string, entry[V]]
	size, maxBytes int
}

type entry[V any] struct {
	value   V
	size    int
	expires time.Time
}

// New returns an empty cache.
func New[V any](maxBytes int) *Cache[V] {
	c := &Cache[V]{maxBytes: maxBytes}
	c.entries, _ = simplelru.NewLRU(math.MaxInt, func(_ string, e entry[V]) { c.size -= e.size }) // fails only for a count of 0
	return c
}

// Get returns the value under key, unless it has expired.
func (c *Cache[V]) Get(key string) (value V, found bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	e, found := c.entries.Get(key)
	if found && !time.Now().Before(e.expires) {
		c.entries.Remove(key)
		return value, false
	}
	return e.value, found
}

// Put keeps a value that holds size bytes for the time ttl.
func (c *Cache[V]) Put(key string, value V, size int, ttl time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.entries.Remove(key)
	now := time.Now()
	size += len(key) + entryOverhead
	c.entries.Add(key, entry[V]{value, size, now.Add(ttl)})
	c.size += size
	for c.entries.Len() > 1 {
		if _, oldest, _ := c.entries.GetOldest(); c.size <= c.maxBytes && now.Before(oldest.expires) {
			break
		}
		c.entries.RemoveOldest()
	}
}

// Remove forgets key.
func (c *Cache[V]) Remove(key string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.entries.Remove(key)
}
