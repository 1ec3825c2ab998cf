package markup

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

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
	coded, preformatted, indented, punctuated, added, removed int
}

// isTableOfLines reports whether a table draws a source file or a diff with a row for each line.
func isTableOfLines(table *html.Node) bool {
	var e rowEvidence
	for row := range rows(table) {
		if e.add(row); e.rows == sampledLines {
			break
		}
	}
	isNumbered := e.counted > 0 && e.counted == e.rows-1 && e.headers == 0
	hasChanges := e.added+e.removed > 0
	switch {
	case e.hunks > 0 && e.rows > 1:
		return true
	case e.named > 1: // <td class="lines-num">
		return e.coded > 1 || e.indented > 0 && e.punctuated > 0 || hasChanges || isCodeWrapper(table)
	case namesDiff(attr(table, "class")):
		return hasChanges || e.counted > 0
	case isNumbered && e.indented > 0 && e.punctuated > 0, isNumbered && e.preformatted > 1 && (isCodeWrapper(table) || e.coded > 1):
		return true
	}
	return e.headers == 0 && e.added > 0 && e.removed > 0 && e.coded > 1
}

func (e *rowEvidence) add(row *html.Node) {
	var last *html.Node
	named, number, wordy, change := false, 0, 0, changeOf(row)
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
		case isGutter:
			if named = named || isNamedGutterCell(cell); number == 0 && wordy == 0 {
				number = firstNumber(text)
			}
		case cell.DataAtom == atom.Th:
			e.headers++
		case len(text) > len("−"):
			wordy++
		}
		if last = cell; change == unchanged && !isGutter {
			change = changeOf(cell)
		}
	}
	const sides = 2
	if e.rows++; last == nil || last == firstElement(row) || wordy > sides && !named {
		return
	}
	count(&e.named, named)
	count(&e.counted, e.lastNumber > 0 && number == e.lastNumber+1)
	count(&e.added, change == added)
	count(&e.removed, change == removed)
	if e.lastNumber = number; named || number > 0 || change != unchanged {
		e.addCode(last)
	}
}

func (e *rowEvidence) addCode(cell *html.Node) {
	isCode := func(n *html.Node) bool { return isPre(n) || n.DataAtom == atom.Code }
	preformatted := find(cell, nearby, isPre) != nil || isStyledAsCode(cell)
	count(&e.preformatted, preformatted)
	count(&e.coded, isCodeWrapper(cell) || isStyledAsCode(cell) || !hasOwnText(cell) && find(cell, nearby, isCode) != nil)
	count(&e.indented, isIndented(firstText(cell)))
	count(&e.punctuated, find(cell, nearby, hasCodePunctuation) != nil)
}

func count(total *int, condition bool) {
	if condition {
		*total++
	}
}

// isNamedGutterCell reports whether a cell, or the first element in it, is marked as a line number.
func isNamedGutterCell(cell *html.Node) bool {
	a := readAttributes(cell)
	return namesGutter(a.class) || a.lineNumber() > 0 || firstElement(cell) != nil && lineNumberOf(firstElement(cell)) > 0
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

// isIndented reports whether text starts with white space that is not that of the HTML source.
func isIndented(text string) bool {
	return (strings.HasPrefix(text, "  ") || strings.HasPrefix(text, "\t") || strings.HasPrefix(strings.TrimPrefix(text, " "), "\u00A0\u00A0")) &&
		!strings.Contains(strings.TrimSuffix(text, "\n"), "\n")
}

// hasCodePunctuation reports whether text has what verse and tables of contents, which are indented too, do not: "x = f(y)".
func hasCodePunctuation(n *html.Node) bool {
	if n.Type != html.TextNode {
		return false
	}
	parenthesis := strings.IndexByte(n.Data, '(')
	return strings.ContainsAny(n.Data, "={}_") || parenthesis == 0 && len(n.Data) <= len("():") || parenthesis > 0 && n.Data[parenthesis-1] != ' '
}

// isStyledAsCode reports whether an inline style or a utility class sets an element in a fixed width.
func isStyledAsCode(n *html.Node) bool {
	return strings.Contains(attr(n, "style"), "monospace") || strings.Contains(attr(n, "class"), "font-mono")
}

// isBoxOfLines reports whether a box holds a box for each line of some code, perhaps below a title.
func isBoxOfLines(box *html.Node) bool {
	first := firstElement(box)
	if first == nil || first.DataAtom != atom.Div && first.DataAtom != atom.Li || nextElement(first) == nil {
		return false
	}
	if isDiffHeader(firstText(first)) {
		return true
	}
	line := nextElement(first)
	class := attr(line, "class")
	isNamedLine := (strings.Contains(class, "line") || strings.Contains(class, "Line")) && endsWithWord(class, "line")
	inCodeBox := namesCode(attr(box, "class")) || namesCode(class) || box.Parent != nil && namesCode(attr(box.Parent, "class"))
	isMonospace := isStyledAsCode(box) || isStyledAsCode(line) || box.Parent != nil && isStyledAsCode(box.Parent)
	if !isNamedLine && !inCodeBox && !isMonospace || hasOwnText(box) {
		return false
	}

	var lines, numbered, indented, punctuated int
	n := first
	if isTitleAbove(first, line) {
		n = line
	}
	for ; n != nil && lines < sampledLines; n = nextElement(n) {
		if !isAlike(n, line) || find(n, 4*nearby, isNeverInLine) != nil {
			return false
		}
		lines++
		gutter := firstElement(n)
		count(&numbered, gutter != nil && gutter.NextSibling != nil && firstNumber(firstText(gutter)) > 0 && isNumbering(firstText(gutter)))
		count(&indented, isIndented(firstText(n)) || gutter != nil && gutter.NextSibling != nil && isIndented(firstText(gutter.NextSibling)))
		count(&punctuated, find(n, 2*nearby, hasCodePunctuation) != nil)
	}
	keepsSpaces := strings.Contains(class+attr(box, "class"), "whitespace-pre") || isPreformatted(attr(line, "style"))
	switch {
	case lines < 2:
		return false
	case inCodeBox && isNamedLine, isMonospace && keepsSpaces:
		return true
	case inCodeBox || isMonospace:
		return numbered == lines || indented > 0
	}
	return indented > 0 && punctuated > 0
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
	return line != nil && nextElement(line) != nil && isTitleAbove(n, line) && isAlike(line, nextElement(line)) && !isDiffHeader(firstText(n))
}

func isNeverInLine(n *html.Node) bool {
	switch n.DataAtom {
	case atom.P, atom.Pre, atom.Ul, atom.Ol, atom.Table, atom.Img, atom.Input, atom.Textarea:
		return true
	}
	return isHeading(n)
}

// endsWithWord reports whether one of the names in a class ends with a word, as "se-line" does and "inline" does not.
func endsWithWord(class, word string) bool {
	for name := range tree.Words(class) {
		last := ""
		for last = range tree.NameParts(name) {
		}
		if last == word {
			return true
		}
	}
	return false
}

// namesCode reads a class such as "code-block", "se-pre" or "highlight", and not "barcode" or "preview".
func namesCode(class string) bool {
	if !strings.Contains(class, "ode") && !strings.Contains(class, "pre") && !strings.Contains(class, "highlight") && !strings.Contains(class, "diff") {
		return false
	}
	for name := range tree.Words(class) {
		for word := range tree.NameParts(name) {
			if word == "code" || word == "codeblock" || word == "highlighter" || word == "diff" || name == "highlight" {
				return true
			}
		}
	}
	return endsWithWord(class, "pre") && !strings.Contains(class, "whitespace-pre")
}

// dropNumberCell undoes a table of one row whose first cell counts the lines of the pre in its second.
func dropNumberCell(table *html.Node) {
	for row := range rows(table) {
		if cell := firstElement(row); cell != nil && nextElement(row) == nil && cell.DataAtom == atom.Td {
			code := nextElement(cell)
			if code != nil && nextElement(code) == nil && find(code, nearby, isPre) != nil && countedLines(cell) > 1 {
				dropGutter(cell, false)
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
	return box.DataAtom == atom.Div && firstElement(box) == first && last.Type == html.ElementNode && kindOf(last, readAttributes(last)) == editorLine
}

// recastTable undoes the table that sets code beside its line numbers. It either
// has the listing in one cell, below any title, or a row for each line.
func recastTable(row, code *html.Node) {
	table := row.Parent
	if table != nil && isRowGroup(table) {
		table = table.Parent
	}
	if table == nil || table.DataAtom != atom.Table {
		return
	}
	if code != nil && nextElement(row) == nil &&
		(find(code, nearby, isPre) != nil || find(code, nearby, func(n *html.Node) bool { return kindOf(n, readAttributes(n)) == listing }) != nil) {
		table.DataAtom, row.Parent.DataAtom, row.DataAtom, code.DataAtom = atom.Div, atom.Div, atom.Div, atom.Div
		return
	}
	recastAsListing(table)
}

func recastAsListing(n *html.Node) { n.DataAtom = atom.Pre }
