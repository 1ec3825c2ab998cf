// Package odf reads OpenDocument texts, spreadsheets, presentations and drawings.
package odf

import (
	"cmp"
	"strings"

	"github.com/safefetch/safefetch/internal/format/office/archive"
	"github.com/safefetch/safefetch/internal/format/office/compose"
	"github.com/safefetch/safefetch/internal/format/office/xmltree"
)

// reader reads one document.
type reader struct {
	c      *compose.Composer
	file   *archive.Archive
	styles *styles
	lists  lists
	// backed says that something other than white paper may be behind the text, so that white text can be seen.
	backed bool
	// fill is the colour behind the text, if it is known.
	fill string
	// link is the target of the open hyperlink.
	link string
	// slide is set in a presentation.
	slide *slide
	// isAlone says that the open paragraph has one thing in it, so that a formula there is displayed.
	isAlone bool
	// inSheet is set in a spreadsheet.
	inSheet bool
}

// Is reports whether a zip file is an OpenDocument file.
func Is(file *archive.Archive) bool {
	return strings.HasPrefix(file.Text("mimetype"), "application/vnd.oasis.opendocument.") ||
		file.Has("content.xml") && file.Has("META-INF/manifest.xml")
}

// Write writes the document in file, and reports whether it is of a kind that has text.
func Write(c *compose.Composer, file *archive.Archive) bool {
	if file.XML("META-INF/manifest.xml").Find("encryption-data").Exists() {
		file.Fail(archive.Encrypted())
	}
	common, content := file.XML("styles.xml"), file.XML("content.xml")
	if !content.Exists() {
		file.Fail(archive.NoMainPart())
	}
	r := &reader{c: c, file: file, styles: readStyles(common, content)}
	meta := file.XML("meta.xml").Child("meta")
	c.Title, c.Published = meta.Child("title").Text(), meta.Child("creation-date").Text()
	c.Author = cmp.Or(meta.Child("initial-creator").Text(), meta.Child("creator").Text())
	switch body := content.Child("body").First(); body.Name() {
	case "text":
		r.backed = hasBackdrop(common) || hasBackdrop(content)
		r.blocks(body, item{})
		r.margins(common)
	case "spreadsheet":
		r.inSheet = true
		for n := range body.All("table") {
			r.sheet(n)
		}
	case "presentation", "drawing":
		r.slides(body, common)
	default:
		if content.Name() != "math" {
			return false
		}
		c.Paragraph(compose.Paragraph{}, func() { r.formula(content, true) })
	}
	return true
}

// margins writes the running headers and footers, but not those that repeat another or only number the pages.
func (r *reader) margins(common xmltree.Node) {
	r.styles = readStyles(common, common) // Their automatic styles are that part's, and reuse the same names.
	for page := range common.Child("master-styles").All("master-page") {
		for n := range page.Children() {
			kind, _, _ := strings.Cut(n.Name(), "-")
			label, text := "Header", n.Text()
			if kind == "footer" {
				label = "Footer"
			} else if kind != "header" {
				continue
			}
			isPageNumber := n.Find("page-number").Exists() && compose.IsPageNumber(text)
			if n.Attr("display") != "false" && r.c.IsNew(text) && !isPageNumber {
				r.c.Aside(label, func() { r.blocks(n, item{}) })
			}
		}
	}
}

// blocks writes the paragraphs, lists, tables and shapes in parent, which is in a list if in is not the zero item.
func (r *reader) blocks(parent xmltree.Node, in item) {
	var tabbed compose.TabbedLines
	defer tabbed.Flush(r.c)
	for n := range r.c.Children(parent) {
		if n.IsText() || n.Name() == "soft-page-break" || r.gatherTabbed(&tabbed, n, in) {
			continue
		}
		tabbed.Flush(r.c)
		switch n.Name() {
		case "p", "h":
			r.paragraph(n, in)
			in.label, in.continues = "", true
		case "list":
			r.list(n, in)
		case "numbered-paragraph":
			r.blocks(n, item{depth: min(max(n.Int("level", 1), 1), levels), label: n.Child("number").Text()})
		case "table":
			r.table(n)
		case "tracked-changes":
			for deletion := range n.Descendants("deletion") {
				r.hideParagraphs(deletion)
			}
		case "section":
			r.section(n, in)
		case "table-of-content", "illustration-index", "table-index", "object-index", "user-index", "alphabetical-index", "bibliography":
			r.blocks(n.Child("index-body"), in)
		case "index-title", "region-left", "region-center", "region-right":
			r.blocks(n, in)
		default:
			if isShape(n) {
				r.c.Paragraph(compose.Paragraph{}, func() { r.shape(n) })
			}
		}
	}
}

func (r *reader) section(n xmltree.Node, in item) {
	if n.Attr("display") == "none" || n.Bool("is-hidden") {
		r.hideParagraphs(n)
		return
	}
	r.c.Anchor(n.Attr("name"))
	r.on(r.styles.named("section", n.Attr("style-name")), func() { r.blocks(n, in) })
}

// on calls write for the content of a paragraph, a cell or a section of that style.
func (r *reader) on(s style, write func()) {
	backed, fill := r.backed, r.fill
	r.backed = backed || s.shaded
	if s.shaded || strings.HasPrefix(s.fill, "#") {
		r.fill = s.fill
	}
	write()
	r.backed, r.fill = backed, fill
}

func (r *reader) hideParagraphs(n xmltree.Node) {
	for child := range n.Children() {
		if name := child.Name(); name == "p" || name == "h" {
			r.c.Hide(child.Text())
		} else {
			r.hideParagraphs(child)
		}
	}
}
