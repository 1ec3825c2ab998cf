package markup

import (
	"strings"

	"golang.org/x/net/html"

	"github.com/safefetch/safefetch/internal/ascii"
	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// katexTeX reads a formula that KaTeX drew as HTML, with no MathML beside it. Read as text, its
// fractions would be upside down, because KaTeX lists the rows of each stack from the bottom up.
// It returns "" if the formula has a stack that it does not know.
func katexTeX(wrapper *html.Node) string {
	var r katexReader
	r.children(wrapper)
	if r.failed {
		return ""
	}
	return strings.TrimSpace(string(r.tex))
}

type katexReader struct {
	translator
	failed bool
}

func (r *katexReader) children(parent *html.Node) {
	for n := range parent.ChildNodes() {
		if n.Type == html.TextNode {
			r.text(strings.Trim(n.Data, "\u200B\n"))
		} else {
			r.element(n)
		}
	}
}

func (r *katexReader) element(n *html.Node) {
	for name := range tree.Words(tree.Attr(n, "class")) {
		switch strings.TrimPrefix(name, "katex-") {
		case "mfrac", "msupsub", "sqrt", "overline", "underline", "accent", "op-limits", "munder", "mover", "x-arrow":
			r.stack(n, strings.TrimPrefix(name, "katex-"))
			return
		case "vlist-t":
			r.unnamedStack(n)
			return
		case "mtable":
			r.matrix(n)
			return
		case "mult":
			r.tallDelimiter(n)
			return
		case "tag":
			r.tag(n)
			return
		case "llap": // the stroke of ∉
			if tree.Text(n, nearby) == "/" {
				r.write("\u0338")
				return
			}
		case "mathbb", "mathbf", "mathcal", "mathfrak":
			r.group(`\`+name, n)
			return
		case "text":
			r.group(`\text`, n)
			return
		case "mop": // \sin x
			if word := tree.RawText(n); len(word) > 1 && ascii.IsLower(word[0]) {
				r.write(`\`)
				r.children(n)
				r.write(" ")
				return
			}
		case "mrel":
			if strings.HasPrefix(tree.Text(n, nearby), "\uE020") { // the stroke of ≠ and its like
				r.write(`\not`)
				r.text(strings.TrimPrefix(tree.Text(n, 4*nearby), "\uE020"))
				return
			}
		}
	}
	r.children(n)
}

// tag writes an equation's number. Those of several lines are in a stack, or only counted by a style sheet.
func (r *katexReader) tag(n *html.Node) {
	if number := strings.Trim(tree.Text(n, maxEquationNumber), "()\u200B "); number != "" {
		r.write(` \tag{`)
		r.text(strings.ReplaceAll(number, ")(", ", "))
		r.write("}")
	}
}

func (r *katexReader) group(before string, n *html.Node) {
	r.write(before + "{")
	r.children(n)
	r.write("}")
}
