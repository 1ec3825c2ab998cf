package pdfium

import (
	"strings"

	"github.com/safefetch/safefetch/internal/format/pdf/layout"
)

// The subtypes of annotation that we tell apart, from fpdf_annot.h.
const (
	annotationLink, annotationFreeText, annotationStrikeOut = 2, 3, 12
	annotationStamp, annotationPopup, annotationWidget      = 13, 16, 20
)

// Flags of an annotation, from table 165 of ISO 32000-1.
const flagHidden, flagNoView = 1 << 1, 1 << 5

// mostAnnotations bounds those that are read of one page.
const mostAnnotations = 2000

// annotations is what lies on a page and is not in its content.
type annotations struct {
	*File
	bounds   layout.Rect
	fields   []layout.Field
	comments []layout.Comment
	struck   []layout.LinkArea
	// needFlattening says that one has text only in its drawing, as a stamp or a signature has.
	needFlattening bool
}

// readAnnotations also hides each annotation that is not to be flattened into the page.
func (f *File) readAnnotations(page uint32) annotations {
	a := annotations{File: f, bounds: f.pageBounds(page)}
	for i := range min(f.count("FPDFPage_GetAnnotCount", page), mostAnnotations) {
		annotation := f.call("FPDFPage_GetAnnot", page, i)
		subtype := f.call("FPDFAnnot_GetSubtype", annotation)
		if subtype != annotationLink && subtype != annotationPopup {
			a.add(annotation, subtype)
		}
		f.call("FPDFPage_CloseAnnot", annotation)
	}
	return a
}

func (a *annotations) add(annotation, subtype uint32) {
	hasBox := a.call("FPDFAnnot_GetRect", annotation, a.scratch) != 0
	box, flags := a.results().rect(0), a.call("FPDFAnnot_GetFlags", annotation)
	isShown := hasBox && flags&(flagHidden|flagNoView) == 0 && box.Overlaps(a.bounds) && box.Area() > 0
	if isShown && !a.read(annotation, subtype, box) {
		a.needFlattening = true
		return
	}
	a.call("FPDFAnnot_SetFlags", annotation, flags|flagHidden)
}

// read reports whether it has taken all that an annotation says.
func (a *annotations) read(annotation, subtype uint32, box layout.Rect) bool {
	entry := func(key string) string { return a.wholeText("FPDFAnnot_GetStringValue", annotation, a.key(key)) }
	switch subtype {
	case annotationWidget:
		value, isKnown := a.fieldValue(annotation)
		a.addField(box, value)
		return isKnown
	case annotationFreeText:
		text := entry("Contents")
		a.addField(box, text)
		return text != ""
	case annotationStrikeOut:
		for i := range min(a.count("FPDFAnnot_CountAttachmentPoints", annotation), mostLines) {
			a.call("FPDFAnnot_GetAttachmentPoints", annotation, i, a.scratch)
			a.struck = append(a.struck, layout.LinkArea{Box: a.results().quadrilateral(), IsStruck: true})
		}
	}
	if text := entry("Contents"); strings.TrimSpace(text) != "" {
		a.comments = append(a.comments, layout.Comment{Author: entry("T"), Text: text})
	}
	return subtype != annotationStamp
}

func (a *annotations) addField(box layout.Rect, text string) {
	if strings.TrimSpace(text) != "" {
		a.fields = append(a.fields, layout.Field{Box: box, Text: text})
	}
}
