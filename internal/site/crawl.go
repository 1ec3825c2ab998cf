package site

import (
	"cmp"
	"context"
	"math"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/excerpt"
	"github.com/safefetch/safefetch/internal/fault"
	"github.com/safefetch/safefetch/internal/flight"
	"github.com/safefetch/safefetch/internal/guard/policy"
)

const (
	// atOnce is the most requests that a site has from one search at a time.
	atOnce = 4
	// patience is how long a round waits for its slowest request before the next begins beside it.
	patience = 1500 * time.Millisecond
	// mostFiles bounds the requests for llms.txt, sitemaps and search indexes.
	mostFiles = 8
	// mostHeldBytes bounds the pages that a search holds, but for the last.
	mostHeldBytes = 20 << 20

	// A site that says "too many requests" gets one at a time, after firstPause or what it
	// asks for. It is left alone if it asks for more than longestPause, or after mostPauses pauses.
	firstPause   = time.Second
	longestPause = 5 * time.Second
	mostPauses   = 2
	// mostOwnPauses is how often it waits for our own rate limit, which by default is a second each time.
	mostOwnPauses = 6

	// sameRoundShare is the least priority that joins a round, as a share of the round's best.
	sameRoundShare = 0.6
	// A candidate is read if its priority is above the threshold: the best passage's coverage of the query,
	// cubed, times thresholdStep for each page read. After 10 pages that is 0.6 with a full answer, and 0.075 with half of one.
	thresholdStep = 0.06
	// A search index knows each page's words, so its first few are the best.
	indexedThresholdStep = 0.15
)

// crawl is one search under way. Only its requests run on other goroutines.
type crawl struct {
	Request
	reader   Reader
	frontier *frontier
	search   *excerpt.Search
	index    searchIndex
	// held are the pages that were added to search, in order.
	held   []heldPage
	hashes map[string]bool

	// spent counts the requests against MaxPages, and files those for files.
	spent, files, heldBytes int
	// width is how many requests may be under way.
	width, pauses int
	resumeAt      time.Time

	pagesRead, excluded, failed int
	// stoppedBy ends the sentence "Read 9 pages, and stopped ...", unless the search ran its course.
	stoppedBy string
}

type heldPage struct {
	*Page
	candidate *candidate
}

// reply is what came of the request for a candidate.
type reply struct {
	candidate *candidate
	order     int
	page      *Page
	file      string
	err       error
}

func newCrawl(reader Reader, r Request, start *Page) *crawl {
	query, in := excerpt.NewQuery(r.Query), newScope(r.Start, start)
	f := &frontier{
		scope: in, query: query, home: in.folder, byKey: map[string]*candidate{},
		asksForHistory: hasAny(pathWords(r.Query), historyWords),
		holders:        make([]int, len(query.Terms)), tried: make([]float32, len(query.Terms)),
		counts: make([]float32, len(query.Terms)), sums: make([]float32, len(query.Terms)),
	}
	if strings.HasSuffix(keyOf(start.url.Path)+"/", document.PercentDecoded(folderOf(start.url.Path))) { // the first page of a folder
		f.home = folderOf(start.url.Path)
	}
	return &crawl{
		Request: r, reader: reader, frontier: f, index: start.index,
		search: excerpt.NewSearch(query, cmp.Or(r.MaxTokens, math.MaxInt)),
		hashes: map[string]bool{}, width: atOnce, spent: 1,
	}
}

func (c *crawl) isMapping() bool { return len(c.frontier.query.Terms) == 0 }

// run reads until the answer is in hand or a limit is met. No request outlives it. Requests end with
// readCtx, and a page that has come is still taken in until callCtx ends.
func (c *crawl) run(callCtx, readCtx context.Context, start *Page) {
	f := c.frontier
	first := &candidate{path: start.url.Path, name: start.title, weight: 1, isTaken: true}
	f.add(keyOf(first.path), first)
	f.byKey[keyOf(c.Start.Path)] = first
	c.take(callCtx, reply{candidate: first, page: start})
	f.file(indexKind, c.index.url, searchIndexPriority)
	f.guessGuides(c.reader.Sitemaps(readCtx, start.url))

	readCtx, cancel := context.WithCancel(readCtx)
	defer cancel()
	replies := make(chan reply, atOnce)
	pending, sent := 0, 0
	for c.stoppedBy == "" && readCtx.Err() == nil {
		if pending == 0 {
			_ = flight.Sleep(readCtx, time.Until(c.resumeAt)) // its context is looked at next
		}
		if readCtx.Err() == nil && !time.Now().Before(c.resumeAt) {
			for _, next := range c.choose(readCtx, c.width-pending, pending == 0) {
				pending++
				sent++
				go c.request(readCtx, reply{candidate: next, order: sent}, replies)
			}
		}
		if pending == 0 {
			break
		}
		for _, r := range collect(replies, pending) {
			pending--
			if r.page != nil {
				c.take(callCtx, r)
			} else {
				c.take(readCtx, r)
			}
		}
	}
	if readCtx.Err() != nil {
		c.stoppedBy = "at the deadline"
	}
	for cancel(); pending > 0; pending-- {
		<-replies
	}
}

// collect waits for all pending replies, or past patience for any. It returns
// them in the order of their requests, so that one site always gives one answer.
func collect(replies <-chan reply, pending int) []reply {
	late := time.After(patience)
	got := []reply{<-replies}
	for len(got) < pending {
		select {
		case r := <-replies:
			got = append(got, r)
		case <-late:
			for len(replies) > 0 {
				got = append(got, <-replies)
			}
			pending = 0
		}
	}
	slices.SortFunc(got, func(a, b reply) int { return a.order - b.order })
	return got
}

// choose takes up to room candidates that are worth reading.
func (c *crawl) choose(ctx context.Context, room int, isIdle bool) (chosen []*candidate) {
	threshold, weights := c.threshold(ctx), c.search.Weights()
	for len(chosen) < room {
		allowsFiles := c.files < mostFiles && 2*(c.spent+1) <= c.MaxPages // pages come first
		next := c.frontier.best(weights, allowsFiles)
		switch {
		case next == nil || next.priority <= threshold:
			return chosen
		case c.spent >= c.MaxPages:
			if isIdle && len(chosen) == 0 {
				c.stoppedBy = "at max_pages"
			}
			return chosen
		case next.kind != pageKind:
			c.files++
		}
		c.frontier.take(next)
		c.spent++
		chosen = append(chosen, next)
		threshold = max(threshold, sameRoundShare*next.priority)
	}
	return chosen
}

// threshold returns the priority that a candidate must pass, and credits the links in the best passages.
func (c *crawl) threshold(ctx context.Context) float32 {
	if c.isMapping() {
		return c.mapThreshold()
	}
	// The first citing passages credit their links, and the first answering ones say how much of the query is answered.
	const citing, answering = 8, 3
	var coverage float32
	best := c.rank(ctx)
	for i, m := range best[:min(len(best), citing)] {
		text, _, _ := c.search.Place(m)
		page := c.held[m.Source]
		for _, l := range page.linksIn(text) {
			if cited, _ := c.frontier.page(l.url, l.text, page.candidate); cited != nil {
				cited.cited = max(cited.cited, m.Coverage*m.Score/best[0].Score)
			}
		}
		if i < answering && page.linkShare(text) < mostlyLinks {
			coverage = max(coverage, m.Coverage)
		}
	}
	step := float32(thresholdStep)
	if c.frontier.hasIndex {
		step = indexedThresholdStep
	}
	return coverage * coverage * coverage * step * float32(c.pagesRead)
}

func (c *crawl) request(ctx context.Context, r reply, replies chan<- reply) {
	defer func() { replies <- r }()
	defer fault.Recover(&r.err)
	in := c.frontier.scope
	allows := in.allowsFile
	if r.candidate.kind == pageKind {
		allows = in.allowsPage
	}
	target, err := policy.Parse(in.origin + r.candidate.path)
	switch {
	case err != nil || !allows(target):
		r.err = fault.New(fault.InvalidURL)
	case r.candidate.kind == pageKind:
		r.page, r.err = c.reader.Page(ctx, target, allows)
	default:
		r.file, r.err = c.reader.File(ctx, target, allows)
	}
}

// take learns from a reply.
func (c *crawl) take(ctx context.Context, r reply) {
	f := c.frontier
	switch {
	case r.err != nil:
		c.takeFailure(ctx, r.candidate, fault.From(r.err))
	case r.page != nil && c.heldBytes > mostHeldBytes:
	case r.page != nil:
		c.takePage(ctx, r.candidate, r.page)
		f.addLinks(ctx, r.page, r.candidate)
	case r.candidate.kind == llmsKind:
		f.addLLMs(ctx, r.file, r.candidate)
	case r.candidate.kind == sitemapKind:
		f.addSitemap(ctx, r.file, r.candidate)
	default:
		f.addIndex(ctx, c.index, r.file, r.candidate)
	}
}

func (c *crawl) takePage(ctx context.Context, from *candidate, p *Page) {
	c.pagesRead++
	if c.Progress != nil {
		c.Progress(c.pagesRead, c.MaxPages)
	}
	if reached := c.frontier.byKey[keyOf(p.url.Path)]; reached != nil { // a redirect may have led to another candidate
		reached.isTaken = true
	} else {
		c.frontier.byKey[keyOf(p.url.Path)] = from
	}
	if c.hashes[p.source.Hash()] || c.isMapping() {
		return
	}
	c.hashes[p.source.Hash()] = true
	c.frontier.mention(from, "", description{p.title, 1})
	c.held = append(c.held, heldPage{p, from})
	c.search.Add(ctx, p.source, p.title)
	// Searching a page takes about a quarter of its size again.
	c.heldBytes += p.Size() + p.Size()/4
	if c.heldBytes > mostHeldBytes {
		c.stoppedBy = "at the limit on memory"
	}
}

func (c *crawl) takeFailure(ctx context.Context, from *candidate, failure *fault.Error) {
	isBusy := failure.Reason == fault.HTTP(http.StatusTooManyRequests).Reason ||
		failure.Reason == fault.HTTP(http.StatusServiceUnavailable).Reason
	switch {
	case ctx.Err() != nil:
	case failure.Reason == fault.RateLimited:
		c.spent--
		c.backOff(from, failure.RetryAfter, mostOwnPauses, "at this server's rate limit")
	case isBusy:
		c.backOff(from, failure.RetryAfter, mostPauses, "because the site asked for fewer requests")
	case from.kind != pageKind: // a guess, which downloaded nothing
		c.spent--
	case failure.Reason == fault.RobotsDisallowed:
		const mostExcluded = 1000 // these cost no request
		c.excluded++
		if c.excluded < mostExcluded {
			c.spent--
		}
	default:
		c.failed++
	}
}

// backOff pauses before from is tried again. After most pauses it stops the search, for a reason.
func (c *crawl) backOff(from *candidate, asked time.Duration, most int, reason string) {
	if isSameRound := time.Now().Before(c.resumeAt); !isSameRound {
		c.pauses++
	}
	pause := cmp.Or(asked, firstPause*time.Duration(c.pauses))
	if resumeAt := time.Now().Add(pause); resumeAt.After(c.resumeAt) {
		c.resumeAt = resumeAt
	}
	c.width = 1
	if c.pauses > most || pause > longestPause || c.resumeAt.After(c.Deadline) {
		c.stoppedBy = reason
	}
	from.isTaken = false
}
