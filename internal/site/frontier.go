package site

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/excerpt"
)

const (
	// mostCandidates, mostNameBytes and mostMentions bound a frontier's memory, to about 40 MiB.
	mostCandidates = 50_000
	mostNameBytes  = 8 << 20
	mostMentions   = 100_000
	// A mention that repeats one of a page's last recentMentions is dropped.
	recentMentions = 16
	// longestFragment is the most bytes of a fragment that are kept or returned.
	longestFragment = 128
	// longestSeries is how far "next" is followed among pages whose addresses differ only in numbers.
	longestSeries = 8

	// A word counts fully in a link's text, and for less in the line around the link,
	// in what the link is listed under, and in its path.
	lineWeight   = 0.6
	parentWeight = 0.4
	pathWeight   = 0.7
	// aboutWeight is the share of that which depends on how much of the text matches: a word says more as one of two than of twenty.
	aboutWeight = 0.3
	// fullStrength is a mention's strength for a term that it is all about.
	fullStrength = 200
	// From heldStrength on, a page counts as having the term.
	heldStrength = 40
)

// kind is what a candidate is expected to be.
type kind uint8

const (
	pageKind kind = iota
	llmsKind
	sitemapKind
	indexKind
)

// candidate is an address that could be read.
type candidate struct {
	kind kind
	// path has any query, and name is the best text that it was listed by.
	path, name string
	// depth counts the links from the start page, and series those of them that only changed a number.
	depth, series int
	// role is what a page is likely to be, and filePriority is the fixed priority of a file.
	role         role
	filePriority float32
	// weight scales a page's priority. It is less than 1 for release notes or a printable copy.
	weight float32
	// mentions are those that share a word with the query.
	mentions []mention
	// union has the greatest strength of each term among them.
	union []uint8
	// indexed is its score in the site's search index, and cited that of the best passage that links to it. Both are up to 1.
	indexed, cited float32
	priority       float32
	isTaken        bool
}

// mention is one description of a candidate, or of the part of it that a fragment names.
type mention struct {
	fragment string
	// strengths are by term, up to fullStrength.
	strengths []uint8
}

// frontier holds all the addresses that a search knows.
type frontier struct {
	scope scope
	query *excerpt.Query
	// asksForHistory says that the query is about releases.
	asksForHistory bool
	// home is the folder of the start page.
	home string

	all   []*candidate
	byKey map[string]*candidate
	// pages counts the candidates that are not files.
	pages, nameBytes, mentions int
	linksElsewhere             bool
	// hasIndex says that a search index was read, which makes the site's own lists needless.
	hasIndex bool

	// holders counts, by term, the pages that are mentioned with it.
	holders []int
	// tried sums, by term, its strengths in the pages that were taken.
	tried []float32

	counts, sums []float32
}

// page returns the candidate at an absolute URL, which it adds if it is new. It returns
// nil for what must not be read. from is the candidate that names it.
func (f *frontier) page(url, name string, from *candidate) (c *candidate, fragment string) {
	p, fragment, isOnSite := f.scope.split(url)
	if !isOnSite {
		return nil, ""
	}
	key := keyOf(p)
	c = f.byKey[key]
	if c == nil {
		if !f.scope.holds(p) {
			f.linksElsewhere = true
			return nil, ""
		}
		isFull := len(f.all) >= mostCandidates || f.nameBytes > mostNameBytes
		if isFull || isAsset(p) || isAction(p) || isCalendar(p) || isIn(letters(name), actions) {
			return nil, ""
		}
		c = &candidate{path: strings.Clone(p), depth: from.depth + 1, weight: f.weightOf(p)}
		if from.kind == pageKind && shapeOf(p) == shapeOf(from.path) {
			c.series = from.series + 1
		}
		f.add(strings.Clone(key), c)
		f.nameBytes += 2 * len(p) // its path and its key
		f.mention(c, "")
	}
	if fragment == "" {
		if isBetter := len(c.name) <= len("Next") && len(name) > len(c.name); isBetter { // a pager's word gives way to a title
			c.name = strings.Clone(document.Line(name))
			f.nameBytes += len(c.name)
		}
		c.role = max(c.role, roleOf(name, c.path))
	}
	return c, fragment
}

func (f *frontier) add(key string, c *candidate) {
	f.all = append(f.all, c)
	f.byKey[key] = c
	if c.kind == pageKind {
		f.pages++
	}
}

// file adds a file that may describe the site.
func (f *frontier) file(k kind, url string, priority float32) {
	p, _, isOnSite := f.scope.split(url)
	if key := "file " + p; isOnSite && f.byKey[key] == nil && len(f.all) < mostCandidates {
		f.add(key, &candidate{kind: k, path: strings.Clone(p), filePriority: priority, weight: 1})
	}
}

// description is text about a candidate, and how much its words count.
type description struct {
	text   string
	weight float32
}

// mention records what the descriptions and the path of c share with the query.
func (f *frontier) mention(c *candidate, fragment string, descriptions ...description) {
	if len(f.counts) == 0 || f.mentions == mostMentions {
		return
	}
	clear(f.sums)
	isRelevant := false
	add := func(d description) {
		words := f.query.Count(d.text, f.counts)
		var matched float32
		for t, count := range f.counts {
			if f.query.Terms[t].Kind == excerpt.Word {
				matched += min(count, 1)
			}
		}
		weight := d.weight * (1 - aboutWeight + aboutWeight*min(matched/float32(max(words, 1)), 1))
		for t, count := range f.counts {
			if count > 0 {
				f.sums[t] = max(f.sums[t], min(count, 1)*weight)
				f.counts[t] = 0
				isRelevant = isRelevant || f.query.Terms[t].Weight == 1
			}
		}
	}
	for _, d := range descriptions {
		add(d)
	}
	add(description{document.PercentDecoded(fragment), pathWeight})
	if !isRelevant && len(descriptions) > 0 {
		return
	}
	own := strings.TrimPrefix(c.path, f.scope.folder)
	add(description{document.PercentDecoded(strings.TrimSuffix(own, path.Ext(own))), pathWeight})
	if !isRelevant {
		return
	}
	m := mention{fragment, make([]uint8, len(f.sums))}
	for t, sum := range f.sums {
		m.strengths[t] = uint8(sum * fullStrength)
	}
	if c.union == nil {
		c.union = make([]uint8, len(f.sums))
	}
	for t, strength := range m.strengths {
		if c.union[t] < heldStrength && strength >= heldStrength {
			f.holders[t]++
		}
		c.union[t] = max(c.union[t], strength)
	}
	if !slices.ContainsFunc(c.mentions[max(len(c.mentions)-recentMentions, 0):], m.equals) {
		m.fragment = strings.Clone(fragment[:min(len(fragment), longestFragment)])
		c.mentions = append(c.mentions, m)
		f.mentions++
	}
}

func (m mention) equals(other mention) bool {
	return m.fragment == other.fragment && slices.Equal(m.strengths, other.strengths)
}

// addLinks takes in those of the page that was read for from.
func (f *frontier) addLinks(ctx context.Context, p *Page, from *candidate) {
	var parent excerpt.Span
	for _, l := range p.links {
		if ctx.Err() != nil {
			return
		}
		if l.parent != parent { // a chapter's page tends to list more than its line in the contents does
			parent = l.parent
			for _, chapter := range p.linksIn(parent) {
				if c, _ := f.page(chapter.url, chapter.text, from); c != nil {
					c.role = max(c.role, folderPage)
				}
			}
		}
		if c, fragment := f.page(l.url, l.text, from); c != nil {
			f.mention(c, fragment, description{l.text, 1}, description{p.text(l.line), lineWeight},
				description{p.text(l.definition), lineWeight}, description{p.text(l.parent), parentWeight})
		}
	}
}

// best returns the likeliest candidate that has not been taken, or nil. weights are those of the query's terms.
func (f *frontier) best(weights []float32, allowsFiles bool) (best *candidate) {
	weights = f.shares(weights)
	// After three pages on "values", one on "bigint" promises more than a fourth.
	for t, tried := range f.tried {
		weights[t] /= 1 + triedWeight*tried
	}
	shares := f.normalized(weights)
	for _, c := range f.all {
		if c.isTaken || c.series > longestSeries || c.kind != pageKind && !allowsFiles {
			continue
		}
		c.priority = f.priority(c, shares)
		if best == nil || c.priority > best.priority {
			best = c
		}
	}
	return best
}

func (f *frontier) take(c *candidate) {
	c.isTaken = true
	for t, strength := range c.union {
		f.tried[t] += float32(strength) / fullStrength
	}
}
