package markup

import (
	"strings"

	"golang.org/x/net/html"

	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// katexTeX reads a formula that KaTeX drew as HTML, with no MathML beside it. Read as text, its
// fractions would be upside down, because KaTeX lists the rows of each stack from the bottom up.
// It returns "" if the formula has a stack that it does not know.
func katexTeX(wrapper *html.Node) string {
	var r katexReader
	if r.children(wrapper); r.failed {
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
		case "mfrac", "msupsub", "sqrt", "overline", "underline", "accent", "op-limits":
			r.stack(n, strings.TrimPrefix(name, "katex-"))
			return
		case "vlist":
			r.failed = true
			return
		case "mathbb", "mathbf", "mathcal", "mathfrak":
			r.group(`\`+name, n)
			return
		case "text":
			r.group(`\text`, n)
			return
		case "mop": // \sin x
			if word := tree.RawText(n); len(word) > 1 && word[0] >= 'a' && word[0] <= 'z' {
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

func (r *katexReader) group(before string, n *html.Node) {
	r.write(before + "{")
	r.children(n)
	r.write("}")
}

func (r *katexReader) stack(n *html.Node, kind string) {
	var table, index *html.Node
	for child := range n.ChildNodes() {
		if hasClass(child, "vlist-t") {
			table = child
		} else if hasClass(child, "root") || hasClass(child, "katex-root") {
			index = child
		}
	}
	rows := katexRows(table)
	reachesBelow := table != nil && hasClass(table, "vlist-t2")
	switch count := len(rows); {
	case kind == "mfrac" && count == 3: // The middle row is the bar.
		r.group(`\frac`, rows[2])
		r.group("", rows[0])
	case kind == "mfrac" && count == 2:
		r.group("{", rows[1])
		r.group(` \atop `, rows[0])
		r.write("}")
	case kind == "msupsub" && count == 2:
		r.group("_", rows[0])
		r.group("^", rows[1])
	case kind == "msupsub" && count == 1 && reachesBelow:
		r.group("_", rows[0])
	case kind == "msupsub" && count == 1:
		r.group("^", rows[0])
	case kind == "sqrt" && count == 2 && index != nil:
		r.write(`\sqrt[`)
		r.text(tree.Text(index, 4*nearby))
		r.group("]", rows[0])
	case (kind == "sqrt" || kind == "overline") && count == 2:
		r.group(`\`+kind, rows[0])
	case kind == "underline" && count == 2:
		r.group(`\underline`, rows[1])
	case kind == "accent" && count == 2 && accent(tree.Text(rows[1], nearby), true) != "":
		r.group(accent(tree.Text(rows[1], nearby), true), rows[0])
	case kind == "op-limits" && (count == 3 || count == 2 && reachesBelow):
		r.children(rows[1])
		if r.group("_", rows[0]); count == 3 {
			r.group("^", rows[2])
		}
	default:
		r.failed = true
	}
}

// katexRows returns the rows of a stack, which may be nil, from the bottom up.
func katexRows(table *html.Node) (rows []*html.Node) {
	if table == nil {
		return nil
	}
	if list := find(table, nearby, func(n *html.Node) bool { return hasClass(n, "vlist") }); list != nil {
		for row := firstElement(list); row != nil; row = nextElement(row) {
			rows = append(rows, row)
		}
	}
	return rows
}
