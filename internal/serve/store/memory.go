package store

import (
	"context"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/safefetch/safefetch/internal/capacity"
	"github.com/safefetch/safefetch/internal/lru"
)

// Memory is the [Store] of one process.
type Memory struct {
	snapshots *lru.Cache[*Snapshot]
	seen      *lru.Cache[bool]

	perMinute int
	mu        sync.Mutex
	all       *rate.Limiter
	callers   *lru.Cache[*rate.Limiter]
}

// NewMemory returns a store that admits perMinute calls of each caller, or any
// number if that is 0.
func NewMemory(perMinute int) *Memory {
	return &Memory{
		snapshots: lru.New[*Snapshot](capacity.SnapshotCache),
		seen:      lru.New[bool](capacity.SeenURLCache),
		perMinute: perMinute,
		all:       newBucket(perMinute * allCallersFactor),
		callers:   lru.New[*rate.Limiter](capacity.CallerCache),
	}
}

func newBucket(perMinute int) *rate.Limiter {
	return rate.NewLimiter(rate.Limit(perMinute)/60, perMinute)
}

// Admit implements [Store]. A refused call takes nothing from either limit.
func (m *Memory) Admit(_ context.Context, caller string) time.Duration {
	if m.perMinute == 0 {
		return 0
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	own, known := m.callers.Get(caller)
	if !known {
		own = newBucket(m.perMinute)
	}
	now := time.Now()
	if wait := max(untilToken(own, now), untilToken(m.all, now)); wait > 0 {
		return wait
	}
	own.AllowN(now, 1)
	m.all.AllowN(now, 1)
	m.callers.Put(caller, own, 0, time.Minute) // by then the bucket is full again
	return 0
}

func untilToken(bucket *rate.Limiter, now time.Time) time.Duration {
	return time.Duration((1 - bucket.TokensAt(now)) / float64(bucket.Limit()) * float64(time.Second))
}

// Load implements [Store].
func (m *Memory) Load(_ context.Context, key string, reserve func(int) error) (*Snapshot, error) {
	snapshot := m.snapshot(key)
	if snapshot == nil {
		return nil, nil
	}
	// It is looked up again after the wait, so that a call which waits keeps nothing in memory.
	if err := reserve(len(snapshot.Source.Document().Markdown)); err != nil {
		return nil, err
	}
	return m.snapshot(key), nil
}

func (m *Memory) snapshot(key string) *Snapshot {
	snapshot, _ := m.snapshots.Get(key)
	return snapshot
}

// Save implements [Store].
func (m *Memory) Save(_ context.Context, key string, snapshot *Snapshot) {
	size := snapshot.Source.Size()
	for _, hop := range snapshot.Hops {
		size += len(hop)
	}
	m.snapshots.PutFor(snapshot.Caller, key, snapshot, size, SnapshotTime-time.Since(snapshot.SavedAt))
}

// Forget implements [Store].
func (m *Memory) Forget(_ context.Context, key string) { m.snapshots.Remove(key) }

// Remember implements [Store].
func (m *Memory) Remember(_ context.Context, caller string, urls []string) {
	for _, url := range urls {
		m.seen.PutFor(caller, digest(url+" "+caller), true, 0, seenTime)
	}
}

// HasSeen implements [Store].
func (m *Memory) HasSeen(_ context.Context, caller, url string) bool {
	seen, _ := m.seen.Get(digest(url + " " + caller))
	return seen
}

// Reachable implements [Store].
func (*Memory) Reachable(context.Context) bool { return true }

// Close implements [Store].
func (*Memory) Close() {}
