package layout

// Rect is an area of a page in points, with y growing upward.
type Rect struct{ Left, Bottom, Right, Top float32 }

// farthest bounds coordinates, in points, so that sums of them stay finite.
const farthest = 1e7

// Overlaps reports whether r and o touch.
func (r Rect) Overlaps(o Rect) bool {
	return r.Left <= o.Right && o.Left <= r.Right && r.Bottom <= o.Top && o.Bottom <= r.Top
}

// Union returns the least area that holds r and o.
func (r Rect) Union(o Rect) Rect {
	return Rect{min(r.Left, o.Left), min(r.Bottom, o.Bottom), max(r.Right, o.Right), max(r.Top, o.Top)}
}

// Area is in square points.
func (r Rect) Area() float32 { return r.Width() * r.Height() }

// Width is in points.
func (r Rect) Width() float32 { return r.Right - r.Left }

// Height is in points.
func (r Rect) Height() float32 { return r.Top - r.Bottom }

func (r Rect) middle() float32  { return (r.Left + r.Right) / 2 }
func (r Rect) middleY() float32 { return (r.Bottom + r.Top) / 2 }

func (r Rect) isFinite() bool { return abs(r.Left)+abs(r.Right)+abs(r.Top)+abs(r.Bottom) < farthest }

// Intersection returns what r and o share. If they share nothing, its sides are crossed and it overlaps no small area.
func (r Rect) Intersection(o Rect) Rect {
	return Rect{max(r.Left, o.Left), max(r.Bottom, o.Bottom), min(r.Right, o.Right), min(r.Top, o.Top)}
}

// HoldsMiddleOf reports whether the middle of o lies in r.
func (r Rect) HoldsMiddleOf(o Rect) bool { return r.holds(o.middle(), o.middleY()) }

// Grown returns r with each side moved out by some points.
func (r Rect) Grown(by float32) Rect {
	return Rect{r.Left - by, r.Bottom - by, r.Right + by, r.Top + by}
}

// Contains reports whether all of o lies in r.
func (r Rect) Contains(o Rect) bool { return r.Union(o) == r }

func (r Rect) holds(x, y float32) bool {
	return x >= r.Left && x <= r.Right && y >= r.Bottom && y <= r.Top
}

// interval is a stretch of one axis.
type interval struct{ from, to float32 }

// nowhere is an interval of negative length, from which extents grow.
func nowhere() interval { return interval{farthest, -farthest} }

func (i interval) length() float32      { return i.to - i.from }
func (i interval) middle() float32      { return (i.from + i.to) / 2 }
func (i interval) holds(x float32) bool { return x >= i.from && x <= i.to }

// span is a range of rows, lines or columns.
type span struct{ start, end int }

func (s span) count() int { return s.end - s.start }
