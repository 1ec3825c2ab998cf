package excerpt

import (
	"strings"

	"github.com/safefetch/safefetch/internal/excerpt/tokens"
	"github.com/safefetch/safefetch/internal/format/text"
	"github.com/safefetch/safefetch/internal/format/text/syntax"
)

// passage is what a search ranks: a heading, a few short blocks, a block, or a part of a long one.
type passage struct {
	start, end int
	// block is the index of the block that the passage starts in.
	block int
	// under is the index of the passage that is its nearest heading, or -1.
	under int
	level int
}

// passages divides the document, from the byte start on, into passages of at
// most size bytes. Earlier headings are included, since later text is under them.
func (s *Source) passages(start, size int) []passage {
	text := s.doc.Markdown
	all := make([]passage, 0, (len(text)-start)/size*2)
	under := -1
	joinable := false // the last passage is made of whole blocks
	for i, block := range s.doc.Blocks {
		from, end := max(block.Start, start), s.blockEnd(i)
		switch last := len(all) - 1; {
		case block.Level > 0:
			for under >= 0 && all[under].level >= block.Level {
				under = all[under].under
			}
			from = block.Start
			if end-from > 2*size { // too long to be shown as a heading, so the rest is text
				from = breakBetween(text, from+size/2, tokens.CharStart(text, from+size))
			} else {
				from = end
			}
			all = append(all, passage{block.Start, from, i, under, block.Level})
			under, joinable, from = last+1, false, max(from, start)
		case from >= end:
		case joinable && all[last].end-all[last].start < size/3 && end-all[last].start <= size:
			all[last].end, from = end, end
		default:
			joinable = end-from <= size
		}
		for from < end {
			to := end
			if end-from > size {
				// Aim at even parts, so that the last is no scrap.
				limit := min(size, (end-from)*2/3)
				to = breakBetween(text, from+limit/3, tokens.CharStart(text, from+limit))
			}
			all = append(all, passage{from, to, i, under, 0})
			from = to
		}
	}
	return all
}

// frame returns what text that starts at the byte from, in block i, needs around
// it to be read as it was meant: a code block's fences, or the header of a table
// or of CSV.
func (s *Source) frame(i, from int) (opening, closing string) {
	const longest = 600
	start, end := s.doc.Blocks[i].Start, s.blockEnd(i)
	isCSV := len(s.doc.Anchors) == 1 && s.doc.Anchors[0].ID == text.HeaderRow
	if isCSV {
		start, end = 0, len(s.doc.Markdown)
	}
	first, rest, hasFirst := strings.Cut(s.doc.Markdown[start:min(end, start+longest)], "\n")
	second, _, hasSecond := strings.Cut(rest, "\n")
	switch fence := syntax.Fence(first); {
	case !hasFirst:
	case isCSV:
		opening = strings.TrimSuffix(first, "\r") + "\n"
	case fence != "":
		opening, closing = first+"\n", "\n"+fence
	case hasSecond && strings.HasPrefix(first, "|") && strings.Contains(second, "-") && strings.Trim(second, "|-: \r") == "":
		opening = first + "\n" + second + "\n"
	}
	if from < start+len(opening) { // the text holds it already
		opening = ""
	}
	return opening, closing
}
