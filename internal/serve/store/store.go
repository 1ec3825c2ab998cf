// Package store keeps what outlives a call: rate limits, and the snapshots that
// later pages are cut from.
package store

import (
	"context"
	"time"

	"github.com/safefetch/safefetch/internal/excerpt"
)

// SnapshotTime is how long later pages come from the same snapshot.
const SnapshotTime = 15 * time.Minute

// allCallersFactor is the limit of all callers together over that of one.
const allCallersFactor = 10

// Store is safe for concurrent use. It has no errors: a store that cannot
// remember something only costs a download.
type Store interface {
	// Admit counts a call and returns 0, or refuses it and returns how long to wait.
	Admit(ctx context.Context, caller string) time.Duration
	// Load returns the newest snapshot under key, or nil.
	Load(ctx context.Context, key string) *Snapshot
	// Save replaces the snapshot under key.
	Save(ctx context.Context, key string, snapshot *Snapshot)
	// Forget drops the snapshot under key.
	Forget(ctx context.Context, key string)
	// Reachable is false while a shared store is down.
	Reachable(ctx context.Context) bool
	Close()
}

// Snapshot is a converted document and how it was come by. It is not changed
// once it has been saved.
type Snapshot struct {
	Source *excerpt.Source
	Origin
	SavedAt time.Time
	// Private snapshots never leave this process.
	Private bool
}

// Origin is what a result says about the response and how it was read.
type Origin struct {
	// Hops lists the URLs walked, from the one asked for to the final one.
	Hops                        []string
	Status                      int
	ContentType                 string
	FetchedAt                   time.Time
	RawBytes, DecompressedBytes int64

	Rendered, FallbackUsed, ShellOnly, JSRequired bool
	// IsGarbled means that some bytes were not valid in the charset.
	IsGarbled bool
	// Hint says why a shell was not rendered.
	Hint string
}
