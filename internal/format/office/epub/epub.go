// Package epub reads books in EPUB 2 and 3.
package epub

import (
	"strings"

	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/format/office/archive"
	"github.com/safefetch/safefetch/internal/format/office/compose"
	"github.com/safefetch/safefetch/internal/format/office/xmltree"
	"github.com/safefetch/safefetch/internal/format/page"
)

const containerName = "META-INF/container.xml"

// Is reports whether a zip file is a book.
func Is(file *archive.Archive) bool { return file.Has(containerName) }

// Write writes the chapters of the book in file in their order, and reports whether there is a book.
func Write(c *compose.Composer, file *archive.Archive) bool {
	name := file.XML(containerName).Find("rootfile").Attr("full-path")
	contents := file.XML(name)
	if contents.Name() != "package" {
		return false
	}
	describe(c, contents.Child("metadata"))
	type manifestItem struct {
		reference string
		isPicture bool
	}
	items := map[string]manifestItem{}
	for item := range contents.Child("manifest").All("item") {
		items[item.Attr("id")] = manifestItem{item.Attr("href"), isPicture(item)}
	}
	// Fonts are listed here too, in books that anyone can read.
	locked := map[string]bool{}
	for reference := range file.XML("META-INF/encryption.xml").Descendants("CipherReference") {
		locked[archive.Resolve("", reference.Attr("URI"))] = true
	}
	titles := chapterTitles(file, name, contents.Child("manifest"))
	b := &book{file: file, sheets: map[string]string{}, styleBytes: c.Options().MaxUnpacked}
	fragments := page.Fragments{Links: c.Options().Links}
	for entry := range contents.Child("spine").All("itemref") {
		item := items[entry.Attr("idref")]
		switch chapter := archive.Resolve(name, item.reference); {
		case c.Stopped():
			return true
		case item.isPicture:
			c.Picture("")
		case locked[chapter]:
			file.Fail(archive.Encrypted())
		case !file.Has(chapter):
			c.Missing()
		default:
			source := b.chapter(chapter)
			if !hasHeading(source) {
				c.Line(compose.Paragraph{Heading: 2}, titles[chapter])
			}
			c.Foreign(func(w *document.Writer) error {
				defer w.Paragraph()
				return fragments.Write(file.Context(), w, source, "")
			})
		}
	}
	return true
}

// isPicture reports whether an item of the manifest is one with no text to read.
func isPicture(item xmltree.Node) bool {
	kind := item.Attr("media-type")
	return strings.HasPrefix(kind, "image/") && kind != "image/svg+xml"
}

func describe(c *compose.Composer, metadata xmltree.Node) {
	const mostAuthors = 20
	var authors []string
	for creator := range metadata.Descendants("creator") {
		if len(authors) < mostAuthors {
			authors = append(authors, strings.TrimSpace(creator.Text()))
		}
	}
	c.Title, c.Author, c.Published = metadata.Find("title").Text(), strings.Join(authors, ", "), metadata.Find("date").Text()
}
