package markup

import (
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/ascii"
	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// A gutter is the line numbers of a listing: one beside each line, or all in a block of their own.

// lineNumberKey is the attribute that many sites, and Normalize, put on an element that starts a numbered line.
const lineNumberKey = "data-line-number"

func isLineNumberKey(key string) bool {
	return key == lineNumberKey || key == "data-line-num" || key == "data-linenumber"
}

// lineNumberOf returns the number of the line that an element starts, by an attribute or an id such as "L40", or 0.
func lineNumberOf(n *html.Node) (number int) {
	for _, attr := range n.Attr {
		if isLineNumberKey(attr.Key) && attr.Val != "" {
			return firstNumber(attr.Val)
		}
		if digits, ok := strings.CutPrefix(attr.Val, "L"); ok && attr.Key == "id" && isNumber(digits) {
			number = firstNumber(digits)
		}
	}
	return number
}

// firstNumber returns the number that text starts with, after any white space, or 0.
func firstNumber(text string) int {
	text = strings.TrimLeft(text, " \t\n\u00A0")
	digits := text[:len(text)-len(strings.TrimLeft(text, "0123456789"))]
	if digits == "" || len(digits) > len("999999999") {
		return 0
	}
	number, _ := strconv.Atoi(digits)
	return number
}

// isNumbering reports whether text has only digits and what gutters put around them, as in " 12 | ".
func isNumbering(text string) bool { return strings.Trim(text, "0123456789 \t\n\u00A0.:|") == "" }

// dropGutter empties n if it holds the line numbers of a listing, and reports whether it did.
func (z *normalizer) dropGutter(n *html.Node) bool {
	code := nextElement(n)
	// Prism puts this class on the listing itself, which may well hold only numbers.
	if hasClass(n, "line-numbers") && !isCell(n) && isOrHoldsCode(n) {
		return false
	}
	inCode := z.inCode > 0 || n.Parent.Parent != nil && isPre(n.Parent.Parent)
	if !inCode && !isBesideCode(n, code) || !holdsOnlyNumbers(n) {
		return false
	}
	wasCell := isCell(n)
	emptyGutter(n, inCode)
	if wasCell && !inCode {
		z.recastTable(n.Parent, code)
	}
	return true
}

// emptyGutter removes a gutter's numbers, and leaves the first of them on the line or the listing that follows.
func emptyGutter(gutter *html.Node, inCode bool) {
	first := lineNumberOf(gutter)
	if text := find(gutter, nearby, isText); text != nil {
		first = firstNumber(text.Data)
	}
	removeChildren(gutter)
	gutter.DataAtom, gutter.Attr = atom.Span, nil
	if first == 0 || gutter.NextSibling == nil && holdsEarlierText(gutter) {
		return
	}
	numbered := gutter
	if code := nextElement(gutter); !inCode && code != nil {
		if isPre(code) {
			numbered = code
		} else if pre := find(code, nearby, isPre); pre != nil {
			numbered = pre
		}
	}
	tree.AddAttr(numbered, lineNumberKey, strconv.Itoa(first))
}

func holdsEarlierText(n *html.Node) bool {
	return n.PrevSibling != nil && !tree.IsBlank(firstText(n.PrevSibling))
}

// pygmentsGutterStyle ends the style of a line number when Pygments writes no classes.
const pygmentsGutterStyle = "padding-left: 5px; padding-right: 5px;"

// mayBeGutter reports whether an element in or beside a listing has a digit, and is marked as sites mark line numbers.
func mayBeGutter(n *html.Node, a attributes) bool {
	if !is(n, atom.Span, atom.Div, atom.Td, atom.A) || n.FirstChild == nil {
		return false
	}
	if !namesGutter(a.class) && !a.decorative && !strings.HasSuffix(a.style, pygmentsGutterStyle) {
		return false
	}
	text := find(n, nearby, isText)
	return text != nil && strings.ContainsAny(text.Data, "0123456789")
}

// namesGutter reads a class such as "LineNo-x1", "lines-num" or "code__gutter".
func namesGutter(class string) bool {
	return mayHaveGutterWords(class) && !tree.HasWord(class, "line") && hasGutterWords(class) // "line number1" is the line itself.
}

// mayHaveGutterWords is a quick test that each class with such words must pass.
func mayHaveGutterWords(class string) bool { return ascii.ContainsAny(class, "ine", "utter", "blob-n") }

func hasGutterWords(class string) bool {
	for name := range tree.Words(class) {
		previous := ""
		for word := range tree.NameParts(name) {
			switch word {
			case "gutter", "lineno", "linenos", "linenr", "linenum", "linenumber", "linenumbers":
				return true
			case "no", "nr", "num", "number", "numbers":
				if previous == "line" || previous == "lines" || previous == "blob" {
					return true
				}
			}
			previous = word
		}
	}
	return false
}

func isOrHoldsCode(n *html.Node) bool {
	return is(n, atom.Pre, atom.Code) || find(n, nearby, isPre) != nil
}

func isBesideCode(gutter, next *html.Node) bool {
	if next != nil && (isOrHoldsCode(next) || isCodeWrapper(next)) {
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
		isOtherText := n.Type == html.TextNode && !isNumbering(n.Data)
		if isOtherText || n.Type == html.ElementNode && depthIn(n, gutter) > nearby {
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

// countedLines returns how many numbers a block has if they count up by one, and else 0.
func countedLines(block *html.Node) (count int) {
	if text := find(block, nearby, isText); text == nil || !isNumbering(text.Data) || !holdsOnlyNumbers(block) {
		return 0
	}
	first := 0
	for n := range block.Descendants() {
		if n.Type != html.TextNode {
			continue
		}
		for field := range strings.FieldsSeq(n.Data) {
			if count == 0 {
				first = firstNumber(field)
			}
			if firstNumber(field) != first+count {
				return 0
			}
			count++
		}
	}
	return count
}

// numbersLinesOf reports whether a block with no telling name is a gutter: it counts the lines
// of the code after it, as in <div>1<br>2</div><pre>a\nb</pre>. A last empty line may lack a number.
func numbersLinesOf(block, code *html.Node) bool {
	count := countedLines(block)
	if count < 2 {
		return false
	}
	lines := 0
	for _, l := range readCode(code) {
		lines += l.height()
	}
	return lines >= count-1 && lines <= count+1
}

// unnamedGutter returns the element that starts a listing if it is only a number, and no
// highlighter calls it a literal. countsEachLine then tells whether it is a line number.
func unnamedGutter(listing *html.Node) *html.Node {
	text := find(listing, 2*nearby, isText)
	if text == nil || text.Parent == listing || !isLikeGutter(text.Parent, text.Parent) {
		return nil
	}
	gutter := text.Parent
	for name := range tree.Words(attr(gutter, "class")) {
		switch name {
		case "token", "hljs-number", "m", "mi", "mf", "dv", "pl-c1", "cm-number", "lit", "go":
			return nil
		}
	}
	style := attr(gutter, "style")
	isColouredToken := strings.HasPrefix(style, "color") && strings.Count(style, ":") == 1 && isNumber(text.Data)
	if isColouredToken {
		return nil
	}
	return gutter
}

func isLikeGutter(n, first *html.Node) bool {
	text := tree.RawText(n)
	isOneNumber := firstNumber(text) > 0 && isNumbering(text) && !strings.Contains(strings.TrimSpace(text), "\n")
	return isOneNumber && n.Data == first.Data && n.FirstChild == n.LastChild
}

// countsEachLine reports whether the numbers that were taken out of a listing count
// up by one, stood before every line that has text, and were not all that it had.
func countsEachLine(lines []codeLine, numbers int) bool {
	previous := 0
	for _, l := range lines {
		if l.number == 0 && tree.IsBlank(l.text) {
			continue
		}
		if l.number == 0 || previous > 0 && l.number != previous+1 {
			return false
		}
		previous, numbers = l.number, numbers-1
	}
	hasText := func(l codeLine) bool { return !tree.IsBlank(l.text) }
	return numbers == 0 && len(lines) > 1 && slices.ContainsFunc(lines, hasText)
}

// dropGutterSpace removes the one space that parts each line from its number, as in "<a>1</a> import os".
func dropGutterSpace(lines []codeLine) {
	least := 2
	for _, l := range lines {
		if code := strings.TrimLeft(l.text, " "); code != "" && (l.number == 0 || l.change != unchanged) {
			return
		} else if code != "" {
			least = min(least, len(l.text)-len(code))
		}
	}
	for i := 0; i < len(lines) && least == 1; i++ {
		lines[i].text = strings.TrimPrefix(lines[i].text, " ")
	}
}
