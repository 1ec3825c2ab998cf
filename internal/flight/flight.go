// Package flight lets identical calls share one piece of work. Unlike
// singleflight, the work stops once every caller has left, and not before.
// It also has the sleep and the read that end with a context.
package flight

import (
	"context"
	"sync"

	"github.com/safefetch/safefetch/internal/fault"
)

// Group is ready to use as its zero value.
type Group[V any] struct {
	// Discard, if set, gets each value once every caller has left it.
	Discard func(V)

	mu      sync.Mutex
	flights map[string]*flight[V]
}

type flight[V any] struct {
	done    chan struct{}
	cancel  context.CancelFunc
	callers int
	isDone  bool
	value   V
	err     error
}

// Share is one caller's hold on the outcome of a piece of work.
type Share[V any] struct {
	Value V
	// IsJoined says that another caller started the work.
	IsJoined bool
	// Leave must be called once, when Value is no longer needed.
	Leave func()
}

// Do returns the outcome of the work under way for key, starting work if there
// is none. The error is work's, or ctx's beside a zero Value.
func (g *Group[V]) Do(ctx context.Context, key string, work func(context.Context) (V, error)) (Share[V], error) {
	g.mu.Lock()
	f, isJoined := g.flights[key]
	if !isJoined {
		f = g.start(ctx, key, work)
	}
	f.callers++
	g.mu.Unlock()

	leave := func() { g.update(key, f, func() { f.callers-- }) }
	select {
	case <-f.done:
		return Share[V]{f.value, isJoined, leave}, f.err
	case <-ctx.Done():
		return Share[V]{IsJoined: isJoined, Leave: leave}, ctx.Err()
	}
}

func (g *Group[V]) start(ctx context.Context, key string, work func(context.Context) (V, error)) *flight[V] {
	ctx, cancel := context.WithCancel(context.WithoutCancel(ctx))
	f := &flight[V]{done: make(chan struct{}), cancel: cancel}
	if g.flights == nil {
		g.flights = map[string]*flight[V]{}
	}
	g.flights[key] = f
	go func() {
		defer close(f.done)
		defer g.update(key, f, func() { f.isDone = true })
		defer fault.Recover(&f.err)
		f.value, f.err = work(ctx)
	}()
	return f
}

// update changes f, then ends it if it is done or unwanted, and discards its value if it is both.
func (g *Group[V]) update(key string, f *flight[V], change func()) {
	g.mu.Lock()
	defer g.mu.Unlock()
	change()
	if f.isDone || f.callers == 0 {
		f.cancel()
		if g.flights[key] == f {
			delete(g.flights, key)
		}
	}
	if f.isDone && f.callers == 0 && g.Discard != nil {
		g.Discard(f.value)
	}
}
