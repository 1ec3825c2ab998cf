package ooxml

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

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
	percentAxes := percentAxes(plot)
	for group := range c.Children(plot) {
		groupCode := groupFormat(group, percentAxes)
		for series := range group.Descendants("ser") {
			categories := points(cmp.Or(series.Child("cat"), series.Child("xVal")), "", from1904)
			if len(categories) > 0 && !maps.Equal(categories, table.categories) {
				table.write(c)
				table = chartTable{heading: table.heading, categories: categories}
			}
			code := cmp.Or(labelFormat(series), groupCode)
			if !c.Spend(len(code)) {
				return
			}
			table.names = append(table.names, series.Child("tx").Find("v").Text())
			table.series = append(table.series, points(cmp.Or(series.Child("val"), series.Child("yVal")), code, from1904))
		}
	}
	table.write(c)
}

// ownFormat returns the number format that labels or an axis have in place of that of the values, or "".
func ownFormat(n xmltree.Node) string {
	format := n.Child("numFmt")
	if format.Bool("sourceLinked") || format.Attr("formatCode") == "General" {
		return ""
	}
	return format.Attr("formatCode")
}

// labelFormat returns the format in which a series, or a group of them, shows its values, or "". Where
// labels show shares, as those of a pie do, the format is that of the shares.
func labelFormat(n xmltree.Node) string {
	labels := n.Child("dLbls")
	if !labels.Child("showVal").Bool("val") || labels.Child("showPercent").Bool("val") {
		return ""
	}
	return ownFormat(labels)
}

// percentAxes returns the ids of the axes that are marked in percent.
func percentAxes(plot xmltree.Node) map[string]bool {
	ids := map[string]bool{}
	for axis := range plot.All("valAx") {
		if code := ownFormat(axis); strings.HasSuffix(code, "0%") {
			ids[axis.Child("axId").Attr("val")] = true
		}
	}
	return ids
}

// groupFormat returns the format of a group of series, such as a c:barChart, or "". Values that are read off an axis
// in percent keep their decimals. In a chart that is stacked to 100%, the axis shows shares and not values.
func groupFormat(group xmltree.Node, percentAxes map[string]bool) string {
	const exactPercent, valueAxis = "General%", 1
	if code := labelFormat(group); code != "" || group.Child("grouping").Attr("val") == "percentStacked" {
		return code
	}
	axes := slices.Collect(group.All("axId"))
	if len(axes) > valueAxis && percentAxes[axes[valueAxis].Attr("val")] {
		return exactPercent
	}
	return ""
}

func title(n xmltree.Node) string {
	text := n.Child("title", "tx")
	return cmp.Or(Words(text), text.Find("v").Text())
}

// points returns the values of a series by their index, as they are shown. A code other than "" overrules their own format.
func points(n xmltree.Node, code string, from1904 bool) map[int]string {
	const longestCategory = 1 << 10
	format, values := numfmt.Parse(cmp.Or(code, n.Find("formatCode").Text())), map[int]string{}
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
