package main

import (
	"fmt"
	"mime"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/safefetch/safefetch"
	"github.com/safefetch/safefetch/internal/testkit/drive"
)

// parts makes an input of about 1 MB. Growth is measured from it to ten times
// as much, where fixed costs hide nothing.
const parts = 2000

// work is one row of the matrix.
type work struct {
	label string
	input func(parts int) document
	args  drive.Arguments
	// secure fetches over TLS, and batch ten URLs at once. again keeps to one
	// URL, so that the caches answer. scale divides parts.
	secure, batch, again bool
	scale                int
}

var works = []work{
	{label: "HTML", input: manual},
	{label: "HTML, whole", input: manual, args: drive.Arguments{MaxTokens: new(0)}},
	{label: "`view=full`", input: manual, args: drive.Arguments{View: "full"}},
	{label: "`view=raw`", input: manual, args: drive.Arguments{View: "raw"}},
	{label: "`view=outline`", input: manual, args: drive.Arguments{View: "outline"}},
	{label: "`selector`", input: manual, args: drive.Arguments{Selector: "main > p.note"}},
	{label: "`query`", input: manual, args: drive.Arguments{Query: "storm forecast at station 77"}},
	{label: "`view=outline`, again", input: manual, args: drive.Arguments{View: "outline"}, again: true},
	{label: "`query`, again", input: manual, args: drive.Arguments{Query: "storm forecast at station 77"}, again: true},
	{label: "a later page", input: manual, args: drive.Arguments{Offset: 30_000}, again: true},
	{label: "gzip", input: packed("gzip")},
	{label: "deflate", input: packed("deflate")},
	{label: "brotli", input: packed("br")},
	{label: "zstd", input: packed("zstd")},
	{label: "GBK", input: chinese},
	{label: "HTTPS", input: manual, secure: true},
	{label: "text", input: records("text/plain", "", "%d. %s\n%s\n\n%s %s\n\n", "")},
	{label: "JSON", input: records("application/json", "[", `{"id":%d,"a":%q,"b":[%q,%q],"c":{"d":%q}},`, "null]")},
	{label: "CSV", input: records("text/csv", "id,a,b,c,d\n", "%d,%q,%s,%s,%s\n", "")},
	{label: "RSS", input: records("application/rss+xml", `<rss version="2.0"><channel><title>Tides</title>`,
		"<item><link>https://site.test/%d</link><title>%s</title><description>&lt;p&gt;%s %s %s&lt;/p&gt;</description></item>", "</channel></rss>")},
	{label: "PDF, 10 pages", input: report, scale: 10},
	{label: "a batch of 10, 100 KB each", input: manual, batch: true, scale: 10},
	{label: "rendering, 10 KB", input: app, args: drive.Arguments{UsePlaywright: true}, scale: 100},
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
		b.site.add("real", document{contentType: contentType, body: body})
		row(b.times(work{label: fmt.Sprintf("%s, %.1f MB", filepath.Base(path), float64(len(body))/1e6)}, "real")...)
	}
}
