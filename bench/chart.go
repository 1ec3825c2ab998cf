package main

import (
	"bytes"
	"fmt"
	"math"
)

// drawChart returns an SVG of F1 against time, which is on a log scale.
func drawChart(extractors []*extractor, pages int) []byte {
	const left, right, top, bottom = 60.0, 600.0, 40.0, 290.0
	const leastMS, mostMS, leastF1, mostF1 = 0.5, 100.0, 0.6, 0.9
	x := func(ms float64) float64 { return left + (right-left)*math.Log(ms/leastMS)/math.Log(mostMS/leastMS) }
	y := func(f1 float64) float64 { return bottom - (bottom-top)*(f1-leastF1)/(mostF1-leastF1) }

	var svg bytes.Buffer
	text := func(x, y float64, anchor, words string) {
		fmt.Fprintf(&svg, `<text x="%.0f" y="%.0f" text-anchor="%s">%s</text>`+"\n", x, y, anchor, words)
	}
	rule := func(x1, y1, x2, y2 float64) {
		fmt.Fprintf(&svg, `<path d="M%.0f %.0fL%.0f %.0f" stroke="#e4e4e4"/>`+"\n", x1, y1, x2, y2)
	}
	svg.WriteString(`<svg xmlns="http://www.w3.org/2000/svg" width="640" height="340" font-family="sans-serif" font-size="13"` +
		` fill="#333">` + "\n" + `<rect width="640" height="340" fill="#fff"/>` + "\n")
	text(left, 22, "start", fmt.Sprintf("F1 of the main content on %d WCXB pages (higher is better)", pages))
	text((left+right)/2, 330, "middle", "CPU time, ms a page (log scale; lower is better)")
	for _, ms := range []float64{0.5, 1, 2, 5, 10, 20, 50, 100} {
		rule(x(ms), top, x(ms), bottom)
		text(x(ms), bottom+18, "middle", fmt.Sprint(ms))
	}
	for _, f1 := range []float64{0.6, 0.7, 0.8, 0.9} {
		rule(left, y(f1), right, y(f1))
		text(left-8, y(f1)+4, "end", fmt.Sprint(f1))
	}
	for _, e := range extractors {
		colour, label := "#888", e.name
		if e.name == ours {
			colour, label = "#0b63c5", ours+" (cross-validated)"
		}
		fmt.Fprintf(&svg, `<circle cx="%.0f" cy="%.0f" r="6" fill="%s"/>`+"\n", x(e.ms), y(e.f1), colour)
		text(x(e.ms), y(e.f1)+22, "middle", label)
	}
	svg.WriteString("</svg>\n")
	return svg.Bytes()
}
