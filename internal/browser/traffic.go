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

// traffic keeps a render's budget, and knows which requests are worth waiting for.
type traffic struct {
	requests int
	bytes    int64
	// chains has the request behind each redirect that the browser has yet to follow.
	chains map[string]Request
	// awaited has the start of each request under way that may bring content.
	awaited  map[string]time.Time
	answered time.Time
	// asked counts requests by their hash.
	asked map[uint64]int
	seed  maphash.Seed
}

func newTraffic() traffic {
	return traffic{chains: map[string]Request{}, awaited: map[string]time.Time{}, asked: map[uint64]int{}, seed: maphash.MakeSeed()}
}

func (t *traffic) spent() bool { return t.requests > maxRequests || t.bytes > maxTrafficBytes }

// begin charges for a request, and awaits it unless it looks like polling: the
// same request for the third time, or the same path for the tenth.
func (t *traffic) begin(id string, r Request, data bool) {
	t.requests++
	t.bytes += int64(len(r.Body))
	path, _, _ := strings.Cut(r.URL, "?")
	if !data || t.count(r.Method+" "+r.URL+" "+string(r.Body)) < 3 && t.count(path) < 10 {
		t.awaited[id] = time.Now()
	}
}

func (t *traffic) count(key string) int {
	hash := maphash.String(t.seed, key)
	t.asked[hash]++
	return t.asked[hash]
}

func (t *traffic) end(id string) {
	if _, ok := t.awaited[id]; ok {
		delete(t.awaited, id)
		t.answered = time.Now()
	}
}

func (t *traffic) newest() (start time.Time) {
	for _, began := range t.awaited {
		if began.After(start) {
			start = began
		}
	}
	return start
}
