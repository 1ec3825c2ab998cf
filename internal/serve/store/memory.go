package store

import (
	"context"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/safefetch/safefetch/internal/lru"
)

const (
	snapshotBytes = 20 << 20
	callerBytes   = 4 << 20
)

// Memory is the [Store] of one process.
type Memory struct {
	snapshots *lru.Cache[*Snapshot]

	perMinute int
	mu        sync.Mutex
	all       *rate.Limiter
	callers   *lru.Cache[*rate.Limiter]
}

// NewMemory returns a store that admits perMinute calls of each caller, or any
// number if that is 0.
func NewMemory(perMinute int) *Memory {
	return &Memory{
		snapshots: lru.New[*Snapshot](snapshotBytes),
		perMinute: perMinute,
		all:       newBucket(perMinute * allCallersFactor),
		callers:   lru.New[*rate.Limiter](callerBytes),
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
func (m *Memory) Load(_ context.Context, key string) *Snapshot {
	snapshot, _ := m.snapshots.Get(key)
	return snapshot
}

// Save implements [Store].
func (m *Memory) Save(_ context.Context, key string, snapshot *Snapshot) {
	size := snapshot.Source.Size()
	for _, hop := range snapshot.Hops {
		size += len(hop)
	}
	m.snapshots.Put(key, snapshot, size, SnapshotTime-time.Since(snapshot.SavedAt))
}

// Forget implements [Store].
func (m *Memory) Forget(_ context.Context, key string) { m.snapshots.Remove(key) }

// Reachable implements [Store].
func (*Memory) Reachable(context.Context) bool { return true }

// Close implements [Store].
func (*Memory) Close() {}
