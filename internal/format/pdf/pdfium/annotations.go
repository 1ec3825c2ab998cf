package pdfium

import (
	"image"
	"strings"

	"github.com/safefetch/safefetch/internal/format/pdf/layout"
)

// The subtypes of annotation that we tell apart, from fpdf_annot.h.
const (
	annotationLink, annotationFreeText, annotationSquare, annotationStrikeOut = 2, 3, 5, 12
	annotationStamp, annotationPopup, annotationWidget                        = 13, 16, 20
)

// Flags of an annotation, from table 165 of ISO 32000-1.
const flagHidden, flagNoView = 1 << 1, 1 << 5

// mostAnnotations bounds those that are read of one page.
const mostAnnotations = 2000

// annotations is what lies on a page and is not in its content.
type annotations struct {
	*File
	page     uint32
	bounds   layout.Rect
	fields   []layout.Field
	comments []layout.Comment
	struck   []layout.LinkArea
	// inkedFields are those that may be in the color of their ground.
	inkedFields []inkedField
	// hidden counts the characters of the fields that do not show.
	hidden int
	// needFlattening says that one counts by its drawing, as a stamp, a signature or a box over a name does.
	needFlattening bool
	// haveDrawings says that makeDrawings has run.
	haveDrawings bool
}

// readAnnotations also hides each annotation that is not to be flattened into the page.
func (f *File) readAnnotations(page uint32) annotations {
	a := annotations{File: f, page: page, bounds: f.pageBounds(page)}
	var done []uint32
	for i := range min(f.count("FPDFPage_GetAnnotCount", page), mostAnnotations) {
		annotation := f.call("FPDFPage_GetAnnot", page, i)
		defer f.call("FPDFPage_CloseAnnot", annotation)
		switch subtype := f.call("FPDFAnnot_GetSubtype", annotation); {
		case subtype == annotationLink || subtype == annotationPopup:
		case a.add(annotation, subtype):
			done = append(done, annotation)
		default:
			a.needFlattening = true
		}
	}
	a.dropUnseenFields()
	for _, annotation := range done {
		f.call("FPDFAnnot_SetFlags", annotation, f.call("FPDFAnnot_GetFlags", annotation)|flagHidden)
	}
	return a
}

// add reports whether it has taken all that an annotation shows.
func (a *annotations) add(annotation, subtype uint32) bool {
	hasBox := a.call("FPDFAnnot_GetRect", annotation, a.scratch) != 0
	box, flags := a.results().rect(0), a.call("FPDFAnnot_GetFlags", annotation)
	if isShown := hasBox && flags&(flagHidden|flagNoView) == 0 && box.Overlaps(a.bounds) && box.Area() > 0; !isShown {
		return true
	}
	switch subtype {
	case annotationWidget:
		value, isKnown := a.fieldValue(annotation)
		a.addField(annotation, layout.Field{Box: box, Text: value})
		return isKnown
	case annotationFreeText:
		text := a.entry(annotation, "Contents")
		a.addField(annotation, layout.Field{Box: box, Text: text})
		return text != ""
	case annotationStrikeOut:
		for _, line := range a.markedLines(annotation) {
			a.struck = append(a.struck, layout.LinkArea{Box: line, IsStruck: true})
		}
	}
	if text := a.entry(annotation, "Contents"); strings.TrimSpace(text) != "" {
		a.comments = append(a.comments, layout.Comment{Author: a.entry(annotation, "T"), Text: text, Lines: a.markedLines(annotation)})
	}
	isCover := subtype == annotationSquare && a.has(annotation, "IC") && a.number(annotation, "CA", 1) == 1
	if isCover && !a.has(annotation, "AP") {
		a.makeDrawings()
	}
	return subtype != annotationStamp && !isCover
}

// makeDrawings has PDFium give a drawing to each annotation that lacks one, which it does when it first shows the page.
func (a *annotations) makeDrawings() {
	if !a.haveDrawings {
		a.render(a.page, image.Pt(1, 1), image.Rect(-2, -2, -1, -1), asViewed(), func(view) {})
		a.haveDrawings = true
	}
}

// markedLines returns the areas of the text that an annotation highlights, underlines or strikes out.
func (a *annotations) markedLines(annotation uint32) (lines []layout.Rect) {
	for i := range min(a.count("FPDFAnnot_CountAttachmentPoints", annotation), mostLines) {
		a.call("FPDFAnnot_GetAttachmentPoints", annotation, i, a.scratch)
		lines = append(lines, a.results().quadrilateral())
	}
	return lines
}

func (a *annotations) entry(annotation uint32, key string) string {
	return a.wholeText("FPDFAnnot_GetStringValue", annotation, a.key(key))
}

func (a *annotations) has(annotation uint32, key string) bool {
	return a.call("FPDFAnnot_HasKey", annotation, a.key(key)) != 0
}

func (a *annotations) number(annotation uint32, key string, otherwise float32) float32 {
	if a.call("FPDFAnnot_GetNumberValue", annotation, a.key(key), a.scratch+afterKey) == 0 {
		return otherwise
	}
	return a.results().float(afterKey)
}
