package document

import (
	"slices"
	"sort"
	"strings"
)

// firstEndingAfter returns the index of the first of some spans, which are in order, that ends after the byte at.
func firstEndingAfter(spans []Span, at int) int {
	return sort.Search(len(spans), func(i int) bool { return int(spans[i].End) > at })
}

// Unlinked returns the Markdown between two bytes, with gap in place of each piece of LinkMarkup.
func (d *Document) Unlinked(from, to int, gap string) string {
	var kept strings.Builder
	for _, markup := range d.LinkMarkup[firstEndingAfter(d.LinkMarkup, from):] {
		if int(markup.Start) >= to {
			break
		}
		kept.Grow(to - from)
		kept.WriteString(d.Markdown[from:max(from, int(markup.Start))])
		kept.WriteString(gap)
		from = min(int(markup.End), to)
	}
	if kept.Len() == 0 {
		return d.Markdown[from:to]
	}
	kept.WriteString(d.Markdown[from:to])
	return kept.String()
}

// HeadingText returns the words of the heading that starts at the byte from, as far as the byte to.
// They are still Markdown, but their links are reduced to text.
func (d *Document) HeadingText(from, to int) string {
	i := firstEndingAfter(d.Headings, from)
	if i == len(d.Headings) || int(d.Headings[i].Start) >= to {
		return ""
	}
	return strings.TrimSpace(d.Unlinked(int(d.Headings[i].Start), min(int(d.Headings[i].End), to), ""))
}

// WithoutLinkMarkup returns the document's text and places, with each link and picture reduced
// to its text. Links and Pictures say where those texts stand.
func (d *Document) WithoutLinkMarkup() *Document {
	// removed[i] counts the bytes of the markup before LinkMarkup[i].
	removed := make([]int32, len(d.LinkMarkup)+1)
	for i, markup := range d.LinkMarkup {
		removed[i+1] = removed[i] + markup.End - markup.Start
	}
	moved := func(at int) int { return at - int(removed[firstEndingAfter(d.LinkMarkup, at)]) }

	plain := &Document{
		Markdown: d.Unlinked(0, len(d.Markdown), ""), Syntax: d.Syntax, Blocks: slices.Clone(d.Blocks), Headings: slices.Clone(d.Headings),
		Anchors: slices.Clone(d.Anchors), Links: slices.Clone(d.Links), Pictures: slices.Clone(d.Pictures),
	}
	for i, block := range d.Blocks {
		start := moved(block.Start)
		plain.Blocks[i].Start, plain.Blocks[i].Head = start, int32(moved(block.Start+int(block.Head))-start)
	}
	for i, heading := range d.Headings {
		plain.Headings[i] = Span{int32(moved(int(heading.Start))), int32(moved(int(heading.End)))}
	}
	for i, anchor := range d.Anchors {
		plain.Anchors[i].Start = moved(anchor.Start)
	}
	for _, links := range [...][]Link{plain.Links, plain.Pictures} {
		for i, link := range links {
			links[i].Start = moved(link.Start)
		}
	}
	// A file that ends in "[](a)" has lost its last block.
	plain.Blocks = slices.DeleteFunc(plain.Blocks, func(block Block) bool { return block.Start == len(plain.Markdown) })
	return plain
}
