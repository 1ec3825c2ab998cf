package download

import (
	"context"
	"io"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/safefetch/safefetch/internal/fault"
)

// Bodies in memory are bounded in three classes. Each starts as one of a fixed
// number of small ones. To grow past that, it first reserves the most that it
// can grow to in the next class, so no two can each hold half of what they need
// and wait for ever.
const (
	smallBody   = 1 << 20
	smallBodies = 96
	mediumBody  = 4 << 20
	mediumTotal = 40 << 20
	largeTotal  = 72 << 20
	// windowsTotal bounds what brotli and zstd decoders hold.
	windowsTotal = 80 << 20

	firstBuffer = 128 << 10

	// While others wait for room, a body that holds some must arrive this fast.
	leastProgress  = 128 << 10
	progressPeriod = 2 * time.Second
)

type memory struct {
	small, medium, large, windows *semaphore.Weighted
	// waiting counts the bodies that queue for anything but a small place.
	waiting atomic.Int64
}

func newMemory() *memory {
	return &memory{
		small: semaphore.NewWeighted(smallBodies), medium: semaphore.NewWeighted(mediumTotal),
		large: semaphore.NewWeighted(largeTotal), windows: semaphore.NewWeighted(windowsTotal),
	}
}

// lease is one body's reservation. The zero value holds nothing.
type lease struct {
	class  *semaphore.Weighted
	weight int64
}

func (l *lease) release() {
	if l.class != nil {
		l.class.Release(l.weight)
		*l = lease{}
	}
}

// arrival is a body on its way in from the network, and the room that it holds.
type arrival struct {
	wire   io.Reader
	memory *memory
	held   *lease
	abort  context.CancelCauseFunc

	received  atomic.Int64
	isReading atomic.Bool
	// stopWatch is nil until the body holds scarce room.
	stopWatch context.CancelFunc
}

func (a *arrival) Read(p []byte) (int, error) {
	a.isReading.Store(true)
	n, err := a.wire.Read(p)
	a.isReading.Store(false)
	a.received.Add(int64(n))
	return n, err
}

// enter waits for a small body's place.
func (a *arrival) enter(ctx context.Context) error {
	err := a.memory.small.Acquire(ctx, 1)
	if err == nil {
		*a.held = lease{a.memory.small, 1}
	}
	return err
}

// reserve waits for scarce room. From then until ctx ends, the download is
// dropped if it stalls while others wait, or a few slow sites could stop every
// large page.
func (a *arrival) reserve(ctx context.Context, want lease) error {
	if !want.class.TryAcquire(want.weight) {
		a.memory.waiting.Add(1)
		defer a.memory.waiting.Add(-1)
		if err := want.class.Acquire(ctx, want.weight); err != nil {
			return err
		}
	}
	if a.stopWatch != nil {
		a.stopWatch() // the time spent waiting was not the site's doing
	}
	ctx, a.stopWatch = context.WithCancel(ctx)
	go a.watch(ctx, a.received.Load())
	return nil
}

func (a *arrival) watch(ctx context.Context, before int64) {
	for ticks := time.Tick(progressPeriod); ; before = a.received.Load() {
		select {
		case <-ctx.Done():
			return
		case <-ticks:
		}
		if a.memory.waiting.Load() > 0 && a.isReading.Load() && a.received.Load()-before < leastProgress {
			a.abort(fault.Hintf(fault.IncompleteBody, "The site sent a large response too slowly while others waited for memory; try again later."))
		}
	}
}

// grow returns data with more room, waiting for that room if it must. expected
// is the body's size, or -1. There is always a byte to spare, in which the
// reader finds either the end or that the limit is passed.
func (a *arrival) grow(ctx context.Context, data []byte, expected, limit int64) ([]byte, error) {
	size, most := expected, expected
	if expected < int64(len(data)) {
		size = min(max(2*int64(len(data)-1), firstBuffer), limit)
		most = limit
		if size <= mediumBody {
			most = min(mediumBody, limit)
		}
	}
	want := lease{a.memory.medium, most}
	if size > mediumBody {
		want = lease{a.memory.large, min(most, largeTotal)}
	}
	if size > smallBody && a.held.class != want.class {
		if err := a.reserve(ctx, want); err != nil {
			return nil, err
		}
		a.held.release()
		*a.held = want
	}
	return append(make([]byte, 0, max(size, int64(len(data)))+1), data...), nil
}
