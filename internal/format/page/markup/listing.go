package markup

import (
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// dropGutter empties n if it holds the line numbers of a listing, and reports whether it did.
func dropGutter(n *html.Node, inCode bool) bool {
	code := nextElement(n)
	// Prism puts this class on the listing itself, which may well hold only numbers.
	if hasClass(n, "line-numbers") && !isCell(n) && (isPre(n) || n.DataAtom == atom.Code || find(n, nearby, isPre) != nil) {
		return false
	}
	if !inCode && startsLinesOfCode(n) {
		recastAsListing(n.Parent.Parent)
		inCode = true
	}
	inCode = inCode || n.Parent.Parent != nil && isPre(n.Parent.Parent)
	if !inCode && !isBesideCode(n, code) || !holdsOnlyNumbers(n) {
		return false
	}
	removeChildren(n)
	if isCell(n) && !inCode {
		recastTable(n.Parent, code)
	}
	n.DataAtom, n.Attr = atom.Span, nil
	return true
}

// pygmentsGutterStyle ends the style of a line number when Pygments writes no classes.
const pygmentsGutterStyle = "padding-left: 5px; padding-right: 5px;"

// mayBeGutter reports whether an element in or beside a listing is marked as
// sites mark line numbers, each with a name of its own.
func mayBeGutter(n *html.Node, class string) bool {
	if n.DataAtom != atom.Span && n.DataAtom != atom.Div && n.DataAtom != atom.Td || n.FirstChild == nil {
		return false
	}
	if !namesGutter(class) && attr(n, "aria-hidden") != "true" && !strings.HasSuffix(attr(n, "style"), pygmentsGutterStyle) {
		return false
	}
	text := find(n, nearby, isText)
	return text != nil && strings.ContainsAny(text.Data, "0123456789")
}

func namesGutter(class string) bool {
	if !strings.Contains(class, "ine") && !strings.Contains(class, "utter") || tree.HasWord(class, "line") {
		return false
	}
	for name := range tree.Words(class) {
		previous := ""
		for word := range tree.NameParts(name) {
			if word == "gutter" || word == "lineno" || word == "linenum" ||
				previous == "line" && (word == "no" || word == "nr" || word == "num" || word == "number" || word == "numbers") {
				return true
			}
			previous = word
		}
	}
	return false
}

// dropNumberColumn makes a listing of a table of code whose first column counts its rows.
func dropNumberColumn(table *html.Node, inCode bool) {
	lines, start := 0, 0
	for row := range rows(table) {
		cell := firstElement(row)
		if cell == nil || cell.DataAtom != atom.Td {
			return
		}
		code := nextElement(cell)
		if code == nil || nextElement(code) != nil {
			return
		}
		if lines == 0 && !inCode && nextElement(row) == nil && countsLines(cell) && find(code, nearby, isPre) != nil {
			dropGutter(cell, false)
			return
		}
		if lines == 0 && !inCode {
			named, preformatted := mayBeGutter(cell, attr(cell, "class")), find(code, nearby, isPre) != nil
			if !named && !preformatted || !isCodeWrapper(table) && !isCodeWrapper(code) && (!named || !preformatted) {
				return
			}
		}
		line, err := strconv.Atoi(tree.Text(cell, nearby))
		if lines == 0 {
			start = line
		}
		if err != nil || line != start+lines {
			return
		}
		lines++
	}
	if lines < 2 {
		return
	}
	for row := range rows(table) {
		removeChildren(firstElement(row))
	}
	recastAsListing(table)
}

// countsLines reports whether a cell starts with two numbers in a row, one above the other.
func countsLines(cell *html.Node) bool {
	if find(cell, 4*nearby, endsLine) == nil {
		return false
	}
	first, rest, _ := strings.Cut(tree.Text(cell, 4*nearby), " ")
	second, _, _ := strings.Cut(rest, " ")
	number, err := strconv.Atoi(first)
	return err == nil && second == strconv.Itoa(number+1)
}

// holdsOnlyLines reports whether a box starts with an editor's line and ends with another.
func holdsOnlyLines(box, first *html.Node) bool {
	last := box.LastChild
	if last.Type != html.ElementNode && last.PrevSibling != nil {
		last = last.PrevSibling
	}
	return box.DataAtom == atom.Div && firstElement(box) == first && last.Type == html.ElementNode && kindOf(last, readAttributes(last)) == editorLine
}

// startsLinesOfCode reports whether a gutter opens the first of several boxes
// that each have one, in a wrapper that is named for code.
func startsLinesOfCode(gutter *html.Node) bool {
	line := gutter.Parent
	if line.DataAtom != atom.Div || line.Parent == nil || line.Parent.Parent == nil || firstElement(line) != gutter || line.Parent.DataAtom != atom.Div || firstElement(line.Parent) != line {
		return false
	}
	next := nextElement(line)
	return next != nil && firstElement(next) != nil && attr(firstElement(next), "class") == attr(gutter, "class") &&
		(isCodeWrapper(line) || isCodeWrapper(line.Parent) || isCodeWrapper(line.Parent.Parent)) &&
		find(line, nearby, isPre) == nil && strings.ContainsAny(tree.Text(gutter, nearby), "0123456789") && holdsOnlyNumbers(gutter)
}

func isBesideCode(gutter, next *html.Node) bool {
	if next != nil && (isPre(next) || next.DataAtom == atom.Code || isCodeWrapper(next) || find(next, nearby, isPre) != nil) {
		return true
	}
	before := gutter.PrevSibling
	if before != nil && before.Type == html.TextNode {
		before = before.PrevSibling
	}
	return before != nil && isPre(before)
}

func holdsOnlyNumbers(gutter *html.Node) bool {
	// It gives up at a small depth, so that gutters inside gutters do not multiply the work.
	for n := gutter.FirstChild; n != nil; n = tree.Next(n, gutter) {
		if n.Type == html.TextNode && strings.Trim(n.Data, "0123456789 \t\n\u00A0.:|") != "" {
			return false
		}
		if n.Type == html.ElementNode && depthIn(n, gutter) > nearby {
			return false
		}
	}
	return true
}

func depthIn(n, root *html.Node) (depth int) {
	for ; n != root; n = n.Parent {
		depth++
	}
	return depth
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

// maxChrome is the most bytes of text in the bar above a listing.
const maxChrome = 80

// dropListingChrome removes the buttons and the language's label from the
// wrappers around a listing. A title, such as a file's name, stays.
func dropListingChrome(pre *html.Node) {
	n := pre
	for range nearby {
		wrapper := n.Parent
		if wrapper == nil || wrapper.DataAtom == atom.Body || !hasFewChildren(wrapper) || hasOwnText(wrapper) {
			return
		}
		alone := true
		for bar := wrapper.FirstChild; bar != nil; bar = bar.NextSibling {
			if bar == n || bar.Type != html.ElementNode || bar.FirstChild == nil {
				continue
			}
			if mayBeGutter(bar, attr(bar, "class")) && holdsOnlyNumbers(bar) && !isCell(bar) {
				removeChildren(bar)
			} else if isBar(bar) {
				dropControls(bar, pre)
			} else {
				alone = false
			}
		}
		if n = wrapper; !alone {
			return
		}
	}
}

// dropInnerChrome removes the buttons and the label that a pre holds beside its code element.
func dropInnerChrome(pre *html.Node) {
	if pre.FirstChild == pre.LastChild || !hasFewChildren(pre) || countChildren(pre, atom.Code) != 1 || hasOwnText(pre) {
		return
	}
	for bar := pre.FirstChild; bar != nil; bar = bar.NextSibling {
		if bar.Type == html.ElementNode && (bar.DataAtom == atom.Div || isCopyButton(bar)) && isBar(bar) {
			dropControls(bar, pre)
		}
	}
}

func hasFewChildren(parent *html.Node) bool {
	n := parent.FirstChild
	for range 2 * nearby {
		if n = n.NextSibling; n == nil {
			return true
		}
	}
	return false
}

// isBar reports whether an element beside a listing is small, and is not prose or a tab's label.
func isBar(bar *html.Node) bool {
	bytes, visits := 0, 0
	for n := bar; n != nil; n = tree.Next(n, bar) {
		if n.Type == html.TextNode {
			bytes += len(strings.TrimSpace(n.Data[:min(len(n.Data), 4*maxChrome)]))
		}
		switch n.DataAtom {
		case atom.Pre, atom.Code, atom.Summary, atom.Label, atom.Dt, atom.Strong, atom.Li, atom.Td, atom.Th:
			return false
		}
		if visits++; bytes > maxChrome || visits > 8*nearby || isHeading(n) || attr(n, "role") == "tab" {
			return false
		}
	}
	return true
}

func dropControls(bar, pre *html.Node) {
	var label *html.Node
	labels := 0
	for n := bar; n != nil; n = tree.Next(n, bar) {
		switch {
		case n.Type == html.ElementNode && isCopyButton(n):
			removeChildren(n)
		case n.Type != html.TextNode:
		case isControlText(n.Data) && (bar.DataAtom != atom.P || hasClass(bar.Parent, "codebox")):
			n.Data = ""
		case isText(n):
			label, labels = n, labels+1
		}
	}
	if labels != 1 || bar.DataAtom == atom.P {
		return
	}
	name, known := strings.ToLower(strings.TrimSpace(label.Data)), language(pre)
	if class := attr(label.Parent, "class"); name != known && !isLanguageName(name) && class != "lang" && class != "language-name" {
		return
	}
	if label.Data = ""; known == "" && isLanguageName(name) {
		pre.Attr = append(pre.Attr[:len(pre.Attr):len(pre.Attr)], html.Attribute{Key: "data-language", Val: name})
	}
}

func isCopyButton(n *html.Node) bool {
	if n.DataAtom == atom.Button && isControlText(tree.Text(n, maxChrome)) {
		return true
	}
	if n.DataAtom != atom.Button && n.DataAtom != atom.A && n.DataAtom != atom.Span && n.DataAtom != 0 {
		return false
	}
	for _, name := range [...]string{attr(n, "class"), attr(n, "aria-label"), attr(n, "title"), n.Data} {
		if strings.Contains(name, "copy") || strings.Contains(name, "Copy") || strings.Contains(name, "clipboard") {
			return !strings.Contains(name, "copyright")
		}
	}
	return false
}

func isControlText(text string) bool {
	switch strings.ToLower(strings.Trim(text, " \t\n!:")) {
	case "copy", "copied", "copy code", "copy to clipboard", "copied to clipboard", "copycopied", "code", "select all", "expand", "run",
		"edit", "wrap", "terminal window", "复制", "复制代码", "複製", "コピー", "복사", "kopieren", "copier", "copiar", "копировать":
		return true
	}
	return false
}
