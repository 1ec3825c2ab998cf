// Package docx reads Word documents.
package docx

import (
	"strings"

	"github.com/safefetch/safefetch/internal/format/office/compose"
	"github.com/safefetch/safefetch/internal/format/office/ooxml"
	"github.com/safefetch/safefetch/internal/format/office/xmltree"
)

// reader reads one document.
type reader struct {
	c *compose.Composer
	// part is the one that is being read: the document, its notes or a header.
	part      *ooxml.Part
	main      *ooxml.Part
	styles    *styles
	numbering *numbering
	// notes are the footnotes, endnotes and comments, by the name of their part and then by id.
	notes map[string]map[string]*note
	// fields are those that are open.
	fields []field
	// link is the target of the open hyperlink.
	link string
	// backed says that something other than white paper may be behind the text, so that white text can be seen.
	backed bool
	// fill is the colour of the open cell, or "".
	fill string
}

// noteCells is how many cells take the memory of one note.
const noteCells = 4

type note struct {
	part  *ooxml.Part
	root  xmltree.Node
	label string
}

// Write writes the document in main.
func Write(c *compose.Composer, main *ooxml.Part) {
	r := &reader{c: c, part: main, main: main, styles: readStyles(main.Related("styles")), notes: map[string]map[string]*note{}}
	r.numbering = readNumbering(main.Related("numbering"), r.styles)
	margins := r.margins()
	r.backed = hasBackdrop(main.Root)
	for _, m := range margins {
		r.backed = r.backed || hasBackdrop(m.part.Root)
	}
	r.blocks(main.Root.Child("body"))
	for _, m := range margins {
		r.margin(m)
	}
}

// hasBackdrop reports whether a part colours the page, or puts a drawing behind the text.
func hasBackdrop(root xmltree.Node) bool {
	for anchor := range root.Descendants("anchor") {
		if anchor.Bool("behindDoc") {
			return true
		}
	}
	for picture := range root.Descendants("pict") {
		for shape := range picture.Children() {
			if strings.Contains(shape.Attr("style"), "z-index:-") {
				return true
			}
		}
	}
	return isColour(root.Child("background").Attr("color"))
}

// margin is a running header or footer.
type margin struct {
	label string
	part  *ooxml.Part
}

// margins returns the headers and footers that some page shows.
func (r *reader) margins() (found []margin) {
	if r.main.First("header") == "" && r.main.First("footer") == "" {
		return nil
	}
	evenDiffer := isSet(r.main.Related("settings").Child("evenAndOddHeaders"))
	seen := map[string]bool{}
	for section := range r.main.Root.Descendants("sectPr") {
		firstDiffers := isSet(section.Child("titlePg"))
		for n := range section.Children() {
			kind, isReference := strings.CutSuffix(n.Name(), "Reference")
			name, pages := r.main.Name(n.PrefixedAttr("id")), n.Attr("type")
			isUnused := pages == "first" && !firstDiffers || pages == "even" && !evenDiffer
			if !isReference || seen[name] || isUnused {
				continue
			}
			seen[name] = true
			if kind == "header" {
				found = append(found, margin{"Header", r.main.Open(name)})
			} else {
				found = append(found, margin{"Footer", r.main.Open(name)})
			}
		}
	}
	return found
}

// margin writes a header or footer, unless it repeats another or only numbers the pages.
func (r *reader) margin(m margin) {
	text := ooxml.Words(m.part.Root)
	hasField := strings.Contains(m.part.Root.Text(), "PAGE") || m.part.Root.Find("fldSimple").Exists()
	if r.c.IsNew(text) && (!hasField || !compose.IsPageNumber(text)) {
		r.c.Aside(m.label, func() { r.story(m.part, m.part.Root) })
	}
}

// story writes blocks that stand apart from the main text.
func (r *reader) story(part *ooxml.Part, n xmltree.Node) {
	outer := *r
	r.part, r.fields, r.link = part, nil, ""
	r.blocks(n)
	*r = outer
}

// note marks a footnote, an endnote or a comment. Each is written once, however often it is marked.
func (r *reader) note(kind, id string) {
	if r.notes[kind] == nil {
		r.notes[kind] = map[string]*note{}
		part := r.main.Open(r.main.First(kind + "s"))
		for n := range part.Root.All(kind) {
			if !r.c.Hold(noteCells) {
				return
			}
			r.notes[kind][n.Attr("id")] = &note{part: part, root: n}
		}
	}
	switch n := r.notes[kind][id]; {
	case n == nil:
	case n.label != "":
		r.c.NoteMark(n.label)
	case kind == "comment":
		n.label = r.c.Comment(n.root.Attr("author"), func() { r.story(n.part, n.root) })
	default:
		n.label = r.c.Note(func() { r.story(n.part, n.root) })
	}
}

func (r *reader) blocks(parent xmltree.Node) {
	var tabbed compose.TabbedLines
	defer tabbed.Flush(r.c)
	for n := range r.c.Children(parent) {
		if name := n.Name(); name != "p" && name != "bookmarkStart" && name != "bookmarkEnd" && !n.IsText() {
			tabbed.Flush(r.c)
		}
		switch n.Name() {
		case "p":
			r.paragraph(n, &tabbed)
		case "tbl":
			r.table(n)
		case "sdt", "sdtContent", "customXml", "ins", "moveTo":
			r.blocks(n)
		case "AlternateContent":
			r.blocks(ooxml.Alternative(n))
		case "del", "moveFrom":
			r.hide(n)
		case "bookmarkStart":
			r.bookmark(n)
		case "oMathPara", "oMath":
			r.c.Paragraph(compose.Paragraph{}, func() { ooxml.Equation(r.c, n) })
		case "altChunk":
			r.part.Chunk(r.c, n.PrefixedAttr("id"))
		}
	}
}

func (r *reader) hide(n xmltree.Node) {
	for _, name := range [...]string{"t", "delText"} {
		for text := range n.Descendants(name) {
			r.c.Hide(text.Text())
		}
	}
}

func (r *reader) bookmark(n xmltree.Node) {
	if name := n.Attr("name"); name != "_GoBack" { // That is where Word's cursor was.
		r.c.Anchor(name)
	}
}

// paragraph writes one, or gives it to tabbed if it may be a row of a table made with tabs.
func (r *reader) paragraph(n xmltree.Node, tabbed *compose.TabbedLines) {
	properties := n.Child("pPr")
	s := r.styles.paragraph(properties.Child("pStyle").Attr("val"))
	s.applyParagraph(properties)
	p := compose.Paragraph{Role: s.role, Heading: s.heading}
	// A paragraph that is deleted or hidden to its very end takes no number.
	if mark := properties.Child("rPr"); s.list != "" && !mark.Child("del").Exists() && !mark.Child("moveFrom").Exists() {
		if isHidden := isSet(mark.Child("vanish")) && !mark.Child("specVanish").Exists() || s.run.on&hidden != 0; !isHidden {
			r.numbering.next(&s, &p)
		}
	}
	var text strings.Builder
	mayBeRow := p == compose.Paragraph{} && s.ruler.CanMakeColumns() && (!tabbed.IsEmpty() || n.Find("tab").Exists())
	if mayBeRow && r.tabbedText(&text, n, &s) {
		kept := s // Only a copy goes to the heap.
		tabbed.Add(r.c, s.ruler.Stops, text.String(), func() { r.writeParagraph(n, compose.Paragraph{}, &kept) })
		return
	}
	tabbed.Flush(r.c)
	r.writeParagraph(n, p, &s)
}

func (r *reader) writeParagraph(n xmltree.Node, p compose.Paragraph, s *style) {
	r.c.Paragraph(p, func() {
		r.startLink()
		r.inline(n, s)
	})
}
