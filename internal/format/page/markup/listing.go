package markup

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/ascii"
	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// This file finds listings that are not in a pre: a table with a row for each line, or a box with a box for each.

// sampledLines is how many of a table's rows or a box's lines are looked at to tell whether they are code.
const sampledLines = 24

// rowEvidence counts what the first rows of a table have of a listing.
type rowEvidence struct {
	rows, headers, hunks int
	// named rows have a cell that is marked as a line number, and counted rows one that follows the last row's.
	named, counted, lastNumber int
	// The rest concern the last cell of a row.
	coded, preformatted, added, removed int
	shape
}

// isTableOfLines reports whether a table draws a source file or a diff with a row for each line.
func isTableOfLines(table *html.Node) bool {
	var e rowEvidence
	for row := range rows(table) {
		e.add(row)
		if e.rows == sampledLines {
			break
		}
	}
	isNumbered := e.counted > 0 && e.counted == e.rows-1 && e.headers == 0
	hasChanges := e.added+e.removed > 0
	readsAsCode := e.readsAsCode(e.rows)
	class := attr(table, "class")
	isHeadlessDiff := hasChanges && e.headers == 0 && (readsAsCode || e.preformatted > 1) // <tr class=added><td>x = f(y)
	switch {
	case e.hunks > 0 && e.rows > 1: // <td colspan=3>@@ -1,4 +1,5 @@
		return true
	case e.named > 1: // <td class="lines-num">
		return e.coded > 1 || readsAsCode || hasChanges || isCodeWrapper(table)
	case namesDiff(class):
		return hasChanges || e.counted > 0
	case readsAsCode && strings.Contains(class, "diff"), isHeadlessDiff:
		return true
	case isNumbered && (readsAsCode || e.preformatted > 1 && e.coded > 1): // <td>1<td>x = f(y), and then 2
		return true
	}
	return e.headers == 0 && e.added > 0 && e.removed > 0 && e.coded > 1
}

func (e *rowEvidence) add(row *html.Node) {
	var last *html.Node
	var named bool
	var number, wordy int
	change := changeOf(row)
	cell := firstElement(row)
	for i := 0; cell != nil && i < maxCodeColumns; i, cell = i+1, nextElement(cell) {
		text := ""
		if node := find(cell, nearby, isText); node != nil {
			text = node.Data
		}
		isGutter := nextElement(cell) != nil && isNumbering(text)
		switch {
		case isDiffHeader(text) && (i > 0 || tree.HasAttr(cell, "colspan")) && find(cell, nearby, isPre) == nil:
			e.hunks++
		case signOf(text) != unchanged && nextElement(cell) != nil:
			change = signOf(text)
		case isGutter:
			named = named || isNamedGutterCell(cell)
			if number == 0 && wordy == 0 {
				number = firstNumber(text)
			}
		case cell.DataAtom == atom.Th:
			e.headers++
		case len(text) > len("−"):
			wordy++
		}
		last = cell
		if change == unchanged && !isGutter {
			change = changeOf(cell)
		}
	}
	const sides = 2
	e.rows++
	hasOneCell, holdsData := last == nil || last == firstElement(row), wordy > sides && !named
	if hasOneCell || holdsData {
		return
	}
	addIf(&e.named, named)
	addIf(&e.counted, e.lastNumber > 0 && number == e.lastNumber+1)
	addIf(&e.added, change == added)
	addIf(&e.removed, change == removed)
	e.lastNumber = number
	if named || number > 0 || change != unchanged {
		e.addCode(last)
	}
}

func (e *rowEvidence) addCode(cell *html.Node) {
	isCode := func(n *html.Node) bool { return isPre(n) || n.DataAtom == atom.Code }
	preformatted := find(cell, nearby, isPre) != nil || isStyledAsCode(cell)
	addIf(&e.preformatted, preformatted)
	addIf(&e.coded, isCodeWrapper(cell) || isStyledAsCode(cell) || !hasOwnText(cell) && find(cell, nearby, isCode) != nil)
	e.shape.add(cell)
}

// isNamedGutterCell reports whether a cell, or the first element in it, is marked as a line number.
func isNamedGutterCell(cell *html.Node) bool {
	return namesGutter(attr(cell, "class")) || lineNumberOf(cell) > 0 || firstElement(cell) != nil && lineNumberOf(firstElement(cell)) > 0
}

// namesDiff reads a class such as "diff", "diff-table" or "ssdiff".
func namesDiff(class string) bool {
	for name := range tree.Words(class) {
		if strings.HasSuffix(name, "diff") && !strings.Contains(name, "-") || strings.HasSuffix(name, "diff-table") {
			return true
		}
	}
	return false
}

// shape counts the lines that look like code by their text alone.
type shape struct {
	// indented lines start with any kind of space, and spaced lines with plain ones, which only a style for code would show.
	indented, spaced, punctuated int
}

func (s *shape) add(code *html.Node) {
	text := firstText(code)
	addIf(&s.indented, isIndented(text))
	addIf(&s.spaced, isIndented(text) && !strings.Contains(text, "\u00A0"))
	addIf(&s.punctuated, hasCodePunctuation(code) || find(code, 2*nearby, hasCodePunctuation) != nil)
}

// readsAsCode is false for verse and tables of contents, which are indented too.
func (s *shape) readsAsCode(lines int) bool {
	return s.indented > 0 && s.punctuated > 0 || s.spaced > 0 && s.spaced < lines
}

// isIndented reports whether text starts with white space that is not that of the HTML source.
func isIndented(text string) bool {
	return ascii.HasAnyPrefix(text, "  ", "\t", "\u00A0\u00A0", " \u00A0\u00A0", "\u00A0 ") &&
		!strings.Contains(strings.TrimSuffix(text, "\n"), "\n")
}

// hasCodePunctuation reports whether text has the signs of a program: "x = f(y)".
func hasCodePunctuation(n *html.Node) bool {
	if n.Type != html.TextNode {
		return false
	}
	parenthesis := strings.IndexByte(n.Data, '(')
	isToken, isCall := parenthesis == 0 && len(n.Data) <= len("():"), parenthesis > 0 && n.Data[parenthesis-1] != ' '
	return isToken || isCall || strings.ContainsAny(n.Data, "={}_")
}

// isStyledAsCode reports whether an inline style or a utility class sets an element in a fixed width.
func isStyledAsCode(n *html.Node) bool {
	return strings.Contains(attr(n, "style"), "monospace") || strings.Contains(attr(n, "class"), "font-mono")
}

// isNamedListing reports whether an element's class or style says that it is code, though it is no pre.
func isNamedListing(n *html.Node, a attributes) bool {
	if a.named&namedFragment != 0 {
		first := firstElement(n)
		return first != nil && (hasClass(first, "line") || hasClass(first, "cm-line") || hasClass(first, "cm-gap"))
	}
	if n.DataAtom == atom.Div && strings.Contains(a.style, "monospace") {
		if isPreformatted(a.style) || isCodeWrapper(n) && find(n, 4*nearby, isBreak) != nil {
			return true
		}
	}
	return a.named&namedListing != 0
}

// isBoxOfLines reports whether a box holds a box for each line of some code, perhaps below a title.
// around is what the box and its parent are named.
func (z *normalizer) isBoxOfLines(box *html.Node, around names) bool {
	first := firstElement(box)
	if is(first, atom.Code) {
		return around&namedCode != 0 && holdsUnnamedLines(box) && first == box.FirstChild
	}
	if !is(first, atom.Div, atom.Li) {
		return false
	}
	line := nextElement(first)
	if line == nil || len(line.Attr) > maxAttributes {
		return false
	}
	start := firstText(first)
	if isDiffHeader(start) {
		return true
	}
	isCounted := len(start) <= nearby && firstNumber(start) > 0 && firstNumber(firstText(line)) == firstNumber(start)+1
	a := z.attributes(line)
	isNamedLine, inCodeBox := a.named&namedLine != 0, (around|a.named)&namedCode != 0
	isMonospace := (around|a.named)&namedMonospace != 0 || strings.Contains(a.style, "monospace")
	mayBeCode := isNamedLine || inCodeBox || isMonospace || isCounted
	if !mayBeCode || hasOwnText(box) {
		return false
	}
	if isTitleAbove(first, line) {
		first = line
	}
	e := sampleLines(first)
	keepsSpaces := strings.Contains(a.class+attr(box, "class"), "whitespace-pre") || isPreformatted(a.style)
	switch {
	case e.lines < 2:
		return false
	case inCodeBox && isNamedLine, isMonospace && keepsSpaces:
		return true
	case inCodeBox || isMonospace:
		return e.numbered == e.lines || e.indented > 0 || e.added > 0 && e.removed > 0
	}
	return (isNamedLine || e.numbered == e.lines) && e.readsAsCode(e.lines)
}

// lineEvidence counts what the first lines in a box have of a listing.
type lineEvidence struct {
	lines, numbered, added, removed int
	shape
}

// sampleLines looks at a line and those after it. It finds no lines if they differ in kind or hold prose.
func sampleLines(first *html.Node) (e lineEvidence) {
	for n := first; n != nil && e.lines < sampledLines; n = nextElement(n) {
		change := changeOf(n)
		isOdd := !isAlike(n, first) && change == unchanged && changeOf(first) == unchanged
		if isOdd || find(n, 4*nearby, isNeverInLine) != nil {
			return lineEvidence{}
		}
		e.lines++
		code := afterGutters(n)
		addIf(&e.numbered, code != n.FirstChild && firstNumber(tree.Text(n, nearby)) > 0)
		if code != nil {
			e.add(code)
			addIf(&e.punctuated, find(n, 2*nearby, hasCodePunctuation) != nil)
		}
		addIf(&e.added, change == added)
		addIf(&e.removed, change == removed)
	}
	return e
}

// afterGutters returns the first child of a line that is neither a number of its own nor white space of the HTML source, or nil.
func afterGutters(line *html.Node) *html.Node {
	n := line.FirstChild
	for i := 0; i < nearby && n != nil; i, n = i+1, n.NextSibling {
		text := firstText(n)
		isLayout := n.Type == html.TextNode && strings.Contains(text, "\n") && tree.IsBlank(text)
		isGutter := n.Type == html.ElementNode && (text == "" || firstNumber(text) > 0 && isNumbering(text))
		if !isLayout && !isGutter {
			break
		}
	}
	return n
}

// isAlike reports whether two elements have one name and one first class, as "line" and "line added" do.
func isAlike(a, b *html.Node) bool {
	classA, _, _ := strings.Cut(attr(a, "class"), " ")
	classB, _, _ := strings.Cut(attr(b, "class"), " ")
	return a.Data == b.Data && classA == classB
}

func isTitleAbove(first, line *html.Node) bool {
	return !isAlike(first, line) && changeOf(first) == changeOf(line)
}

// isListingTitle reports whether n is the bar, with a file's name or the like, that starts a box of lines.
func isListingTitle(n, listing *html.Node) bool {
	if n.Parent != listing || listing.Data != "div" || n.DataAtom != atom.Div || n != firstElement(listing) {
		return false
	}
	line := nextElement(n)
	hasLikeLines := line != nil && nextElement(line) != nil && isAlike(line, nextElement(line))
	return hasLikeLines && isTitleAbove(n, line) && !isDiffHeader(firstText(n))
}

func isNeverInLine(n *html.Node) bool {
	switch n.DataAtom {
	case atom.P, atom.Pre, atom.Ul, atom.Ol, atom.Table, atom.Img, atom.Input, atom.Textarea:
		return true
	}
	return isHeading(n)
}

// dropNumberCell undoes a table of one row whose first cell counts the lines of the pre in its second.
func (z *normalizer) dropNumberCell(table *html.Node) {
	for row := range rows(table) {
		if cell := firstElement(row); cell != nil && nextElement(row) == nil && cell.DataAtom == atom.Td {
			code := nextElement(cell)
			if code != nil && nextElement(code) == nil && find(code, nearby, isPre) != nil && countedLines(cell) > 1 {
				z.dropGutter(cell)
			}
		}
		return
	}
}

// holdsOnlyLines reports whether a box starts with an editor's line and ends with another.
func holdsOnlyLines(box, first *html.Node) bool {
	last := box.LastChild
	if last.Type != html.ElementNode && last.PrevSibling != nil {
		last = last.PrevSibling
	}
	return box.DataAtom == atom.Div && firstElement(box) == first && last.Type == html.ElementNode && isAlike(first, last)
}

// recastTable undoes the table that sets code beside its line numbers. It either
// has the listing in one cell, below any title, or a row for each line.
func (z *normalizer) recastTable(row, code *html.Node) {
	table := row.Parent
	if table != nil && isRowGroup(table) {
		table = table.Parent
	}
	if table == nil || table.DataAtom != atom.Table {
		return
	}
	isListing := func(n *html.Node) bool { return isPre(n) || isNamedListing(n, z.attributes(n)) }
	if code != nil && nextElement(row) == nil && find(code, nearby, isListing) != nil {
		table.DataAtom, row.Parent.DataAtom, row.DataAtom, code.DataAtom = atom.Div, atom.Div, atom.Div, atom.Div
		return
	}
	recastAsListing(table)
}

func recastAsListing(n *html.Node) { n.DataAtom = atom.Pre }
