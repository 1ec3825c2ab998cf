package browser

import (
	"hash/maphash"
	"strings"
	"time"
)

// The budget of one render.
const (
	maxRequests = 500
	// maxTrafficBytes counts bodies both ways, after decompression.
	maxTrafficBytes = 64 << 20
	maxExchanges    = 8
)

// pollPause is a longer stillness than a page leaves between an answer and the
// request that the answer prompts.
const pollPause = 30 * time.Millisecond

// traffic keeps a render's budget, and knows which requests are worth waiting for.
type traffic struct {
	requests int
	bytes    int64
	// chains has the request behind each redirect that the browser has yet to follow.
	chains map[string]Request
	// awaited has each request under way that may bring content, and moved is
	// when one last began or ended.
	awaited map[string]bool
	moved   time.Time
	// asked counts requests by their hash.
	asked map[uint64]int
	seed  maphash.Seed
}

func newTraffic() traffic {
	return traffic{chains: map[string]Request{}, awaited: map[string]bool{}, asked: map[uint64]int{}, seed: maphash.MakeSeed()}
}

// spend charges the budget, and reports whether it covered the charge.
func (t *traffic) spend(requests int, bytes int64) bool {
	t.requests += requests
	t.bytes += bytes
	return t.bytes <= maxTrafficBytes && (requests == 0 || t.requests <= maxRequests)
}

func (t *traffic) overspent() bool { return t.bytes > maxTrafficBytes || t.requests > maxRequests }

// begin awaits a request unless it is for data and looks like polling: the same
// request for the third time, or the same path for the tenth. An app that gets
// all its data from one path asks in bursts and chains, so a request that
// follows no pause counts for a third as much.
func (t *traffic) begin(id string, r Request, data bool) {
	path, _, _ := strings.Cut(r.URL, "?")
	const (
		sameRequestLimit, samePathLimit = 3, 10
		inBurst, afterPause             = 1, 3 // what a request adds to its path's count
	)
	weight := inBurst
	if len(t.awaited) == 0 && time.Since(t.moved) > pollPause {
		weight = afterPause
	}
	isPolling := data && (t.count(r.Method+" "+r.URL+" "+string(r.Body), 1) >= sameRequestLimit ||
		t.count("path "+path, weight) >= samePathLimit*afterPause)
	if !isPolling {
		t.awaited[id], t.moved = true, time.Now()
	}
}

func (t *traffic) count(key string, more int) int {
	hash := maphash.String(t.seed, key)
	t.asked[hash] += more
	return t.asked[hash]
}

func (t *traffic) end(id string) {
	if t.awaited[id] {
		delete(t.awaited, id)
		t.moved = time.Now()
	}
}
