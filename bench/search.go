package main

import (
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/safefetch/safefetch/internal/testkit/drive"
	"github.com/safefetch/safefetch/internal/testkit/made"
)

const (
	// roundTrip delays each request of a search, as a real network would.
	roundTrip = 50 * time.Millisecond
	// Under manualsPath, NAME/PAGES/ is the contents of a manual of so many pages.
	manualsPath = "/manuals/"
	// answerPage is the one that the contents call "Sluice motors".
	answerPage = 77
)

func (s *site) serveManual(w http.ResponseWriter, r *http.Request) {
	time.Sleep(roundTrip)
	s.delayed.Add(1)
	path := strings.Split(strings.TrimPrefix(r.URL.Path, manualsPath), "/")
	if len(path) != 3 || strings.Contains(path[2], ".") {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", "text/html")
	if path[2] != "" {
		_, _ = w.Write(made.Manual(20).Body) // the caller checks its result
	}
	if path[2] == strconv.Itoa(answerPage) {
		fmt.Fprint(w, "<p>A frozen sluice motor draws 47 amperes.")
	}
	for n := range must(strconv.Atoi(path[1])) {
		if path[2] == "" && n == answerPage {
			fmt.Fprintf(w, `<li><a href="%d">Sluice motors</a>`, n)
		} else if path[2] == "" {
			fmt.Fprintf(w, `<li><a href="%d">Station %[1]d</a>`, n)
		}
	}
}

// search times a question to a manual that no call has read before.
func (b *bench) search() {
	heading(fmt.Sprintf("A site search, %v a request, median ms", roundTrip),
		"pages", "MCP stdio", "MCP HTTP", "CLI", "Go package", "requests")
	for _, pages := range []int{200, 2000} {
		cells, requests := []string{strconv.Itoa(pages)}, int64(0)
		for _, open := range b.routes() {
			r := open()
			cells = append(cells, figure(warmTime(func() {
				before := b.site.delayed.Load()
				home := fmt.Sprintf("%s%s%d/%d/", b.site.plain, manualsPath, b.site.asked.Add(1), pages)
				r.call(drive.Arguments{URL: home, Query: "how many amperes does a frozen sluice motor draw", SearchesSite: true})
				requests = b.site.delayed.Load() - before
			})))
			r.close()
		}
		row(append(cells, fmt.Sprint(requests))...)
	}
}
