package pdfium

import (
	"bytes"

	"github.com/safefetch/safefetch/internal/format/pdf/layout"
)

// mostLines bounds the lines of text that one annotation marks.
const mostLines = 100

// links returns the areas of a page that lead to a URL.
func (f *File) links(page uint32) (areas []layout.LinkArea) {
	const (
		longestURL         = 4096
		actionURI          = 3
		atPosition, atLink = 0, 4
	)
	var position uint32
	for range mostAnnotations {
		f.results().putUint(atPosition, position)
		if f.call("FPDFLink_Enumerate", page, f.scratch+atPosition, f.scratch+atLink) == 0 {
			break
		}
		position = f.results().uint(atPosition)
		link := f.results().uint(atLink)
		action := f.call("FPDFLink_GetAction", link)
		if action == 0 || f.call("FPDFAction_GetType", action) != actionURI {
			continue
		}
		size := f.call("FPDFAction_GetURIPath", f.document, action, f.scratch, longestURL)
		if size > longestURL {
			continue
		}
		target := string(bytes.TrimRight(f.results()[:size], "\x00"))
		// A link that wraps has four corners for each of its lines.
		lines := min(f.count("FPDFLink_CountQuadPoints", link), mostLines)
		for i := range lines {
			f.call("FPDFLink_GetQuadPoints", link, i, f.scratch)
			areas = append(areas, layout.LinkArea{Box: f.results().quadrilateral(), Target: target})
		}
		if lines == 0 && f.call("FPDFLink_GetAnnotRect", link, f.scratch) != 0 {
			areas = append(areas, layout.LinkArea{Box: f.results().rect(0), Target: target})
		}
	}
	return areas
}
