package download

import (
	"context"

	"golang.org/x/sync/semaphore"
)

// Bodies in memory are bounded in three classes. A small one never waits. A
// medium or large one first reserves the most that it can grow to in its class,
// so no two can each hold half of what they need and wait for ever.
const (
	smallBody   = 1 << 20
	mediumBody  = 4 << 20
	mediumTotal = 40 << 20
	largeTotal  = 72 << 20

	// windowsTotal bounds what brotli and zstd decoders hold.
	windowsTotal = 80 << 20

	firstBuffer = 128 << 10
)

type memory struct {
	medium, large, windows *semaphore.Weighted
}

func newMemory() *memory {
	return &memory{semaphore.NewWeighted(mediumTotal), semaphore.NewWeighted(largeTotal), semaphore.NewWeighted(windowsTotal)}
}

// lease is one body's reservation. The zero value holds nothing.
type lease struct {
	class *semaphore.Weighted
	bytes int64
}

func (l *lease) release() {
	if l.class != nil {
		l.class.Release(l.bytes)
		*l = lease{}
	}
}

// grow returns data with more room, waiting for that room if it must. expected
// is the body's size, or -1. There is always a byte to spare, in which the
// reader finds either the end or that the limit is passed.
func (m *memory) grow(ctx context.Context, held *lease, data []byte, expected, limit int64) ([]byte, error) {
	size, most := expected, expected
	if expected < int64(len(data)) {
		size = min(max(2*int64(len(data)-1), firstBuffer), limit)
		most = limit
		if size <= mediumBody {
			most = min(mediumBody, limit)
		}
	}
	want := lease{m.medium, most}
	if size > mediumBody {
		want = lease{m.large, min(most, largeTotal)}
	}
	if size > smallBody && held.class != want.class {
		if err := want.class.Acquire(ctx, want.bytes); err != nil {
			return nil, err
		}
		held.release()
		*held = want
	}
	return append(make([]byte, 0, max(size, int64(len(data)))+1), data...), nil
}
