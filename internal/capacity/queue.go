package capacity

import (
	"context"
	"slices"
	"sync"
)

type callerKey struct{}

// For names the caller on whose account the work under ctx takes its room.
func For(ctx context.Context, caller string) context.Context {
	return context.WithValue(ctx, callerKey{}, caller)
}

// Caller returns the name that [For] gave, or "".
func Caller(ctx context.Context) string {
	caller, _ := ctx.Value(callerKey{}).(string)
	return caller
}

// Queue hands out shares of a fixed total. The caller who holds least goes next,
// so one with a hundred calls waiting delays another by one turn at most. Each
// caller's own claims are served in order.
type Queue struct {
	total int64
	// spare is the part of total that is kept for callers who hold little.
	spare int64

	mu       sync.Mutex
	used     int64
	accounts map[string]*account
	// waiting lists the accounts that have claims, longest unserved first.
	waiting []*account
}

type account struct {
	caller string
	held   int64
	claims []*Lease
}

// NewQueue returns a queue of total units, of which spare are kept for newcomers.
func NewQueue(total, spare int64) *Queue {
	return &Queue{total: total, spare: spare, accounts: map[string]*account{}}
}

// Lease is a share of a queue. A nil Lease holds nothing.
type Lease struct {
	queue   *Queue
	account *account
	weight  int64
	// isHeld is guarded by the queue's lock, and granted is closed when it is first set.
	isHeld  bool
	granted chan struct{}
}

// Take waits for a share. A weight that one caller may not have becomes the most that it may.
func (q *Queue) Take(ctx context.Context, weight int64) (*Lease, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	lease := q.claim(Caller(ctx), weight)
	if lease.isGranted() {
		return lease, nil
	}
	select {
	case <-lease.granted:
		return lease, nil
	case <-ctx.Done():
		lease.Release()
		return nil, ctx.Err()
	}
}

// TryTake returns a share if there is one to be had at once, and else nil.
func (q *Queue) TryTake(ctx context.Context, weight int64) *Lease {
	lease := q.claim(Caller(ctx), weight)
	if !lease.isGranted() {
		lease.Release()
		return nil
	}
	return lease
}

func (l *Lease) isGranted() bool {
	select {
	case <-l.granted:
		return true
	default:
		return false
	}
}

// IsCrowded reports whether a claim is waiting.
func (q *Queue) IsCrowded() bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	return len(q.waiting) > 0
}

func (q *Queue) claim(caller string, weight int64) *Lease {
	q.mu.Lock()
	defer q.mu.Unlock()
	a := q.accounts[caller]
	if a == nil {
		a = &account{caller: caller}
		q.accounts[caller] = a
	}
	lease := &Lease{queue: q, account: a, weight: min(max(weight, 1), q.total-q.spare), granted: make(chan struct{})}
	a.claims = append(a.claims, lease)
	if len(a.claims) == 1 {
		q.waiting = append(q.waiting, a)
	}
	q.serve()
	return lease
}

// Release gives the share back, or withdraws the claim. It may be called twice, and on nil.
func (l *Lease) Release() {
	if l == nil {
		return
	}
	q, a := l.queue, l.account
	q.mu.Lock()
	defer q.mu.Unlock()
	if l.isHeld {
		l.isHeld, a.held, q.used = false, a.held-l.weight, q.used-l.weight
	} else {
		i := slices.Index(a.claims, l)
		if i < 0 {
			return
		}
		a.claims = slices.Delete(a.claims, i, i+1)
		if len(a.claims) == 0 {
			q.waiting = slices.DeleteFunc(q.waiting, func(other *account) bool { return other == a })
		}
	}
	if a.held == 0 && len(a.claims) == 0 && q.accounts[a.caller] == a {
		delete(q.accounts, a.caller)
	}
	q.serve()
}

// IsOf reports whether l is a share of q.
func (l *Lease) IsOf(q *Queue) bool { return l != nil && l.queue == q }

// serve grants claims until the one whose turn it is does not fit. Nothing passes
// that one, or small claims could starve a large one.
func (q *Queue) serve() {
	for len(q.waiting) > 0 {
		turn := 0
		for i, a := range q.waiting {
			if a.held < q.waiting[turn].held {
				turn = i
			}
		}
		a := q.waiting[turn]
		lease := a.claims[0]
		room := q.total - q.spare
		if holdsLittle := a.held == 0 || a.held+lease.weight <= q.spare/2; holdsLittle {
			room = q.total
		}
		if q.used+lease.weight > room {
			return
		}
		lease.isHeld, a.held, q.used = true, a.held+lease.weight, q.used+lease.weight
		close(lease.granted)
		q.waiting = slices.Delete(q.waiting, turn, turn+1)
		a.claims = a.claims[1:]
		if len(a.claims) > 0 {
			q.waiting = append(q.waiting, a)
		}
	}
}

// Take waits until the claim is granted.
func (c Claim) Take(ctx context.Context) (*Lease, error) { return c.Queue.Take(ctx, c.Weight) }

// Borrow returns a share for work that can do without it, if that leaves the spare part free, and else nil.
func (q *Queue) Borrow(weight int64) *Lease {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.waiting) > 0 || q.used+weight > q.total-q.spare {
		return nil
	}
	q.used += weight
	return &Lease{queue: q, account: &account{held: weight}, weight: weight, isHeld: true}
}
