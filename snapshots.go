package safefetch

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/safefetch/safefetch/internal/guard/policy"
	"github.com/safefetch/safefetch/internal/serve/store"
)

func (c *Client) documentKey(request Request, url string) string {
	return c.scope + " " + url + " " + request.readingKey()
}

// snapshotKeys lists where a snapshot is kept: for its caller, so that another's
// first page does not change a document that is being read, and for anyone.
func (c *Client) snapshotKeys(request Request, url string) []string {
	key := c.documentKey(request, url)
	if request.Caller == defaultCaller {
		return []string{key}
	}
	return []string{strconv.Quote(request.Caller) + key, key}
}

// snapshot returns the document that an earlier page was cut from, or nil. A
// page's scripts can see its fragment, so a rendered one is kept under its whole
// URL. Any other serves every fragment.
func (c *Client) snapshot(ctx context.Context, request Request, target policy.Target) *store.Snapshot {
	if request.Offset == 0 || request.Fresh { // only a later page may be older than HTTP allows
		return nil
	}
	for _, url := range slices.Compact([]string{target.String(), target.WithoutFragment()}) {
		for _, key := range c.snapshotKeys(request, url) {
			found := c.store.Load(ctx, key)
			if found == nil || found.Rendered && isRoute(target.Fragment) && url != target.String() {
				continue
			}
			snapshot := *found
			snapshot.Hops = withFragment(found.Hops, target.Fragment)
			return &snapshot
		}
	}
	return nil
}

// keep saves the document if the caller has not seen all of it. Otherwise it
// drops any older one, which a later page must no longer come from.
func (c *Client) keep(ctx context.Context, call call, hasMore bool) {
	url := call.target.WithoutFragment()
	if call.Rendered {
		url = call.target.String()
	}
	snapshot := call.Snapshot
	snapshot.SavedAt, snapshot.Hops = time.Now(), withFragment(call.Hops, "") // a fragment may hold one caller's secret
	for _, key := range c.snapshotKeys(call.request, url) {
		if hasMore {
			c.store.Save(ctx, key, &snapshot)
		} else {
			c.store.Forget(ctx, key)
		}
	}
}

func withFragment(urls []string, fragment string) []string {
	changed := make([]string, len(urls))
	for i, url := range urls {
		if changed[i], _, _ = strings.Cut(url, "#"); fragment != "" {
			changed[i] += "#" + fragment
		}
	}
	return changed
}
