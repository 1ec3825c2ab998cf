package odf

import (
	"strings"

	"github.com/safefetch/safefetch/internal/format/office/compose"
	"github.com/safefetch/safefetch/internal/format/office/xmltree"
)

func readTabStops(parent xmltree.Node) (stops []compose.TabStop) {
	for n := range parent.All("tab-stop") {
		if len(stops) == compose.MostTabStops {
			break
		}
		stops = append(stops, compose.TabStop{
			At: points(n.Attr("position")), Before: compose.ShareBefore(n.Attr("type")),
			HasLeader: strings.TrimSpace(n.Attr("leader-text")) != "",
		})
	}
	return stops
}

// isIndent reports whether a style's properties move the start of a line.
func isIndent(properties xmltree.Node) bool {
	return points(properties.Attr("margin-left")) != 0 || points(properties.Attr("text-indent")) != 0
}

// gatherTabbed gives n to lines if it may be a row of a table made with tabs, and reports whether it did.
func (r *reader) gatherTabbed(lines *compose.TabbedLines, n xmltree.Node, in item) bool {
	if n.Name() != "p" || in.depth > 0 || lines.IsEmpty() && !n.Find("tab").Exists() {
		return false
	}
	s := r.styles.named("paragraph", n.Attr("style-name"))
	if s.isTitle || s.role != compose.Body || !s.ruler.CanMakeColumns() {
		return false
	}
	var text strings.Builder
	if !r.tabbedText(&text, n) {
		return false
	}
	lines.Add(r.c, s.ruler.Stops, text.String(), func() { r.paragraph(n, item{}) })
	return true
}

// tabbedText adds the text and tabs in parent to text. It reports false if there is a shape.
func (r *reader) tabbedText(text *strings.Builder, parent xmltree.Node) bool {
	for n := range r.c.Children(parent) {
		characters, isLiteral := literal(n)
		switch name := n.Name(); {
		case name == "tab":
			text.WriteByte('\t')
		case name == "s":
			text.WriteByte(' ')
		case isLiteral:
			text.WriteString(strings.ReplaceAll(characters, "\t", " "))
		case name == "note", name == "annotation":
		case name != "a" && isShape(n), !r.tabbedText(text, n):
			return false
		}
	}
	return true
}
