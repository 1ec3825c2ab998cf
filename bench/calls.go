package main

import (
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/safefetch/safefetch"
	"github.com/safefetch/safefetch/internal/testkit/drive"
	"github.com/safefetch/safefetch/internal/testkit/made"
)

func (b *bench) callFor(name string) drive.Arguments {
	return drive.Arguments{URL: b.site.url(b.site.plain, name)}
}

// calls times whole calls with default arguments, one at a time.
func (b *bench) calls() {
	heading("Whole calls on the same pages", "interface", "median, ms", "CPU, ms a call",
		"× go-readability's conversion", "peak over the corpus, MiB", "CPU in 3 idle seconds, ms")
	for _, open := range b.routes() {
		r := open()
		cells := []string{r.name, figure(median(len(b.sample), func(i int) float64 {
			return timeOf(func() { r.call(b.callFor(b.sample[i].ID)) })
		})), "", "", "", ""}
		if r.cpu != nil {
			cpu := milliseconds(r.cpu()) / float64(len(b.sample))
			cells[2], cells[3] = figure(cpu), figure(cpu/b.readability)
		}
		if r.peakMiB != nil {
			for _, p := range b.all {
				r.call(b.callFor(p.ID))
			}
			time.Sleep(5 * time.Second) // for memory to be handed back
			before := r.cpu()
			time.Sleep(3 * time.Second)
			cells[4], cells[5] = figure(r.peakMiB()), figure(milliseconds(r.cpu()-before))
		}
		r.close()
		row(cells...)
	}
}

// smallPages repeats the conversions and the whole calls on small pages.
func (b *bench) smallPages() {
	small := *b
	small.sample, small.all, small.chart = b.small, nil, ""
	small.peers()
	small.calls()
}

// start times a new process from its start to its first result.
func (b *bench) start() {
	b.site.add("small", made.Manual(3))
	b.site.add("small.pdf", made.PDF(1))
	b.site.add("app", made.App(3))
	heading("Process start to first result, median ms", "first call", "MCP stdio", "MCP HTTP", "CLI")
	for _, c := range []struct {
		label, origin, name, browser string
		runs                         int
	}{
		{"a small page", b.site.plain, "small", safefetch.BrowserOff, 51},
		{"the same over HTTPS, which loads the system's roots", b.site.secure, "small", safefetch.BrowserOff, 21},
		{"a PDF of one page, with the reader compiled before", b.site.plain, "small.pdf", safefetch.BrowserOff, 5},
		{"a small app, which starts the browser", b.site.plain, "app", "", 5},
	} {
		b.browser = c.browser
		cells := []string{c.label}
		for _, open := range b.routes()[:3] {
			cells = append(cells, figure(median(c.runs, func(int) float64 {
				var r route
				defer func() { r.close() }()
				return timeOf(func() {
					r = open()
					r.call(drive.Arguments{URL: b.site.url(c.origin, c.name)})
				})
			})))
		}
		row(cells...)
	}
	b.browser = safefetch.BrowserOff
}

// load has many clients read the corpus twice from one HTTP server.
func (b *bench) load() {
	const clients = 64
	r := b.http()
	defer r.close()
	calls := 2 * len(b.all)
	var next atomic.Int64
	ms := timeOf(func() {
		var all sync.WaitGroup
		for range clients {
			all.Go(func() {
				for i := int(next.Add(1)); i <= calls; i = int(next.Add(1)) {
					r.call(b.callFor(b.all[i%len(b.all)].ID))
				}
			})
		}
		all.Wait()
	})
	heading("Load on one HTTP server", "clients", "calls", "pages a second", "peak, MiB")
	row(fmt.Sprint(clients), fmt.Sprint(calls), figure(float64(calls)/ms*1000), figure(r.peakMiB()))
}
