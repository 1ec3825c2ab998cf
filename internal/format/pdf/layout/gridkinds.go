package layout

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/safefetch/safefetch/internal/document"
)

// This file judges what a grid is: a table, or one of the things that only look like one.

// How full a grid is, as the share of its cells that have text. A table has more than sparse, or
// more than mostly where little else speaks for it. One with more than dense is no chart.
const sparse, mostly, dense = 0.35, 0.7, 0.8

// fewRows can line up by chance, so a table of no more needs other signs.
const fewRows = 2

// isFramedTable reports whether the text in a frame is a table.
func (g *grid) isFramedTable(f frame, art *artwork) bool {
	if len(g.gutters) == 0 {
		return g.isBoxedList()
	}
	// A form has only its heads and labels.
	isForm := len(g.rows) > 1 && g.contentsOf(g.rows[0]).text.count() >= max(2, len(g.gutters)) && g.fullness(firstColumn) > mostly
	isFilled := g.splitRows() >= fewRows && g.fullness(allColumns) > sparse
	if isDrawn := f.isGrid && g.ruledGutters > 0; !isDrawn && (g.isOtherText() || g.hasProse(f.box)) {
		return false
	}
	return (isForm || isFilled) && !g.isChart(art) && !g.isContents()
}

// isAlignedTable reports whether text with nothing but its alignment to show for it is a table.
func (g *grid) isAlignedTable(art *artwork) bool {
	// The fewer its rows, the fuller it must be.
	rows, fullness := g.splitRows(), g.fullness(allColumns)
	isFilled := rows > fewRows && fullness > sparse || rows == fewRows && fullness > mostly
	isOneSize := rows > fewRows || sameSize(g.lines[0].size, g.lines[len(g.lines)-1].size)
	return isFilled && isOneSize && !g.onlyLooksAligned(art)
}

// onlyLooksAligned reports whether something other than a table explains the grid's columns.
func (g *grid) onlyLooksAligned(art *artwork) bool {
	return g.isStretchedProse() || g.isOtherText() || g.isChart(art) || g.isContents()
}

// isOtherText reports whether the grid is one of the other things whose lines keep to columns.
func (g *grid) isOtherText() bool {
	return g.isList() || g.isMathematics() || g.isSource() || g.hasSideLabels() || g.isRagged()
}

// isSource reports whether the lines are a program's: monospaced, or mostly ending as statements do.
func (g *grid) isSource() bool {
	const leastStatements, leastMono = 0.4, 2.0 / 3 // of the lines
	statements := countFunc(g.lines, func(l line) bool { return strings.ContainsRune(";{}", lastRune(l.text)) })
	mono := countFunc(g.lines, func(l line) bool { return l.isMono() })
	return share(statements, len(g.lines)) >= leastStatements || share(mono, len(g.lines)) >= leastMono
}

// hasSideLabels reports whether the first line ends in a label such as "[Function]", which no header is.
func (g *grid) hasSideLabels() bool {
	last := g.lines[0].cells[len(g.lines[0].cells)-1].text
	return strings.HasPrefix(last, "[") && strings.HasSuffix(last, "]") && !isFigure(last)
}

// hasAxis reports whether the first column counts down in even steps, as "80, 60, 40, 20" does at the side of a chart.
func (g *grid) hasAxis() bool {
	const fewestTicks, tolerance = 4, 0.01
	var ticks []float64
	for i := range g.lines {
		if first := &g.lines[i].cells[0]; g.columnsOf(first).start == 0 {
			tick, err := strconv.ParseFloat(strings.ReplaceAll(strings.TrimRight(first.text, "%"), ",", ""), 64)
			if err == nil {
				ticks = append(ticks, tick)
			}
		}
	}
	for i := 2; i < len(ticks); i++ {
		if step := ticks[0] - ticks[1]; step <= 0 || math.Abs(ticks[i-1]-ticks[i]-step) > tolerance*step {
			return false
		}
	}
	return len(ticks) >= fewestTicks && ticks[0] < document.EarliestYear
}

// isRagged reports whether so many lines under the header run over a gutter that the gaps line up only by chance.
func (g *grid) isRagged() bool {
	const headLines, mostOverruns = 2, 0.25
	overruns := countFunc(g.lines[min(headLines, len(g.lines)):], func(l line) bool {
		return len(l.cells) > 1 && slices.ContainsFunc(l.cells, func(cell fragment) bool { return g.columnsOf(&cell).count() > 1 })
	})
	return overruns > 1 && share(overruns, len(g.lines)) > mostOverruns
}

// hasProse reports whether a frame has a caption or a paragraph across it, as a panel or a page's border has.
func (g *grid) hasProse(box Rect) bool {
	const leastWidth, mostAcross = 0.7, 0.2 // of the frame, and of its lines
	across := countFunc(g.lines, func(l line) bool { return len(l.cells) == 1 && l.width() > leastWidth*box.Width() })
	hasCaption := slices.ContainsFunc(g.lines[1:], func(l line) bool { return len(l.cells) == 1 && isCaption(l.text) })
	return share(across, len(g.lines)) > mostAcross || hasCaption
}

// isBoxedList reports whether the grid is a table of one column: short rows, each in a box of its own.
func (g *grid) isBoxedList() bool {
	const fewestRows, linesPerRow, sides = 4, 2, 2
	drawn := func(rules []rule) int { return countFunc(rules, func(r rule) bool { return !r.isEdge }) }
	isBoxed := drawn(g.across) == len(g.rows)+1 && drawn(g.down) == sides
	return isBoxed && len(g.rows) >= fewestRows && len(g.lines) <= linesPerRow*len(g.rows)
}

// splitRows counts the rows with text in several columns.
func (g *grid) splitRows() int {
	return countFunc(g.rows, func(row span) bool { return g.contentsOf(row).text.count() > 1 })
}

// fullness is the share of the cells in some columns that have text.
func (g *grid) fullness(columns columnSet) float32 {
	columns &= setOf(span{0, len(g.gutters) + 1})
	filled := 0
	for _, row := range g.rows {
		filled += (g.contentsOf(row).text & columns).count()
	}
	return float32(filled) / float32(len(g.rows)*columns.count())
}

// isChart reports whether the text is the labels of a figure, which leave most places of a grid empty.
func (g *grid) isChart(art *artwork) bool {
	const leastLabels, leastFigure = 1.0 / 3, 0.25 // of the cells, and of the area
	labels, all, box := 0, 0, g.box()
	for i := range g.lines {
		all += len(g.lines[i].cells)
		labels += countFunc(g.lines[i].cells, func(cell fragment) bool { return art.isLabel(&cell) })
	}
	isRegular := len(g.rows) > fewRows && g.fullness(allColumns) > dense
	hasLegend := slices.ContainsFunc(art.figures, func(figure Rect) bool {
		return box.HoldsMiddleOf(figure) && figure.Area() > leastFigure*box.Area()
	})
	return (share(labels, all) >= leastLabels || hasLegend || g.hasAxis()) && !isRegular
}

// isList reports whether the first of two columns, which have no header, holds only the
// markers of items, or the numbers of notes or sections.
func (g *grid) isList() bool {
	const mostOthers = 0.25 // for each line with a marker
	markers, others, previous := 0, 0, 0
	for i := range g.lines {
		l := &g.lines[i]
		first := l.cells[0].text
		number, rest := cutNoteNumber(first)
		isNextNumber := number > 0 && rest == "" && (previous == 0 || number == previous+1)
		isNumberAndText := len(l.cells) == 2 && !isFigure(l.cells[1].text)
		isSectionNumber := l.isBold() && isNumbering(first)
		switch {
		case isMarker(first) || len(l.cells) == 1 && opensItem(first):
			markers++
		case len(l.cells) == 1:
		case isNumberAndText && (isNextNumber || isSectionNumber):
			markers, previous = markers+1, number
		case i == 0:
			return false
		default:
			others++
		}
	}
	return share(others, markers) < mostOthers && (len(g.gutters) == 1 || g.fullness(allColumns) < mostly)
}

// isMathematics reports whether the lines are displayed formulas, whose parts and numbers line up too.
func (g *grid) isMathematics() bool {
	split := countFunc(g.lines, func(l line) bool { return len(l.cells) > 1 })
	formulas := countFunc(g.lines, func(l line) bool {
		return l.isFormula() || isEquationNumber(l.cells[len(l.cells)-1].text) && l.math > 0
	})
	hasHeader := len(g.rows) > fewRows && g.areAllFull(g.rows) && g.lines[0].math == 0
	return isMost(formulas, split) && !hasHeader
}

// isEquationNumber reports whether text is like "(3.15a)".
func isEquationNumber(text string) bool {
	return strings.HasPrefix(text, "(") && strings.HasSuffix(text, ")") && isFigure(text)
}

// isContents reports whether the rows are titles with rising page numbers, and no header.
func (g *grid) isContents() bool {
	const fewestEntries = 3
	const mostGutters = 3 // after a chapter's number, a section's, and the title
	if len(g.gutters) == 0 || len(g.gutters) > mostGutters {
		return false
	}
	entries, previous := 0, 0
	for i := range g.lines {
		cells := g.lines[i].cells
		last := &cells[len(cells)-1]
		if g.columnsOf(last).start < len(g.gutters) {
			continue
		}
		number, err := strconv.Atoi(last.text)
		hasTitle := len(cells) == 1 || len(cells) <= mostGutters && !isFigure(cells[len(cells)-2].text)
		isNextPage := isRoman(last.text) || err == nil && number >= previous && number < document.EarliestYear
		if !hasTitle || !isNextPage {
			return false
		}
		entries, previous = entries+1, max(previous, number)
	}
	return entries >= fewestEntries || entries > 0 && slices.ContainsFunc(g.lines, func(l line) bool { return hasLeader(l.text) })
}

// areTextsSideBySide reports whether each column is a text of its own, as a caption beside
// a paragraph: they have words, and make no rows.
func (g *grid) areTextsSideBySide() bool {
	const fewestWords = 3
	hasWords := slices.ContainsFunc(g.lines, func(l line) bool { return wordCount(l.cells[0].text) >= fewestWords })
	hasFormula := slices.ContainsFunc(g.lines, func(l line) bool { return l.isFormula() })
	makesNoRows := g.splitRows() < fewRows && len(g.lines) > fewRows
	return makesNoRows && hasWords && !hasFormula && !g.isList()
}

// isStretchedProse reports whether the grid is a few justified lines whose wide spaces happen to line up.
func (g *grid) isStretchedProse() bool {
	const fewLines, fewestWords, widestSpace = 3, 6, 1.6 // the last in ems
	hasRealGap := func(l line) bool { return len(l.cells) > 1 && l.cells[1].left-l.cells[0].right > widestSpace*l.size }
	isWordy := func(l line) bool { return wordCount(l.text) >= fewestWords }
	isShortProse := len(g.lines) <= fewLines && countFunc(g.lines, isWordy) == len(g.lines)
	return isShortProse && !slices.ContainsFunc(g.lines, hasRealGap) && !g.areRecords(g.rows)
}
