package compose

import (
	"strings"
	"unicode/utf8"

	"github.com/safefetch/safefetch/internal/document"
)

// longestTitle is about how many bytes of the first heading are kept, for a file that has no title.
const longestTitle = 1 << 10

// Script says whether text is raised or lowered.
type Script uint8

// The positions of text.
const (
	Baseline Script = iota
	Raised
	Lowered
)

// Format is how a run of text is set.
type Format struct {
	Style  document.Style
	Script Script
	Hidden bool
}

// line is the open paragraph.
type line struct {
	paragraph Paragraph
	// waiting says that it has had no content yet.
	waiting        bool
	isFirstHeading bool
	// lead is a label of ours for the next paragraph that has content.
	lead string
	// code takes the text if it is a line of code.
	code  *strings.Builder
	style document.Style
	// last is the last character on the baseline.
	last rune
	// script is raised or lowered text, held until it is whole and what follows it is known.
	script   []byte
	position Script
	// link is the target of a link that is yet to be started.
	link string
}

// Text writes a run. A line feed in it is a line break.
func (c *Composer) Text(text string, format Format) {
	l := &c.line
	switch {
	case format.Hidden:
		c.Hide(text)
		return
	case text == "" || !c.Spend(len(text)):
		return
	case l.waiting && l.paragraph.Role != Code && strings.TrimSpace(text) == "":
		return
	}
	if format.Script != l.position {
		next, _ := utf8.DecodeRuneInString(text)
		if format.Script != Baseline {
			next = 0
		}
		c.endScript(next)
	}
	c.hasText = true
	c.open()
	if l.code != nil {
		l.code.WriteString(text)
		return
	}
	if l.isFirstHeading && c.firstHeading.Len() < longestTitle {
		c.firstHeading.WriteString(text)
	}
	c.setStyle(format.Style)
	if format.Script != Baseline {
		l.script, l.position = append(l.script, text...), format.Script
		return
	}
	l.last, _ = utf8.DecodeLastRuneInString(text)
	for {
		first, rest, more := strings.Cut(text, "\n")
		c.w.Text(first)
		if !more {
			return
		}
		c.w.Break()
		text = rest
	}
}

func (c *Composer) open() {
	l := &c.line
	if l.waiting {
		l.waiting = false
		c.begin(l.paragraph)
	}
	if l.link != "" && l.code == nil {
		c.w.StartLink(l.link)
		l.link = ""
	}
}

// startContent comes before content that is not text.
func (c *Composer) startContent() {
	c.endScript(0)
	c.open()
}

func (c *Composer) endContent() {
	c.EndLink()
	c.setStyle(0)
	if c.line.code != nil && c.Spend(1) {
		c.line.code.WriteByte('\n')
	}
	c.w.Paragraph()
	c.line = line{lead: c.line.lead}
}

func (c *Composer) endScript(next rune) {
	if l := &c.line; len(l.script) > 0 {
		c.w.Text(document.Script(l.position == Raised, string(l.script), l.last, next))
		l.script, l.position = l.script[:0], Baseline
	}
}

func (c *Composer) setStyle(style document.Style) {
	for changed := style ^ c.line.style; changed != 0; changed &= changed - 1 {
		if one := changed & -changed; style&one != 0 {
			c.w.Open(one)
		} else {
			c.w.Close(one)
		}
	}
	c.line.style = style
}

// StartLink makes the content up to EndLink, or to the paragraph's end, a link.
func (c *Composer) StartLink(target string) {
	c.EndLink()
	if c.opts.Links && c.Spend(len(target)) {
		c.line.link = target
	}
}

// EndLink ends the link, if one is open.
func (c *Composer) EndLink() {
	c.endScript(0)
	c.line.link = ""
	c.w.EndLink()
}

// Picture marks where a picture stands, if it has a description.
func (c *Composer) Picture(description string) {
	c.hasPictures = true
	c.Object("Picture", description)
}

// Object marks something that is not text, by a word of ours and the file's description of it.
func (c *Composer) Object(kind, description string) {
	description = strings.Join(strings.Fields(description), " ")
	if description != "" {
		c.Text(" ["+kind+": "+description+"] ", Format{})
	}
}

// IsBold reads a font-weight of CSS or OpenDocument, such as "bold" or "700".
func IsBold(weight string) bool {
	const semiBold = "600"
	return strings.HasPrefix(weight, "bold") || len(weight) == len(semiBold) && weight >= semiBold
}
