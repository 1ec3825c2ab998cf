package pdf

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/fault"
)

// cacheDir lets all tests, fuzzing processes and runs share one compilation.
var cacheDir = filepath.Join(os.TempDir(), fmt.Sprint("safefetch-test-pdfium-", os.Getuid()))

var reader = New(Options{CacheDir: cacheDir, Spare: func() (func(), bool) { return func() {}, true }})

func convert(t testing.TB, data []byte) *document.Document {
	t.Helper()
	doc, err := reader.Convert(t.Context(), data)
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

func hello() []byte { return pages(text(72, 700, "Hello, world.")).bytes() }

func TestRefusalsNameTheirCause(t *testing.T) {
	body := text(72, 700, "A page of words.")
	for name, c := range map[string]struct {
		data   []byte
		reason fault.Reason
		hint   string
	}{
		"empty":       {nil, fault.Unreadable, "broken"},
		"only header": {[]byte("%PDF-1.4\nnothing more"), fault.Unreadable, "broken"},
		"cut short":   {hello()[:200], fault.Unreadable, "broken"},
		"no pages":    {pages().bytes(), fault.Unreadable, "broken"},
		"password":    {sample{pages: []string{body}, encrypted: true, userPassword: "secret"}.bytes(), fault.Unreadable, "encrypted"},
		"scanned":     {pages(photo, "").bytes(), fault.Unreadable, "no text; use view=image with #page=N"},
		"blank":       {pages("").bytes(), fault.Unreadable, "no visible text"},
		"bare codes":  {pages(show("Bare", 10, 72, 700, "7KHVH\x03DUH\x03JO\\SK\x03QXPEHUV")).bytes(), fault.Unreadable, "fonts"},
		"many pages":  {pages(slices.Repeat([]string{body}, mostPages+1)...).bytes(), fault.TooComplex, "pages"},
	} {
		t.Run(name, func(t *testing.T) {
			doc, err := reader.Convert(t.Context(), c.data)
			if f, ok := errors.AsType[*fault.Error](err); doc != nil || !ok || f.Reason != c.reason || !strings.Contains(f.Hint, c.hint) {
				t.Errorf("got %v, want %s with %q", err, c.reason, c.hint)
			}
		})
	}
	convert(t, hello())
}

func TestABombIsRefused(t *testing.T) {
	if testing.Short() {
		t.Skip("inflates 300 MiB")
	}
	_, err := reader.Convert(t.Context(), pages(text(72, 700, "Words."), strings.Repeat(" ", 300<<20)).bytes())
	if f, ok := errors.AsType[*fault.Error](err); !ok || f.Reason != fault.TooComplex || !strings.Contains(f.Hint, "memory") {
		t.Errorf("got %v", err)
	}
	convert(t, hello())
}

func TestTooMuchTextIsRefused(t *testing.T) {
	convert(t, hello())
	file, err := reader.engine.Open(t.Context(), hello())
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	c := newConversion(file)
	c.weight.Store(mostWeight)
	if err := c.read(t.Context(), file, nil); err == nil || fault.From(err).Reason != fault.TooComplex {
		t.Errorf("got %v", err)
	}
}

func TestOwnerPasswordAloneOpens(t *testing.T) {
	doc := convert(t, sample{pages: []string{text(72, 700, "Anyone may read this.")}, encrypted: true}.bytes())
	if !strings.Contains(doc.Markdown, "Anyone may read this.") {
		t.Error(doc.Markdown)
	}
}

// endless takes PDFium some minutes, and little memory.
func endless() []byte {
	return pages(slices.Repeat([]string{strings.Repeat("q Q ", 200_000)}, mostPages)...).bytes()
}

func TestDeadlineStopsTheSandbox(t *testing.T) {
	convert(t, hello())
	data := endless()
	ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
	defer cancel()
	if _, err := reader.Convert(ctx, data); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
	convert(t, hello())
}

func TestCompilationOutlivesItsFirstCaller(t *testing.T) {
	convert(t, hello())
	r := New(Options{CacheDir: cacheDir})
	defer r.Close()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := r.Convert(ctx, hello()); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	if _, err := r.Convert(t.Context(), hello()); err != nil {
		t.Error(err)
	}
}

func TestCloseStopsConversions(t *testing.T) {
	convert(t, hello())
	started := make(chan struct{}, mostHelpers)
	r, data := New(Options{CacheDir: cacheDir, Spare: func() (func(), bool) {
		started <- struct{}{}
		return nil, false
	}}), endless()
	stopped := make(chan error)
	go func() {
		_, err := r.Convert(t.Context(), data)
		stopped <- err
	}()
	<-started
	if err := errors.Join(r.Close(), r.Close()); err != nil {
		t.Error(err)
	}
	if err := <-stopped; !errors.Is(err, context.Canceled) {
		t.Errorf("the conversion ended with %v", err)
	}
	if _, err := r.Convert(t.Context(), hello()); err == nil {
		t.Error("a closed reader converts")
	}
}

func TestBorrowedSlotsAreReturnedEvenAfterAPanic(t *testing.T) {
	var lent, returned atomic.Int32
	var panics atomic.Bool
	r := New(Options{
		CacheDir: cacheDir,
		Spare: func() (func(), bool) {
			lent.Add(1)
			return func() { returned.Add(1) }, true
		},
		Wanted: func() bool {
			if panics.Load() {
				panic("on a helper's goroutine")
			}
			return true
		},
	})
	defer r.Close()
	long := pages(slices.Repeat([]string{text(72, 700, "Words.")}, pagesForHelper)...).bytes()
	panics.Store(true)
	if _, err := r.Convert(t.Context(), long); err == nil || fault.From(err).Reason != fault.Internal {
		t.Errorf("got %v", err)
	}
	panics.Store(false)
	if doc, err := r.Convert(t.Context(), long); err != nil || strings.Count(doc.Markdown, "Words.") != pagesForHelper {
		t.Errorf("got %v, %v", doc, err)
	}
	if lent.Load() != 2 || returned.Load() != 2 {
		t.Errorf("%d slots lent, %d returned", lent.Load(), returned.Load())
	}
}

func TestPicture(t *testing.T) {
	data := sample{pages: []string{"", "1 0 0 rg 0 0 306 396 re f"}, page: "/Rotate 90"}.bytes()
	drawn, count, err := reader.Picture(t.Context(), data, 2)
	if err != nil || count != 2 || drawn.Bounds() != image.Rect(0, 0, 2000, 1545) {
		t.Fatalf("got %d pages, %v", count, err)
	}
	red, white := drawn.At(10, 10), drawn.At(1990, 10)
	if red != (color.RGBA{255, 0, 0, 255}) || white != (color.RGBA{255, 255, 255, 255}) {
		t.Errorf("the top corners are %v and %v", red, white)
	}
	if _, _, err := reader.Picture(t.Context(), data, 3); err == nil || !strings.Contains(fault.From(err).Hint, "#page=2") {
		t.Errorf("got %v", err)
	}
}

func TestPictureShowsFields(t *testing.T) {
	data := annotated("", "/FT /Tx /V (Ada) /AP << /N 11 0 R >> /Rect [0 692 612 792]").bytes()
	drawn, _, err := reader.Picture(t.Context(), data, 1)
	if err != nil {
		t.Fatal(err)
	}
	if got := drawn.At(10, 10); got != (color.RGBA{0, 0, 0, 255}) {
		t.Errorf("the field's ground is %v", got)
	}
}

func TestUnusedReaderDoesNothing(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "cache")
	if err := New(Options{CacheDir: dir}).Close(); err != nil {
		t.Error(err)
	}
	if _, err := os.Stat(dir); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("the cache folder: %v", err)
	}
}

func TestConcurrentDocumentsStayApartAndWhole(t *testing.T) {
	var wg sync.WaitGroup
	for i := range 12 {
		wg.Go(func() {
			var contents []string
			var want strings.Builder
			for page := range 1 + i%3*2*pagesForHelper {
				line := fmt.Sprintf("Document %d, sheet %d.", i, page)
				contents = append(contents, text(72, 700, line))
				fmt.Fprintf(&want, "%s\n\n%s\n\n", marker(page+1), line)
			}
			data := pages(contents...).bytes()
			original := bytes.Clone(data)
			doc, err := reader.Convert(t.Context(), data)
			if err != nil || strings.TrimSpace(doc.Markdown) != strings.TrimSpace(want.String()) || !bytes.Equal(data, original) {
				t.Errorf("document %d: %v, %+v", i, err, doc)
			}
		})
	}
	wg.Wait()
}

func FuzzConvert(f *testing.F) {
	f.Add("BT /Text 10 Tf 72 700 Td (Some hyphen-) Tj 0 -12 Td (ated words) Tj 200 0 Td (1. cell) Tj ET")
	f.Add("BT /Narrow 10 Tf 0 1 -1 0 300 300 Tm <05d005d1002000310028> Tj /Mono 30 Tf 1 g 3 Tr (`# x) ' ET " + photo)
	f.Add(across(712, 68, 268) + down(168, 640, 712) + shade(68, 680, 200, 16) +
		row(700, "a", "b") + row(684, "1", "2") + "9 9 m 9 90 90 90 90 9 c f")
	f.Add("q 0 0 90 705 re W n /OC /Off BDC " + row(700, "a", "b") + "EMC Q " + row(600, "c", "d") + shade(60, 590, 50, 30) +
		across(603, 172, 178))
	f.Fuzz(func(t *testing.T, content string) {
		doc, err := reader.Convert(t.Context(), pages(content, content).bytes())
		if err != nil {
			if reason := fault.From(err).Reason; reason != fault.Unreadable && reason != fault.TooComplex {
				t.Fatal(err)
			}
			return
		}
		if strings.ToValidUTF8(doc.Markdown, "") != doc.Markdown || len(doc.Anchors) != 2 {
			t.Fatalf("%+v", doc)
		}
		body := func(start, end int) string {
			_, rest, _ := strings.Cut(doc.Markdown[start:end], "\n")
			// A picture's marker and a note's label name their page.
			return strings.NewReplacer("#page=2", "#page=1", "-p2", "").Replace(strings.TrimSpace(rest))
		}
		if second := doc.Anchors[1].Start; body(0, second) != body(second, len(doc.Markdown)) {
			t.Fatalf("equal pages differ: %q", doc.Markdown)
		}
	})
}
