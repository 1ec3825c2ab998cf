package markup

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/ascii"
	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// maxToolbar is the most bytes of text in the bar above a listing.
const maxToolbar = 80

// dropToolbars removes the buttons and the language's label from the
// wrappers around a listing. A title, such as a file's name, stays.
func dropToolbars(pre *html.Node) {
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
			isNamedGutter := mayBeGutter(bar, readAttributes(bar)) && holdsOnlyNumbers(bar)
			isJustBefore := bar == firstElement(wrapper) && nextElement(bar) == n
			if !isCell(bar) && (isNamedGutter || isJustBefore && numbersLinesOf(bar, pre)) {
				emptyGutter(bar, false)
			} else if isToolbar(bar) {
				dropControls(bar, pre)
			} else {
				alone = false
			}
		}
		n = wrapper
		if !alone {
			return
		}
	}
}

// dropInnerToolbar removes the gutter, buttons and label that a pre holds beside its code.
func dropInnerToolbar(pre *html.Node) {
	box := pre
	if only := firstElement(pre); only != nil && nextElement(only) == nil && !hasOwnText(pre) {
		box = only
	}
	first := firstElement(box)
	if first == nil || first.NextSibling == nil {
		return
	}
	if code := nextElement(first); code != nil && nextElement(code) == nil && !hasOwnText(box) && numbersLinesOf(first, code) {
		emptyGutter(first, true)
	} else if first == box.FirstChild && isLanguageLabel(first) || isBarAboveCode(first) {
		dropControls(first, pre)
	}
	if !hasFewChildren(box) || countChildren(box, atom.Code) != 1 || hasOwnText(box) {
		return
	}
	for bar := range box.ChildNodes() {
		if bar.Type == html.ElementNode && bar.DataAtom != atom.Code && isToolbar(bar) {
			dropControls(bar, pre)
		}
	}
}

// isBarAboveCode reports whether a box in a pre is a toolbar, and the next one holds the code element.
func isBarAboveCode(bar *html.Node) bool {
	next := nextElement(bar)
	return bar.DataAtom == atom.Div && is(next, atom.Div) && is(firstElement(next), atom.Code) && isToolbar(bar)
}

// isLanguageLabel reports whether an element is named as a label and only names a language: <span class="code-lang">go</span>.
func isLanguageLabel(n *html.Node) bool {
	class := attr(n, "class")
	isNamed := strings.Contains(class, "lang") || strings.Contains(class, "label") || strings.Contains(class, "badge") ||
		strings.Contains(class, "header") || tree.HasWord(class, "absolute")
	return isNamed && isLanguageName(strings.ToLower(tree.Text(n, maxToolbar)))
}

// isTooltip reports whether an element in a listing is shown only when the pointer is over a word.
func isTooltip(n *html.Node, a attributes) bool {
	if a.role == "tooltip" || a.class == "ttc" { // Doxygen's
		return true
	}
	if a.class == "" || !ascii.ContainsAny(a.class, "ooltip", "opup", "opover", "hover-") {
		return false
	}
	for name := range tree.Words(a.class) {
		isPopup, last := false, ""
		for last = range tree.NameParts(name) {
			isPopup = isPopup || isOneOf(last, "tooltip", "popup", "popover", "hover")
		}
		// The word itself may be in a "tooltip" too. The tip is then a box, or comes last in a small wrapper.
		followsWord := n.NextSibling == nil && n.PrevSibling != nil && n.PrevSibling == n.Parent.FirstChild &&
			(n.Parent.DataAtom == atom.Span || n.Parent.DataAtom == atom.A) && !isLine(n.Parent, readAttributes(n.Parent))
		switch {
		case last == "tooltiptext", name == "twoslash-popup-container":
			return true
		case !isPopup || strings.Contains(name, ":"):
		case last == "text", last == "content", last == "body", last == "info":
			return true
		case isOneOf(name, "tooltip", "popup", "popover") && (n.DataAtom == atom.Div || followsWord):
			return true
		}
	}
	return false
}

func hasFewChildren(parent *html.Node) bool {
	n := parent.FirstChild
	for range 2 * nearby {
		n = n.NextSibling
		if n == nil {
			return true
		}
	}
	return false
}

// isToolbar reports whether an element beside a listing is small, and is not prose or a tab's label.
func isToolbar(bar *html.Node) bool {
	bytes, visits := 0, 0
	for n := bar; n != nil; n = tree.Next(n, bar) {
		if n.Type == html.TextNode {
			bytes += len(strings.TrimSpace(n.Data[:min(len(n.Data), 4*maxToolbar)]))
		}
		switch n.DataAtom {
		case atom.Pre, atom.Code, atom.Summary, atom.Label, atom.Dt, atom.Strong, atom.Li, atom.Td, atom.Th:
			return false
		}
		visits++
		if bytes > maxToolbar || visits > 8*nearby || isHeading(n) || attr(n, "role") == "tab" {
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
	label.Data = ""
	if known == "" && isLanguageName(name) {
		tree.AddAttr(pre, "data-language", name)
	}
}

func isCopyButton(n *html.Node) bool {
	if n.DataAtom == atom.Button && isControlText(tree.Text(n, maxToolbar)) {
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
		"edit", "wrap", "terminal window",
		"复制", "复制代码", "複製", "コピー", "복사", "kopieren", "copier", "copiar", "копировать":
		return true
	}
	return false
}

// isListingButton reports whether an element in a listing is a button that copies it, or comments on a line.
func isListingButton(n *html.Node, a attributes) bool {
	return n.DataAtom == atom.Button && (isCopyButton(n) || strings.Contains(a.class, "comment"))
}
