package pdf

import (
	"cmp"
	"strings"

	"github.com/safefetch/safefetch/internal/ascii"
	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/format/pdf/layout"
)

// inline writes a block's or a cell's text, with its links, what is struck out and the marks of its notes.
func (w *pageWriter) inline(text string, links []layout.Link) {
	for len(links) > 0 {
		link := links[0]
		start, end, rest := findLink(text, links)
		w.marked(text[:start])
		switch label := text[start:end]; {
		case link.IsStruck:
			w.Open(document.Strike)
			w.marked(label)
			w.Close(document.Strike)
		case w.withLinks:
			w.link(label, link.Target)
		default:
			w.marked(label)
		}
		text, links = text[end:], rest
	}
	w.marked(text)
}

func (w *pageWriter) link(label, target string) {
	unwrapped := strings.ReplaceAll(label, " ", "")
	if ascii.HasAnyPrefix(label, "http", "www.") && bareAddress(unwrapped) == bareAddress(target) {
		label = unwrapped
	}
	// An address that is spelled out says where it leads.
	spellsTarget := strings.Contains(label, ".") && strings.Contains(strings.ToLower(label), bareAddress(target))
	if label != "" && !spellsTarget && w.StartLink(target) {
		defer w.EndLink()
	}
	w.marked(label)
}

// findLink returns where in text the first link stands, with its further lines, and the links that
// follow it. The place is empty if its words are not found.
func findLink(text string, links []layout.Link) (start, end int, rest []layout.Link) {
	// A hyphen that ended a line may be gone.
	words := func(link layout.Link) string { return strings.TrimRight(link.Text, "-‐ ") }
	first := links[0]
	start = indexOf(text, first.Before, words(first))
	if start < 0 {
		return 0, 0, links[1:]
	}
	end, rest = start+len(words(first)), links[1:]
	for ; len(rest) > 0 && rest[0].Target == first.Target; rest = rest[1:] {
		after, continues := strings.CutPrefix(strings.TrimLeft(text[end:], "-‐ "), words(rest[0]))
		if !continues {
			break
		}
		end = len(text) - len(after)
	}
	return start, end, rest
}

// indexOf finds words in text, after what stood before them on their line if it can, or returns -1.
func indexOf(text, before, words string) int {
	const reach = 10_000 // bytes, which keeps the time for many links linear
	if before == "" && strings.HasPrefix(text, words) {
		return 0
	}
	near := text[:min(len(text), reach)]
	before = cmp.Or(before, " ") // A line starts after a space, or else with the text.
	if at := strings.Index(near, before+words); at >= 0 {
		return at + len(before)
	}
	return strings.Index(near, words)
}

func bareAddress(address string) string {
	address = strings.TrimRight(strings.ToLower(address), "/")
	for _, prefix := range []string{"https://", "http://", "mailto:", "www."} {
		address = strings.TrimPrefix(address, prefix)
	}
	return address
}

// marked writes text, in which a superscript that numbers one of the page's notes is that note's mark.
func (w *pageWriter) marked(text string) {
	for len(w.notes) > 0 && text != "" {
		before, mark, after := layout.CutMark(text)
		if label := w.notes[layout.SuperscriptNumber(mark)]; label != "" {
			w.Text(before)
			w.NoteMark(label)
		} else {
			w.Text(before + mark)
		}
		text = after
	}
	w.Text(text)
}
