package pdf

import (
	"cmp"
	"strings"

	"github.com/safefetch/safefetch/internal/format/pdf/layout"
)

// inline writes a block's or a cell's text, with its links and the marks of its notes.
func (w *pageWriter) inline(text string, links []layout.Link) {
	for w.withLinks && len(links) > 0 {
		start, end, rest := findLink(text, links)
		w.marked(text[:start])
		label, target := text[start:end], links[0].Target
		// An address that is spelled out says where it leads.
		if strings.HasPrefix(label, "http") || strings.HasPrefix(label, "www.") {
			if whole := strings.ReplaceAll(label, " ", ""); bareAddress(whole) == bareAddress(target) {
				label = whole // which had wrapped
			}
		}
		spellsTarget := strings.Contains(label, ".") && strings.Contains(strings.ToLower(label), bareAddress(target))
		isLink := label != "" && !spellsTarget && w.StartLink(target)
		w.marked(label)
		if isLink {
			w.EndLink()
		}
		text, links = text[end:], rest
	}
	w.marked(text)
}

// findLink returns where in text the first link stands, with its further lines, and the links that
// follow it. The place is empty if its words are not found.
func findLink(text string, links []layout.Link) (start, end int, rest []layout.Link) {
	// A hyphen that ended a line may be gone.
	words := func(link layout.Link) string { return strings.TrimRight(link.Text, "-‐ ") }
	const reach = 10_000 // bytes, which keeps the time for many links linear
	first, near := links[0], text[:min(len(text), reach)]
	before := cmp.Or(first.Before, " ") // A line starts after a space, or else with the text.
	if first.Before == "" && strings.HasPrefix(text, words(first)) {
		start = 0
	} else if start = strings.Index(near, before+words(first)); start >= 0 {
		start += len(before)
	} else if start = strings.Index(near, words(first)); start < 0 {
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
