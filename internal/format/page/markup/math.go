package markup

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// A formula, once normalized, is a math element in one of these namespaces. It
// holds its TeX as text, or else the MathML from which Write derives it.
const inlineTeX, displayTeX = "inline tex", "display tex"

// normalizeFormula reduces typeset math to its source, and reports whether it found any.
func normalizeFormula(n *html.Node, a attributes) bool {
	display := strings.Contains(a.class, "display") || isDisplayed(n)
	var source *html.Node
	switch n.DataAtom {
	case atom.Script:
		source, display = n.FirstChild, strings.Contains(tree.Attr(n, "type"), "display")
		dropMathJaxOutput(n)
	case atom.Img:
		source = textNode(tree.Attr(n, "alt"))
		display = display || n.Parent.DataAtom == atom.P && n.Parent.Parent != nil && hasClass(n.Parent.Parent, "math")
	default:
		math := n
		if n.DataAtom != atom.Math {
			math = findMath(n)
		}
		if source = texOf(n, math); source == nil && math == n {
			return true
		}
		if source == nil {
			source = math
		}
		display = display || math != nil && isDisplayed(math)
	}
	if source == nil {
		return false
	}
	if source.Parent != nil {
		source.Parent.RemoveChild(source)
	}
	removeChildren(n)
	n.AppendChild(source)
	makeFormula(n, display)
	return true
}

func makeFormula(n *html.Node, display bool) {
	if n.DataAtom, n.Namespace = atom.Math, inlineTeX; display {
		n.Namespace = displayTeX
	}
}

func isDisplayed(n *html.Node) bool {
	value := tree.Attr(n, "display")
	return value == "block" || value == "true"
}

// findMath returns the MathML that KaTeX and MediaWiki put first in their wrappers, and MathJax last.
func findMath(wrapper *html.Node) *html.Node {
	isMath := func(n *html.Node) bool { return n.DataAtom == atom.Math }
	if math := find(wrapper, nearby, isMath); math != nil || wrapper.LastChild == nil {
		return math
	}
	return find(wrapper.LastChild, nearby, isMath)
}

// texOf returns a text node with the TeX that a formula was made from, or nil.
func texOf(wrapper, math *html.Node) *html.Node {
	if math != nil {
		if semantics := firstElement(math); semantics != nil {
			for n := semantics.FirstChild; n != nil; n = n.NextSibling {
				if n.Data == "annotation" && strings.Contains(strings.ToLower(tree.Attr(n, "encoding")), "tex") && n.FirstChild != nil {
					return textNode(textUnder(n))
				}
			}
		}
	}
	fallback := find(wrapper, nearby, func(n *html.Node) bool { return n.DataAtom == atom.Img })
	for _, n := range [...]*html.Node{math, wrapper, firstElement(wrapper), fallback} {
		for _, key := range [...]string{"alttext", "data-latex", "data-tex", "alt"} {
			if n != nil && tree.Attr(n, key) != "" && (n != firstElement(wrapper) || wrapper != math) {
				return textNode(tree.Attr(n, key))
			}
		}
	}
	return nil
}

func textNode(text string) *html.Node { return &html.Node{Type: html.TextNode, Data: text} }

func textUnder(root *html.Node) string {
	if root.FirstChild == root.LastChild && tree.RawText(root) != "" {
		return root.FirstChild.Data
	}
	var text strings.Builder
	for n := root.FirstChild; n != nil; n = tree.Next(n, root) {
		if n.Type == html.TextNode {
			text.WriteString(n.Data)
		}
	}
	return text.String()
}

// dropMathJaxOutput removes the preview and the drawing that MathJax 2 puts before a formula's script.
func dropMathJaxOutput(script *html.Node) {
	n := script.PrevSibling
	for i := 0; i < 4 && n != nil && !isText(n); i, n = i+1, n.PrevSibling {
		if class := attr(n, "class"); strings.Contains(class, "MathJax") || strings.HasPrefix(class, "mjx-") {
			removeChildren(n)
			n.DataAtom, n.Attr = atom.Span, nil
		}
	}
}

// hasScript reports whether a script in the page's head, or at the top level of its body, is wanted.
func hasScript(body *html.Node, wanted func(script *html.Node) bool) bool {
	if body.Parent == nil {
		return false
	}
	for part := body.Parent.FirstChild; part != nil; part = part.NextSibling {
		for n := part.FirstChild; n != nil; n = n.NextSibling {
			if n.DataAtom == atom.Script && wanted(n) {
				return true
			}
		}
	}
	return false
}

func loadsTypesetter(script *html.Node) bool {
	source := tree.Attr(script, "src")
	return strings.Contains(source, "mathjax") || strings.Contains(source, "MathJax") || strings.Contains(source, "katex")
}

// delimitsWithDollars reports whether a script configures MathJax or KaTeX to read $x$.
func delimitsWithDollars(script *html.Node) bool {
	code := tree.RawText(script)
	return (strings.Contains(code, "inlineMath") || strings.Contains(code, "renderMathInElement")) &&
		(strings.Contains(code, `'$'`) || strings.Contains(code, `"$"`))
}

// splitFormulas makes a formula of each delimited stretch of TeX in a text node,
// and returns the last node that it became. A lone dollar sign is a delimiter
// only if dollars is set.
func splitFormulas(text *html.Node, dollars bool) *html.Node {
	for i := 0; i+1 < len(text.Data); i++ {
		opener, closer := text.Data[i:i+2], ""
		switch {
		case opener == `\(`:
			closer = `\)`
		case opener == `\[`:
			closer = `\]`
		case opener == "$$":
			closer = opener
		case opener == `\$`:
			i++
			continue
		case opener[0] == '$' && dollars:
			opener, closer = "$", "$"
		case strings.HasPrefix(text.Data[i:], `\begin{`):
			name, _, _ := strings.Cut(text.Data[i+len(`\begin{`):], "}")
			opener, closer = "", `\end{`+name+"}"
		default:
			continue
		}
		tex, rest, closed := strings.Cut(text.Data[i+len(opener):], closer)
		if !closed {
			break
		}
		if opener == "" { // An environment is part of its formula.
			tex += closer
		}
		formula, after := &html.Node{Type: html.ElementNode, Data: "math"}, textNode(rest)
		formula.AppendChild(textNode(tex))
		makeFormula(formula, closer == `\]` || closer == "$$" || opener == "")
		text.Parent.InsertBefore(after, text.NextSibling)
		text.Parent.InsertBefore(formula, after)
		text.Data, text, i = text.Data[:i], after, -1
	}
	return text
}

func (c *converter) math(n *html.Node) {
	tex := tree.RawText(n)
	if n.Namespace != inlineTeX && n.Namespace != displayTeX || tex == "" {
		var t translator
		t.children(n)
		tex = string(t.tex)
	}
	tex = strings.TrimSpace(tex)
	for _, style := range [...]string{`{\displaystyle `, `{\textstyle `} { // MediaWiki wraps every formula so.
		if inner, ok := strings.CutPrefix(tex, style); ok {
			tex = strings.TrimSuffix(inner, "}")
		}
	}
	c.announceAll(n)
	if c.texts++; n.Namespace == displayTeX || isDisplayed(n) {
		c.w.MathBlock(tex)
	} else {
		c.w.Math(tex)
	}
}
