package safefetch

import (
	"cmp"
	"context"

	"github.com/safefetch/safefetch/internal/load/egress"
	"github.com/safefetch/safefetch/internal/stages"
)

// Client fetches pages. It is safe for concurrent use, and shares connections,
// the cache and the browser among its calls.
type Client struct{ stages stages.Stages }

// New returns a Client, or an [*OptionError]. It opens no connection and starts
// no process: each part starts when a call first needs it.
func New(options Options) (*Client, error) { return newClient(options, nil) }

func newClient(o Options, network egress.Network) (*Client, error) {
	o.MaxRawBytes = cmp.Or(o.MaxRawBytes, DefaultMaxRawBytes)
	o.MaxDecompressedBytes = cmp.Or(o.MaxDecompressedBytes, DefaultMaxDecompressedBytes)
	o.Timeout = cmp.Or(o.Timeout, DefaultTimeout)
	built, field, err := stages.New(stages.Options(o), network)
	if err != nil {
		return nil, &OptionError{field, err}
	}
	return &Client{built}, nil
}

// Degraded reports whether Options.RedisURL is set and its server is down. Calls
// are then still served, with this client's own limits and snapshots.
func (c *Client) Degraded(ctx context.Context) bool { return !c.stages.Store.Reachable(ctx) }

// Close stops the browser and drops idle connections. Call it after the last call.
func (c *Client) Close() error { return c.stages.Close() }
