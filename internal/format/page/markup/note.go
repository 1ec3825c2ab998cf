package markup

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// A footnote that a page lists elsewhere stays there, and its mark reads [1]. One that the page
// keeps inside the sentence, to pop up or to float into the margin, is taken out: its mark reads
// [^1], and the note follows the paragraph.

// notes are those that were taken out of sentences.
type notes struct {
	// waiting are yet to be written, in order.
	waiting []note
	// uses counts how often each label has been given.
	uses map[string]int
	// repeated are the nodes in notes that only repeat their marks.
	repeated map[*html.Node]bool
	// taken is a note that its mark, which stands before it, has dealt with.
	taken *html.Node
	// writing says that a note is being written, in which others stay where they are.
	writing bool
}

type note struct {
	label string
	body  *html.Node
}

// namesNote reports whether an element's class or role says that it is a note, its mark, or both.
func namesNote(a attributes) bool {
	return a.named&namedNote != 0 || a.role == "doc-noteref" || a.role == "doc-footnote"
}

// markLabel returns the label in a text such as "3", "[12]", "†" or "a", or "" if it is no mark.
func markLabel(text string) string {
	const maxDigits = 3
	label := strings.Trim(text, " \t\n\u00A0[]().")
	first, size := utf8.DecodeRuneInString(label)
	isSigns := label != "" && strings.Trim(label, "*†‡§¶◊∆±⊕") == ""
	isOneLetter := size == len(label) && unicode.IsLower(first)
	if isNumber(label) && len(label) <= maxDigits || isSigns || isOneLetter {
		return label
	}
	return ""
}

// note writes an inline element that is named as a note, and reports whether it did. It does not if
// the element starts its paragraph, as the entries of a list of notes do.
func (c *converter) note(n *html.Node) bool {
	if n == c.notes.taken {
		return true
	}
	if c.notes.writing || c.inCode+c.inLabel > 0 || c.texts == c.blockStart || isInNoteList(n) {
		return false
	}
	marks, hasBody := leadingMarks(n)
	label := ""
	if len(marks) > 0 {
		label = markLabel(marks[0].Data)
	}
	switch {
	case hasBody && n.DataAtom != atom.A && n.DataAtom != atom.Button:
		c.takeNote(label, n, marks)
	case hasBody || label == "":
		return false
	case c.takeNoteAfter(n, label):
	case strings.Contains(marks[0].Data, "["), firstText(n) == "[":
		return false
	default:
		c.noteMark(n, marks[0], label)
	}
	return true
}

func (c *converter) noteMark(n, text *html.Node, label string) {
	c.stepOver(n)
	if link := text.Parent; isLink(link) && c.link.target == "" && c.links && c.w.StartLink(tree.Attr(link, "href")) {
		c.text(label) // The note is on another page, and the link's brackets set the mark apart.
		c.w.EndLink()
	} else {
		c.text("[" + label + "]")
	}
}

// isInNoteList reports whether n is a part of a note that stands in a block of its own.
func isInNoteList(n *html.Node) bool {
	for range nearby / 2 {
		n = n.Parent
		if n == nil {
			break
		}
		if class := attr(n, "class"); strings.HasPrefix(class, "footnote") || strings.HasPrefix(class, "endnote") {
			return true
		}
	}
	return false
}

// leadingMarks returns the texts at the start of a note that are its mark, of which LaTeXML
// writes three, and reports whether anything follows them.
func leadingMarks(note *html.Node) (marks []*html.Node, hasBody bool) {
	for n, visits := note.FirstChild, 0; n != nil; n, visits = tree.Next(n, note), visits+1 {
		if visits > 8*nearby {
			return marks, true
		}
		text := strings.Trim(n.Data, " \t\n\u00A0[]:")
		if n.Type != html.TextNode || text == "" || strings.EqualFold(text, "footnote") { // The word is for screen readers.
			continue
		}
		label := markLabel(n.Data)
		if label == "" || len(marks) > 0 && label != markLabel(marks[0].Data) {
			return marks, true
		}
		marks = append(marks, n)
	}
	return marks, false
}

// takeNoteAfter takes out the note that directly follows a mark, and reports whether there is one.
func (c *converter) takeNoteAfter(mark *html.Node, label string) bool {
	body := mark.NextSibling
	for i := 0; i < 2 && body != nil && body.FirstChild == nil && !isText(body); i++ { // white space, or the checkbox that opens it
		body = body.NextSibling
	}
	if label == "" || body == nil || c.notes.writing {
		return false
	}
	if tree.IsBlock(body.DataAtom) || isLink(body) || !namesNote(c.attributes(body)) {
		return false
	}
	marks, hasBody := leadingMarks(body)
	if len(marks) > 0 && markLabel(marks[0].Data) != label || !hasBody {
		return false
	}
	c.announceAll(mark)
	c.takeNote(label, body, marks)
	c.notes.taken = body
	return true
}

func (c *converter) takeNote(label string, body *html.Node, marks []*html.Node) {
	notes := &c.notes
	if notes.uses == nil {
		notes.uses, notes.repeated = map[string]int{}, map[*html.Node]bool{}
	}
	for _, mark := range marks {
		for mark.Parent != body && mark.PrevSibling == nil && mark.NextSibling == nil {
			mark = mark.Parent
		}
		notes.repeated[mark] = true
	}
	if label == "" || label == "⊕" { // A style sheet numbers it.
		notes.uses[""]++
		label = strconv.Itoa(notes.uses[""])
	}
	notes.uses[label]++
	if notes.uses[label] > 1 {
		label += "-" + strconv.Itoa(notes.uses[label])
	}
	c.texts++
	c.w.NoteMark(label)
	notes.waiting = append(notes.waiting, note{label, body})
}

// writeNotes writes the notes that are waiting for the end of a block.
func (c *converter) writeNotes() {
	waiting := c.notes.waiting
	c.notes.waiting, c.notes.writing = nil, true
	for _, note := range waiting {
		c.w.StartNote(note.label)
		c.children(note.body)
		c.w.EndNote()
	}
	c.notes.writing = false
}
