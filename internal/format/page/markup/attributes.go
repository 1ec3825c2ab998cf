package markup

import (
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// attributes are those that any element may have.
type attributes struct {
	id, class, style, role string
	// hasTeX says that texAttribute has something.
	hasTeX bool
	// decorative says that screen readers are told to pass over the element.
	decorative bool
	// hasLabel says that there is a title or an aria-label.
	hasLabel bool
	// Each of these says that there is a mark: tree.StruckMark, WordsMark and GridMark.
	markedStruck, hasWords, markedGrid bool
	// named is what the class says. It is set only by classReader.
	named names
}

func readAttributes(n *html.Node) (a attributes) {
	a.read(n)
	return a
}

func (a *attributes) read(n *html.Node) {
	for i := range n.Attr {
		switch attr := &n.Attr[i]; attr.Key {
		case "id":
			a.id = attr.Val
		case "class":
			a.class = attr.Val
		case "style":
			a.style = attr.Val
		case "role":
			a.role = attr.Val
		case "aria-hidden":
			a.decorative = attr.Val == "true"
		case "title", "aria-label":
			a.hasLabel = true
		case tree.StruckMark:
			a.markedStruck = true
		case tree.GridMark:
			a.markedGrid = true
		case tree.WordsMark:
			a.hasWords = true
		default:
			a.hasTeX = a.hasTeX || isTeXKey(attr.Key) && attr.Val != ""
		}
	}
}

// classReader reads each of a page's class lists once, since most elements repeat another's.
type classReader struct{ memo tree.Memo[names] }

func (r *classReader) attributes(n *html.Node) (a attributes) {
	r.read(n, &a)
	return a
}

// read fills a in place, which saves a copy for each element of a page.
func (r *classReader) read(n *html.Node, a *attributes) {
	a.read(n)
	if a.class != "" && mayBeNamed(n, a.class) {
		a.named = r.memo.Union(a.class, readName)
	}
}

// mayBeNamed is false for items and most links. They are half of a page's elements, each
// with a class of its own such as "menu-item-17", and only a note's mark or a strike matters among them.
func mayBeNamed(n *html.Node, class string) bool {
	switch n.DataAtom {
	case atom.Option, atom.Input, atom.Svg:
		return false
	case atom.Li:
		return mayNameStrike(class)
	case atom.A:
		return strings.Contains(class, "ote") || strings.Contains(class, "fnref") || mayNameStrike(class)
	}
	return true
}

// mayNameStrike looks for one byte first, which is faster than for a word, and which "menu-item" lacks.
func mayNameStrike(class string) bool {
	return strings.IndexByte(class, 'h') >= 0 && strings.Contains(class, "through")
}

// names are the things that an element's class may call it.
type names uint32

const (
	namedFormula    names = 1 << iota // typeset math, with its source somewhere inside
	namedTeX                          // TeX that a script will typeset, or a picture of it
	namedMathCode                     // TeX in a code span
	namedGutter                       // line numbers
	namedListing                      // code that is not in a pre
	namedFragment                     // the same, if it holds lines; these names have other uses
	namedEditorLine                   // one line in an editor
	namedTabBar                       // the labels of tabs
	namedTab                          // the same, if it holds buttons
	namedControls                     // a generator's own buttons and measuring aids

	namedCode      // "code-block" or "se-pre", but not "barcode"
	namedLine      // "line" or "se-line", but not "inline"
	namedMonospace // by a utility class
	namedNote      // a footnote, its mark, or both
	namedCallout
	namedCalloutTitle
	namedBlock // a span that is shown as a block
	namedStruck
	namedBadge
	namedPriceBadge // "Sale" or "Sold out" in a Shopify theme
	namedIconFont
	namedMember       // the declaration of a member, outside any list of terms
	namedFoldedSource // code that shows only after a click on "View Source"

	// namedWidget are the names for which Normalize rebuilds an element.
	namedWidget = namedCode - 1
)

// readName reads one name of a class. The names in full are those of widely used generators.
func readName(name string) names {
	switch name {
	case "katex", "katex-display", "mwe-math-element", "ztext-math", "ql-formula":
		return namedFormula
	case "math", "arithmatex", "math-container", "math-inline", "math-display", "latex", "tex",
		"ql-img-inline-formula", "ql-img-displayed-equation", "formulaInl", "formulaDsp", "equation", "eqn":
		return namedTeX
	case "language-math":
		return namedMathCode
	case "linenos", "lineno", "linenodiv", "line-number", "line-numbers", "linenumber", "line-num", "ln", "lnt", "lntd", "gl", "gutter",
		"rouge-gutter", "line-numbers-rows", "line-numbers-wrapper", "hljs-ln-numbers", "blob-num", "crayon-nums",
		"urvanov-syntax-highlighter-nums", "CodeMirror-gutter-wrapper", "CodeMirror-linenumber", "giallo-ln", "code-line-number",
		"react-syntax-highlighter-line-number", "codeLineNumber", "select-none", "gatsby-highlight-line-number", "pre-numbering":
		return namedGutter
	case "CodeMirror-code", "view-lines", "react-code-lines", "ace_text-layer", "crayon-pre", "urvanov-syntax-highlighter-pre",
		"syntaxhighlighter":
		return namedListing
	case "fragment", "cm-content": // Doxygen's and CodeMirror's
		return namedFragment
	case "cm-line", "CodeMirror-line":
		return namedEditorLine | namedLine
	case "tabbed-labels", "nav-tabs", "tabs", "tab-list", "tabs-nav":
		return namedTabBar
	case "tab":
		return namedTab
	case "mw-editsection", "mw-cite-backlink", "viewcode-link", "view-source-button", "CodeMirror-measure",
		"CodeMirror-gutters", "cm-gutters",
		"react-line-numbers", "ace_gutter", "crayon-toolbar", "crayon-plain-wrap",
		"urvanov-syntax-highlighter-toolbar", "urvanov-syntax-highlighter-plain-wrap":
		return namedControls
	case "admonition", "theme-admonition", "admonitionblock", "markdown-alert", "custom-block", "notecard", "starlight-aside", "callout":
		return namedCallout
	case "admonition-title", "markdown-alert-title", "custom-block-title", "starlight-aside__title", "callout-title", "rubric":
		return namedCalloutTitle
	case "attr": // pdoc's
		return namedMember
	case "pdoc-code":
		return namedFoldedSource | namedCode
	case "block", "d-block":
		return namedBlock
	case "line-through", "!line-through", "line-through!", "tw-line-through", "text-line-through", "text-decoration-line-through",
		"a-text-strike": // not "strike-through", which also names a heading with a line behind it
		return namedStruck
	case "badge", "pill", "chip", "tag", "label":
		return namedBadge
	case "price__badge-sale", "price__badge-sold-out":
		return namedPriceBadge
	case "font-mono":
		return namedMonospace
	case "highlight", "hunk", "patch", "udiff":
		return namedCode
	}
	if !hasTellingPart(name) {
		return 0
	}
	return readNameParts(name)
}

// hasTellingPart is a quick test for the names in which readNameParts may find something.
func hasTellingPart(name string) bool {
	for i := 2; i < len(name); i++ {
		if name[i] != 'e' && name[i] != 'f' {
			continue
		}
		switch name[i-2 : i+1] {
		case "ode", "ine", "ote", "pre", "Pre", "iff", "hte", "nre", "ate": // code, line, note, pre, diff, highlighter, fnref, material
			return true
		}
	}
	return false
}

// readNameParts reads the words of a name such as "inline-footnote" or "codeLine_x1".
func readNameParts(name string) (named names) {
	previous := ""
	for word := range tree.NameParts(name) {
		switch word {
		case "code", "codeblock", "highlighter", "diff":
			named |= namedCode
		case "icons", "symbols":
			if previous == "material" {
				named |= namedIconFont
			}
		default:
			if tree.NamesNote(previous, word) {
				named |= namedNote
			}
		}
		previous = word
	}
	switch {
	case previous == "line":
		named |= namedLine
	case previous == "pre" && !strings.HasSuffix(name, "whitespace-pre"):
		named |= namedCode
	case strings.Contains(name, "back"): // the way back from a note
		named &^= namedNote
	}
	return named
}

// property returns the value that an inline style gives to a property, or "".
func property(style, name string) string {
	if len(style) <= len(name) || !strings.Contains(style, name) {
		return ""
	}
	for declaration := range strings.SplitSeq(style, ";") {
		if key, value, _ := strings.Cut(declaration, ":"); strings.TrimSpace(key) == name {
			return strings.TrimSpace(strings.TrimSuffix(value, "!important"))
		}
	}
	return ""
}

const maxAttributes, maxAttributeBytes = 64, 1024

// attr is tree.Attr for an element that many others may look at, such as their
// parent. It takes outsized attributes as absent.
func attr(n *html.Node, key string) string {
	if len(n.Attr) > maxAttributes {
		return ""
	}
	if value := tree.Attr(n, key); len(value) <= maxAttributeBytes {
		return value
	}
	return ""
}

func hasClass(n *html.Node, name string) bool { return tree.HasWord(attr(n, "class"), name) }

// number reads the integer that an attribute starts with, as browsers do.
func number(n *html.Node, key string, otherwise int) int {
	value := strings.TrimSpace(tree.Attr(n, key))
	value = value[:len(value)-len(strings.TrimLeft(value, "+-0123456789"))]
	if value == "" {
		return otherwise
	}
	if number, err := strconv.ParseInt(value, 10, 32); err == nil {
		return int(number)
	}
	return otherwise
}
