package stages

import (
	"cmp"
	"slices"
	"sync"
	"sync/atomic"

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
	left.Store(int64(maxTokens))
	finish := func(m Member, share int) {
		defer m.End()
		part := m.Cut(share)
		if m.Finish(part); maxTokens > 0 {
			left.Add(-int64(tokens.Count(part.Markdown)))
		}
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
				m.wants = tokens.Count(m.Cut(maxTokens).Markdown)
			}
			m.Release() // or the members would wait for each other's room
			held[i] = m
		})
	}
	all.Wait()

	held = slices.DeleteFunc(held, func(m Member) bool { return m.Call == nil })
	slices.SortStableFunc(held, func(a, b Member) int { return cmp.Compare(a.wants, b.wants) })
	for served, m := range held {
		finish(m, int(left.Load())/(len(held)-served))
	}
}
