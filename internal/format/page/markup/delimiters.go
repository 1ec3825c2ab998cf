package markup

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/ascii"
	"github.com/safefetch/safefetch/internal/format/page/tree"
)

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
		formula, after := &html.Node{Type: html.ElementNode, Data: "math"}, tree.NewText(rest)
		makeFormula(formula, tree.NewText(tex), closer == `\]` || closer == "$$" || opener == "")
		text.Parent.InsertBefore(after, text.NextSibling)
		text.Parent.InsertBefore(formula, after)
		text.Data, text, i = text.Data[:i], after, -1
	}
	return text
}

// isBareTeX reports whether an element that is named for math holds TeX with no
// delimiters, as in <span class="math inline">a_1^2</span>.
func isBareTeX(n *html.Node, a attributes) bool {
	text := tree.RawText(n)
	if a.named&(namedTeX|namedMathCode) == 0 || text == "" || n.FirstChild != n.LastChild {
		return false
	}
	if a.named&namedMathCode != 0 {
		return n.DataAtom == atom.Code && !isPre(n.Parent)
	}
	isDelimited := ascii.ContainsAny(text, "$", `\(`, `\[`, `\begin`)
	isBox := n.DataAtom == atom.Span || n.DataAtom == atom.Div
	return isBox && strings.Contains(a.class, "math") && !isDelimited && strings.ContainsAny(text, `\^_`)
}
