package markup

import (
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
	"golang.org/x/text/unicode/norm"

	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// mathJaxTeX reads a formula that MathJax drew, as CHTML or SVG, with no source beside it.
// The drawing has an element for each of MathML's, and the code of each glyph: "h" is
// <mjx-mi><mjx-c class="mjx-c68">, or <g data-mml-node="mi"><use data-c="68">.
// It returns "" if there are no glyphs.
func mathJaxTeX(container *html.Node) string {
	var r mathJaxReader
	math := mathElement("math", r.parts(container, nil)...)
	if !r.foundGlyphs {
		return ""
	}
	return TeX(math)
}

type mathJaxReader struct{ foundGlyphs bool }

// parts appends the MathML of the nearest elements under parent that stand for some.
func (r *mathJaxReader) parts(parent *html.Node, parts []*html.Node) []*html.Node {
	for n := range parent.ChildNodes() {
		switch name := mathMLName(n); {
		case name != "":
			parts = append(parts, r.element(n, name))
		case n.Data != "mjx-surd" && n.Data != "mjx-labels" && !tree.HasAttr(n, "data-labels"):
			parts = r.parts(n, parts)
		}
	}
	return parts
}

func mathMLName(n *html.Node) string {
	if name := tree.Attr(n, "data-mml-node"); name != "" || n.Type != html.ElementNode {
		return name
	}
	if n.Data == "mjx-texatom" {
		return "mrow"
	}
	if n.Data == "mjx-mid" || n.Data == "mjx-mark" || !strings.HasPrefix(n.Data, "mjx-m") {
		return ""
	}
	return strings.TrimPrefix(n.Data, "mjx-")
}

// element rebuilds one element, with its parts in MathML's order and not in that of the drawing.
func (r *mathJaxReader) element(n *html.Node, name string) *html.Node {
	switch name {
	case "mi", "mn", "mo", "mtext", "ms":
		return mathElement(name, tree.NewText(r.glyphs(n)))
	}
	parts, isSVG := r.parts(n, nil), n.Namespace == "svg"
	startsWith := func(name string) bool { return firstElement(n) != nil && firstElement(n).Data == name }
	switch {
	case isSVG && (name == "msqrt" || name == "mroot"):
		parts = slices.DeleteFunc(parts, func(part *html.Node) bool { return tree.RawText(part) == "√" })
	case len(parts) == 3 && (name == "msubsup" || name == "munderover" && hasLimitsBeside(n)):
		parts[1], parts[2] = parts[2], parts[1] // The superscript is drawn first.
	case len(parts) == 2 && !isSVG && (name == "mroot" || startsWith("mjx-over")):
		parts[0], parts[1] = parts[1], parts[0]
		if lower := parts[0]; name == "munderover" { // The base and what is under it are a munder of their own.
			lower.Data = name
			lower.AppendChild(parts[1])
			return lower
		}
	case name == "mlabeledtr": // Its label is drawn in another column.
		name = "mtr"
	}
	element := mathElement(name, parts...)
	if name == "mfrac" && !hasFractionBar(n) {
		element.Attr = []html.Attribute{{Key: "linethickness", Val: "0"}}
	}
	return element
}

// hasLimitsBeside reports whether the limits of a sum are beside it, and not over and under it.
func hasLimitsBeside(sum *html.Node) bool {
	base := firstElement(sum)
	if base == nil || sum.Namespace != "svg" {
		return base != nil && base.Data != "mjx-over"
	}
	first := nextElement(base)
	if first == nil {
		return false
	}
	_, height, _ := strings.Cut(tree.Attr(first, "transform"), ",") // translate(1089,477.1)
	return !strings.HasPrefix(strings.TrimSpace(height), "-")
}

// hasFractionBar is false for the rows of a binomial coefficient. In SVG, whose bars the parser
// drops with the other shapes, those are known by the big parenthesis that TeX sets before them.
func hasFractionBar(fraction *html.Node) bool {
	if before := fraction.PrevSibling; before != nil && attr(before, "data-mjx-texclass") == "OPEN" {
		return before.PrevSibling != nil || fraction.NextSibling == nil || fraction.NextSibling.NextSibling != nil
	}
	box := firstElement(fraction)
	return box == nil || tree.Attr(box, "atop") != "true"
}

func (r *mathJaxReader) glyphs(token *html.Node) string {
	var text strings.Builder
	for n := token.FirstChild; n != nil; n = tree.Next(n, token) {
		code := tree.Attr(n, "data-c")
		for name := range tree.Words(tree.Attr(n, "class")) {
			if rest, ok := strings.CutPrefix(name, "mjx-c"); ok {
				code = rest
			}
		}
		if glyph, err := strconv.ParseUint(code, 16, 21); err == nil {
			text.WriteString(upright(rune(glyph)))
		} else if n.Type == html.TextNode && !strings.HasPrefix(attr(n.Parent, "class"), "mjx-c") {
			text.WriteString(n.Data)
		}
	}
	r.foundGlyphs = r.foundGlyphs || text.Len() > 0
	return text.String()
}

// upright returns the plain letter for one of Unicode's italic ones, in which TeX sets every variable.
func upright(glyph rune) string {
	isLatin, isGreek := glyph >= '𝐴' && glyph <= '𝑧' || glyph == 'ℎ', glyph >= '𝛢' && glyph <= '𝜛'
	if isLatin || isGreek {
		return norm.NFKC.String(string(glyph))
	}
	return string(glyph)
}

func mathElement(name string, children ...*html.Node) *html.Node {
	n := &html.Node{Type: html.ElementNode, Data: name}
	for _, child := range children {
		n.AppendChild(child)
	}
	return n
}

// dropMathJaxOutput removes the preview and the drawing that MathJax 2 puts before a formula's script.
func dropMathJaxOutput(script *html.Node) {
	const previewAndDrawing = 4 // with blank text between them
	n := script.PrevSibling
	for i := 0; i < previewAndDrawing && n != nil && !isText(n); i, n = i+1, n.PrevSibling {
		if class := attr(n, "class"); strings.Contains(class, "MathJax") || strings.HasPrefix(class, "mjx-") {
			removeChildren(n)
			n.DataAtom, n.Attr = atom.Span, nil
		}
	}
}
