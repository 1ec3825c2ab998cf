package excerpt

import (
	"context"
	"strings"

	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/excerpt/tokens"
)

const (
	// A passage has at most passageBytes, or less under a small budget, so that several fit.
	passageBytes      = 480
	leastPassageBytes = 120
	// termLevel makes a defined term the least of headings.
	termLevel = deepestLevel + 1
)

// passage is what a search ranks: a heading, a few short blocks, a block, a part of a long one, or a JSON value.
type passage struct {
	start, end int32
	// block is the index of the block that the passage starts in. In JSON it is
	// the value's place in its array, or severalMembers.
	block int32
	// under is the index of the passage that is its nearest heading, or -1.
	under int32
	// level is above 0 for a heading, a term, or the opening of a large JSON value.
	level uint8
}

func (p passage) isHeading() bool { return p.level > 0 && p.level != termLevel }

// scope is the part of a source that is searched.
type scope struct {
	*Source
	// start is the byte to start at.
	start int
	// omittedOnly keeps to the blocks that the main content lacks.
	omittedOnly bool
}

func passageSize(budget int) int { return max(leastPassageBytes, min(budget, passageBytes/2)*2) }

// passages divides the scope into passages of at most size bytes. Headings before
// its start are included, since later text is under them.
func (s scope) passages(ctx context.Context, size int) []passage {
	d := divider{text: s.doc.Markdown, size: size, under: -1, all: make([]passage, 0, (len(s.doc.Markdown)-s.start)/size*2)}
	if s.doc.Syntax == document.JSON {
		d.json(ctx, s.start)
		return d.all
	}
	for i, block := range s.doc.Blocks {
		if ctx.Err() != nil {
			break
		}
		if i > 0 && block.Omitted != s.doc.Blocks[i-1].Omitted {
			d.joinable = false
			if s.omittedOnly {
				d.under = -1
			}
		}
		if s.omittedOnly && !block.Omitted {
			continue
		}
		if block.AfterDefinition && d.under >= 0 && d.all[d.under].level == termLevel {
			d.under, d.joinable = d.all[d.under].under, false
		}
		from, end := block.Start, s.doc.BlockEnd(i)
		if block.Level > 0 {
			from = d.heading(i, from, end, uint8(block.Level))
		} else if block.Kind == document.TermBlock && from >= s.start {
			from = d.term(i, from, end)
		}
		d.body(i, max(from, s.start), end)
	}
	return d.all
}

// divider gathers passages.
type divider struct {
	text string
	size int
	all  []passage
	// under is the index of the heading that new passages are under, or -1.
	under int32
	// joinable says that the last passage is made of whole blocks, so that more may join it.
	joinable bool
}

func (d *divider) add(block, from, to int, level uint8) {
	d.all = append(d.all, passage{int32(from), int32(to), int32(block), d.under, level})
}

// heading adds one, and returns where the block's ordinary text starts.
func (d *divider) heading(block, from, end int, level uint8) int {
	for d.under >= 0 && d.all[d.under].level >= level {
		d.under = d.all[d.under].under
	}
	if end-from > 2*d.size { // too long to be shown as a heading, so the rest is text
		end = breakBetween(d.text, from+d.size/2, tokens.CharStart(d.text, from+d.size))
	}
	d.add(block, from, end, level)
	d.under, d.joinable = int32(len(d.all)-1), false
	return end
}

// term adds the first line of a block as a heading. Terms that share a definition, as -j and --jobs do, make one.
func (d *divider) term(block, from, end int) int {
	if _, rest, found := strings.Cut(d.text[from:end], "\n"); found {
		end -= len(strings.TrimLeft(rest, "\n"))
	}
	if n := len(d.all); n > 0 {
		if last := &d.all[n-1]; last.level == termLevel && int(last.end) == from && end-int(last.start) <= d.size/2 {
			last.end = int32(end)
			return end
		}
	}
	return d.heading(block, from, end, termLevel)
}

// body adds text, which joins the last passage if both are short.
func (d *divider) body(block, from, end int) {
	if from >= end {
		return
	}
	if d.joinable {
		if last := &d.all[len(d.all)-1]; int(last.end-last.start) < d.size/3 && end-int(last.start) <= d.size {
			last.end = int32(end)
			return
		}
	}
	d.joinable = end-from <= d.size
	d.parts(block, from, end)
}

// parts adds text in even parts, so that the last is no scrap.
func (d *divider) parts(block, from, end int) {
	for from < end {
		to := end
		if end-from > d.size {
			limit := min(d.size, (end-from)*2/3)
			to = breakBetween(d.text, from+limit/3, tokens.CharStart(d.text, from+limit))
		}
		d.add(block, from, to, 0)
		from = to
	}
}
