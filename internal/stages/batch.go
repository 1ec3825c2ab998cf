package stages

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/safefetch/safefetch/internal/excerpt"
	"github.com/safefetch/safefetch/internal/excerpt/tokens"
)

const (
	// LeastShare is enough tokens for any one character, so that every page advances.
	LeastShare = 4
	// batchBytes bounds the documents that one batch holds whole. One that comes
	// after them is cut at once, to its equal share or else to lateShare.
	batchBytes = 16 << 20
	lateShare  = 25_000
)

// Member is a call of a batch that has its document, or has failed.
type Member struct {
	*Call
	Cut    func(maxTokens int) excerpt.Excerpt
	Finish func(excerpt.Excerpt)
	// wants is the tokens that it would take if it were alone.
	wants int
}

// Batch gets count members side by side, and shares maxTokens among them. It ends their calls.
func Batch(count, maxTokens int, get func(i int) Member) {
	var left, heldBytes atomic.Int64
	left.Store(int64(maxTokens)) // it means nothing if there is no limit
	finish := func(m Member, share int) {
		defer m.End()
		part, spent := m.cutAndCount(share)
		left.Add(-int64(spent))
		m.Finish(part)
	}
	held := make([]Member, count)
	var all sync.WaitGroup
	for i := range count {
		all.Go(func() {
			m, size := get(i), int64(0)
			if m.Failure == nil {
				size = int64(m.Source.Size())
			}
			if heldBytes.Add(size) > batchBytes || m.Failure != nil {
				heldBytes.Add(-size)
				finish(m, cmp.Or(maxTokens/count, lateShare))
				return
			}
			if maxTokens > 0 {
				_, m.wants = m.cutAndCount(maxTokens)
			}
			m.Release() // or the members would wait for each other's room
			held[i] = m
		})
	}
	all.Wait()

	held = slices.DeleteFunc(held, func(m Member) bool { return m.Call == nil })
	slices.SortStableFunc(held, func(a, b Member) int { return cmp.Compare(a.wants, b.wants) })
	cutBy := time.Now().Add(lastCuts)
	for served, m := range held {
		share := 0
		if maxTokens > 0 { // a picture's caption may have taken more than its share
			share = max(int(left.Load())/(len(held)-served), LeastShare)
		}
		m.allowTimeToCut(cutBy)
		finish(m, share)
	}
}

// cutAndCount counts tokens only where there is a limit to share.
func (m Member) cutAndCount(maxTokens int) (part excerpt.Excerpt, spent int) {
	defer m.survive()
	part = m.Cut(maxTokens)
	if maxTokens > 0 {
		spent = tokens.Count(part.Markdown)
	}
	return part, spent
}

// lastCuts is the time that the members which were loaded get, if the slowest has used up the rest.
const lastCuts = time.Second

func (c *Call) allowTimeToCut(until time.Time) {
	isAbandoned := errors.Is(c.Context.Err(), context.Canceled)
	if deadline, _ := c.Context.Deadline(); !isAbandoned && deadline.Before(until) {
		c.cancel()
		c.Context, c.cancel = context.WithDeadline(context.WithoutCancel(c.Context), until)
	}
}
