package markup

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"

	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// translator writes presentation MathML as TeX. Symbols stay as Unicode, which is shorter than their commands.
type translator struct{ tex []byte }

func (t *translator) write(tex string) { t.tex = append(t.tex, tex...) }

func (t *translator) children(parent *html.Node) { t.join(parent.FirstChild, "") }

// join writes n and its later siblings, with a separator between elements.
func (t *translator) join(n *html.Node, separator string) {
	for started := false; n != nil; n = n.NextSibling {
		switch n.Type {
		case html.TextNode:
			t.text(strings.TrimSpace(n.Data))
		case html.ElementNode:
			if started {
				t.write(separator)
			}
			t.element(n)
			started = true
		}
	}
}

func (t *translator) text(text string) {
	for _, r := range text {
		switch {
		case r >= 0x2061 && r <= 0x2064: // invisible operators
		case r == '−':
			t.write("-")
		case r == '\\':
			t.write(`\backslash `)
		case strings.ContainsRune("{}%#&_", r):
			t.tex = append(t.tex, '\\', byte(r))
		default:
			t.tex = utf8.AppendRune(t.tex, r)
		}
	}
}

func (t *translator) element(n *html.Node) {
	first := firstElement(n)
	switch n.Data {
	case "annotation", "annotation-xml", "mphantom":
	case "mi", "mo":
		t.name(n)
	case "mtext", "ms":
		t.write(`\text{`)
		t.text(textUnder(n))
		t.write("}")
	case "mspace":
		t.write(`\ `)
	case "mfrac":
		t.arguments(first, `\frac`, "")
	case "msqrt":
		t.write(`\sqrt{`)
		t.children(n)
		t.write("}")
	case "mroot":
		t.root(n)
	case "msup", "mover":
		t.scripts(first, "^")
	case "msub", "munder":
		t.scripts(first, "_")
	case "msubsup", "munderover":
		t.scripts(first, "_", "^")
	case "mfenced":
		t.text(fence(n, "open", "("))
		t.join(n.FirstChild, ",")
		t.text(fence(n, "close", ")"))
	case "mtable":
		t.write(`\begin{matrix}`)
		t.join(n.FirstChild, ` \\ `)
		t.write(`\end{matrix}`)
	case "mtr", "mlabeledtr":
		t.join(n.FirstChild, " & ")
	default:
		t.children(n)
	}
}

func fence(n *html.Node, key, otherwise string) string {
	if tree.HasAttr(n, key) {
		return tree.Attr(n, key)
	}
	return otherwise
}

func (t *translator) name(n *html.Node) {
	switch name := strings.TrimSpace(tree.RawText(n)); name {
	case "sin", "cos", "tan", "cot", "sec", "csc", "sinh", "cosh", "tanh", "log", "ln", "exp", "lim", "max", "min", "sup", "inf", "det", "gcd":
		t.write(`\` + name + " ")
	default:
		t.children(n)
	}
}

// arguments writes n and its later siblings in braces, each after the next of the signs.
func (t *translator) arguments(n *html.Node, signs ...string) {
	for ; n != nil; n = nextElement(n) {
		sign := ""
		if len(signs) > 0 {
			sign, signs = signs[0], signs[1:]
		}
		t.write(sign + "{")
		start := len(t.tex)
		t.element(n)
		if len(t.tex) == start+1 && (sign == "^" || sign == "_") {
			t.tex = append(t.tex[:start-1], t.tex[start])
		} else {
			t.write("}")
		}
	}
}

func (t *translator) scripts(base *html.Node, signs ...string) {
	if base == nil {
		return
	}
	script := nextElement(base)
	if command := accent(script); command != "" && base.Parent.Data == "mover" {
		t.write(command + "{")
		t.element(base)
		t.write("}")
		return
	}
	if base.Data == "mi" || base.Data == "mn" || base.Data == "mo" {
		t.element(base)
	} else {
		t.write("{")
		t.element(base)
		t.write("}")
	}
	t.arguments(script, signs...)
}

func accent(n *html.Node) string {
	if n == nil {
		return ""
	}
	switch strings.TrimSpace(tree.RawText(n)) {
	case "^", "ˆ":
		return `\hat`
	case "¯", "‾", "―":
		return `\bar`
	case "→", "\u20D7":
		return `\vec`
	case "~", "˜":
		return `\tilde`
	case "˙":
		return `\dot`
	}
	return ""
}

func (t *translator) root(n *html.Node) {
	base := firstElement(n)
	if base == nil {
		return
	}
	t.write(`\sqrt[`)
	t.join(base.NextSibling, "")
	t.write("]{")
	t.element(base)
	t.write("}")
}
