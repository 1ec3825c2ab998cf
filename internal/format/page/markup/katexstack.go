package markup

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/ascii"
	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// KaTeX sets all that stands above or below something else as a stack of rows, which it lists from the bottom up.

// katexRows returns the rows of the stack in a box.
func katexRows(box *html.Node) (rows []*html.Node, reachesBelow bool) {
	for stack := range box.ChildNodes() {
		if hasClass(stack, "vlist-t") {
			return rowsOfStack(stack), hasClass(stack, "vlist-t2")
		}
	}
	return nil, false
}

func rowsOfStack(stack *html.Node) (rows []*html.Node) {
	if list := find(stack, nearby, func(n *html.Node) bool { return hasClass(n, "vlist") }); list != nil {
		for row := firstElement(list); row != nil; row = nextElement(row) {
			rows = append(rows, row)
		}
	}
	return rows
}

// stack writes a box whose class names its kind.
func (r *katexReader) stack(n *html.Node, kind string) {
	rows, reachesBelow := katexRows(n)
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
	case kind == "sqrt" && count == 2:
		r.write(`\sqrt`)
		if index := firstElement(n); index != nil && (hasClass(index, "root") || hasClass(index, "katex-root")) {
			r.write("[")
			r.text(strings.Trim(tree.Text(index, 4*nearby), "\u200B "))
			r.write("]")
		}
		r.group("", rows[0])
	case kind == "overline" && count == 2:
		r.group(`\overline`, rows[0])
	case kind == "underline" && count == 2:
		r.group(`\underline`, rows[1])
	case kind == "accent" && count == 2:
		r.decorated(cmp.Or(accent(tree.Text(rows[1], nearby), true), katexDrawing(rows[1])), rows[0])
	case kind == "munder" && count == 2 && katexDrawing(rows[0]) == `\underbrace`:
		r.group(`\underbrace`, rows[1])
	case kind == "mover" && count == 2 && katexDrawing(rows[1]) == `\overbrace`:
		r.group(`\overbrace`, rows[0])
	case kind == "x-arrow" && count == 2 && strings.HasSuffix(katexDrawing(rows[1]), "arrow"):
		r.group(`\x`+strings.TrimPrefix(katexDrawing(rows[1]), `\over`), rows[0])
	case kind == "munder" && count == 2, kind == "op-limits" && count == 2 && reachesBelow && isSmall(rows[0]):
		r.children(rows[1])
		r.group("_", rows[0])
	case (kind == "mover" || kind == "op-limits") && count == 2:
		r.children(rows[0])
		r.group("^", rows[1])
	case kind == "op-limits" && count == 3:
		r.children(rows[1])
		r.group("_", rows[0])
		r.group("^", rows[2])
	default:
		r.failed = true
	}
}

// isSmall reports whether a row is set smaller than its neighbours, as a limit is.
func isSmall(row *html.Node) bool {
	for n := firstElement(row); n != nil; n = nextElement(n) {
		if strings.Contains(attr(n, "class"), "sizing") {
			return true
		}
	}
	return false
}

// unnamedStack writes one that only its later rows explain: a box, a stroke through a term, or the rules of a table.
func (r *katexReader) unnamedStack(stack *html.Node) {
	rows := rowsOfStack(stack)
	holds := func(row *html.Node, class string) bool {
		return find(row, nearby/2, func(n *html.Node) bool { return strings.Contains(attr(n, "class"), class) }) != nil
	}
	switch count := len(rows); {
	case count > 1 && holds(rows[0], "mtable") && holds(rows[1], "line"):
		r.children(rows[0])
	case count == 2 && holds(rows[1], "fbox"):
		r.group(`\boxed`, rows[0])
	case count == 2 && holds(rows[0], "colorbox"):
		r.children(rows[1])
	case count == 2 && katexDrawing(rows[1]) == `\cancel`:
		r.group(`\cancel`, rows[0])
	default:
		r.failed = true
	}
}

// decorated writes n under a command, which is "" if its drawing is unknown.
func (r *katexReader) decorated(command string, n *html.Node) {
	r.failed = r.failed || command == ""
	r.group(command, n)
}

// matrix writes a table, which is a stack for each column. A column lacks the rows that end before it,
// so cells are matched by their heights.
func (r *katexReader) matrix(table *html.Node) {
	type cell struct {
		node   *html.Node
		top    float64
		column int
	}
	var cells []cell
	columns, environment := 0, "matrix"
	for column := range table.ChildNodes() {
		if columns == 0 && hasClass(column, "col-align-r") {
			environment = "aligned"
		}
		rows, _ := katexRows(column)
		for _, row := range rows {
			top, err := katexHeight(row)
			cells, r.failed = append(cells, cell{row, top, columns}), r.failed || err != nil
		}
		addIf(&columns, len(rows) > 0)
	}
	slices.SortStableFunc(cells, func(a, b cell) int { return cmp.Compare(a.top, b.top) })
	r.write(`\begin{` + environment + `}`)
	for i, c := range cells {
		if i > 0 && c.top != cells[i-1].top {
			r.write(` \\ `)
		} else if i > 0 {
			r.write(" & ")
		}
		r.children(c.node)
	}
	r.write(`\end{` + environment + `}`)
}

// katexHeight returns how far down a row's baseline is, in em. The row is raised by its top, and lowered by the strut that it starts with.
func katexHeight(row *html.Node) (float64, error) {
	em := func(n *html.Node, name string) (float64, error) {
		return strconv.ParseFloat(strings.TrimSuffix(property(attr(n, "style"), name), "em"), 64)
	}
	const steps = 1000 // to an em, of which KaTeX writes four decimals
	top, err := em(row, "top")
	if strut := firstElement(row); strut != nil {
		height, _ := em(strut, "height") // 0 if it has none
		top += height
	}
	return math.Round(top*steps) / steps, err
}

// tallDelimiter writes a bracket that is pieced together from glyphs, or drawn.
func (r *katexReader) tallDelimiter(n *html.Node) {
	const tops, bottoms = "⎛⎞⎡⎤⎧⎫", "⎝⎠⎣⎦⎩⎭"
	pieces, delimiter := tree.Text(n, 8*nearby), katexDrawing(n)
	for i, whole := range []string{"(", ")", "[", "]", `\{`, `\}`} {
		if strings.ContainsRune(pieces, []rune(tops)[i]) && strings.ContainsRune(pieces, []rune(bottoms)[i]) {
			delimiter = whole
		}
	}
	if strings.Contains(pieces, "∣") {
		delimiter = "|"
	} else if strings.Contains(pieces, "∥") {
		delimiter = `\|`
	}
	r.write(delimiter)
	r.failed = r.failed || delimiter == ""
}

// katexDrawing returns the TeX of the first drawing in n, or "". They have no names, so they are known by their paths.
func katexDrawing(n *html.Node) string {
	drawing, path := find(n, nearby, func(n *html.Node) bool { return n.DataAtom == atom.Svg }), ""
	if drawing == nil {
		return ""
	}
	for path = range tree.Shapes(drawing) {
		break
	}
	has := func(part string) bool { return strings.Contains(path, part) }
	starts := func(starts ...string) bool { return ascii.HasAnyPrefix(path, starts...) }
	switch {
	case starts("M863,9c"):
		return "("
	case starts("M76,0c"):
		return ")"
	case starts("M403 1759 V84") && has(" v602 "):
		return "⌈"
	case starts("M347 1759 V0") && has(" v602 "):
		return "⌉"
	case starts("M403 1759 V84"):
		return "["
	case starts("M347 1759 V0"):
		return "]"
	case starts("M319 602 V0") && has(" v1715 "):
		return "⌊"
	case starts("M319 602 V0"):
		return "⌋"
	case starts("M145 15 v585") && has("M367 15"):
		return `\|`
	case starts("M145 15 v585"):
		return "|"
	case starts("M377 20c"):
		return `\vec`
	case starts("M529 0h", "M1181 0h"):
		return `\widehat`
	case starts("M200 55.", "M344 55.", "M786 59C", "M786 58C"):
		return `\widetilde`
	case starts("M0 241v40h"):
		return `\overrightarrow`
	case starts("M400000 241H110") && nextElement(drawing.Parent) == nil: // and not half of a double arrow
		return `\overleftarrow`
	case starts("M0 100% 100% 0", "M0 0 100% 100%"):
		return `\cancel`
	case starts("M6 548l"):
		return `\overbrace`
	case starts("M0 6l6-6h"):
		return `\underbrace`
	}
	return ""
}
