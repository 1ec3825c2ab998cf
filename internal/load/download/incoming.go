package download

import (
	"context"
	"io"
	"sync/atomic"
	"time"

	"github.com/safefetch/safefetch/internal/capacity"
	"github.com/safefetch/safefetch/internal/fault"
)

const (
	firstBuffer = 128 << 10

	// While others wait for room, a body that holds some must arrive this fast.
	leastProgress  = 128 << 10
	progressPeriod = 2 * time.Second
)

// incomingBody is a body on its way in from the network. Its response holds its room.
type incomingBody struct {
	wire                    io.Reader
	response                *Response
	room                    *capacity.Room
	maxRaw, maxDecompressed int64
	abort                   context.CancelCauseFunc

	received  atomic.Int64
	isReading atomic.Bool
	// stopWatch is nil until the body holds scarce room.
	stopWatch context.CancelFunc
}

func (in *incomingBody) Read(p []byte) (int, error) {
	in.isReading.Store(true)
	n, err := in.wire.Read(p)
	in.isReading.Store(false)
	in.received.Add(int64(n))
	return n, err
}

// reserve waits for scarce room. From then until ctx ends, the download is
// dropped if it stalls while others wait, or a few slow sites could stop every
// large page.
func (in *incomingBody) reserve(ctx context.Context, claim capacity.Claim) (*capacity.Lease, error) {
	lease, err := claim.Take(ctx)
	if err != nil {
		return nil, err
	}
	if in.stopWatch != nil {
		in.stopWatch() // the time spent waiting was not the site's doing
	}
	ctx, in.stopWatch = context.WithCancel(ctx)
	go in.watch(ctx, in.received.Load())
	return lease, nil
}

func (in *incomingBody) watch(ctx context.Context, before int64) {
	for ticks := time.Tick(progressPeriod); ; before = in.received.Load() {
		select {
		case <-ctx.Done():
			return
		case <-ticks:
		}
		othersWait := in.room.MediumBodies.IsCrowded() || in.room.LargeBodies.IsCrowded() || in.room.Windows.IsCrowded()
		if othersWait && in.isReading.Load() && in.received.Load()-before < leastProgress {
			in.abort(fault.Hintf(fault.IncompleteBody,
				"The site sent a large response too slowly while others waited for memory; try again later."))
		}
	}
}

// grow returns data with more room, waiting for that room if it must. expected
// is the body's size, or -1. There is always a byte to spare, in which the
// reader finds either the end or that the limit is passed.
func (in *incomingBody) grow(ctx context.Context, data []byte, expected int64) ([]byte, error) {
	size, most := expected, expected
	if expected < int64(len(data)) {
		size = min(max(2*int64(len(data)-1), firstBuffer), in.maxDecompressed)
		most = in.maxDecompressed
		if size <= capacity.MediumBody {
			most = min(capacity.MediumBody, most)
		}
	}
	if claim := in.room.Body(most); size > capacity.SmallBody && !in.response.lease.IsOf(claim.Queue) {
		lease, err := in.reserve(ctx, claim)
		if err != nil {
			return nil, err
		}
		in.response.lease.Release()
		in.response.lease = lease
	}
	return append(make([]byte, 0, max(size, int64(len(data)))+1), data...), nil
}
