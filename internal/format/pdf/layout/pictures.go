package layout

import (
	"cmp"
	"slices"
)

const (
	// A picture is mentioned if it covers this share of the page and is this many points
	// wide and high, which a logo or an icon does not.
	leastPictureShare, leastPictureSide = 0.015, 36
	// mostClusters bounds the separate pictures of a page.
	mostClusters = 200
)

// findPictures finds the page's charts, diagrams and large images.
func (a *artwork) findPictures(curves, shades, images []Shape, frags []fragment) {
	const nearby = 12 // points between the parts of one drawing
	isLarge := func(s Shape) bool {
		return s.Box.Area() >= leastPictureShare*a.page.Area() && min(s.Box.Width(), s.Box.Height()) >= leastPictureSide
	}
	for _, drawing := range clusters(slices.Concat(curves, barCharts(shades)), nearby) {
		if min(drawing.Box.Width(), drawing.Box.Height()) >= leastPictureSide && !isBackdrop(drawing.Box, frags) {
			a.figures = append(a.figures, drawing.Box)
			images = append(images, drawing)
		}
	}
	images = slices.DeleteFunc(images, func(s Shape) bool { return a.page.isFilledBy(s.Box) && isBackdrop(s.Box, frags) })
	for _, picture := range clusters(images, nearby) {
		if isLarge(picture) && !isBackdrop(picture.Box, frags) {
			a.pictures = append(a.pictures, picture)
		}
	}
}

// clusters joins shapes that lie within a distance of each other, such as the strips of one image.
func clusters(shapes []Shape, distance float32) (joined []Shape) {
	for _, shape := range shapes {
		joined = slices.DeleteFunc(joined, func(other Shape) bool {
			if !other.Box.Grown(distance).Overlaps(shape.Box) {
				return false
			}
			shape.Box, shape.Description = shape.Box.Union(other.Box), cmp.Or(other.Description, shape.Description)
			return true
		})
		if len(joined) < mostClusters {
			joined = append(joined, shape)
		}
	}
	return joined
}

// barCharts returns the areas of bars: shades that are equally thick, stand on one
// line and differ in length. The cells of a table's row or column do not differ.
func barCharts(shades []Shape) (charts []Shape) {
	const fewestLengths = 3
	type axis struct {
		upright         bool
		base, thickness int
	}
	type bars struct {
		box     Rect
		lengths []int
	}
	var order []axis
	found := map[axis]*bars{}
	note := func(key axis, box Rect, length float32) {
		if found[key] == nil {
			found[key], order = &bars{box: box}, append(order, key)
		}
		b := found[key]
		b.box = b.box.Union(box)
		if len(b.lengths) < fewestLengths && !slices.Contains(b.lengths, rounded(length/slack)) {
			b.lengths = append(b.lengths, rounded(length/slack))
		}
	}
	for _, shade := range shades {
		box := shade.Box
		note(axis{true, rounded(box.Bottom), rounded(box.Width())}, box, box.Height())
		note(axis{false, rounded(box.Left), rounded(box.Height())}, box, box.Width())
	}
	for _, key := range order {
		if len(found[key].lengths) == fewestLengths {
			charts = append(charts, Shape{Box: found[key].box})
		}
	}
	return charts
}

// isBackdrop reports whether an area lies behind running text, as a watermark or a colored panel does.
func isBackdrop(box Rect, frags []fragment) bool {
	const proseLine, mostProse = 30, 150 // characters
	prose := 0
	for i := range frags {
		if f := &frags[i]; f.chars >= proseLine && f.liesIn(box) {
			prose += f.chars
		}
	}
	return prose > mostProse
}

// isLabel reports whether text is a short label in or beside a chart or diagram.
func (a *artwork) isLabel(f *fragment) bool {
	const longestLabel, reach, largestLabel = 30, 2, 10 // characters, ems and points
	return f.table == nil && f.chars < longestLabel &&
		slices.ContainsFunc(a.figures, func(figure Rect) bool { return f.liesIn(figure.Grown(reach * min(f.size, largestLabel))) })
}

// withPictures puts each picture before the nearest block that starts under its top,
// or else after the last one above it.
func withPictures(blocks []Block, pictures []Shape) []Block {
	slices.SortStableFunc(pictures, func(a, b Shape) int { return cmp.Compare(b.Box.Top, a.Box.Top) })
	for _, picture := range pictures {
		box, below, after := picture.Box, -1, 0
		for i := range blocks {
			b := &blocks[i]
			isInLine := b.box.Left < box.Right && b.box.Right > box.Left
			switch {
			case b.box.Top > box.Top:
				if isInLine || b.place == inMargin {
					after = i + 1
				}
			case isInLine && b.place != inMargin && (below < 0 || b.box.Top > blocks[below].box.Top):
				below = i
			}
		}
		if below < 0 {
			below = after
		}
		blocks = slices.Insert(blocks, below, Block{Kind: Picture, Text: picture.Description, box: box})
	}
	return blocks
}
