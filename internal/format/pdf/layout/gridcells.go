package layout

import (
	"slices"
	"strings"
)

// piece is a line of a cell, with the rows and columns that the cell covers.
type piece struct {
	*fragment
	rows, columns span
}

// cells returns the grid's text as a table.
func (g *grid) cells() [][]Cell {
	var pieces []piece
	extents := g.columnExtents()
	for r, row := range g.rows {
		filled, isHead := g.contentsOf(row).text, g.isHeadRow(r)
		for i := row.start; i < row.end; i++ {
			for j := range g.lines[i].cells {
				p := piece{fragment: &g.lines[i].cells[j], rows: span{r, r + 1}}
				p.columns = g.columnsOf(p.fragment)
				if isHead {
					p.columns = g.headColumns(p, filled, extents)
				}
				// A label that runs on into empty cells is said once.
				isAloneInRow := p.columns.start == 0 && filled == firstColumn
				isUnruledText := !isHead && g.ruledGutters == 0 && !isFigure(p.text)
				isLabel := isAloneInRow || isUnruledText
				if overlaps := (filled & setOf(p.columns)).count() > 1; isLabel || overlaps {
					p.columns.end = p.columns.start + 1
				}
				if p.columns.count() == 1 {
					p.rows = g.mergedRows(r, p.columns.start, extents[p.columns.start].middle())
				}
				pieces = append(pieces, p)
			}
		}
	}
	return assemble(pieces, len(g.rows), len(g.gutters)+1)
}

func setOf(columns span) columnSet { return firstColumn<<columns.end - firstColumn<<columns.start }

// columnExtents returns where each column's text stands.
func (g *grid) columnExtents() []interval {
	extents := slices.Repeat([]interval{nowhere()}, len(g.gutters)+1)
	for i := range g.lines {
		for j := range g.lines[i].cells {
			cell := &g.lines[i].cells[j]
			if columns := g.columnsOf(cell); columns.count() == 1 {
				e := &extents[columns.start]
				e.from, e.to = min(e.from, cell.left), max(e.to, cell.right)
			}
		}
	}
	return extents
}

// isHeadRow reports whether a row may have heads over several columns: it is near the
// top, and has fewer cells than the next two, as "Year ended" over "2024" and "2025".
func (g *grid) isHeadRow(r int) bool {
	const mostHeadRows, rowsCompared = 3, 2
	if r >= mostHeadRows || r+1 == len(g.rows) {
		return false
	}
	below := g.contentsOf(span{g.rows[r].end, g.rows[min(r+rowsCompared, len(g.rows)-1)].end})
	own := g.contentsOf(g.rows[r])
	hasLabelAbove := r > 0 && g.contentsOf(span{0, g.rows[r].start}).text&firstColumn != 0
	isData := own.text&firstColumn != 0 && (hasLabelAbove || r > 0 && own.figures != 0)
	return own.text.count() < below.text.count() && !isData
}

// headColumns widens a head over the empty cells beside it, as far as the lines around it, the
// short rule under it or its being centered shows that it reaches.
func (g *grid) headColumns(p piece, filled columnSet, extents []interval) span {
	own, row := p.columns, g.rows[p.rows.start]
	filled &^= setOf(own)
	free := own
	isOpen := func(column, gutter int) bool {
		x := g.gutters[gutter]
		return filled&(firstColumn<<column) == 0 && !g.isRuledAt(interval{x - slack, x + slack}, p.fragment)
	}
	for free.start > 1 && isOpen(free.start-1, free.start-1) {
		free.start--
	}
	for free.end < len(extents) && isOpen(free.end, free.end-1) {
		free.end++
	}
	if free == own || own.start == 0 {
		return own
	}
	reach := g.underlined(p, row)
	if reach.count() > 1 && reach.start >= free.start && reach.end <= free.end {
		return span{min(reach.start, own.start), max(reach.end, own.end)}
	}
	// Repeating a value in the empty cells of a row of data would invent facts. A header of
	// two rows names its first column only once.
	bothHaveLabels := filled&g.contentsOf(g.rows[p.rows.start+1]).text&firstColumn != 0
	if bothHaveLabels && own.count() == 1 {
		return own
	}
	isWalled := func(gutter int) bool {
		return gutter == len(g.gutters) || g.isRuledAt(interval{g.gutters[gutter] - slack, g.gutters[gutter] + slack}, p.fragment)
	}
	if isWalled(free.start-1) && isWalled(free.end-1) {
		return free
	}
	offCenter := func(s span) float32 { return abs(extents[s.start].from + extents[s.end-1].to - p.left - p.right) }
	isUnderlined := func(column int) bool {
		return separates(g.across, g.lines[row.end].middleY(), p.middleY(), extents[column].middle())
	}
	const mostOffCenter = 0.2 // of the width of the columns
	best := own
	for start := free.start; start <= own.start; start++ {
		for end := own.end; end <= free.end; end++ {
			wider := span{start, end}
			isBetter := offCenter(wider) < min(offCenter(best)-p.size, mostOffCenter*(extents[end-1].to-extents[start].from))
			isAsGood := offCenter(wider) < p.size && wider.count() > best.count() && isUnderlined(start) && isUnderlined(end-1)
			if isBetter || isAsGood {
				best = wider
			}
		}
	}
	return best
}

// underlined returns the columns that the rule under a head reaches over, if there is one.
func (g *grid) underlined(p piece, row span) span {
	rules := between(g.across, g.lines[row.end].middleY(), p.middleY())
	at := slices.IndexFunc(rules, func(r rule) bool { return r.holds(p.left) || r.holds(p.right) })
	if at < 0 {
		return span{}
	}
	return span{g.columnAt(rules[at].from + p.size), g.columnAt(rules[at].to-p.size) + 1}
}

// mergedRows returns the rows that the cell in row r covers: those between which a rule is
// drawn in other columns but not at x, in a grid with lines down its side.
func (g *grid) mergedRows(r, column int, x float32) span {
	const tallestMerge = 50
	merged := span{r, r + 1}
	// Beside some shaded cells, a column with no lines at all has none left out.
	if len(g.gutters) == 0 || !separates(g.across, -farthest, farthest, x) {
		return merged
	}
	side := g.gutters[min(column, len(g.gutters)-1)]
	isOpenAbove := func(r int) bool {
		upper, lower := &g.lines[g.rows[r].start-1], &g.lines[g.rows[r].start]
		rules := between(g.across, lower.middleY(), upper.middleY())
		isRuledElsewhere := len(rules) > 0 && !separates(rules, -farthest, farthest, x)
		if !isRuledElsewhere || !separates(g.down, side-slack, side+slack, rules[0].at) {
			return false
		}
		// Two figures are two cells, whatever is drawn.
		both := g.contentsOf(g.rows[r-1]).figures & g.contentsOf(g.rows[r]).figures
		return both&(firstColumn<<column) == 0
	}
	for merged.start > 0 && merged.count() < tallestMerge && isOpenAbove(merged.start) {
		merged.start--
	}
	for merged.end < len(g.rows) && merged.count() < tallestMerge && isOpenAbove(merged.end) {
		merged.end++
	}
	return merged
}

// assemble makes a table of pieces. One that starts where a cell already is joins that cell as a line.
func assemble(pieces []piece, height, width int) [][]Cell {
	type slot struct {
		Cell
		lines []string
		// owner is the slot at the top left of the cell that covers this one.
		owner *slot
	}
	slots := make([]slot, height*width)
	isFree := func(row int, columns span) bool {
		return !slices.ContainsFunc(slots[row*width:][columns.start:columns.end], func(s slot) bool { return s.owner != nil })
	}
	for _, p := range pieces {
		first := &slots[p.rows.start*width+p.columns.start]
		if first.owner == nil {
			if !isFree(p.rows.start, p.columns) {
				p.columns.end = p.columns.start + 1
			}
			for row := p.rows.start; row < p.rows.end && isFree(row, p.columns); row++ {
				for column := p.columns.start; column < p.columns.end; column++ {
					slots[row*width+column].owner = first
				}
				first.isBold, first.box = p.isBold(), p.box()
				first.Across, first.Down = p.columns.count(), first.Down+1
			}
		}
		first.owner.lines = append(first.owner.lines, withoutLeader(p.text))
		first.owner.box = first.owner.box.Union(p.box())
		first.owner.Links = append(first.owner.Links, p.links...)
	}
	table := make([][]Cell, height)
	for i := range slots {
		switch s := &slots[i]; s.owner {
		case nil:
			table[i/width] = append(table[i/width], Cell{Across: 1, Down: 1})
		case s:
			s.Text = strings.Join(s.lines, "\n")
			table[i/width] = append(table[i/width], s.Cell)
		}
	}
	return table
}

// withoutLeader drops the dots that lead from a label to its figures.
func withoutLeader(text string) string {
	if !hasLeader(text) {
		return text
	}
	return strings.TrimSpace(strings.TrimSuffix(shortenLeaders(text), "…"))
}
