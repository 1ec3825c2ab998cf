package odf

import (
	"cmp"
	"strings"

	"github.com/safefetch/safefetch/internal/format/office/compose"
	"github.com/safefetch/safefetch/internal/format/office/xmltree"
)

// chart writes a chart's title and, unless the cells of a sheet have them, the values that it keeps.
func (r *reader) chart(n, root xmltree.Node) {
	r.c.Paragraph(compose.Paragraph{}, func() { r.c.Object("Chart", cmp.Or(strings.TrimSpace(n.Child("title").Text()), "untitled")) })
	if r.inSheet {
		return
	}
	inPercent := percentColumns(n.Child("plot-area"), readStyles(xmltree.Node{}, root))
	r.c.Table(func() {
		eachRow(n.Child("table"), false, func(row xmltree.Node, _ bool) {
			r.c.Row()
			column := 'A'
			for cell := range row.All("table-cell") {
				text := strings.TrimSuffix(cell.Child("p").Text(), "NaN")
				if inPercent[string(column)] && text != "" && cell.Attr("value-type") == "float" {
					text = storedValue(cell, "percentage")
				}
				r.c.TextCell(text)
				column++
			}
		})
	})
}

// percentColumns returns the letters of the columns of a chart's table whose series show their values in percent.
func percentColumns(plot xmltree.Node, s *styles) map[string]bool {
	columns := map[string]bool{}
	for series := range plot.All("series") {
		style := s.sources[styleKey{"chart", series.Attr("style-name")}]
		// An address is such as "local-table.$B$2:.$B$4".
		parts := strings.SplitN(series.Attr("values-cell-range-address"), "$", 5)
		if isColumn := len(parts) == 5 && parts[1] == parts[3]; isColumn && s.formats[style.Attr("data-style-name")].isPercent {
			columns[parts[1]] = true
		}
	}
	return columns
}
