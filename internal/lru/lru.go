// Package lru is a cache that is bounded by bytes and whose entries expire. It
// starts no goroutine, so an idle process stays idle.
package lru

import (
	"math"
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"
)

// entryOverhead stands for the list element, the map slots and the value's own fields.
const entryOverhead = 512

// Cache makes room by dropping the least recently used entry of the owner who
// holds most, so one caller cannot push out everyone's. An entry of more than
// half the bound is kept beside the rest, and displaces only the last such one.
type Cache[V any] struct {
	mu             sync.Mutex
	size, maxBytes int
	owners         map[string]*owner[V]
	ownerOf        map[string]*owner[V]

	outsizeKey string
	outsize    entry[V]
}

type owner[V any] struct {
	entries *simplelru.LRU[string, entry[V]]
	size    int
}

type entry[V any] struct {
	value   V
	size    int
	expires time.Time
}

// New returns an empty cache.
func New[V any](maxBytes int) *Cache[V] {
	return &Cache[V]{maxBytes: maxBytes, owners: map[string]*owner[V]{}, ownerOf: map[string]*owner[V]{}}
}

// Get returns the value under key, unless it has expired.
func (c *Cache[V]) Get(key string) (value V, found bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	var e entry[V]
	if o := c.ownerOf[key]; o != nil {
		e, _ = o.entries.Get(key)
	} else if key == c.outsizeKey {
		e = c.outsize
	}
	if !time.Now().Before(e.expires) {
		c.remove(key)
		return value, false
	}
	return e.value, true
}

// Put keeps a value that holds size bytes for the time ttl.
func (c *Cache[V]) Put(key string, value V, size int, ttl time.Duration) {
	c.PutFor("", key, value, size, ttl)
}

// PutFor is Put on the account of an owner. Anyone can get the value.
func (c *Cache[V]) PutFor(name, key string, value V, size int, ttl time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.remove(key)
	now := time.Now()
	e := entry[V]{value, size + len(key) + entryOverhead, now.Add(ttl)}
	if e.size > c.maxBytes/2 {
		c.outsizeKey, c.outsize = key, e
		return
	}
	for c.size+e.size > c.maxBytes {
		c.largestOwner().entries.RemoveOldest()
	}
	o := c.owner(name)
	o.entries.Add(key, e)
	c.ownerOf[key], o.size, c.size = o, o.size+e.size, c.size+e.size
	for _, oldest, found := o.entries.GetOldest(); found && !now.Before(oldest.expires); _, oldest, found = o.entries.GetOldest() {
		o.entries.RemoveOldest()
	}
}

func (c *Cache[V]) owner(name string) *owner[V] {
	if o := c.owners[name]; o != nil {
		return o
	}
	o := &owner[V]{}
	o.entries, _ = simplelru.NewLRU(math.MaxInt, func(key string, e entry[V]) { // fails only for a count of 0
		delete(c.ownerOf, key)
		o.size, c.size = o.size-e.size, c.size-e.size
		if o.size == 0 {
			delete(c.owners, name)
		}
	})
	c.owners[name] = o
	return o
}

func (c *Cache[V]) largestOwner() (largest *owner[V]) {
	for _, o := range c.owners {
		if largest == nil || o.size > largest.size {
			largest = o
		}
	}
	return largest
}

// Remove forgets key.
func (c *Cache[V]) Remove(key string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.remove(key)
}

func (c *Cache[V]) remove(key string) {
	if o := c.ownerOf[key]; o != nil {
		o.entries.Remove(key)
	} else if key == c.outsizeKey {
		c.outsizeKey, c.outsize = "", entry[V]{}
	}
}
