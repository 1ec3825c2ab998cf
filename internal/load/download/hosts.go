package download

import (
	"context"
	"strings"
	"sync"
)

// maxPerHost is the most requests that one host gets at once.
const maxPerHost = 8

// hostGate counts requests, not connections, so it holds for HTTP/2 too. It
// remembers only the hosts that are in use.
type hostGate struct {
	mu    sync.Mutex
	hosts map[string]*hostSlots
}

type hostSlots struct {
	taken chan struct{}
	users int
}

func (g *hostGate) enter(ctx context.Context, host string) (leave func(), err error) {
	host = strings.TrimRight(host, ".")
	g.mu.Lock()
	slots := g.hosts[host]
	if slots == nil {
		if g.hosts == nil {
			g.hosts = map[string]*hostSlots{}
		}
		slots = &hostSlots{taken: make(chan struct{}, maxPerHost)}
		g.hosts[host] = slots
	}
	slots.users++
	g.mu.Unlock()

	forget := func() {
		g.mu.Lock()
		defer g.mu.Unlock()
		if slots.users--; slots.users == 0 {
			delete(g.hosts, host)
		}
	}
	select {
	case slots.taken <- struct{}{}:
		return func() {
			<-slots.taken
			forget()
		}, nil
	case <-ctx.Done():
		forget()
		return nil, ctx.Err()
	}
}
