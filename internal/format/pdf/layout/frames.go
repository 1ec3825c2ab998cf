package layout

import (
	"cmp"
	"context"
	"slices"
)

// frame is an area that drawn lines or shading mark out, and that may be a table.
type frame struct {
	box Rect
	// isGrid says that lines divide it both across and down.
	isGrid bool
}

// mostFrames bounds the areas of one page that are tried.
const mostFrames = 150

// takeFramedTables replaces the text of each table that is drawn with lines or shading
// by one fragment that stands for it, so that its columns are not taken for the page's.
func takeFramedTables(ctx context.Context, frags []fragment, art *artwork) []fragment {
	frames := stacked(connected(art.ruling), frags)
	// Closed grids come first, and of them the inner. Of the rest, a table comes before the short rules in its header.
	rank := map[frame]float32{}
	for _, f := range frames {
		rank[f] = 1 / (1 + f.box.Area())
		if isClosed(f, art.ruling) {
			rank[f] = -rank[f]
		}
	}
	slices.SortStableFunc(frames, func(a, b frame) int { return cmp.Compare(rank[a], rank[b]) })
	for _, frame := range frames {
		if ctx.Err() != nil {
			break
		}
		inside := textIn(frame.box, frags)
		holdsTable := slices.ContainsFunc(frags, func(f fragment) bool { return f.table != nil && f.liesIn(frame.box) })
		if len(inside) < 2 || len(inside) > mostTableCells || holdsTable {
			continue
		}
		box := frame.box
		if !isClosed(frame, art.ruling) {
			box = withAlignedLines(box, frags, art.ruling)
			inside = textIn(box, frags)
		}
		if g := newGrid(inside, art.within(box)); g.isFramedTable(frame, art) {
			frags = replaceByTable(frags, g.cells(), func(f fragment) bool { return f.table == nil && f.liesIn(box) })
		}
	}
	return frags
}

func textIn(box Rect, frags []fragment) (inside []fragment) {
	for i := range frags {
		if f := &frags[i]; f.table == nil && f.liesIn(box) {
			inside = append(inside, *f)
		}
	}
	return inside
}

// replaceByTable puts one fragment for a table in the place of its text, of which there must be some.
func replaceByTable(frags []fragment, cells [][]Cell, isPart func(fragment) bool) []fragment {
	whole := frags[slices.IndexFunc(frags, isPart)]
	whole = fragment{left: whole.left, right: whole.right, base: whole.base, size: whole.size, first: whole.first, table: cells}
	frags = slices.DeleteFunc(frags, func(f fragment) bool {
		if !isPart(f) {
			return false
		}
		whole.left, whole.right, whole.base = min(whole.left, f.left), max(whole.right, f.right), max(whole.base, f.base)
		whole.first, whole.chars = min(whole.first, f.first), whole.chars+f.chars
		return true
	})
	whole.last = whole.first
	return append(frags, whole)
}

// connected returns the areas of the rules that touch each other, from the top down.
// A rule across the page that touches none is an area with no height.
func connected(r ruling) (frames []frame) {
	group := make([]int, len(r.across)+len(r.down))
	for i := range group {
		group[i] = i
	}
	root := func(i int) int {
		for ; group[i] != i; i = group[i] {
			group[i] = group[group[i]]
		}
		return i
	}
	for i, across := range r.across {
		for j, down := range r.down {
			if across.box().Grown(slack).Overlaps(Rect{down.at, down.from, down.at, down.to}) {
				group[root(len(r.across)+j)] = root(i)
			}
		}
	}
	index := map[int]int{}
	for i, across := range r.across {
		at, known := index[root(i)]
		if !known {
			at, frames = len(frames), append(frames, frame{box: across.box()})
			index[root(i)] = at
		}
		frames[at].box = frames[at].box.Union(across.box())
	}
	for j, down := range r.down {
		if at, known := index[root(len(r.across)+j)]; known {
			f := &frames[at]
			isInner := down.at > f.box.Left+wideSlack && down.at < f.box.Right-wideSlack
			f.isGrid = f.isGrid || isInner
			f.box = f.box.Union(Rect{down.at, down.from, down.at, down.to})
		}
	}
	const narrowest = 60 // points
	frames = slices.DeleteFunc(frames, func(f frame) bool { return f.box.Width() < narrowest })
	slices.SortStableFunc(frames, func(a, b frame) int { return cmp.Compare(b.box.Top, a.box.Top) })
	return frames[:min(len(frames), mostFrames)]
}

// box is the place of a rule that runs across the page.
func (r rule) box() Rect { return Rect{r.from, r.at, r.to, r.at} }

// stacked joins frames of one width that have only rows of cells between them: the
// three rules of a table in a journal, or the stripes of one with every other row shaded.
func stacked(frames []frame, frags []fragment) (stacks []frame) {
	for _, next := range frames {
		above := -1
		for i, stack := range stacks {
			if isAsWide := abs(stack.box.Left-next.box.Left)+abs(stack.box.Right-next.box.Right) < 2*wideSlack; isAsWide {
				above = i
			}
		}
		if above < 0 || !areRowsBetween(stacks[above].box, next.box, frags) {
			stacks = append(stacks, next)
			continue
		}
		stacks[above] = frame{stacks[above].box.Union(next.box), stacks[above].isGrid || next.isGrid}
	}
	return stacks
}

// areRowsBetween reports whether what stands between two frames could be rows of a table that both belong to.
func areRowsBetween(upper, lower Rect, frags []fragment) bool {
	const (
		doubleRule      = 8   // points
		widestBreak     = 4   // ems
		tallestLabelRow = 2.5 // ems, for one such as "Assets" between two rules
	)
	gap := Rect{upper.Left, lower.Top, upper.Right, upper.Bottom}
	if gap.Height() < doubleRule {
		return true
	}
	all := rows(textIn(gap, frags))
	if len(all) == 0 {
		return false
	}
	split, above := 0, gap.Top
	for _, row := range all {
		row = cellsOf(row)
		first, last := &row[0], &row[len(row)-1]
		sticksOut := first.left < gap.Left-first.size || last.right > gap.Right+first.size
		fillsWidth := len(row) == 1 && first.width() > fullLine*gap.Width()
		if sticksOut || fillsWidth || isCaption(first.text) || above-first.base > widestBreak*first.size {
			return false
		}
		above = first.base
		if len(row) > 1 {
			split++
		}
	}
	size := all[0][0].size
	isLabelRow := len(all) == 1 && gap.Height() < tallestLabelRow*size
	return (split > 0 || isLabelRow) && above-gap.Bottom < widestBreak*size && !areTextColumns(all, gap.middle())
}

// areTextColumns reports whether rows are the two columns of a page, between the rules of its head and foot.
func areTextColumns(all [][]fragment, middle float32) bool {
	const fewestLines = 8
	left, right := sides(all, middle-all[0][0].size)
	return len(all) >= fewestLines && isProse(left) && isProse(right)
}

// isClosed reports whether a frame is a grid with lines drawn all round it, which has all of its table inside.
func isClosed(f frame, r ruling) bool {
	hasLine := func(rules []rule, at float32) bool {
		return slices.ContainsFunc(between(rules, at-wideSlack, at+wideSlack), func(line rule) bool { return !line.isEdge })
	}
	r = r.within(f.box)
	return f.isGrid && hasLine(r.down, f.box.Left) && hasLine(r.down, f.box.Right) && hasLine(r.across, f.box.Top)
}

// withAlignedLines extends a frame over the lines above and below that keep to its
// columns: a header over the first rule, or the rows under a shaded header.
func withAlignedLines(box Rect, frags []fragment, r ruling) Rect {
	g := newGrid(textIn(box, frags), r.within(box))
	if len(g.gutters) == 0 {
		return box
	}
	var above, below [][]fragment
	isAside := func(f fragment) bool { return f.right < box.Left || f.left > box.Right }
	for _, row := range rows(slices.DeleteFunc(slices.Clone(frags), isAside)) {
		if y := row[0].middleY(); y > box.Top {
			above = append(above, row)
		} else if y < box.Bottom {
			below = append(below, row)
		}
	}
	slices.Reverse(above)
	size := g.lines[0].size
	top, bottom := max(g.lines[0].base, box.Top-size), min(g.lines[len(g.lines)-1].base, box.Bottom+size/2)
	for _, row := range slices.Concat(g.aligned(above, box, top), g.aligned(below, box, bottom)) {
		for i := range row {
			box.Top, box.Bottom = max(box.Top, row[i].base+ascent*row[i].size), min(box.Bottom, row[i].base)
		}
	}
	return box
}

// aligned returns those of the rows, which lead away from the baseline at base, that belong to the grid.
func (g *grid) aligned(all [][]fragment, box Rect, base float32) [][]fragment {
	const (
		wrappedStep, widestStep = 1.35, 2.6 // ems between the lines of a cell, and between rows
		mostUnproven            = 3         // lines with one cell
	)
	taken, extents := 0, g.columnExtents()
	spansColumns := func(f fragment) bool {
		return countFunc(extents, func(column interval) bool { return f.left < column.to && f.right > column.from }) > 1
	}
	for i, row := range all {
		row = g.cutAtGutters(cellsOf(row))
		first, last := &row[0], &row[len(row)-1]
		sticksOut := first.left < box.Left-first.size || last.right > box.Right+first.size
		isAbove := first.base > base
		step := abs(base-first.base) / first.size
		isOther := isCaption(first.text) || isLoneItem(row) || hasTable(row)
		if sticksOut || isOther || step > widestStep || i-taken > mostUnproven {
			break
		}
		// Only a head over the columns of figures, such as "Year ended", may span some.
		isHead := isAbove && first.left > g.gutters[0] && sameSize(first.size, g.lines[0].size)
		if !isHead && slices.ContainsFunc(row, spansColumns) {
			break
		}
		isSplit := g.columnsOf(first) != g.columnsOf(last)
		wraps := step < wrappedStep && (first.left > g.gutters[0] || startsSmall(first.text))
		isRestOfRow := taken == i && i > 0 && (isHead || wraps)
		base = first.base
		if isSplit || isRestOfRow {
			taken = i + 1
		}
	}
	return all[:taken]
}

func hasTable(row []fragment) bool {
	return slices.ContainsFunc(row, func(f fragment) bool { return f.table != nil })
}
