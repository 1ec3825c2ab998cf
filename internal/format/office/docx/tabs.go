package docx

import (
	"cmp"
	"slices"
	"strings"

	"github.com/safefetch/safefetch/internal/format/office/compose"
	"github.com/safefetch/safefetch/internal/format/office/xmltree"
)

// withTabStops returns the stops that a style inherits, as a w:tabs adds to them and clears them.
func withTabStops(inherited []compose.TabStop, tabs xmltree.Node) []compose.TabStop {
	const twipsPerPoint = 20
	stops := slices.Clone(inherited)
	for n := range tabs.All("tab") {
		at, kind, leader := float64(n.Int("pos", 0))/twipsPerPoint, n.Attr("val"), n.Attr("leader")
		stops = slices.DeleteFunc(stops, func(s compose.TabStop) bool { return s.At == at })
		if kind != "clear" && kind != "bar" && len(stops) < compose.MostTabStops {
			stops = append(stops, compose.TabStop{At: at, Before: compose.ShareBefore(kind), HasLeader: leader != "" && leader != "none"})
		}
	}
	slices.SortFunc(stops, func(a, b compose.TabStop) int { return cmp.Compare(a.At, b.At) })
	return stops
}

// isIndent reports whether a w:ind moves the start of a line.
func isIndent(n xmltree.Node) bool {
	return n.Int("left", 0) != 0 || n.Int("start", 0) != 0 || n.Int("firstLine", 0) != 0 || n.Int("hanging", 0) != 0
}

// tabbedText adds the visible text and tabs in parent to text. It reports false if there
// is more than a line of text, such as a drawing, or a hidden tab.
func (r *reader) tabbedText(text *strings.Builder, parent xmltree.Node, s *style) bool {
	for n := range r.c.Children(parent) {
		switch n.Name() {
		case "t":
			text.WriteString(strings.ReplaceAll(n.Text(), "\t", " "))
		case "tab":
			text.WriteByte('\t')
		case "br", "cr", "ptab", "drawing", "pict", "object", "oMathPara":
			return false
		case "pPr", "rPr", "del", "moveFrom":
		default:
			isHidden := n.Name() == "r" && r.styles.run(s, n.Child("rPr")).on&hidden != 0
			if isHidden && n.Find("tab").Exists() || !isHidden && !r.tabbedText(text, n, s) {
				return false
			}
		}
	}
	return true
}
