package layout

import "slices"

// A highlight is a shade or a box that marks a few cells of a table. One cell in red says nothing
// of where the other rows and columns end, so its sides are no rules.

// withoutHighlightShades finds lone shades, even where they touch a table's rule.
func withoutHighlightShades(shades []Shape, frags []fragment) []Shape {
	if len(shades) > mostFrames {
		return shades
	}
	areas := make([]Rect, len(shades))
	for i := range shades {
		areas[i] = shades[i].Box
	}
	return slices.DeleteFunc(slices.Clone(shades), func(s Shape) bool {
		standsAlone := countFunc(areas, s.Box.Grown(slack).Overlaps) == 1
		return standsAlone && isHighlight(s.Box, areas, frags)
	})
}

// withoutHighlightBoxes finds drawn boxes and groups of shades that touch no longer rule.
func withoutHighlightBoxes(r ruling, frags []fragment) ruling {
	var areas []Rect
	for _, f := range connected(r) {
		areas = append(areas, f.box)
	}
	for _, area := range areas {
		if isHighlight(area, areas, frags) {
			box := area.Grown(slack)
			r.across = slices.DeleteFunc(r.across, func(line rule) bool { return box.Contains(line.box()) })
			r.down = slices.DeleteFunc(r.down, func(line rule) bool { return box.Contains(Rect{line.at, line.from, line.at, line.to}) })
		}
	}
	return r
}

// isHighlight reports whether an area holds a part of a row or two, and the row goes on outside all
// of the areas. The fragments are in the order of drawing.
func isHighlight(area Rect, all []Rect, frags []fragment) bool {
	const tallest = 5 // ems
	goesOnAt := func(f *fragment, i int) bool {
		isLevel := i >= 0 && i < len(frags) && abs(frags[i].base-f.base) < scriptShift*f.size
		return isLevel && !frags[i].liesIn(area) && !slices.ContainsFunc(all, frags[i].liesIn)
	}
	for i := range frags {
		f := &frags[i]
		if f.liesIn(area) && area.Height() < tallest*f.size && (goesOnAt(f, i-1) || goesOnAt(f, i+1)) {
			return true
		}
	}
	return false
}
