package markup

import (
	"context"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// Normalize rewrites what site generators build around code, math, tabs and
// headings into plain elements. It runs before hidden text is removed, and must
// not bring any to light: so it never merges text, and an element that it recasts
// keeps the name and attributes by which style rules find it. Only its DataAtom,
// by which later stages know it, changes. It fails only with the context's error.
func Normalize(ctx context.Context, body *html.Node) error {
	z := normalizer{stopper: stopper{ctx: ctx}, typeset: hasScript(body, loadsTypesetter)}
	z.dollars = z.typeset && hasScript(body, delimitsWithDollars)
	z.children(body)
	return z.err
}

type normalizer struct {
	stopper
	// typeset says that a script turns the TeX in the page's text into formulas.
	typeset bool
	// dollars says that the page has it read single dollar signs too.
	dollars bool
	// inCode counts the open pre and code elements, and inMath the open wrappers of TeX.
	inCode, inMath int
}

func (z *normalizer) children(parent *html.Node) {
	for n := parent.FirstChild; n != nil; n = n.NextSibling {
		if n.Type == html.ElementNode {
			z.element(n)
		} else if z.inCode == 0 && mayBeCents(n.Data) {
			joinCents(n)
		} else if n.Type == html.TextNode && z.inCode == 0 && (z.typeset || z.inMath > 0) {
			n = splitFormulas(n, z.dollars || z.inMath > 0)
		}
	}
}

// element may change n, what is in it and its siblings, but leaves n in its place.
func (z *normalizer) element(n *html.Node) {
	if z.stopped() {
		return
	}
	a := readAttributes(n)
	kind := kindOf(n, a)
	switch {
	case kind != ordinary:
	case z.inCode > 0 && n.NextSibling != nil && mayBeGutter(n, a), z.inCode == 0 && n.DataAtom == atom.Td && mayBeGutter(n, a):
		kind = gutter
	case z.inCode > 0 && isTooltip(n, a):
		kind = furniture
	case z.inCode == 0 && (n.DataAtom == atom.Div || n.DataAtom == atom.Td || n.DataAtom == atom.Ol) && isBoxOfLines(n):
		kind = listing
	}
	switch kind {
	case formula:
		if normalizeFormula(n, a) {
			return
		}
	case bareTeX:
		makeFormula(n, n.FirstChild, strings.Contains(a.class, "display"))
		return
	case gutter:
		if dropGutter(n, z.inCode > 0) {
			return
		}
	case listing:
		if z.inCode == 0 {
			recastAsListing(n)
		}
	case editorLine:
		if z.inCode == 0 && holdsOnlyLines(n.Parent, n) {
			recastAsListing(n.Parent)
		}
	case grid:
		if isGridPart(n, atom.Table) {
			recastGridPart(n)
		}
	case tabBar:
		pairTabs(n)
	case furniture:
		removeChildren(n)
	}
	switch n.DataAtom {
	case atom.A:
		if z.inCode == 0 && isPermalink(n, a) {
			removeChildren(n)
		}
	case atom.Table:
		if z.inCode == 0 && isTableOfLines(n) {
			z.tableOfLines(n)
			return
		}
		dropNumberCell(n)
	case atom.Button:
		if z.inCode > 0 && isCopyButton(n) {
			removeChildren(n)
		}
	case atom.Td, atom.Th:
		if z.inCode == 0 {
			nameCellIcon(n)
		}
	case atom.Li:
		markExcludedItem(n)
	case atom.Object, atom.Embed:
		recastEmbeddedPicture(n)
	case atom.Noscript:
		recastNoscriptPicture(n)
		return
	case atom.Script, atom.Style, atom.Textarea, atom.Svg:
		return
	case atom.Pre, atom.Code, atom.Kbd, atom.Samp, atom.Tt:
		// Some put the whole widget, bar and all, inside the pre.
		if z.inCode == 0 && isPre(n) || z.inCode == 1 && n.Parent.DataAtom == atom.Div && strings.Contains(a.class, "language-") {
			dropToolbars(n)
			dropInnerToolbar(n)
		}
		z.inCode++
		z.children(n)
		z.inCode--
		return
	}
	if kind == texSource {
		z.inMath++
	}
	z.children(n)
	if kind == texSource {
		z.inMath--
	}
}

// tableOfLines makes a listing of a table. Its gutters stay, for Write to read a diff's sides by.
func (z *normalizer) tableOfLines(table *html.Node) {
	recastAsListing(table)
	dropToolbars(table)
	for row := range rows(table) {
		isCode := !isRemarkRow(row)
		count(&z.inCode, isCode)
		for cell := range row.ChildNodes() {
			z.children(cell)
		}
		z.inCode = 0
	}
}

// kind is what a generator may have meant by an element.
type kind uint8

const (
	ordinary   kind = iota
	formula         // typeset math, with its source somewhere inside
	texSource       // TeX between delimiters, which a script will typeset
	bareTeX         // the same with no delimiters
	gutter          // line numbers
	listing         // code that is not in a pre
	editorLine      // one line of such code
	grid            // a table made of other elements
	tabBar          // the labels of tabs
	furniture       // a generator's controls and measuring aids
)

func kindOf(n *html.Node, a *attributes) kind {
	switch {
	case n.DataAtom == atom.Math, n.DataAtom == 0 && n.Data == "mjx-container",
		n.DataAtom == atom.Script && strings.HasPrefix(tree.Attr(n, "type"), "math/tex"):
		return formula
	case a.tex != "" && carriesFormula(n, a), n.DataAtom == atom.Img && isFormulaPicture(n),
		n.DataAtom == atom.Svg && find(n, nearby/2, func(n *html.Node) bool { return mathMLName(n) == "math" }) != nil,
		strings.HasPrefix(a.id, "MathJax-Element-") && n.DataAtom != atom.Script:
		return formula
	case n.DataAtom == 0 && n.Data == "math-renderer":
		return texSource
	case n.DataAtom == atom.Span && a.style != "" && property(a.style, "user-select") == "none":
		return gutter
	case a.role == "tablist":
		return tabBar
	case (a.role == "table" || a.role == "grid") && n.DataAtom != atom.Table:
		return grid
	case n.DataAtom == atom.Div && strings.Contains(a.style, "monospace") && (isPreformatted(a.style) || isCodeWrapper(n) && find(n, 4*nearby, isBreak) != nil):
		return listing
	}
	for name := range tree.Words(a.class) {
		switch name {
		case "katex", "katex-display", "mwe-math-element", "ztext-math":
			return formula
		case "math", "arithmatex", "math-container", "math-inline", "math-display", "latex", "tex", "ql-img-inline-formula", "ql-img-displayed-equation",
			"formulaInl", "formulaDsp":
			if n.DataAtom == atom.Img {
				return formula
			}
			if isBareTeX(n, a) {
				return bareTeX
			}
			return texSource
		case "language-math":
			if n.DataAtom == atom.Code && !isPre(n.Parent) && n.FirstChild == n.LastChild && tree.RawText(n) != "" {
				return bareTeX
			}
		case "linenos", "lineno", "linenodiv", "line-number", "line-numbers", "linenumber", "line-num", "ln", "lnt", "lntd", "gl", "gutter",
			"rouge-gutter", "line-numbers-rows", "line-numbers-wrapper", "hljs-ln-numbers", "blob-num", "crayon-nums",
			"urvanov-syntax-highlighter-nums", "CodeMirror-gutter-wrapper", "CodeMirror-linenumber", "giallo-ln", "code-line-number",
			"react-syntax-highlighter-line-number", "codeLineNumber", "select-none", "gatsby-highlight-line-number", "pre-numbering":
			return gutter
		case "CodeMirror-code", "view-lines", "react-code-lines", "ace_text-layer", "crayon-pre", "urvanov-syntax-highlighter-pre":
			return listing
		case "fragment", "cm-content": // Doxygen's and CodeMirror's, but common names too
			if first := firstElement(n); first != nil && (hasClass(first, "line") || hasClass(first, "cm-line") || hasClass(first, "cm-gap")) {
				return listing
			}
		case "cm-line", "CodeMirror-line":
			return editorLine
		case "tab":
			if first := firstElement(n); first != nil && first.DataAtom == atom.Button && nextElement(first) != nil {
				return tabBar
			}
		case "syntaxhighlighter":
			if n.DataAtom != atom.Pre {
				return listing
			}
		case "tabbed-labels", "nav-tabs", "tabs", "tab-list", "tabs-nav":
			return tabBar
		case "mw-editsection", "mw-cite-backlink", "viewcode-link", "CodeMirror-measure", "CodeMirror-gutters", "cm-gutters", "react-line-numbers", "ace_gutter",
			"crayon-toolbar", "crayon-plain-wrap", "urvanov-syntax-highlighter-toolbar", "urvanov-syntax-highlighter-plain-wrap":
			return furniture
		}
	}
	return ordinary
}

// isPermalink reports whether a link is only a sign beside a heading or a note
// that leads to it, or back from it.
func isPermalink(link *html.Node, a *attributes) bool {
	if link.FirstChild == nil || !strings.Contains(tree.Attr(link, "href"), "#") {
		return false
	}
	text := find(link, nearby, isText)
	if text != nil && strings.HasPrefix(text.Data, "↩") && strings.Contains(a.class, "backref") {
		return true // A note that is cited twice numbers its ways back.
	}
	if text == nil || find(link, 2*nearby, func(n *html.Node) bool { return n != text && isText(n) }) != nil {
		return false
	}
	switch sign := strings.TrimSpace(text.Data); sign {
	case "¶", "#", "§", "🔗", "🔗\uFE0F", "⚓", "⚓\uFE0E", "\u200B", "↩", "↩\uFE0E", "↩\uFE0F", "↵", "↑", "^":
		return true
	case "Permalink", "permalink", "link", "Link", "Anchor", "anchor":
		return isHeading(link.Parent) && hasOwnText(link.Parent) && a.class != ""
	default:
		return len(sign) < 200 && (strings.HasPrefix(sign, "Section titled ") || strings.HasPrefix(sign, "Permalink to ") ||
			strings.HasPrefix(sign, "Link to this ") || strings.HasPrefix(sign, "Direct link to "))
	}
}
