// Package reuse gets a call its document, and spares the work that another call
// has done: a later page comes from a snapshot, identical calls share one load,
// and a body that is seen again is not converted again.
package reuse

import (
	"context"
	"fmt"
	"strconv"
	"time"

	"github.com/cespare/xxhash/v2"

	"github.com/safefetch/safefetch/internal/capacity"
	"github.com/safefetch/safefetch/internal/excerpt"
	"github.com/safefetch/safefetch/internal/fault"
	"github.com/safefetch/safefetch/internal/flight"
	"github.com/safefetch/safefetch/internal/format"
	"github.com/safefetch/safefetch/internal/load"
	"github.com/safefetch/safefetch/internal/lru"
	"github.com/safefetch/safefetch/internal/resource"
	"github.com/safefetch/safefetch/internal/serve/store"
)

// Documents is safe for concurrent use.
type Documents struct {
	loader    *load.Loader
	converter *format.Converter
	store     store.Store
	// scope keeps clients that may see different things apart in a shared store.
	scope string

	converted *lru.Cache[conversion]
	flights   flight.Group[loaded]
}

// New returns Documents. rules must differ between clients whose settings let them read different pages.
func New(loader *load.Loader, converter *format.Converter, snapshots store.Store, rules string) *Documents {
	d := &Documents{
		loader: loader, converter: converter, store: snapshots, scope: strconv.FormatUint(xxhash.Sum64String(rules), 36),
		converted: lru.New[conversion](capacity.ConversionCache),
	}
	d.flights.Discard = func(l loaded) { l.Release() }
	return d
}

// Request is what a call wants. Its Order needs no Read.
type Request struct {
	load.Order
	Options format.Options
	// IsLaterPage lets the document be older than HTTP allows.
	IsLaterPage bool
	// IsExploring says that more calls for the same document are likely, as after an outline or a search.
	IsExploring bool
	// Deadline is when the call's time runs out, unless its context's does sooner.
	Deadline time.Time
}

// Held is a call's document, or its failure.
type Held struct {
	load.Outcome
	// Source is nil if Failure is set.
	Source *excerpt.Source

	isKept  bool
	release func()
}

// Release lets other documents into memory. It may be called twice.
func (h *Held) Release() {
	if h.release != nil {
		h.release()
		h.release = nil
	}
}

// conversion is a reading and, if it is kept for later calls, its source.
type conversion struct {
	format.Reading
	source *excerpt.Source
}

// loaded is what calls share. Its source is nil if it failed.
type loaded struct {
	load.Outcome
	source *excerpt.Source
	caller string
}

// Get returns the whole document.
func (d *Documents) Get(ctx context.Context, request Request) Held {
	if held, found := d.fromSnapshot(ctx, request); found {
		return held
	}
	return d.loadShared(ctx, request)
}

func (d *Documents) load(ctx context.Context, request Request) (l loaded, err error) {
	defer fault.Recover(&err)
	ctx, cancel := context.WithDeadline(ctx, request.Deadline)
	defer cancel()
	// A load may read several documents, such as a shell and its rendering, and return any of them.
	var last conversion
	request.Read = func(ctx context.Context, r resource.Resource) (_ format.Reading, err error) {
		last, err = d.convert(ctx, r, request)
		return last.Reading, err
	}
	l = loaded{Outcome: d.loader.Load(ctx, request.Order), caller: request.Pass.Caller}
	switch {
	case l.Failure != nil:
	case l.Reading.Document == last.Document && last.source != nil:
		l.source = last.source
	default:
		l.source = excerpt.NewSource(l.Reading.Document)
	}
	return l, nil
}

func (d *Documents) loadShared(ctx context.Context, request Request) Held {
	loadOwn := func(ctx context.Context) (loaded, error) { return d.load(ctx, request) }
	// A caller in more of a hurry needs a load that plans for its deadline.
	own, _ := ctx.Deadline()
	isShareable := !own.Before(request.Deadline) && !request.Pass.IsConditional()
	key := fmt.Sprint(request.Fresh, request.Options.Whole, request.ScreenshotTop) + d.documentKey(request, request.Target.String())
	for isShareable {
		share, err := d.flights.Do(ctx, key, loadOwn)
		o := share.Value
		switch {
		case err != nil:
			return Held{Outcome: load.Outcome{Failure: fault.From(err)}, release: share.Leave}
		case o.Private && o.caller != request.Pass.Caller:
			isShareable = false
		case share.IsJoined && o.Failure != nil && o.Failure.Status == fault.StatusTimeout && time.Until(request.Deadline) > load.AttemptTime:
			// That was an earlier caller's deadline.
		default:
			o.FromCache = o.FromCache || share.IsJoined
			return Held{Outcome: o.Outcome, Source: o.source, release: share.Leave}
		}
		share.Leave()
	}
	o, err := loadOwn(ctx)
	if err != nil {
		o.Failure = fault.From(err)
	}
	return Held{Outcome: o.Outcome, Source: o.source, release: o.Release}
}

// convert keeps the readings that are costly or are being explored.
func (d *Documents) convert(ctx context.Context, r resource.Resource, request Request) (c conversion, err error) {
	isWorthKeeping := request.IsExploring || len(r.Data) > capacity.SmallBody || format.IsFile(r)
	if !isWorthKeeping || r.IsRendered {
		c.Reading, err = d.converter.Convert(ctx, r, request.Options)
		return c, err
	}
	key := fmt.Sprintf("%x %q %q %q %q %#v", xxhash.Sum64(r.Data), r.ContentType, r.Name, r.Refresh, r.URL, request.Options)
	if known, found := d.converted.Get(key); found && !request.Fresh {
		return known, nil
	}
	c.Reading, err = d.converter.Convert(ctx, r, request.Options)
	if err == nil {
		c.source = excerpt.NewSource(c.Document)
		d.converted.PutFor(request.Pass.Caller, key, c, c.source.Size(), store.SnapshotTime)
	}
	return c, err
}
