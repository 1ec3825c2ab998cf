package stages

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/safefetch/safefetch/internal/capacity"
	"github.com/safefetch/safefetch/internal/fault"
	"github.com/safefetch/safefetch/internal/format"
	"github.com/safefetch/safefetch/internal/format/media"
	"github.com/safefetch/safefetch/internal/guard/policy"
	"github.com/safefetch/safefetch/internal/load"
	"github.com/safefetch/safefetch/internal/resource"
	"github.com/safefetch/safefetch/internal/site"
)

// visitTime is how long a caller's later searches reuse what one has read.
const visitTime = 5 * time.Minute

// visit is what a search keeps of one request.
type visit struct {
	origin resource.Origin
	// One of these is set, but for an empty file. The failure says that there is no such URL.
	page    *site.Page
	file    string
	failure *fault.Error
	// wasFirst says that a search began here, so that a shell has had its chance in the browser.
	isShell, wasFirst bool
}

// siteReader makes a search's requests. Each is guarded, counted and audited as a call of its own would be.
type siteReader struct {
	call  *Call
	fresh bool

	mu                        sync.Mutex
	hasStarted, hasDownloaded bool
	shells                    int
}

func (r *siteReader) Page(ctx context.Context, target policy.Target, follow func(policy.Target) bool) (*site.Page, error) {
	read := func(ctx context.Context, in resource.Resource, v *visit) (format.Reading, error) {
		reading, err := r.call.stages.Converter.Convert(ctx, in, format.Options{Links: true, Whole: true})
		if err != nil {
			return reading, err
		}
		at, err := policy.Parse(in.URL)
		if err != nil {
			return reading, err
		}
		v.page, v.isShell = site.NewPage(ctx, at, reading.Document, in.Data), reading.IsShell
		return reading, ctx.Err()
	}
	v, err := r.get(ctx, site.MaxPageBytes, target, follow, read)
	return v.page, err
}

func (r *siteReader) File(ctx context.Context, target policy.Target, follow func(policy.Target) bool) (string, error) {
	read := func(_ context.Context, in resource.Resource, v *visit) (format.Reading, error) {
		if format.IsPage(in) { // an app answers every path with its page
			return format.Reading{}, fault.HTTP(404)
		}
		v.file = r.call.stages.Converter.Redact(string(media.Decode(in.Data, in.ContentType, media.Plain)))
		return format.Reading{}, nil
	}
	v, err := r.get(ctx, site.MaxFileBytes, target, follow, read)
	return v.file, err
}

func (r *siteReader) Sitemaps(ctx context.Context, target policy.Target) []string {
	rules, _ := r.call.stages.Loader.Robots(ctx, target, r.record) // without them no page is read either
	return rules.Sitemaps
}

// record audits a request for robots.txt. If it cannot, the next request fails for that.
func (r *siteReader) record(started time.Time, o load.Outcome) {
	_ = r.call.stages.Gate.Record(capacity.Caller(r.call.Context), started, o)
}

type readFunc func(context.Context, resource.Resource, *visit) (format.Reading, error)

// get returns the visit that this caller made lately, or else makes one.
func (r *siteReader) get(
	ctx context.Context, limit int64, target policy.Target, follow func(policy.Target) bool, read readFunc,
) (visit, error) {
	c := r.call
	r.mu.Lock()
	isFirst := !r.hasStarted
	r.hasStarted = true
	r.mu.Unlock()

	target.Fragment = ""
	key := fmt.Sprint(limit, " ", target.String(), " ", capacity.Caller(ctx)) // the limit tells a page from a file
	v, isKnown := c.stages.visits.Get(key)
	o := load.Outcome{Origin: v.origin, Failure: v.failure, FromCache: true}
	needsBrowser := isFirst && v.isShell && !v.wasFirst
	if !isKnown || needsBrowser || r.fresh || c.Pass.IsConditional() || !endsWithin(v.origin, follow) {
		v, o = r.load(ctx, limit, target, isFirst, follow, read)
		isMissing := o.Failure != nil && o.Failure.Reason == fault.HTTP(404).Reason
		v.origin, v.failure, v.wasFirst = o.Origin, o.Failure, isFirst
		if !o.Private && (o.Failure == nil || isMissing) {
			c.stages.visits.PutFor(capacity.Caller(ctx), key, v, v.size()+len(key), visitTime)
		} else {
			c.stages.visits.Remove(key)
		}
	}

	r.mu.Lock()
	defer r.mu.Unlock()
	if isFirst && len(o.Hops) > 0 {
		c.Origin, c.Refused = o.Origin, o.Refused
	}
	if o.Failure != nil {
		return visit{}, o.Failure
	}
	r.hasDownloaded = r.hasDownloaded || !o.FromCache
	if v.isShell {
		r.shells++
	}
	return v, nil
}

func endsWithin(origin resource.Origin, follow func(policy.Target) bool) bool {
	final, err := policy.Parse(origin.FinalURL())
	return err == nil && follow(final)
}

func (v visit) size() int {
	size := 256 + len(v.file) + len(strings.Join(v.origin.Hops, ""))
	if v.page != nil {
		size += v.page.Size()
	}
	return size
}

// load makes one request. The first was counted when the call entered, and is recorded when it ends.
// Only that one may use the browser, whose own requests a search could not hold to four at once.
func (r *siteReader) load(
	ctx context.Context, limit int64, target policy.Target, isFirst bool, follow func(policy.Target) bool, read readFunc,
) (v visit, o load.Outcome) {
	c, started := r.call, time.Now()
	order := load.Order{
		Target: target, Pass: c.Pass, Fresh: r.fresh, ObeysRobots: true, RecordRobots: r.record, TriesOnce: !isFirst,
		Read: func(ctx context.Context, in resource.Resource) (format.Reading, error) { return read(ctx, in, &v) },
	}
	if !isFirst {
		// No request is made, or counted.
		if rules, err := c.stages.Loader.Robots(ctx, target, r.record); err == nil && !rules.Allows(target.Path) {
			return v, load.Outcome{Failure: fault.New(fault.RobotsDisallowed)}
		}
		order.MaxBytes, order.Render, order.Permit = limit, load.RenderNever, func(hop policy.Target) error {
			if !follow(hop) {
				return fault.Hintf(fault.InvalidRedirect, "The page redirects out of the site that is being searched.")
			}
			return nil
		}
		defer func() { o.Failure = c.stages.Gate.Record(capacity.Caller(ctx), started, o) }()
		if err := c.stages.Gate.Count(ctx); err != nil {
			return v, load.Outcome{Origin: resource.Origin{Hops: []string{target.String()}}, Failure: fault.From(err)}
		}
	}
	o = c.stages.Loader.Load(ctx, order)
	o.Release()
	return v, o
}
