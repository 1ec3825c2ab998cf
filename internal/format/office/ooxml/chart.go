package ooxml

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"github.com/safefetch/safefetch/internal/format/office/compose"
	"github.com/safefetch/safefetch/internal/format/office/numfmt"
	"github.com/safefetch/safefetch/internal/format/office/xmltree"
)

// Chart writes the title of the chart that a c:chart names, and with values a table of what it plots.
// Those are the values that the chart keeps, and not the workbook behind it.
func (p *Part) Chart(c *compose.Composer, reference xmltree.Node, withValues bool) {
	space := p.file.XML(p.Name(reference.PrefixedAttr("id")))
	chart := space.Child("chart")
	plot := chart.Child("plotArea")
	if !plot.Exists() {
		c.Missing()
		return
	}
	name := cmp.Or(title(chart), "untitled")
	categoryAxis := cmp.Or(plot.Child("catAx"), plot.Child("dateAx"), plot.Child("valAx"))
	for axis := range plot.All("valAx") {
		if unit := title(axis); unit != "" && axis != categoryAxis {
			name += "; axis: " + unit
		}
	}
	c.Paragraph(compose.Paragraph{}, func() { c.Object("Chart", name) })
	if !withValues {
		return
	}
	from1904 := space.Child("date1904").Bool("val")
	// Series with the same categories share a table. Those of a scatter chart may each have their own.
	table := chartTable{heading: title(categoryAxis)}
	for series := range plot.Descendants("ser") {
		categories := points(cmp.Or(series.Child("cat"), series.Child("xVal")), from1904)
		if len(categories) > 0 && !maps.Equal(categories, table.categories) {
			table.write(c)
			table = chartTable{heading: table.heading, categories: categories}
		}
		table.names = append(table.names, series.Child("tx").Find("v").Text())
		table.series = append(table.series, points(cmp.Or(series.Child("val"), series.Child("yVal")), from1904))
	}
	table.write(c)
}

func title(n xmltree.Node) string {
	text := n.Child("title", "tx")
	return cmp.Or(Words(text), text.Find("v").Text())
}

// points returns the values of a series by their index, as they are shown.
func points(n xmltree.Node, from1904 bool) map[int]string {
	const longestCategory = 1 << 10
	code := n.Find("formatCode")
	format, values := numfmt.Parse(code.Text()), map[int]string{}
	isNumber := n.Find("numCache").Exists() || n.Find("numLit").Exists()
	for point := range n.Descendants("pt") {
		text, index := point.Child("v").Text(), point.Int("idx", 0)
		if number, err := strconv.ParseFloat(text, 64); err == nil && isNumber {
			text = format.Number(number, from1904)
		}
		if inner, found := values[index]; found && len(inner) < longestCategory { // Categories have levels, as a year has quarters.
			text += " " + inner
		}
		values[index] = text
	}
	return values
}

type chartTable struct {
	heading    string
	categories map[int]string
	names      []string
	series     []map[int]string
}

func (t chartTable) write(c *compose.Composer) {
	indexes := map[int]string{}
	for _, values := range t.series {
		maps.Copy(indexes, values)
	}
	if len(indexes) == 0 {
		return
	}
	c.Table(func() {
		c.Row()
		c.TextCell(t.heading)
		for _, name := range t.names {
			c.TextCell(cmp.Or(name, "Value"))
		}
		for _, index := range slices.Sorted(maps.Keys(indexes)) {
			if !c.Row() {
				return
			}
			c.TextCell(t.categories[index])
			for _, values := range t.series {
				c.TextCell(values[index])
			}
		}
	})
}
