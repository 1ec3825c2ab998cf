package capacity

import (
	"context"
	"strings"
	"sync"
)

// Hosts has a queue for each host that is in use. It counts requests, not
// connections, so it holds for HTTP/2 too. Its zero value is ready.
type Hosts struct {
	mu    sync.Mutex
	hosts map[string]*host
}

type host struct {
	requests *Queue
	users    int
}

// Enter waits until the host may be sent another request.
func (h *Hosts) Enter(ctx context.Context, name string) (leave func(), err error) {
	name = strings.TrimRight(name, ".")
	h.mu.Lock()
	entry := h.hosts[name]
	if entry == nil {
		if h.hosts == nil {
			h.hosts = map[string]*host{}
		}
		entry = &host{requests: NewQueue(RequestsPerHost, 0)}
		h.hosts[name] = entry
	}
	entry.users++
	h.mu.Unlock()

	lease, err := entry.requests.Take(ctx, 1)
	leave = func() {
		lease.Release()
		h.mu.Lock()
		defer h.mu.Unlock()
		entry.users--
		if entry.users == 0 {
			delete(h.hosts, name)
		}
	}
	if err != nil {
		leave()
		return nil, err
	}
	return leave, nil
}
