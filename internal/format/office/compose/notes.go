package compose

import (
	"strconv"

	"github.com/safefetch/safefetch/internal/document"
)

// Note marks a footnote here, and has write called for its content at the end of the document.
func (c *Composer) Note(write func()) (label string) {
	if !c.spend(&c.partsLeft, noteCharge) {
		return ""
	}
	c.notes = append(c.notes, write)
	label = strconv.Itoa(len(c.notes))
	c.NoteMark(label)
	return label
}

// NoteMark refers once more to a note.
func (c *Composer) NoteMark(label string) {
	c.startContent()
	if c.line.code != nil {
		c.line.code.WriteString("[^" + label + "]")
	} else {
		c.w.NoteMark(label)
	}
}

// Comment is like Note for a remark in the margin.
func (c *Composer) Comment(author string, write func()) (label string) {
	return c.Note(func() {
		c.line.lead = "Comment:"
		if author != "" {
			c.line.lead = "Comment by " + document.Line(author) + ":"
		}
		write()
	})
}

func (c *Composer) writeNotes() {
	for i := 0; i < len(c.notes) && !c.Stopped(); i++ { // A note may add others.
		if write := c.notes[i]; write != nil {
			c.notes[i] = nil
			c.Flush()
			c.w.StartNote(strconv.Itoa(i + 1))
			c.apart(write)
			c.w.EndNote()
		}
	}
}
