// Package flight lets identical calls share one piece of work. Unlike
// singleflight, the work stops once every caller has left, and not before.
package flight

import (
	"context"
	"sync"
)

// Group is ready to use as its zero value.
type Group[V any] struct {
	mu      sync.Mutex
	flights map[string]*flight[V]
}

type flight[V any] struct {
	done    chan struct{}
	cancel  context.CancelFunc
	waiting int
	value   V
}

// Do returns the outcome of the work under way for key, starting work if there
// is none. shared is true if another caller started it. The error is ctx's.
// work runs on a goroutine of its own, so it must not panic.
func (g *Group[V]) Do(ctx context.Context, key string, work func(context.Context) V) (value V, shared bool, err error) {
	g.mu.Lock()
	f, shared := g.flights[key]
	if !shared {
		f = g.start(ctx, key, work)
	}
	f.waiting++
	g.mu.Unlock()

	select {
	case <-f.done:
		return f.value, shared, nil
	case <-ctx.Done():
		g.mu.Lock()
		defer g.mu.Unlock()
		if f.waiting--; f.waiting == 0 {
			g.end(key, f)
		}
		return value, shared, ctx.Err()
	}
}

func (g *Group[V]) start(ctx context.Context, key string, work func(context.Context) V) *flight[V] {
	ctx, cancel := context.WithCancel(context.WithoutCancel(ctx))
	f := &flight[V]{done: make(chan struct{}), cancel: cancel}
	if g.flights == nil {
		g.flights = map[string]*flight[V]{}
	}
	g.flights[key] = f
	go func() {
		f.value = work(ctx)
		g.mu.Lock()
		g.end(key, f)
		g.mu.Unlock()
		close(f.done)
	}()
	return f
}

func (g *Group[V]) end(key string, f *flight[V]) {
	f.cancel()
	if g.flights[key] == f {
		delete(g.flights, key)
	}
}
