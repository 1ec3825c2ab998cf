package layout

import (
	"cmp"
	"slices"
)

// artwork is what a page draws, turned and mirrored as its text is.
type artwork struct {
	page Rect
	ruling
	// figures are the charts and diagrams, and pictures those and the images that are large enough to mention.
	figures  []Rect
	pictures []Shape
}

// ruling is drawn lines and the edges of shaded areas, each list in the order of rule.at.
type ruling struct{ across, down []rule }

// rule is a line at a height, or at an x if it runs down the page.
type rule struct {
	at float32
	interval
	// isEdge says that it is only the edge of a shaded area.
	isEdge bool
}

const (
	// slack is how far apart, in points, lines can be that are meant to meet.
	slack = 2.5
	// wideSlack is how far a line can be from the side of an area, and still be its border.
	wideSlack = 2 * slack
	// mostRules bounds the lines of each direction. A page with more is a drawing.
	mostRules = 600
)

func newArtwork(sheet Sheet, angle int, mirrored bool, frags []fragment) *artwork {
	place := func(r Rect) Rect {
		r = turnedBox(r, angle)
		if mirrored {
			r.Left, r.Right = -r.Right, -r.Left
		}
		return r
	}
	art := &artwork{page: place(sheet.Bounds)}
	if isSlanted := angle%rightAngle != 0; isSlanted {
		return art
	}
	var byKind [Image + 1][]Shape
	for _, shape := range sheet.Shapes {
		shape.Box = place(shape.Box)
		if shape.Box.isFinite() && shape.Box.Overlaps(art.page) {
			byKind[shape.Kind] = append(byKind[shape.Kind], shape)
		}
	}
	shades := visibleShades(byKind[Shade], art.page)
	art.ruling = withoutHighlightBoxes(newRuling(byKind[Rule], withoutHighlightShades(shades, frags), frags), frags)
	art.findPictures(byKind[Curve], shades, byKind[Image], frags)
	return art
}

// isFilledBy reports whether an area covers so much of a page that it is its background.
func (r Rect) isFilledBy(area Rect) bool {
	const backgroundShare = 0.8
	return area.Area() > backgroundShare*r.Area()
}

// visibleShades leaves out the page's background, and shades on a shade of their own
// color: Word paints each line of a shaded cell again.
func visibleShades(shades []Shape, page Rect) (visible []Shape) {
	const (
		recent = 64 // the shades that are searched for one beneath
		bleed  = 1  // points
	)
	for _, shade := range shades {
		isRepainted := slices.ContainsFunc(visible[max(len(visible)-recent, 0):], func(under Shape) bool {
			return under.Color == shade.Color && under.Box.Grown(bleed).Contains(shade.Box)
		})
		if !page.isFilledBy(shade.Box) && !isRepainted && !shade.Color.IsWhite() {
			visible = append(visible, shade)
		}
	}
	return visible
}

func newRuling(lines, shades []Shape, frags []fragment) (r ruling) {
	for _, line := range lines {
		box := line.Box
		isUnseen := line.Color.IsWhite() && !slices.ContainsFunc(shades[:min(len(shades), mostRules)], func(s Shape) bool {
			return s.Box.Grown(slack).Overlaps(box)
		})
		switch {
		case isUnseen:
		case box.Width() >= box.Height():
			r.across = append(r.across, rule{at: box.middleY(), interval: interval{box.Left, box.Right}})
		default:
			r.down = append(r.down, rule{at: box.middle(), interval: interval{box.Bottom, box.Top}})
		}
	}
	for _, shade := range shades {
		box := shade.Box
		wide, high := interval{box.Left, box.Right}, interval{box.Bottom, box.Top}
		r.across = append(r.across, rule{box.Top, wide, true}, rule{box.Bottom, wide, true})
		r.down = append(r.down, rule{box.Left, high, true}, rule{box.Right, high, true})
	}
	r.across, r.down = joinRules(r.across), joinRules(r.down)
	if max(len(r.across), len(r.down)) > mostRules {
		return ruling{}
	}
	r.across = slices.DeleteFunc(r.across, func(line rule) bool { return isUnderline(line, frags) })
	return r
}

// joinRules makes one of pieces that lie end to end, as the borders of a row's cells do, and drops specks.
func joinRules(pieces []rule) (joined []rule) {
	const sameLine, shortest = 1.5, 5 // points
	slices.SortFunc(pieces, func(a, b rule) int { return cmp.Compare(a.at, b.at) })
	for len(pieces) > 0 {
		n := 1
		for n < len(pieces) && pieces[n].at-pieces[0].at < sameLine {
			n++
		}
		at, start := pieces[n/2].at, len(joined)
		slices.SortFunc(pieces[:n], func(a, b rule) int { return cmp.Compare(a.from, b.from) })
		for _, piece := range pieces[:n] {
			if last := len(joined) - 1; last >= start && piece.from <= joined[last].to+slack {
				joined[last].to, joined[last].isEdge = max(joined[last].to, piece.to), joined[last].isEdge && piece.isEdge
			} else {
				joined = append(joined, rule{at, piece.interval, piece.isEdge})
			}
		}
		pieces = pieces[n:]
	}
	return slices.DeleteFunc(joined, func(r rule) bool { return r.length() < shortest })
}

// isUnderline reports whether a rule runs under or through some text, and no farther.
func isUnderline(r rule, frags []fragment) bool {
	const lowest, highest, overhang = 0.3, 0.7, 1.0 / 3 // ems: under the baseline, over it, and at either end
	for i := range frags {
		f := &frags[i]
		isLevel := f.base-r.at < lowest*f.size && r.at-f.base < highest*f.size
		if isLevel && r.from > f.left-overhang*f.size && r.to < f.right+overhang*f.size {
			return true
		}
	}
	return false
}

// within returns the rules that lie in an area, and do more than touch its sides.
func (r ruling) within(box Rect) (inside ruling) {
	box = box.Grown(slack)
	for _, line := range between(r.across, box.Bottom, box.Top) {
		if line.from < box.Right-wideSlack && line.to > box.Left+wideSlack {
			inside.across = append(inside.across, line)
		}
	}
	for _, line := range between(r.down, box.Left, box.Right) {
		if line.from < box.Top-wideSlack && line.to > box.Bottom+wideSlack {
			inside.down = append(inside.down, line)
		}
	}
	return inside
}

// between returns the rules that stand from low to high.
func between(rules []rule, low, high float32) []rule {
	index := func(at float32) int {
		i, _ := slices.BinarySearchFunc(rules, at, func(r rule, at float32) int { return cmp.Compare(r.at, at) })
		return i
	}
	start := index(low)
	return rules[start:max(start, index(high))]
}

// separates reports whether one of the rules from low to high passes through place.
func separates(rules []rule, low, high, place float32) bool {
	return slices.ContainsFunc(between(rules, low, high), func(r rule) bool { return r.holds(place) })
}
