// Package capacity is the one place that shares out memory and processors. Each
// stage takes a lease before it uses either, and waits for it within the call's deadline.
//
// A call takes its leases in the order of the fields of [Room], so no two calls
// can each hold what the other needs.
package capacity

import "runtime"

const mebibyte = 1 << 20

// A body starts as one of a fixed number of small ones. To grow past that, it
// first reserves the most that it can grow to in the next class, so no two can
// each hold half of what they need.
const (
	SmallBody  = 1 * mebibyte
	MediumBody = 4 * mebibyte
	// SmallReply is the most content that is sent without a lease.
	SmallReply = 1 * mebibyte
	// LargeWork is the memory from which work goes one piece at a time, in a queue
	// of its own, so that ordinary pages never wait for it.
	LargeWork = 32 * mebibyte
	// leastWork bounds how many small pieces share the processors.
	leastWork = 4 * mebibyte
)

// The memory of each queue and cache, in bytes.
const (
	smallBodies  = 96 * mebibyte
	mediumBodies = 40 * mebibyte
	LargeBodies  = 72 * mebibyte
	windows      = 80 * mebibyte
	work         = 96 * mebibyte
	// largeWork is not leased by the byte: it is the most that a format's own limits let one document take.
	largeWork = 256 * mebibyte
	replies   = 40 * mebibyte
	// search is what one search of a site may hold in pages and addresses.
	search = 72 * mebibyte

	ResponseCache   = 8 * mebibyte
	ConversionCache = 8 * mebibyte
	SnapshotCache   = 20 * mebibyte
	SiteCache       = 32 * mebibyte
	RobotsCache     = 4 * mebibyte
	SeenURLCache    = 16 * mebibyte
	CallerCache     = 4 * mebibyte
	IssuerCache     = 1 * mebibyte
	ExemptHostCache = 1 * mebibyte
	PublicHosts     = 2 * mebibyte

	// Total is what they come to if all are full at once. Each cache may also hold
	// one outsize entry, and PDF sandboxes and the browser have limits of their own.
	Total = smallBodies + mediumBodies + LargeBodies + windows + work + largeWork + replies + searches*search +
		ResponseCache + ConversionCache + SnapshotCache + SiteCache + RobotsCache + SeenURLCache + CallerCache +
		IssuerCache + ExemptHostCache + PublicHosts
)

const (
	// RequestsPerHost is the most requests that one host gets at once.
	RequestsPerHost = 8
	renders         = 4
	searches        = 4
)

// Room holds the queues of one client.
type Room struct {
	// Searches counts the sites being searched.
	Searches *Queue
	// Renders counts the browser's open pages. It is taken while no body is held.
	Renders *Queue
	Hosts   Hosts
	// These hold documents, from their first byte until the call has cut its part.
	SmallBodies, MediumBodies, LargeBodies *Queue
	// Windows holds the history that brotli and zstd decoders keep.
	Windows *Queue
	// Sandboxes counts the PDFs being read.
	Sandboxes *Queue

	work, largeWork *Queue
}

// NewRoom returns empty queues.
func NewRoom() *Room {
	return &Room{
		Searches:     NewQueue(searches, 1),
		Renders:      NewQueue(renders, 0),
		SmallBodies:  NewQueue(smallBodies, smallBodies/6),
		MediumBodies: NewQueue(mediumBodies, MediumBody),
		LargeBodies:  NewQueue(LargeBodies, 0),
		Windows:      NewQueue(windows, 0),
		// At least two for each caller, so that one long document does not hold up its others.
		Sandboxes: NewQueue(int64(min(max(runtime.GOMAXPROCS(0), 2), 4))+1, 1),
		work:      NewQueue(work, 2*leastWork),
		largeWork: NewQueue(1, 0),
	}
}

// Claim is what a stage asks for before it starts.
type Claim struct {
	Queue  *Queue
	Weight int64
}

// Body is the claim of a document that can grow to size bytes.
func (r *Room) Body(size int64) Claim {
	switch {
	case size <= SmallBody:
		return Claim{r.SmallBodies, SmallBody}
	case size <= MediumBody:
		return Claim{r.MediumBodies, size}
	}
	return Claim{r.LargeBodies, size}
}

// Work is the claim of a conversion or a search that takes about so many bytes.
func (r *Room) Work(bytes int64) Claim {
	if bytes > LargeWork {
		return Claim{r.largeWork, 1}
	}
	return Claim{r.work, max(bytes, leastWork)}
}

// NewReplies returns the queue of a server's large answers on their way out.
func NewReplies() *Queue { return NewQueue(replies, 0) }

// NewCalls returns a queue of at most so many calls, of which an eighth are kept
// for callers who have few under way.
func NewCalls(most int) *Queue { return NewQueue(int64(most), int64(most/8)) }
