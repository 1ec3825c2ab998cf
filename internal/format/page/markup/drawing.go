package markup

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// Icon sets are often pasted into a page as bare svg elements, so that only the drawing tells a tick from a cross.

// point is a place in a drawing, with y running down.
type point struct{ x, y float64 }

// stroke is a straight line of a sign, in a box from 0 to 1.
type stroke struct{ from, to point }

// glyph is a sign to compare with. An outline may stray from its strokes, and pass by their points, by these shares of its size.
// They were chosen on the icons of Material, Font Awesome, Octicons, Heroicons, Lucide and Bootstrap.
type glyph struct {
	strokes      [2]stroke
	stray, reach float64
}

// outline holds the corners of one figure in a drawing, and points along its straight lines.
type outline []point

const (
	// maxFrames is how many figures may surround a sign: a ring has two, and some sets add a clear square.
	maxFrames = 3
	// A frame is at least this many times as large as what it surrounds.
	leastFrameSize = 1.25
	// maxFigures is how many a sign is drawn with: a cross may be two lines.
	maxFigures = 2
	// maxAspect is how many times as wide as high a sign can be, or as high as wide.
	maxAspect = 1.7
)

// drawnSign returns the tick or the cross that an svg element draws, alone or in a frame, or "".
func drawnSign(svg *html.Node) string {
	tickSign := glyph{strokes: [2]stroke{{point{0, 0.55}, point{0.36, 1}}, {point{0.36, 1}, point{1, 0}}}, stray: 0.26, reach: 0.18}
	crossSign := glyph{strokes: [2]stroke{{point{0, 0}, point{1, 1}}, {point{0, 1}, point{1, 0}}}, stray: 0.2, reach: 0.23}
	if isChart(svg) {
		return ""
	}
	var outlines []outline
	shapes := 0
	for path := range tree.Shapes(svg) {
		shapes++
		isTooMuchForIcon := shapes == tree.MaxShapes || len(path) > maxAttributeBytes
		if isTooMuchForIcon || path == tree.UnknownShape {
			return ""
		}
		outlines = append(outlines, readPath(path)...)
	}
	slices.SortStableFunc(outlines, func(a, b outline) int { return cmp.Compare(b.size(), a.size()) })
	for frames := range min(len(outlines), maxFrames+1) {
		inner := slices.Concat(outlines[frames:]...)
		isFramed := frames == 0 || outlines[frames-1].size() >= leastFrameSize*inner.size()
		if !isFramed || len(outlines)-frames > maxFigures {
			continue
		}
		switch {
		case inner.follows(tickSign):
			return tick
		case inner.follows(crossSign):
			return cross
		}
	}
	return ""
}

// isChart reports whether a drawing is named as a sparkline, or is too wide for an icon. Its line may dip and rise as a tick does.
func isChart(svg *html.Node) bool {
	width, height := float64(number(svg, "width", 0)), float64(number(svg, "height", 0))
	isWide := height > 0 && width > maxAspect*height && !strings.Contains(attr(svg, "width"), "%")
	return isWide || tree.HasNamePart(attr(svg, "class")+" "+attr(svg.Parent, "class"), "spark", "sparkline", "sparklines", "trend", "peity")
}

func (o outline) bounds() (corner point, width, height float64) {
	low, high := o[0], o[0]
	for _, p := range o {
		low, high = point{min(low.x, p.x), min(low.y, p.y)}, point{max(high.x, p.x), max(high.y, p.y)}
	}
	return low, high.x - low.x, high.y - low.y
}

func (o outline) size() float64 {
	_, width, height := o.bounds()
	return max(width, height)
}

// follows reports whether the outline, fitted into the sign's box, runs along all of its strokes and strays from none.
func (o outline) follows(want glyph) bool {
	corner, width, height := o.bounds()
	if isSquarish := width > 0 && max(width, height) <= maxAspect*min(width, height); !isSquarish {
		return false
	}
	fitted := make(outline, len(o))
	for i, p := range o {
		fitted[i] = point{(p.x - corner.x) / width, (p.y - corner.y) / height}
		if !slices.ContainsFunc(want.strokes[:], func(s stroke) bool { return s.distance(fitted[i]) <= want.stray }) {
			return false
		}
	}
	for _, s := range want.strokes {
		for _, wanted := range s.points() {
			if !slices.ContainsFunc(fitted, func(p point) bool { return math.Hypot(p.x-wanted.x, p.y-wanted.y) <= want.reach }) {
				return false
			}
		}
	}
	return true
}

// points returns the stroke's ends, and some places between them.
func (s stroke) points() (points []point) {
	for _, along := range [...]float64{0, 0.25, 0.5, 0.75, 1} {
		points = append(points, point{s.from.x + along*(s.to.x-s.from.x), s.from.y + along*(s.to.y-s.from.y)})
	}
	return points
}

func (s stroke) distance(p point) float64 {
	dx, dy := s.to.x-s.from.x, s.to.y-s.from.y
	along := min(max(((p.x-s.from.x)*dx+(p.y-s.from.y)*dy)/(dx*dx+dy*dy), 0), 1)
	return math.Hypot(p.x-s.from.x-along*dx, p.y-s.from.y-along*dy)
}
