package xlsx

import (
	"github.com/safefetch/safefetch/internal/format/office/compose"
	"github.com/safefetch/safefetch/internal/format/office/ooxml"
)

// drawings writes the text boxes on a sheet, and names its charts and pictures. The values
// of a chart are written only if it has the sheet to itself, since they are else in the cells beside it.
func drawings(c *compose.Composer, part *ooxml.Part, withValues bool) {
	for shape := range part.Root.Descendants("sp") {
		if shape.Child("nvSpPr", "cNvPr").Bool("hidden") {
			c.Hide(ooxml.Words(shape))
		} else {
			part.Paragraphs(c, shape.Child("txBody"), compose.Paragraph{})
		}
	}
	for chart := range part.Root.Descendants("chart") {
		part.Chart(c, chart, withValues)
	}
	for picture := range part.Root.Descendants("pic") {
		if properties := picture.Child("nvPicPr", "cNvPr"); !properties.Bool("hidden") {
			c.Paragraph(compose.Paragraph{}, func() { c.Picture(ooxml.Description(properties)) })
		}
	}
}
