package site

import (
	"cmp"
	"context"
	"net/url"
	"slices"
	"sort"
	"strings"

	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/excerpt"
	"github.com/safefetch/safefetch/internal/excerpt/tokens"
)

// mostMisses is how many passages may prove too long before the budget counts as full.
const mostMisses = 16

// quotation is a passage with its place.
type quotation struct {
	page                *Page
	text, term, heading excerpt.Span
}

// passages returns the best that the budget holds, and advice on how to go on.
func (c *crawl) passages(ctx context.Context, budget int) (markdown, advice string) {
	matches := c.rank(ctx)
	if len(matches) == 0 {
		return "", "nothing in them matches the query, so try the words that the site would use, or no query for a map"
	}
	const readOn = "to read on, fetch a passage's address"
	chosen := c.fill(matches, budget)
	// The costs that fill adds up are close, and the count of the whole is exact.
	for ; len(chosen) > 1 && ctx.Err() == nil; chosen = chosen[:len(chosen)-1] {
		if text := write(chosen); tokens.Fits(ctx, text, budget) {
			return text, readOn
		}
	}
	text := write(chosen)
	if size := tokens.Prefix(ctx, text, budget, func(limit int) int { return limit }); size < len(text) {
		return text[:size], "only the start of the best passage fits, so raise max_tokens"
	}
	return text, readOn
}

// fill returns the best matches that the budget holds, and the very best in any case. What several pages repeat comes once.
func (c *crawl) fill(matches []excerpt.Match, budget int) (chosen []quotation) {
	type section struct {
		page  *Page
		start int
	}
	left, misses := budget, 0
	seen, titled, headed := map[string]bool{}, map[*Page]bool{}, map[section]bool{}
	for _, m := range matches {
		q := quotation{page: c.held[m.Source].Page}
		q.text, q.term, q.heading = c.search.Place(m)
		words := q.page.text(q.term) + q.page.text(q.text)
		if seen[words] || words == "" && len(chosen) > 0 {
			continue
		}
		cost, in := tokens.Count(words)+1, section{q.page, q.section().Start}
		if !titled[q.page] {
			cost += tokens.Count(q.page.titleLine())
		}
		if !headed[in] {
			cost += tokens.Count(q.headingLine())
		}
		if cost <= left || len(chosen) == 0 {
			left -= cost
			chosen = append(chosen, q)
			seen[words], titled[q.page], headed[in] = true, true, true
			continue
		}
		misses++
		if misses == mostMisses {
			break
		}
	}
	return chosen
}

// write puts the best page first, and each page's passages in its own order:
//
//	# Page title
//
//	## Section (https://example.com/page#section)
//
//	A passage.
func write(chosen []quotation) string {
	order := map[*Page]int{}
	for _, q := range chosen {
		order[q.page] = cmp.Or(order[q.page], len(order)+1)
	}
	chosen = slices.Clone(chosen)
	slices.SortFunc(chosen, func(a, b quotation) int { return cmp.Or(order[a.page]-order[b.page], a.start()-b.start()) })
	var parts []string
	var last quotation
	lastLine := ""
	for i := 0; i < len(chosen); i++ {
		q := chosen[i]
		for i+1 < len(chosen) && chosen[i+1].continues(q) {
			i++
			q.text.End = chosen[i].text.End
		}
		if q.page != last.page {
			parts = append(parts, q.page.titleLine())
		}
		if line := q.headingLine(); line != lastLine {
			parts, lastLine = append(parts, line), line
		} else if q.term == last.term {
			parts = append(parts, "…")
		}
		if q.term.End > 0 && (q.page != last.page || q.term != last.term) {
			parts = append(parts, q.page.source.Quote(q.term.Start, q.term.End))
		}
		if q.text.End > 0 {
			parts = append(parts, q.leadIn(last)+q.page.source.Quote(q.text.Start, q.text.End))
		}
		last = q
	}
	return strings.Join(parts, "\n\n")
}

// leadIn returns what introduces the list that q starts in, unless it came with the quotation before.
func (q quotation) leadIn(before quotation) string {
	shown := max(q.heading.End, q.term.End)
	if q.page == before.page {
		shown = max(shown, before.text.End)
	}
	return q.page.source.LeadIn(shown, q.text.Start)
}

func (q quotation) continues(before quotation) bool {
	return q.page == before.page && q.text.Start == before.text.End && q.section() == before.section()
}

func (q quotation) start() int { return max(q.text.Start, q.heading.Start) }

// farBytes is about half of what one call returns. An address must lead nearer to its passage than that.
const farBytes = 6000

// section returns what the passage's address leads to: its heading, or if that is far above it, its term or itself.
func (q quotation) section() excerpt.Span {
	switch {
	case q.start()-q.heading.Start < farBytes:
		return q.heading
	case q.term.End > 0 && q.start()-q.term.Start < farBytes:
		return q.term
	}
	return excerpt.Span{Start: q.text.Start}
}

func (p *Page) titleLine() string {
	const longest = 120
	title := cmp.Or(p.title, document.PercentDecoded(p.url.Path))
	if len(title) > longest {
		title = title[:tokens.CharStart(title, longest)] + "…"
	}
	return "# " + inline(title, "")
}

func (q quotation) headingLine() string {
	address := "(" + q.page.url.String() + q.fragment() + ")"
	if q.heading.End == 0 {
		return address
	}
	return "## " + q.page.headingText(q.heading) + " " + address
}

// headingText returns the words of a heading. One that recurs nearby, such as "Examples", follows the heading that it is under.
func (p *Page) headingText(heading excerpt.Span) string {
	const nearBlocks = 200
	doc, text := p.source.Document(), p.source.HeadingText(heading)
	textOf := func(i int) string {
		return p.source.HeadingText(excerpt.Span{Start: doc.Blocks[i].Start, End: doc.BlockEnd(i)})
	}
	own := sort.Search(len(doc.Blocks), func(i int) bool { return doc.Blocks[i].Start >= heading.Start })
	outer, recurs := -1, false
	for i := max(own-nearBlocks, 0); i < min(own+nearBlocks, len(doc.Blocks)); i++ {
		level := doc.Blocks[i].Level
		if i < own && 0 < level && level < doc.Blocks[own].Level {
			outer = i
		}
		isAlike := level == doc.Blocks[own].Level && doc.BlockEnd(i)-doc.Blocks[i].Start == heading.End-heading.Start
		recurs = recurs || i != own && isAlike && textOf(i) == text
	}
	if recurs && outer >= 0 {
		return textOf(outer) + " › " + text
	}
	return text
}

// fragment returns a URL's fragment, with its "#", that leads to the passage or a little before it.
func (q quotation) fragment() string {
	const near = 1500
	at, anchors := q.section().Start, q.page.source.Document().Anchors
	after := sort.Search(len(anchors), func(i int) bool { return anchors[i].Start > at })
	if after > 0 && at-anchors[after-1].Start < near {
		first := sort.Search(after, func(i int) bool { return anchors[i].Start == anchors[after-1].Start })
		if id := anchors[first].ID; len(id) <= longestFragment {
			return "#" + escapeFragment(id)
		}
	}
	if at < near {
		return ""
	}
	return cmp.Or(q.page.textFragment(at), q.page.textFragment(q.start()))
}

// textFragment quotes the line at a byte, for a place that has no id. It returns "" if the same words come earlier.
func (p *Page) textFragment(at int) string {
	const marks = "#*`\\|>"
	text := p.source.Document().Markdown
	for _, size := range [...]int{32, 128} {
		line, _, isWhole := strings.Cut(text[at:tokens.CharStart(text, min(len(text), at+size))], "\n")
		if space := strings.LastIndexByte(line, ' '); !isWhole && space > 0 {
			line = line[:space]
		}
		line = strings.Trim(line, marks+"- ")
		if strings.Contains(text[:at], line) {
			continue
		}
		words := strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(marks+" ", r) })
		quoted := url.QueryEscape(strings.Join(words, " "))
		return "#:~:text=" + strings.NewReplacer("+", "%20", "-", "%2D").Replace(quoted)
	}
	return ""
}

func escapeFragment(id string) string {
	return strings.NewReplacer("(", "%28", ")", "%29").Replace((&url.URL{Fragment: id}).EscapedFragment())
}

// inline writes plain text as Markdown, and links it unless target is empty.
func inline(text, target string) string {
	w := document.NewWriter()
	w.Paragraph()
	isLink := target != "" && w.StartLink(target)
	w.Text(text)
	if isLink {
		w.EndLink()
	}
	doc, err := w.Document()
	if err != nil {
		return ""
	}
	return strings.TrimSpace(doc.Markdown)
}
