package compose

import (
	"strconv"
	"strings"
	"unicode"
)

// Role is what a paragraph's style makes of it.
type Role uint8

// The roles.
const (
	Body Role = iota
	Quote
	Code
)

// StyleRole returns the role of the paragraph style of that name in Word, LibreOffice or pandoc.
func StyleRole(name string) Role {
	switch strings.ToLower(name) {
	case "quote", "intense quote", "block text", "quotations", "block quotation":
		return Quote
	case "source code", "html preformatted", "preformatted text", "code", "code block":
		return Code
	}
	return Body
}

// IsCodeStyle is like StyleRole for a style of characters.
func IsCodeStyle(name string) bool {
	switch strings.ToLower(name) {
	case "verbatim char", "html code", "source text", "source_text", "teletype", "code", "inline code":
		return true
	}
	return false
}

// Paragraph says what a paragraph is. The zero value is plain text.
type Paragraph struct {
	Role Role
	// Heading is its level, or 0.
	Heading int
	// Depth is its level in a list, from 1, or 0.
	Depth int
	// Label is its number as it is shown, such as "2." or "(b)". An item without one has a bullet.
	Label string
	// Continues says that it is a later paragraph of an item, with no mark of its own.
	Continues bool
}

// isCode reports whether it is a line of a code block. That cannot hold an item's mark.
func (p Paragraph) isCode() bool {
	return p.Role == Code && p.Heading == 0 && (p.Depth == 0 || p.Continues)
}

// nesting is what earlier paragraphs have left open, for later ones of their kind to join.
type nesting struct {
	// depths are those of the open lists.
	depths []int
	quoted bool
	code   *strings.Builder
}

// Paragraph writes a paragraph, whose content write gives.
func (c *Composer) Paragraph(p Paragraph, write func()) {
	if c.Stopped() {
		return
	}
	c.line = line{paragraph: p, waiting: true, lead: c.line.lead}
	if p.isCode() && c.nesting.code != nil {
		c.startContent() // An empty line of code counts.
	}
	write()
	c.endContent()
	after := c.after
	c.after = nil
	for _, write := range after {
		write()
	}
}

// Line writes a paragraph of plain text.
func (c *Composer) Line(p Paragraph, text string) {
	c.Paragraph(p, func() { c.Text(text, Format{}) })
}

// After has write called once the open paragraph has ended. It is for what floats beside the text.
func (c *Composer) After(write func()) {
	if c.spend(&c.partsLeft, noteCharge) {
		c.after = append(c.after, write)
	}
}

// begin opens a paragraph's block. It waits for the first content, so that an empty paragraph ends no list.
func (c *Composer) begin(p Paragraph) {
	n := &c.nesting
	if p.Heading > 0 {
		p.Role, p.Depth = Body, 0
	}
	if p.isCode() {
		if n.code == nil {
			c.endLists(p.Depth)
			if n.quoted {
				c.Flush()
			}
			n.code = new(strings.Builder)
		}
		c.line.code = n.code
		return
	}
	c.endCode()
	if n.quoted != (p.Role == Quote) {
		c.Flush()
	}
	if p.Role == Quote && !n.quoted {
		c.w.StartQuote()
		n.quoted = true
	}
	c.endLists(p.Depth)
	switch {
	case p.Heading > 0:
		c.w.Heading(p.Heading)
		c.line.isFirstHeading = c.firstHeading.Len() == 0
	case p.Depth > 0 && !p.Continues:
		if len(n.depths) == 0 || n.depths[len(n.depths)-1] < p.Depth {
			c.w.StartList()
			n.depths = append(n.depths, p.Depth)
		}
		if number, ok := markdownNumber(p.Label); ok {
			c.w.NumberedItem(number)
			p.Label = ""
		} else {
			c.w.Item()
		}
	}
	for _, label := range [...]string{c.line.lead, p.Label} {
		if label != "" && c.Spend(len(label)) {
			c.w.Text(label + " ")
		}
	}
	c.line.lead = ""
}

// markdownNumber reads a label that Markdown's own numbers can stand for: "3." but not "3.1" or "c)".
func markdownNumber(label string) (number int, ok bool) {
	const mostDigits = 9 // CommonMark's limit
	digits := strings.TrimRight(strings.TrimSpace(label), ".)")
	if digits == "" || len(digits) > mostDigits || strings.TrimFunc(digits, unicode.IsDigit) != "" {
		return 0, false
	}
	number, err := strconv.Atoi(digits)
	return number, err == nil
}

// endLists ends those that are deeper than depth.
func (c *Composer) endLists(depth int) {
	for n := &c.nesting; len(n.depths) > 0 && n.depths[len(n.depths)-1] > depth; n.depths = n.depths[:len(n.depths)-1] {
		c.w.EndList()
	}
}

// Flush ends the open lists, quote and code, so that the next paragraph does not join them.
func (c *Composer) Flush() {
	n := &c.nesting
	c.endCode()
	c.endLists(0)
	if n.quoted {
		c.w.EndQuote()
	}
	n.quoted = false
}

func (c *Composer) endCode() {
	if n := &c.nesting; n.code != nil {
		c.w.CodeBlock("", n.code.String())
		n.code = nil
	}
}

// apart writes blocks that nothing later will join.
func (c *Composer) apart(write func()) {
	write()
	c.Flush()
	c.line.lead = ""
}
