package safefetch

import (
	"context"
	"time"

	"github.com/safefetch/safefetch/internal/policy"
	"github.com/safefetch/safefetch/internal/store"
)

// A page's scripts can see its fragment, so a rendered snapshot is kept under
// the whole URL. Any other serves every fragment.

func (c *Client) snapshotKey(request Request, url string) string {
	return c.scope + " " + url + " " + request.documentKey()
}

// snapshot returns the document that an earlier page was cut from, or nil.
func (c *Client) snapshot(ctx context.Context, request Request, target policy.Target) *store.Snapshot {
	if target.Fragment != "" {
		if snapshot := c.store.Load(ctx, c.snapshotKey(request, target.String())); snapshot != nil {
			return snapshot
		}
	}
	snapshot := c.store.Load(ctx, c.snapshotKey(request, target.WithoutFragment()))
	if snapshot != nil && snapshot.Rendered && isRoute(target.Fragment) {
		return nil
	}
	return snapshot
}

// keep saves the document if the caller has not seen all of it. Otherwise it
// drops any older one, which a later page must no longer come from.
func (c *Client) keep(ctx context.Context, call call, hasMore bool) {
	url := call.target.WithoutFragment()
	if call.Rendered {
		url = call.target.String()
	}
	if key := c.snapshotKey(call.request, url); hasMore {
		snapshot := call.Snapshot
		snapshot.SavedAt = time.Now()
		c.store.Save(ctx, key, &snapshot)
	} else {
		c.store.Forget(ctx, key)
	}
}
