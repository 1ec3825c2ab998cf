package pdfium

import "github.com/safefetch/safefetch/internal/format/pdf/layout"

const fullChannel = 255

// faintest is the least difference in one of a color's channels that a reader notices.
const faintest = 14

type color struct {
	rgb     layout.Color
	isClear bool
}

// colorOf returns an object's fill or stroke color, which is black unless it sets one.
func (f *File) colorOf(getter string, object uint32) color {
	at, results := f.scratch, f.results()
	if f.call(getter, object, at, at+4, at+8, at+12) == 0 {
		return color{}
	}
	return color{layout.Color{results[0], results[4], results[8]}, results.uint(12) < faintest}
}

func white() layout.Color { return layout.Color{255, 255, 255} }

func areAlike(a, b layout.Color) bool {
	difference := func(i int) uint8 { return max(a[i], b[i]) - min(a[i], b[i]) }
	return max(difference(0), difference(1), difference(2)) < faintest
}
