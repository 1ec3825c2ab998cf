package compose

// Table writes a table. write calls Row and Cell, as [document.Writer] has them.
func (c *Composer) Table(write func()) {
	c.Flush()
	lead := c.line.lead
	c.line.lead = ""
	if lead != "" {
		c.Line(Paragraph{}, lead)
	}
	c.w.StartTable()
	write()
	c.w.EndTable()
}

// Row starts a row of the open table, and reports whether to go on.
func (c *Composer) Row() bool {
	c.w.Row()
	return c.spend(&c.partsLeft, cellCharge) && !c.Stopped()
}

// Cell writes a cell that spans some columns and rows. write gives its paragraphs, and is nil for an empty cell.
func (c *Composer) Cell(across, down int, write func()) {
	if !c.spend(&c.partsLeft, cellCharge) {
		return
	}
	c.w.Cell(across, down)
	if write != nil {
		c.apart(write)
	}
}

// TextCell writes a cell of plain text.
func (c *Composer) TextCell(text string) {
	c.Cell(1, 1, func() { c.Line(Paragraph{}, text) })
}
