package main

import (
	"fmt"
	"mime"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/safefetch/safefetch"
	"github.com/safefetch/safefetch/internal/testkit/drive"
	"github.com/safefetch/safefetch/internal/testkit/made"
)

// parts makes an input of about 1 MB. Growth is measured from it to ten times
// as much, where fixed costs hide nothing.
const parts = 2000

// work is one row of the matrix.
type work struct {
	label string
	input func(parts int) made.File
	args  drive.Arguments
	// secure fetches over TLS, and batch ten URLs at once. again keeps to one
	// URL, so that the caches answer. scale divides parts.
	secure, batch, again bool
	scale                int
}

var works = slices.Concat([]work{
	{label: "HTML", input: made.Manual},
	{label: "HTML, whole", input: made.Manual, args: drive.Arguments{MaxTokens: new(0)}},
	{label: "`view=full`", input: made.Manual, args: drive.Arguments{View: "full"}},
	{label: "`view=raw`", input: made.Manual, args: drive.Arguments{View: "raw"}},
	{label: "`view=outline`", input: made.Manual, args: drive.Arguments{View: "outline"}},
	{label: "`selector`", input: made.Manual, args: drive.Arguments{Selector: "main > p.note"}},
	{label: "`query`", input: made.Manual, args: drive.Arguments{Query: "storm forecast at station 77"}},
	{label: "`view=outline`, again", input: made.Manual, args: drive.Arguments{View: "outline"}, again: true},
	{label: "`query`, again", input: made.Manual, args: drive.Arguments{Query: "storm forecast at station 77"}, again: true},
	{label: "a later page", input: made.Manual, args: drive.Arguments{Offset: 30_000}, again: true},
	{label: "gzip", input: made.Packed("gzip")},
	{label: "deflate", input: made.Packed("deflate")},
	{label: "brotli", input: made.Packed("br")},
	{label: "zstd", input: made.Packed("zstd")},
	{label: "GBK", input: made.Chinese},
	{label: "HTTPS", input: made.Manual, secure: true},
}, formatWorks(), []work{
	{label: "a PDF's page as a picture", input: made.PDF, args: drive.Arguments{View: "image"}, scale: 100},
	{label: "a batch of 10, 100 KB each", input: made.Manual, batch: true, scale: 10},
	{label: "rendering, 10 KB", input: made.App, args: drive.Arguments{UsePlaywright: true}, scale: 100},
	{label: "a screenshot", input: made.App, args: drive.Arguments{UsePlaywright: true, View: "image"}, scale: 100},
})

// formatWorks returns a row for each format but HTML, which has many above.
func formatWorks() (rows []work) {
	sizes := map[string]string{"PNG": ", 1 megapixel", "PDF": ", 10 pages"}
	for _, f := range made.Formats {
		if f.Name != "HTML" {
			rows = append(rows, work{label: f.Name + sizes[f.Name], input: f.Make, scale: f.Slowness})
		}
	}
	return rows
}

// caller returns a function that makes w's call for the document called name.
func (b *bench) caller(r route, w work, name string) func() {
	origin := b.site.plain
	if w.secure {
		origin = b.site.secure
	}
	same := b.site.url(origin, name)
	return func() {
		args := w.args
		switch {
		case w.again:
			args.URL = same
		case w.batch:
			for range 10 {
				args.URLs = append(args.URLs, b.site.url(origin, name))
			}
		default:
			args.URL = b.site.url(origin, name)
		}
		r.call(args)
	}
}

// warmTime is the median time of a call, after one that is not counted.
func warmTime(call func()) float64 {
	runs := 11
	if timeOf(call) > 200 {
		runs = 3
	}
	return median(runs, func(int) float64 { return timeOf(call) })
}

// allocation is what a call allocates when no pool holds memory for it.
func allocation(call func()) float64 {
	var before, after runtime.MemStats
	runtime.GC()
	runtime.GC()
	runtime.ReadMemStats(&before)
	call()
	runtime.ReadMemStats(&after)
	return float64(after.TotalAlloc - before.TotalAlloc)
}

// times returns w's label, and its time through each interface.
func (b *bench) times(w work, name string) []string {
	cells := []string{w.label}
	for _, open := range b.routes() {
		r := open()
		cells = append(cells, figure(warmTime(b.caller(r, w, name))))
		r.close()
	}
	return cells
}

func (b *bench) matrix() {
	heading("Each feature on 1 MB, median ms", "work", "MCP stdio", "MCP HTTP", "CLI", "Go package", "time for 10×", "memory for 10×")
	for _, w := range works {
		size := parts / max(w.scale, 1)
		b.site.add("1", w.input(size))
		b.site.add("10", w.input(10*size))
		if w.args.UsePlaywright {
			b.browser = ""
		}
		cells, stdio, library := b.times(w, "1"), b.stdio(), b.goPackage()
		b.caller(library, w, "1")()
		row(append(cells,
			figure(1/warmTime(b.caller(stdio, w, "1"))*warmTime(b.caller(stdio, w, "10")))+"×",
			figure(allocation(b.caller(library, w, "10"))/allocation(b.caller(library, w, "1")))+"×")...)
		stdio.close()
		library.close()
		b.browser = safefetch.BrowserOff
	}

	heading("Real manuals, median ms", "manual", "MCP stdio", "MCP HTTP", "CLI", "Go package")
	for _, path := range b.manuals {
		body := must(os.ReadFile(path))
		contentType, _, _ := strings.Cut(mime.TypeByExtension(filepath.Ext(path)), ";")
		b.site.add("real", made.File{ContentType: contentType, Body: body})
		row(b.times(work{label: fmt.Sprintf("%s, %.1f MB", filepath.Base(path), float64(len(body))/1e6)}, "real")...)
	}
}
