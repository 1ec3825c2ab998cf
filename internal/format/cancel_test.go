package format

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"

	"github.com/safefetch/safefetch/internal/capacity"
	"github.com/safefetch/safefetch/internal/excerpt"
	"github.com/safefetch/safefetch/internal/format/pdf"
	"github.com/safefetch/safefetch/internal/resource"
	"github.com/safefetch/safefetch/internal/testkit"
	"github.com/safefetch/safefetch/internal/testkit/made"
)

// fuse is a context that counts how often work looks at it, and ends at the nth look.
type fuse struct {
	context.Context
	cancel         context.CancelFunc
	looks, watches atomic.Int64
	nth            int64
}

func newFuse(t *testing.T, nth int64) *fuse {
	ctx, cancel := context.WithCancel(t.Context())
	return &fuse{Context: ctx, cancel: cancel, nth: nth}
}

func (f *fuse) look() {
	if f.looks.Add(1) == f.nth {
		f.cancel()
	}
}

func (f *fuse) Err() error { f.look(); return f.Context.Err() }

func (f *fuse) Done() <-chan struct{} { f.look(); f.watches.Add(1); return f.Context.Done() }

// lastLooks is what the stages that have been given up may spend on their way out.
const lastLooks = 8

// stopsInMidWork needs no clock: work must look at its context throughout, and
// when that ends half-way, it must give up without making the rest of those looks.
func stopsInMidWork(t *testing.T, work func(context.Context) error) {
	whole := newFuse(t, 0)
	// One that has taken the channel can watch it without our knowing.
	if err := work(whole); err != nil || whole.looks.Load() < lastLooks && whole.watches.Load() == 0 {
		t.Fatalf("it looks at its context %d times: %v", whole.looks.Load(), err)
	}
	all := whole.looks.Load()
	cut := newFuse(t, (all+1)/2)
	if err := work(cut); !errors.Is(err, context.Canceled) || cut.looks.Load() > max(all*3/4, cut.nth+lastLooks) {
		t.Errorf("it goes on to look %d of %d, and gives %v", cut.looks.Load(), all, err)
	}
}

func TestEveryFormatViewAndQueryStopsWithItsCall(t *testing.T) {
	testkit.Slow(t)
	const parts = 4000
	c := &Converter{
		Room: capacity.NewRoom(), PDF: pdf.New(pdf.Options{}), MaxUnpacked: 32 << 20, Redact: func(s string) string { return s },
	}
	defer c.PDF.Close()
	convert := func(ctx context.Context, file made.File, options Options) (Reading, error) {
		return c.Convert(ctx, resource.Resource{Data: file.Body, ContentType: file.ContentType}, options)
	}
	type conversion struct {
		file    made.File
		options Options
	}
	conversions := map[string]conversion{
		"full":     {made.Manual(parts), Options{View: Full}},
		"raw":      {made.Text(parts * 4), Options{View: Raw}},
		"selector": {made.Manual(parts), Options{Selector: "main > p"}},
		"whole":    {made.Manual(parts / 2), Options{Whole: true}},
		"image":    {made.PDF(20), Options{View: Image}},
	}
	for _, f := range made.Formats {
		conversions[f.Name] = conversion{file: f.Make(parts * 3 / max(f.Slowness, 1))}
	}
	for name, test := range conversions {
		t.Run(name, func(t *testing.T) {
			stopsInMidWork(t, func(ctx context.Context) error {
				_, err := convert(ctx, test.file, test.options)
				return err
			})
		})
	}
	for name, test := range map[string]struct {
		file    made.File
		request excerpt.Request
	}{
		"page":         {made.Text(parts * 4), excerpt.Request{MaxTokens: 1_000_000}},
		"outline":      {made.Markdown(parts * 4), excerpt.Request{Outline: true, MaxTokens: 100_000}},
		"JSON outline": {made.JSON(parts * 4), excerpt.Request{Outline: true}},
		"query":        {made.CSV(parts * 4), excerpt.Request{Query: "storm forecast", MaxTokens: 3000}},
		"quotation":    {made.Text(parts * 4), excerpt.Request{Fragment: ":~:text=heron", MaxTokens: 100}},
	} {
		t.Run(name, func(t *testing.T) {
			reading, _ := convert(t.Context(), test.file, Options{})
			stopsInMidWork(t, func(ctx context.Context) error {
				_, err := excerpt.NewSource(reading.Document).Select(ctx, test.request)
				return err
			})
		})
	}
}
