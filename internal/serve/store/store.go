// Package store keeps what outlives a call: rate limits, the snapshots that later
// pages are cut from, and the URLs that each caller has been shown.
package store

import (
	"context"
	"time"

	"github.com/safefetch/safefetch/internal/excerpt"
	"github.com/safefetch/safefetch/internal/resource"
)

// SnapshotTime is how long later pages come from the same snapshot.
const SnapshotTime = 15 * time.Minute

// seenTime is how long a URL counts as seen.
const seenTime = 24 * time.Hour

// allCallersFactor is the limit of all callers together over that of one.
const allCallersFactor = 10

// Store is safe for concurrent use. It has no errors of its own: one that cannot
// remember something only costs a download, or a question to the user.
type Store interface {
	// Admit counts a call and returns 0, or refuses it and returns how long to wait.
	Admit(ctx context.Context, caller string) time.Duration
	// Load returns the newest snapshot under key, or nil. It first calls reserve,
	// once at most, with the memory that the snapshot needs, and returns its error.
	Load(ctx context.Context, key string, reserve func(size int) error) (*Snapshot, error)
	// Save replaces the snapshot under key.
	Save(ctx context.Context, key string, snapshot *Snapshot)
	// Forget drops the snapshot under key.
	Forget(ctx context.Context, key string)
	// Remember notes that a caller has been shown urls, and HasSeen asks for one.
	Remember(ctx context.Context, caller string, urls []string)
	HasSeen(ctx context.Context, caller, url string) bool
	// Reachable is false while a shared store is down.
	Reachable(ctx context.Context) bool
	Close()
}

// Snapshot is a converted document and how it was come by. It is not changed
// once it has been saved.
type Snapshot struct {
	Source *excerpt.Source
	resource.Origin
	resource.Caveats
	// Caller is the one on whose account it is kept.
	Caller  string
	SavedAt time.Time
}
