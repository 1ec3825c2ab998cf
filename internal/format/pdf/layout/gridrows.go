package layout

import (
	"math/bits"
	"slices"
	"strings"
	"unicode"
)

// findRows divides the lines at the rules across the grid, and then each band between
// two rules by its text, unless the grid has a rule under every row.
func (g *grid) findRows() {
	var bands []span
	start := 0
	for i := range g.lines {
		if i+1 == len(g.lines) || len(between(g.across, g.lines[i+1].middleY(), g.lines[i].middleY())) > 0 {
			bands, start = append(bands, span{start, i + 1}), i+1
		}
	}
	const mostBandsOfSections, tallestHeader = 4, 5
	const leastFull = 0.7 // of the rows in a band that has many
	for i, band := range bands {
		rows := g.rowsByText(band)
		isHeader := i == 0 && len(bands) > 1 && band.count() <= tallestHeader
		// With only a header, a body and a total, the body has many rows. So has a band with most of the text.
		isRuledByRow := len(bands) > mostBandsOfSections || len(bands) > 1 && g.ruledGutters > 0
		hasManyRows := len(rows) > fewRows && share(countFunc(rows, g.isFull), len(rows)) >= leastFull
		isOneRow := isHeader || isRuledByRow && !hasManyRows
		if isOneRow && !g.areRecords(rows) {
			rows = g.joinRows(rows, func(row, next span) bool { return !g.fansOut(row, next) })
		}
		g.rows = append(g.rows, rows...)
	}
}

// rowsByText divides lines into rows. A table that is drawn cell by cell shows which lines make one.
func (g *grid) rowsByText(band span) (rows []span) {
	for _, drawn := range drawnApart(cellsByLine(g.lines[band.start:band.end])) {
		drawn = span{band.start + drawn.start, band.start + drawn.end}
		lines := make([]span, drawn.count())
		for i := range lines {
			lines[i] = span{drawn.start + i, drawn.start + i + 1}
		}
		if len(lines) > 1 && g.isDrawnByColumn(lines) {
			rows = append(rows, lines...)
		} else {
			rows = append(rows, g.joinRows(lines, func(_, next span) bool { return !g.opensRow(next.start, drawn) })...)
		}
	}
	return g.joinRows(rows, g.continuesRow)
}

// opensRow reports whether line i starts several cells afresh, under more white space than the lines of a cell have.
func (g *grid) opensRow(i int, within span) bool {
	const wider = 1.3
	c := g.contentsOf(span{i, i + 1})
	step := func(i int) float32 { return (g.lines[i-1].base - g.lines[i].base) / g.lines[i].size }
	tightest := step(i)
	for j := within.start + 1; j < within.end; j++ {
		if !areStaggered(&g.lines[j-1], &g.lines[j]) {
			tightest = min(tightest, step(j))
		}
	}
	return (c.text&^c.small).count() > 1 && c.small == 0 && step(i) > wider*tightest
}

// isDrawnByColumn reports whether lines that were drawn together are many rows, and not one tall one.
func (g *grid) isDrawnByColumn(lines []span) bool {
	const fewestLines, tallestRow, leastFresh = 4, 60, 0.8
	isFresh := func(l span) bool { return g.isFull(l) && !startsSmall(g.lines[l.start].text) }
	areFresh := len(lines) >= fewestLines && share(countFunc(lines, isFresh), len(lines)) >= leastFresh
	return g.areRecords(lines) || areFresh || g.areLabelsAndValues(lines) || len(lines) > tallestRow
}

// areLabelsAndValues reports whether each line is a label and one value, as "Date due" and "April 2". They could
// as well be a row whose cells wrap, as "Clerk / Acme" beside "May 2024 – / June 2026". So labels with no
// colon must open the grid and have one style, and if there are only two, their values need digits.
func (g *grid) areLabelsAndValues(lines []span) bool {
	opensGrid, labelStyle := lines[0].start == 0, g.lines[lines[0].start].cells[0].style()
	return !slices.ContainsFunc(lines, func(l span) bool {
		cells := g.lines[l.start].cells
		if len(cells) != 2 || !unicode.IsUpper(firstRune(cells[0].text)) {
			return true
		}
		hasColon, hasDigit := lastRune(cells[0].text) == ':', strings.ContainsFunc(cells[1].text, unicode.IsDigit)
		isLabel := opensGrid && cells[0].style() == labelStyle
		isValue := !startsSmall(cells[1].text) && (hasDigit || len(lines) > fewRows)
		isPair := hasColon || isLabel && isValue
		return !isPair
	})
}

func (g *grid) joinRows(rows []span, belongs func(row, next span) bool) (joined []span) {
	const tallestRow = 100 // lines, which bounds the cost of belongs
	for _, next := range rows {
		if last := len(joined) - 1; last >= 0 && joined[last].count() < tallestRow && belongs(joined[last], next) {
			joined[last].end = next.end
		} else {
			joined = append(joined, next)
		}
	}
	return joined
}

// columnSet has a bit for each column.
type columnSet uint64

const firstColumn, allColumns = columnSet(1), ^columnSet(0)

func (s columnSet) count() int { return bits.OnesCount64(uint64(s)) }

// contents says which columns of a row have text, which start with a figure, and which in lower case.
type contents struct{ text, figures, small columnSet }

func (g *grid) contentsOf(row span) (c contents) {
	for i := row.start; i < row.end; i++ {
		for j := range g.lines[i].cells {
			cell := &g.lines[i].cells[j]
			column := firstColumn << g.columnsOf(cell).start
			switch {
			case c.text&column != 0:
			case isFigure(cell.text):
				c.figures |= column
			case startsSmall(cell.text):
				c.small |= column
			}
			c.text |= column
		}
	}
	return c
}

func startsSmall(text string) bool { return unicode.IsLower(firstRune(text)) || firstRune(text) == '(' }

// isFull reports whether a row has text in the first column and in most others.
func (g *grid) isFull(row span) bool {
	text := g.contentsOf(row).text
	return text&firstColumn != 0 && text.count() > max(1, (len(g.gutters)+1)/2)
}

func (g *grid) areAllFull(rows []span) bool { return countFunc(rows, g.isFull) == len(rows) }

// areRecords reports whether several rows have a label or figure of their own and a figure in one same column.
func (g *grid) areRecords(rows []span) bool {
	var seen columnSet
	for _, row := range rows {
		c := g.contentsOf(row)
		if c.text.count() < 2 || c.text&firstColumn == 0 && c.figures.count() < 2 {
			continue
		}
		if seen&c.figures != 0 {
			return true
		}
		seen |= c.figures
	}
	return false
}

// fansOut reports whether next has two cells under one of row, as "2024" and "2025" under "Year".
func (g *grid) fansOut(row, next span) bool {
	above, below := g.contentsOf(row).text&^firstColumn, g.contentsOf(next).text&^firstColumn
	if standsBetween := above.count() < below.count() && above != 0 && above&below == 0; standsBetween {
		return !areStaggered(&g.lines[row.end-1], &g.lines[next.start])
	}
	return slices.ContainsFunc(g.lines[row.end-1].cells, func(cell fragment) bool {
		columns := g.columnsOf(&cell)
		return (below & setOf(columns)).count() > 1
	})
}

// widestWrap is the most that the lines of one cell stand apart, in ems.
const widestWrap = 1.6

// continuesRow reports whether next holds only the further lines of row's cells.
func (g *grid) continuesRow(row, next span) bool {
	upper, lower := &g.lines[row.end-1], &g.lines[next.start]
	above, below := g.contentsOf(row), g.contentsOf(next)
	step := (upper.base - lower.base) / lower.size
	isUnderText := below.text&^above.text == 0
	switch {
	case above.figures&below.figures != 0 || g.fansOut(row, next):
		return false
	case areStaggered(upper, lower):
		return true
	case step > widestWrap:
		// Double spaced: "Holds the two / plates", with each cell going on in lower case and some not at all.
		allGoOn := below.small == below.text && above.small&below.small == 0
		return step < 2*widestWrap && allGoOn && isUnderText && below.text != above.text
	case below.text&firstColumn == 0:
		// "Holds the two / plates", but not a full row under a label that spans several.
		isShort := below.text.count() == 1 || below.text != above.text&^firstColumn
		wrapsWords := isUnderText && below.figures == 0
		return wrapsWords && (isShort || below.small != 0) || g.isHeaderLine(row, below)
	case below.small&firstColumn != 0 && above.small&firstColumn == 0 && above.text&firstColumn != 0:
		// "Compliances with / imprisonment  461", but not "Cauchy  cauchy / gamma  gamma". Several cells
		// go on only if they start in lower case and were not drawn line by line.
		continued := below.text & above.text
		return continued == firstColumn || continued&^below.small == 0 && lower.first < upper.last
	}
	return below.text == firstColumn && g.isTight(next.start) || below.text != firstColumn && g.isHeaderLine(row, below)
}

// isHeaderLine reports whether a line of words stands between the first row and rows of figures, as "in millions" does.
func (g *grid) isHeaderLine(row span, line contents) bool {
	const tallestHeader = 3
	if row.start > 0 || row.end >= tallestHeader || line.figures != 0 || g.contentsOf(row).text == firstColumn {
		return false
	}
	last := g.contentsOf(span{len(g.lines) - 1, len(g.lines)})
	return isMost((last.figures&line.text).count(), line.text.count()) && g.contentsOf(row).text&line.text != 0
}

// isTight reports whether a line is nearer to the one above than the next is to it, as in a padded cell.
func (g *grid) isTight(i int) bool {
	const padded = 1.15
	return i+1 < len(g.lines) && (g.lines[i-1].base-g.lines[i].base)*padded < g.lines[i].base-g.lines[i+1].base
}
