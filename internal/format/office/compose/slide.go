package compose

import (
	"strconv"
)

// Slide writes the heading of a slide, whose number counts from 1. title may write the rest of it.
func (c *Composer) Slide(number int, hasTitle bool, title func()) {
	name := strconv.Itoa(number)
	c.Flush()
	c.Anchor("slide=" + name)
	c.Anchor("page=" + name)
	if !hasTitle {
		c.Paragraph(Paragraph{Heading: 2, Label: "Slide " + name}, c.startContent)
		return
	}
	c.Paragraph(Paragraph{Heading: 2, Label: "Slide " + name + ":"}, func() {
		c.startContent()
		title()
	})
}

// HiddenSlide stands for a slide that the show skips, so that the gap in the numbers is explained.
func (c *Composer) HiddenSlide(number int) {
	c.Paragraph(Paragraph{Heading: 2, Label: "Slide " + strconv.Itoa(number) + " (hidden, left out)"}, c.startContent)
}
