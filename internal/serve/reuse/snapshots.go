package reuse

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/safefetch/safefetch/internal/capacity"
	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/fault"
	"github.com/safefetch/safefetch/internal/format"
	"github.com/safefetch/safefetch/internal/load"
	"github.com/safefetch/safefetch/internal/serve/store"
)

// DefaultCaller is the name of a caller who gave none.
const DefaultCaller = "default"

// documentKey is the same for wishes whose documents have the same text.
func (d *Documents) documentKey(request Request, url string) string {
	o := request.Options
	return fmt.Sprintf("%s %s %d %t %d %d %s %s", d.scope, url, o.View, o.Links, request.Render, o.Page, o.Charset, o.Selector)
}

// snapshotKeys lists where a snapshot is kept: for its caller, so that another's
// first page does not change a document that is being read, and for anyone.
func (d *Documents) snapshotKeys(request Request, url string) [2]string {
	key := d.documentKey(request, url)
	return [2]string{strconv.Quote(request.Pass.Caller) + key, key}
}

// fromSnapshot returns the document that an earlier page was cut from. A page's
// scripts can see its fragment, so a rendered one is kept under its whole URL.
// Any other serves every fragment.
func (d *Documents) fromSnapshot(ctx context.Context, request Request) (held Held, found bool) {
	if !request.IsLaterPage || request.Fresh || request.Options.View == format.Image {
		return held, false
	}
	var lease *capacity.Lease
	reserve := func(size int) (err error) {
		lease, err = d.converter.Room.Body(int64(size)).Take(ctx)
		return err
	}
	target := request.Target
	for _, url := range slices.Compact([]string{target.String(), target.WithoutFragment()}) {
		for _, key := range d.snapshotKeys(request, url) {
			snapshot, err := d.store.Load(ctx, key, reserve)
			switch {
			case err != nil:
				return Held{Outcome: load.Outcome{Failure: fault.From(err)}}, true
			case snapshot == nil:
			case snapshot.Rendered && document.IsRoute(target.Fragment) && url != target.String():
			default:
				held = Held{Source: snapshot.Source, isKept: true, release: lease.Release}
				held.Origin, held.FromCache = snapshot.Origin, true
				held.Reading = format.Reading{Document: snapshot.Source.Document(), Caveats: snapshot.Caveats}
				held.Hops = withFragment(snapshot.Hops, target.Fragment)
				return held, true
			}
			lease.Release()
		}
	}
	return held, false
}

// Keep saves a document of which the caller has yet to see some. Otherwise it
// drops any older one, which a later page must no longer come from.
func (d *Documents) Keep(ctx context.Context, request Request, held Held, hasMore bool) {
	if held.Failure != nil || held.isKept || request.Options.View == format.Image {
		return
	}
	url := request.Target.WithoutFragment()
	if held.Rendered {
		url = request.Target.String()
	}
	snapshot := store.Snapshot{
		Source: held.Source, Origin: held.Origin, Caveats: held.Reading.Caveats, Caller: request.Pass.Caller, SavedAt: time.Now(),
	}
	snapshot.Hops = withFragment(held.Hops, "") // a fragment may hold one caller's secret
	// Callers with no name share one copy, which spares a lone user half the cache.
	belongs := [2]bool{held.Private || request.Pass.Caller != DefaultCaller, !held.Private}
	for i, key := range d.snapshotKeys(request, url) {
		if hasMore && belongs[i] {
			d.store.Save(ctx, key, &snapshot)
		} else {
			d.store.Forget(ctx, key)
		}
	}
}

func withFragment(urls []string, fragment string) []string {
	changed := make([]string, len(urls))
	for i, url := range urls {
		changed[i], _, _ = strings.Cut(url, "#")
		if fragment != "" {
			changed[i] += "#" + fragment
		}
	}
	return changed
}
