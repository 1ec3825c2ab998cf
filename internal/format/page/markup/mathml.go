package markup

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"

	"github.com/safefetch/safefetch/internal/ascii"
	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// TeX returns the TeX of a presentation MathML element. It knows elements by their Data alone.
// Symbols stay as Unicode, which is shorter than their commands.
func TeX(math *html.Node) string {
	var t translator
	t.children(math)
	return strings.TrimSpace(string(t.tex))
}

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
	const functionApplication, invisiblePlus = 0x2061, 0x2064
	for _, r := range text {
		switch {
		case r >= functionApplication && r <= invisiblePlus:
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
		t.fraction(n)
	case "msqrt":
		t.command(`\sqrt`, n)
	case "mroot":
		t.root(first)
	case "menclose":
		t.command(enclosure(tree.Attr(n, "notation")), n)
	case "mover", "munder":
		t.stack(first, n.Data == "mover")
	case "msup":
		t.scripts(first, "^")
	case "msub":
		t.scripts(first, "_")
	case "msubsup", "munderover":
		t.scripts(first, "_", "^")
	case "mmultiscripts":
		t.multiscripts(first)
	case "mfenced":
		t.text(attrOr(n, "open", "("))
		separator, _ := utf8.DecodeRuneInString(strings.TrimSpace(attrOr(n, "separators", ",")) + " ")
		t.join(n.FirstChild, string(separator))
		t.text(attrOr(n, "close", ")"))
	case "mtable":
		t.table(n)
	case "mtr":
		t.join(n.FirstChild, " & ")
	case "mlabeledtr":
		t.labelledRow(first)
	default:
		t.children(n)
	}
}

func attrOr(n *html.Node, key, otherwise string) string {
	if tree.HasAttr(n, key) {
		return tree.Attr(n, key)
	}
	return otherwise
}

// command writes an element's children as the argument of a command.
func (t *translator) command(name string, n *html.Node) {
	t.write(name + "{")
	t.children(n)
	t.write("}")
}

func (t *translator) group(before string, n *html.Node) {
	t.write(before + "{")
	t.element(n)
	t.write("}")
}

func (t *translator) name(n *html.Node) {
	switch name := strings.TrimSpace(tree.RawText(n)); name {
	case "sin", "cos", "tan", "cot", "sec", "csc", "sinh", "cosh", "tanh",
		"log", "ln", "exp", "lim", "max", "min", "sup", "inf", "det", "gcd":
		t.write(`\` + name + " ")
		return
	}
	switch tree.Attr(n, "mathvariant") { // R, ℝ and a bold R are three things.
	case "double-struck":
		t.command(`\mathbb`, n)
	case "bold", "bold-italic":
		t.command(`\mathbf`, n)
	case "script":
		t.command(`\mathcal`, n)
	case "fraktur":
		t.command(`\mathfrak`, n)
	default:
		t.children(n)
	}
}

// fraction writes a fraction or, if it has no bar, the two rows of a binomial coefficient.
func (t *translator) fraction(n *html.Node) {
	thickness := tree.Attr(n, "linethickness")
	if hasBar := thickness == "" || strings.ContainsAny(thickness, "123456789") || !ascii.IsDigit(thickness[0]); hasBar {
		t.arguments(firstElement(n), `\frac`)
		return
	}
	t.write("{")
	t.join(n.FirstChild, ` \atop `)
	t.write("}")
}

func (t *translator) root(base *html.Node) {
	if base != nil {
		t.write(`\sqrt[`)
		t.join(base.NextSibling, "")
		t.group("]", base)
	}
}

func enclosure(notation string) string {
	switch {
	case strings.Contains(notation, "strike"):
		return `\cancel`
	case notation == "top":
		return `\overline`
	case notation == "bottom":
		return `\underline`
	case notation == "radical":
		return `\sqrt`
	}
	return `\boxed`
}

// arguments writes n and its later siblings in braces, each after the next of the signs.
func (t *translator) arguments(n *html.Node, signs ...string) {
	for ; n != nil; n = nextElement(n) {
		sign := ""
		if len(signs) > 0 {
			sign, signs = signs[0], signs[1:]
		}
		t.argument(sign, n)
	}
}

// argument writes a sign and n in braces, which a script of one character does without: x^2.
func (t *translator) argument(sign string, n *html.Node) {
	t.write(sign + "{")
	start := len(t.tex)
	t.element(n)
	if len(t.tex) == start+1 && (sign == "^" || sign == "_") {
		t.tex = append(t.tex[:start-1], t.tex[start])
	} else {
		t.write("}")
	}
}

func (t *translator) scripts(base *html.Node, signs ...string) {
	if base != nil {
		t.base(base)
		t.arguments(nextElement(base), signs...)
	}
}

func (t *translator) base(n *html.Node) {
	if n.Data == "mi" || n.Data == "mn" || n.Data == "mo" {
		t.element(n)
	} else {
		t.group("", n)
	}
}

// stack writes a base with an accent or a limit over or under it.
func (t *translator) stack(base *html.Node, over bool) {
	if base == nil {
		return
	}
	sign := ""
	if script := nextElement(base); script != nil {
		sign = tree.Text(script, nearby)
	}
	switch command := accent(sign, over); {
	case command != "":
		t.group(command, base)
	case over:
		t.scripts(base, "^")
	default:
		t.scripts(base, "_")
	}
}

// accent returns the command that draws a sign over or under its argument, or "".
func accent(sign string, over bool) string {
	side := `\under`
	if over {
		side = `\over`
	}
	switch sign {
	case "¯", "‾", "―", "–", "—", "_", "ˉ", "\u0304", "\u0305", "\u0332":
		return side + "line"
	case "⏞", "⏟", "︷", "︸":
		return side + "brace"
	case "←", "\u20D6":
		return side + "leftarrow"
	}
	if !over {
		return ""
	}
	switch sign {
	case "^", "ˆ", "\u0302":
		return `\hat`
	case "→", "\u20D7":
		return `\vec`
	case "~", "˜", "\u0303":
		return `\tilde`
	case "˙", ".", "\u0307":
		return `\dot`
	case "¨", "\u0308":
		return `\ddot`
	case "ˇ", "\u030C":
		return `\check`
	case "˘", "\u0306":
		return `\breve`
	case "´", "ˊ", "\u0301":
		return `\acute`
	case "`", "ˋ", "\u0300":
		return `\grave`
	case "˚", "\u030A":
		return `\mathring`
	}
	return ""
}

// multiscripts writes a base with pairs of indices after and before it, as in {}_6^{14}C.
func (t *translator) multiscripts(base *html.Node) {
	if base == nil {
		return
	}
	divider := nextElement(base)
	for divider != nil && divider.Data != "mprescripts" {
		divider = nextElement(divider)
	}
	if divider != nil {
		t.write("{}")
		t.indices(nextElement(divider), nil)
	}
	t.base(base)
	t.indices(nextElement(base), divider)
}

func (t *translator) indices(n, end *html.Node) {
	for i := 0; n != end; i, n = i+1, nextElement(n) {
		if n.FirstChild != nil {
			t.argument("_^"[i%2:][:1], n)
		}
	}
}

func (t *translator) table(n *html.Node) {
	if row := firstElement(n); row != nil && row.Data == "mlabeledtr" && nextElement(row) == nil {
		t.element(row) // one numbered equation
		return
	}
	t.write(`\begin{matrix}`)
	t.join(n.FirstChild, ` \\ `)
	t.write(`\end{matrix}`)
}

func (t *translator) labelledRow(label *html.Node) {
	if label != nil {
		t.join(label.NextSibling, " & ")
		t.write(` \tag{`)
		t.text(strings.Trim(tree.Text(label, maxEquationNumber), "()"))
		t.write("}")
	}
}
