package markup

import (
	"cmp"
	"net/url"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/ascii"
	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// A formula, once normalized, is a math element in one of these namespaces. It
// holds its TeX as text, or else the MathML from which Write derives it.
const inlineTeX, displayTeX = "inline tex", "display tex"

// unreadFormula stands for a formula that is only a drawing, so that its sentence has no gap.
const unreadFormula = "[formula]"

// isFormula reports whether an element is typeset math, or a picture of some.
func isFormula(n *html.Node, a *attributes) bool {
	if a.named&namedFormula != 0 || a.hasTeX && carriesFormula(n) {
		return true
	}
	switch n.DataAtom {
	case atom.Math:
		return true
	case atom.Script:
		return strings.HasPrefix(tree.Attr(n, "type"), "math/tex")
	case atom.Img:
		return a.named&namedTeX != 0 || isFormulaPicture(n)
	case atom.Svg:
		return find(n, nearby/2, func(n *html.Node) bool { return mathMLName(n) == "math" }) != nil
	}
	return a.role == "math" || n.Data == "mjx-container" || strings.HasPrefix(a.id, "MathJax-Element-")
}

// normalizeFormula reduces typeset math to its source, and reports whether it is done with n.
func normalizeFormula(n *html.Node, a attributes) bool {
	display := strings.Contains(a.class, "display") || isDisplayed(n)
	var source *html.Node
	switch n.DataAtom {
	case atom.Script:
		source, display = n.FirstChild, strings.Contains(tree.Attr(n, "type"), "display")
		dropMathJaxOutput(n)
	case atom.Img:
		tex, isDisplayed := undelimited(cmp.Or(texAttribute(n), texInAddress(tree.Attr(n, "src")), tree.Attr(n, "alt")))
		source = tree.NewText(tex)
		inSphinxBox := n.Parent.DataAtom == atom.P && n.Parent.Parent != nil && hasClass(n.Parent.Parent, "math")
		display = display || isDisplayed || inSphinxBox
	default:
		math := findMathML(n)
		display = display || math != nil && isDisplayed(math) || tree.IsBlock(n.DataAtom)
		if tex := cmp.Or(annotation(math), texInAttributes(n, math)); tex != "" {
			tex, isDisplayed := undelimited(tex)
			source, display = tree.NewText(tex), display || isDisplayed
		} else if math == n {
			return true
		} else if math == nil {
			return normalizeDrawing(n, a, display)
		} else {
			source = math
		}
	}
	if source != nil {
		makeFormula(n, source, display)
	}
	return source != nil
}

// normalizeDrawing reads a formula that has neither TeX nor MathML.
func normalizeDrawing(n *html.Node, a attributes, display bool) bool {
	isKaTeX := strings.Contains(a.class, "katex") && find(n, nearby, func(n *html.Node) bool { return hasClass(n, "katex-html") }) != nil
	var tex string
	switch {
	case isKaTeX:
		tex = katexTeX(n)
	case n.Data == "mjx-container", n.DataAtom == atom.Svg, is(firstElement(n), atom.Svg) && isAlone(firstElement(n)):
		tex = mathJaxTeX(n)
	default:
		return false
	}
	if tex != "" {
		makeFormula(n, tree.NewText(tex), display)
	} else {
		mark := unreadFormula
		if spoken := attr(n, "aria-label"); spoken != "" {
			mark = "[formula: " + spoken + "]"
		}
		replaceByText(n, mark)
	}
	return true
}

func makeFormula(n, source *html.Node, display bool) {
	if source.Parent != nil {
		source.Parent.RemoveChild(source)
	}
	removeChildren(n)
	n.AppendChild(source)
	n.DataAtom, n.Namespace = atom.Math, inlineTeX
	if display {
		n.Namespace = displayTeX
	}
}

func isDisplayed(n *html.Node) bool {
	value := tree.Attr(n, "display")
	return value == "block" || value == "true"
}

// findMathML returns n or the MathML that KaTeX and MediaWiki put first in their wrappers, and
// MathJax after its drawing. It returns nil if there is none.
func findMathML(n *html.Node) *html.Node {
	isMath := func(n *html.Node) bool { return n.DataAtom == atom.Math }
	for part, parts := n.FirstChild, 0; part != nil && parts < nearby && !isMath(n); part, parts = part.NextSibling, parts+1 {
		if isMath(part) {
			return part
		}
		if math := find(part, nearby, isMath); math != nil {
			return math
		}
	}
	if isMath(n) {
		return n
	}
	return nil
}

// annotation returns the TeX that MathML, which may be nil, says that it was made from, or "".
func annotation(math *html.Node) string {
	if math == nil || firstElement(math) == nil {
		return ""
	}
	for n := range firstElement(math).ChildNodes() {
		if n.Data == "annotation" && strings.Contains(strings.ToLower(tree.Attr(n, "encoding")), "tex") {
			return textUnder(n)
		}
	}
	return ""
}

// texInAttributes returns the TeX that a formula's wrapper, its MathML or the top of its drawing carries, or "".
func texInAttributes(wrapper, math *html.Node) string {
	if math != nil {
		if tex := cmp.Or(tree.Attr(math, "alttext"), texAttribute(math)); tex != "" || math == wrapper {
			return tex
		}
	}
	if hasClass(wrapper, "ql-formula") { // Quill's
		return tree.Attr(wrapper, "data-value")
	}
	for n, visits := wrapper, 0; n != nil && visits < nearby; n, visits = tree.Next(n, wrapper), visits+1 {
		if n.Data == "defs" && n.NextSibling != nil { // the outlines of an SVG's glyphs
			n = n.NextSibling
		}
		if name := mathMLName(n); name != "" && name != "math" || n == math {
			break // What follows are the formula's parts, each with TeX of its own.
		}
		if tex := cmp.Or(texAttribute(n), tree.Attr(n, "alt")); tex != "" {
			return tex
		}
	}
	if picture := wrapper.LastChild; picture != nil && picture.DataAtom == atom.Img { // MediaWiki's, after its MathML
		return tree.Attr(picture, "alt")
	}
	return ""
}

func isTeXKey(key string) bool {
	switch key {
	case "data-latex", "data-tex", "data-formula", "data-math", "data-katex", "data-equation", "data-equation-content", "data-expr":
		return true
	}
	return false
}

func texAttribute(n *html.Node) string {
	for _, attr := range n.Attr {
		if isTeXKey(attr.Key) && attr.Val != "" {
			return attr.Val
		}
	}
	return ""
}

// carriesFormula reports whether an element with TeX in an attribute shows that formula, as
// <span data-formula="x^2"><svg>...</svg></span> does, and not text or a spreadsheet's value.
func carriesFormula(n *html.Node) bool {
	tex := texAttribute(n)
	isTeX := tex != "true" && tex != "false" && !strings.HasPrefix(tex, "=")
	if !isTeX || n.DataAtom == atom.Button || n.DataAtom == atom.Input || isCell(n) {
		return false
	}
	isDrawing := func(n *html.Node) bool {
		return n.DataAtom == atom.Svg || n.DataAtom == atom.Img || n.Data == "mjx-container" || strings.Contains(attr(n, "class"), "katex")
	}
	drawing := find(n, nearby, func(n *html.Node) bool { return isDrawing(n) || isText(n) })
	if drawing == nil || drawing.Type == html.TextNode {
		shown, _ := undelimited(tree.Text(n, len(tex)+nearby))
		return shown == "" || shown == tex
	}
	return !hasOwnText(n)
}

// isFormulaPicture reports whether an image's address or description is TeX.
func isFormulaPicture(img *html.Node) bool {
	description := tree.Attr(img, "alt")
	if strings.ContainsAny(description, `\^`) {
		if bare, _ := undelimited(description); bare != description || hasTeXCommand(description) {
			return true
		}
	}
	return texInAddress(tree.Attr(img, "src")) != ""
}

// hasTeXCommand reports whether text has a command with an argument, such as \frac{, which no file's path has.
func hasTeXCommand(text string) bool {
	for {
		_, rest, found := strings.Cut(text, `\`)
		if !found {
			return false
		}
		text = strings.TrimLeft(rest, "abcdefghijklmnopqrstuvwxyz")
		if text != rest && text != "" && strings.IndexByte("{_^", text[0]) >= 0 {
			return true
		}
	}
}

// texInAddress returns the formula that a picture's address asks a server to draw, or "":
// latex.php?latex=x%5E2, chart?cht=tx&chl=x^2, svg.image?\frac{a}{b} or /svg/%5Cfrac%7Ba%7D%7Bb%7D.
func texInAddress(address string) string {
	if strings.HasPrefix(address, "data:") {
		return ""
	}
	path, query, _ := strings.Cut(address, "?")
	if query == "" && !strings.Contains(path, "%5C") {
		return ""
	}
	for parameter := range strings.SplitSeq(query, "&") {
		switch key, value, _ := strings.Cut(parameter, "="); {
		case key == "latex", key == "tex", key == "math", key == "formula", key == "chl" && strings.Contains(query, "cht=tx"),
			ascii.ContainsAny(value, "%5E", "%5C") && ascii.ContainsAny(path, "math", "latex", "equation") &&
				isOneOf(key, "from", "eq", "q", "f"):
			return unescaped(value, url.QueryUnescape)
		}
	}
	isTeXServer := strings.Contains(path, "//latex.") || strings.HasSuffix(path, "tex.cgi") || strings.HasSuffix(path, ".latex")
	if !isTeXServer && !strings.Contains(address, "%5C") && !strings.Contains(query, `\`) {
		return ""
	}
	tex := unescaped(cmp.Or(query, path[strings.LastIndexByte(path, '/')+1:]), url.PathUnescape)
	if !isTeXServer && !hasTeXCommand(tex) {
		return ""
	}
	return strings.ReplaceAll(strings.ReplaceAll(tex, "&space;", " "), "&plus;", "+")
}

func unescaped(text string, unescape func(string) (string, error)) string {
	if plain, err := unescape(text); err == nil {
		return strings.ToValidUTF8(plain, "")
	}
	return text
}

// undelimited returns TeX without the dollar signs or brackets around it, and whether they were those of displayed math.
func undelimited(tex string) (_ string, display bool) {
	trimmed := strings.TrimSpace(tex)
	for _, pair := range [...][2]string{{"$$", "$$"}, {`\[`, `\]`}, {"$", "$"}, {`\(`, `\)`}} {
		if inner, ok := strings.CutPrefix(trimmed, pair[0]); ok && strings.HasSuffix(inner, pair[1]) {
			return strings.TrimSuffix(inner, pair[1]), pair[0] == "$$" || pair[0] == `\[`
		}
	}
	return tex, false
}

// formulaTeX returns the TeX of a math element, or "".
func formulaTeX(n *html.Node) string {
	tex := strings.TrimSpace(tree.RawText(n))
	if n.Namespace != inlineTeX && n.Namespace != displayTeX || tex == "" {
		tex = TeX(n)
	}
	for _, style := range [...]string{`{\displaystyle `, `{\textstyle `} { // MediaWiki wraps every formula so.
		if inner, ok := strings.CutPrefix(tex, style); ok {
			tex = strings.TrimSuffix(inner, "}")
		}
	}
	return strings.TrimPrefix(strings.TrimPrefix(tex, `\displaystyle `), `\textstyle `)
}

func (c *converter) math(n *html.Node) {
	c.announceAll(n)
	c.texts++
	switch tex := formulaTeX(n); {
	case tex == "" && n.Data == "img":
		c.w.Image(unreadFormula, "")
	case n.Namespace == displayTeX || isDisplayed(n):
		c.w.MathBlock(tex)
	default:
		c.w.Math(tex)
	}
}

// maxOverlined is the most bytes of text under a bar that mean a negation, a mean or a repeating decimal.
const maxOverlined = 24

// overlined writes text that a style draws a bar over as a formula: $\overline{RESET}$.
func (c *converter) overlined(n *html.Node) {
	text := tree.RawText(n)
	if n.FirstChild != n.LastChild || text == "" || len(text) > maxOverlined || c.inCode > 0 {
		c.children(n)
		return
	}
	var t translator
	t.command(`\overline`, n)
	c.announceAll(n)
	c.texts++
	c.w.Math(string(t.tex))
}

// isOverlinedByClass reports whether a span inside a sentence is named for its bar. Alone, an "overline" is a small title.
func isOverlinedByClass(n *html.Node, a attributes) bool {
	return (a.class == "overline" || a.class == "overbar") && hasOwnText(n.Parent)
}
