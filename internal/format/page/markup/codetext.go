package markup

import (
	"bytes"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// codeLine is one line of a listing, or a run of lines that have nothing but text.
type codeLine struct {
	text string
	// number is the one that the page shows beside the line, or 0.
	number int
	change change
	// tint is the change that only its background suggests.
	tint change
	// ids are those of the elements that start in the line.
	ids []string
}

// codeText gathers the text of a listing, whose lines may end with newlines,
// with br elements, or only with the elements that hold them.
type codeText struct {
	text []byte
	// marks hold all but the text of each line that has more, at an offset in that line.
	marks []codeMark
	// lineEnded says that a line's element has ended, and no newline has come yet.
	lineEnded bool
	// flowing says that the listing is no pre, so that some newlines only lay out the source.
	flowing bool
	// inLine counts the open elements that are lines.
	inLine int
	// inEdit says that a del or ins element of whole lines is open.
	inEdit bool
	// gutter, if not nil, is the first of the elements that hold line numbers.
	gutter *html.Node
	// sawGutter counts the line numbers left out.
	sawGutter int
}

type codeMark struct {
	offset, number int
	change, tint   change
	id             string
}

// readCode returns the lines of a listing, without line numbers.
func readCode(listing *html.Node) []codeLine {
	flowing := listing.Data != "pre" && !isInPre(listing) && !isPreformatted(attr(listing, "style"))
	if gutter := unnamedGutter(listing); gutter != nil {
		t := codeText{flowing: flowing, gutter: gutter}
		if lines := t.read(listing); countsEachLine(lines, t.sawGutter) {
			return lines
		}
	}
	t := codeText{flowing: flowing}
	return t.read(listing)
}

func (t *codeText) read(listing *html.Node) []codeLine {
	t.mark(codeMark{number: lineNumberOf(listing)})
	t.gather(listing, listing)
	var lines []codeLine
	addLine := func(text string) *codeLine {
		// Highlighters indent with no-break spaces, which no compiler takes.
		lines = append(lines, codeLine{text: strings.ReplaceAll(text, "\u00A0", " ")})
		return &lines[len(lines)-1]
	}
	text, done := string(t.text), 0
	for marks := t.marks; len(marks) > 0 && marks[0].offset <= len(text); {
		start := done + strings.LastIndexByte(text[done:marks[0].offset], '\n') + 1
		if start > done {
			addLine(text[done : start-1])
		}
		own, _, _ := strings.Cut(text[start:], "\n")
		line := addLine(own)
		for done = start + len(own) + 1; len(marks) > 0 && marks[0].offset < done; marks = marks[1:] {
			line.take(marks[0])
		}
	}
	if done <= len(text) {
		addLine(text[done:])
	}
	return lines
}

func (l *codeLine) height() int { return strings.Count(l.text, "\n") + 1 }

func (l *codeLine) take(m codeMark) {
	if m.number > 0 {
		l.number = m.number
	}
	if m.change != unchanged {
		l.change = m.change
	}
	if m.tint != unchanged {
		l.tint = m.tint
	}
	if m.id != "" {
		l.ids = append(l.ids, m.id)
	}
}

// mark notes something about the line that the next text goes to.
func (t *codeText) mark(m codeMark) {
	if m == (codeMark{}) {
		return
	}
	m.offset = len(t.text)
	if t.lineEnded {
		m.offset += len("\n")
	}
	t.marks = append(t.marks, m)
}

func (t *codeText) gather(parent, listing *html.Node) {
	holdsLines := (parent == listing || parent.Parent == listing && parent.DataAtom == atom.Code) && holdsUnnamedLines(parent)
	for n := parent.FirstChild; n != nil; n = n.NextSibling {
		switch {
		case n.Type == html.TextNode:
			t.addText(n)
		case n.DataAtom == atom.Br:
			t.add("\n")
		case n.Type == html.ElementNode && n.DataAtom != atom.Script && n.DataAtom != atom.Style && !isListingTitle(n, listing):
			t.element(n, listing, holdsLines)
		}
	}
}

func (t *codeText) addText(n *html.Node) {
	isBlock := func(n *html.Node) bool { return n != nil && tree.IsBlock(n.DataAtom) }
	isBetweenBlocks := isBlock(n.PrevSibling) || isBlock(n.NextSibling)
	wrapsSource := t.flowing && t.inLine > 0 && strings.Contains(n.Data, "\n")
	switch {
	case t.flowing && n.PrevSibling != nil && isBreak(n.PrevSibling) && strings.HasPrefix(n.Data, "\n"):
		t.add(strings.TrimLeft(n.Data, "\n\t "))
	case (isBetweenBlocks || wrapsSource) && tree.IsBlank(n.Data):
		// It only lays out the HTML source.
	default:
		t.add(n.Data)
	}
}

func (t *codeText) element(n, listing *html.Node, isKnownLine bool) {
	a := readAttributes(n)
	isEmptyLineFiller := property(a.style, "display") == "inline-block" && n.FirstChild == n.LastChild && tree.RawText(n) == "\n"
	switch {
	case t.isGutter(n, a):
		t.lineEnded = t.lineEnded || !t.atLineStart()
		t.mark(codeMark{id: a.id, number: firstNumber(tree.RawText(n))})
		t.sawGutter++
		if t.lineEnded { // so that a line with nothing else is not lost
			t.text, t.lineEnded = append(t.text, '\n'), false
		}
	case isEmptyLineFiller:
	case isKnownLine || isLine(n, a):
		t.line(n, listing, a)
	case n.DataAtom == atom.Del || n.DataAtom == atom.Ins:
		t.edit(n, listing)
	default:
		t.mark(codeMark{id: a.id, number: lineNumberOf(n)})
		if t.isWholeLine(n) && !strings.Contains(strings.TrimSuffix(tree.RawText(n), "\n"), "\n") {
			t.mark(codeMark{tint: tintOf(n)})
		}
		if n.DataAtom == atom.Sup && strings.ContainsFunc(tree.RawText(n), document.IsWordRune) {
			t.add("^")
		}
		t.gather(n, listing)
	}
}

// isGutter reports whether an element is the number of a line. In a grid of numbers
// and lines, where nothing else ends a line, it has the first number's class.
func (t *codeText) isGutter(n *html.Node, a attributes) bool {
	if t.gutter == nil || !isLikeGutter(n, t.gutter) {
		return false
	}
	isInGrid := n.Parent == t.gutter.Parent && a.class != "" && a.class == attr(t.gutter, "class")
	return t.lineEnded || t.atLineStart() || isInGrid
}

func (t *codeText) line(n, listing *html.Node, a attributes) {
	if isSecondCopy(n) {
		return
	}
	if t.lineEnded || !t.atLineStart() {
		t.add("\n")
	}
	t.mark(codeMark{id: a.id, number: lineNumberOf(n), change: changeOf(n), tint: tintOf(n)})
	start := len(t.text)
	t.inLine++
	t.gather(n, listing)
	t.inLine--
	if line := t.text[start:]; string(line) == "\u00A0" || string(line) == " " && n.DataAtom == atom.Tr {
		t.text = t.text[:start] // It only keeps an empty line from collapsing.
	}
	t.lineEnded = t.lineEnded || len(t.text) == start || !t.atLineStart()
}

// edit gathers a del or ins element. Whole lines get a sign, and words are marked as git
// marks them: "limit = [-3-]{+4+}". In a line that has a sign, they only show what changed.
func (t *codeText) edit(n, listing *html.Node) {
	opening, closing := "", ""
	switch {
	case t.inEdit || t.isLineChanged():
	case t.isWholeLine(n):
		t.mark(codeMark{change: changeOf(n)})
		start := len(t.text)
		t.inEdit = true
		t.gather(n, listing)
		t.inEdit = false
		t.markLinesAfter(start, changeOf(n))
		return
	case n.DataAtom == atom.Del:
		opening, closing = "[-", "-]"
	case n.PrevSibling != nil && n.PrevSibling.DataAtom == atom.Del:
		opening, closing = "{+", "+}"
	}
	t.add(opening)
	t.gather(n, listing)
	t.add(closing)
}

// isWholeLine reports whether the element that comes next starts a line and ends one.
func (t *codeText) isWholeLine(n *html.Node) bool {
	if !t.lineEnded && !t.atLineStart() {
		return false
	}
	next := n.NextSibling
	return strings.HasSuffix(lastText(n), "\n") || next == nil || isBreak(next) || strings.HasPrefix(firstText(next), "\n")
}

// markLinesAfter gives a change to the lines that start after an offset, up to as many as an author would mark.
func (t *codeText) markLinesAfter(offset int, c change) {
	const maxMarks = 100_000
	first, _ := slices.BinarySearchFunc(t.marks, offset, func(m codeMark, offset int) int { return m.offset - offset })
	for i := offset; i+1 < len(t.text) && len(t.marks) < maxMarks; i++ {
		if t.text[i] == '\n' {
			t.marks = append(t.marks, codeMark{offset: i + 1, change: c})
		}
	}
	slices.SortStableFunc(t.marks[first:], func(a, b codeMark) int { return a.offset - b.offset })
}

// isLineChanged reports whether one of the last marks gives the open line a sign.
func (t *codeText) isLineChanged() bool {
	const longLine = 1000
	for _, m := range t.marks[max(0, len(t.marks)-nearby):] {
		since := t.text[min(m.offset, len(t.text)):]
		if m.change != unchanged && !bytes.Contains(since[:min(len(since), longLine)], []byte("\n")) {
			return true
		}
	}
	return false
}

func (t *codeText) atLineStart() bool { return len(t.text) == 0 || t.text[len(t.text)-1] == '\n' }

func (t *codeText) add(text string) {
	if text == "" {
		return
	}
	if t.lineEnded && text[0] != '\n' {
		t.text = append(t.text, '\n')
	}
	t.text, t.lineEnded = append(t.text, text...), false
}

func isLine(n *html.Node, a attributes) bool {
	if tree.IsBlock(n.DataAtom) {
		return !isCell(n)
	}
	for name := range tree.Words(a.class) {
		switch name {
		case "token":
			return false
		case "line", "code-line", "token-line", "giallo-l", "code-block-line", "codeline", "codeLine", "block":
			return name != "line" || n.DataAtom != atom.A
		}
	}
	return tree.HasAttr(n, "data-line") && n.FirstChild != nil || property(a.style, "display") == "block"
}

// holdsUnnamedLines reports whether a listing is nothing but a run of like elements, which a style
// sheet sets one below the other: <pre><code>a = 1</code><code>b = 2</code></pre>. Neighbouring
// tokens differ in class or style, and have newlines between them somewhere.
func holdsUnnamedLines(listing *html.Node) bool {
	first := listing.FirstChild
	if first == listing.LastChild || first.DataAtom != atom.Span && first.DataAtom != atom.Code {
		return false
	}
	model := readAttributes(first)
	for n := first; n != nil; n = n.NextSibling {
		a := readAttributes(n)
		isAlike := a.class == model.class && a.style == model.style || a.id != "" && model.id != ""
		if n.DataAtom != first.DataAtom || !isAlike || n.DataAtom == atom.Span && strings.Contains(tree.RawText(n), "\n") {
			return false
		}
	}
	return true
}

// endsLine reports whether a node in a listing shows that it has more than one line.
func endsLine(n *html.Node) bool {
	if n.Type == html.TextNode {
		return strings.Contains(n.Data, "\n") && (n.NextSibling != nil || strings.Contains(strings.TrimSpace(n.Data), "\n"))
	}
	return n.DataAtom == atom.Br || n.PrevSibling != nil && isLine(n, readAttributes(n))
}
