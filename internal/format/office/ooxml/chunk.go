package ooxml

import (
	"path"

	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/format/office/compose"
	"github.com/safefetch/safefetch/internal/format/page"
)

// Chunk writes a part that Word imports when it opens the file, as report generators ask it to. Only HTML is read.
func (p *Part) Chunk(c *compose.Composer, id string) {
	switch name := p.Name(id); path.Ext(name) {
	case ".html", ".htm", ".xhtml":
		fragments := page.Fragments{Links: c.Options().Links}
		c.Foreign(func(w *document.Writer) error {
			return fragments.Write(p.file.Context(), w, p.file.Text(name), c.Options().URL)
		})
	default:
		c.Missing()
	}
}
