package markup

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// maxEquationNumber is the most bytes in a label such as "(A.12b)".
const maxEquationNumber = 12

// equation is a row of a table that only aligns formulas and sets their numbers at the margin.
type equation struct {
	row      *html.Node
	formulas []*html.Node
	number   string
}

// equationsOf returns a table's rows if each has only formulas and perhaps a number. A table of
// formulas with no numbers is data, unless it has one row or is named as an equation.
func equationsOf(table *html.Node) (equations []equation) {
	isLayout := false
	for row := range rows(table) {
		e, ok := readEquation(row)
		if !ok {
			return nil
		}
		equations, isLayout = append(equations, e), isLayout || e.number != ""
	}
	class := attr(table, "class")
	if isLayout || len(equations) == 1 || strings.Contains(class, "equation") || strings.Contains(class, "eqn") {
		return equations
	}
	return nil
}

func readEquation(row *html.Node) (e equation, ok bool) {
	for n := row.FirstChild; n != nil; {
		switch {
		case n.DataAtom == atom.Math:
			e.formulas, n = append(e.formulas, n), tree.After(n, row)
			continue
		case n.DataAtom == atom.Th, n.DataAtom == atom.Table, n.DataAtom == atom.Img:
			return e, false
		case n.Type == html.TextNode:
			text := strings.Trim(n.Data, " \t\n\u00A0")
			if isPunctuation := (text == "," || text == ".") && e.number == ""; !isPunctuation {
				e.number += text
			}
			if len(e.number) > maxEquationNumber {
				return e, false
			}
		}
		n = tree.Next(n, row)
	}
	e.row = row
	return e, len(e.formulas) > 0 && (e.number == "" || isEquationNumber(e.number))
}

func isEquationNumber(text string) bool {
	isLabel := strings.HasPrefix(text, "(") && strings.HasSuffix(text, ")") || strings.HasPrefix(text, "Eq")
	return isLabel && strings.ContainsAny(text, "0123456789*")
}

// equation writes a row as one formula: $$Q=\frac{V}{t} \tag{1}$$.
func (c *converter) equation(e equation) {
	c.w.Paragraph()
	c.w.Anchor(tree.Attr(e.row, "id"))
	c.stepOver(e.row)
	var tex []string
	for _, formula := range e.formulas {
		tex = append(tex, formulaTeX(formula))
	}
	if e.number != "" {
		tex = append(tex, `\tag{`+strings.Trim(e.number, "()")+"}")
	}
	c.texts++
	c.w.MathBlock(strings.Join(tex, " "))
}
