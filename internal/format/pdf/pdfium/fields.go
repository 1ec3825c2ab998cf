package pdfium

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/safefetch/safefetch/internal/format/pdf/layout"
)

// The text of a field or of a typed note is not read from its drawing, so the rules on hidden text are applied to it here.

// inkedField is a field's index among those of its page, its place, and the color of its text.
type inkedField struct {
	index int
	box   layout.Rect
	ink   layout.Color
}

func (a *annotations) addField(annotation uint32, field layout.Field) {
	const narrowestBox = 3 // points
	if strings.TrimSpace(field.Text) == "" {
		return
	}
	size, ink := parseAppearance(a.text("FPDFAnnot_GetStringValue", annotation, a.key("DA")))
	// A size of 0 fits the text to its box.
	isTiny := min(field.Box.Width(), field.Box.Height()) < narrowestBox || size > 0 && size < smallestType
	if isTiny || a.number(annotation, "CA", 1)*fullChannel < faintest {
		a.countHidden(field)
		return
	}
	// A viewer paints a typed note's ground in the color C, but PDFium shows only a drawing that is there.
	hasUndrawnGround := !a.has(annotation, "AP") && a.has(annotation, "C")
	// A check box can hide no words, and blank forms have many, so it is not worth a drawing.
	if !hasUndrawnGround && !field.IsCheckBox() {
		a.inkedFields = append(a.inkedFields, inkedField{len(a.fields), field.Box, ink})
	}
	a.fields = append(a.fields, field)
}

func (a *annotations) countHidden(field layout.Field) {
	for word := range strings.FieldsSeq(field.Text) {
		a.hidden += utf8.RuneCountInString(word)
	}
}

// dropUnseenFields drops those in the color of their ground, as white on white or black on black. A coarse drawing of the page's
// paths alone is cheap, and clears nearly all that are not in white type. The whole page is drawn only for the rest.
func (a *annotations) dropUnseenFields() {
	if len(a.inkedFields) == 0 {
		return
	}
	costly := a.objectsOtherThanPaths()
	a.setActive(costly, false)
	coarse := a.drawFields(a.inkedFields, coarseScale)
	a.setActive(costly, true)
	suspects := slices.DeleteFunc(a.inkedFields, func(f inkedField) bool { return !areAlike(f.ink, white()) && f.showsIn(coarse) })
	if len(suspects) == 0 {
		return
	}
	fine := a.drawFields(suspects, fineScale)
	for _, field := range slices.Backward(suspects) {
		if !field.showsIn(fine) {
			a.countHidden(a.fields[field.index])
			a.fields = slices.Delete(a.fields, field.index, field.index+1)
		}
	}
}

func (a *annotations) objectsOtherThanPaths() (objects []uint32) {
	for i := range a.count("FPDFPage_CountObjects", a.page) {
		object := a.call("FPDFPage_GetObject", a.page, i)
		if a.call("FPDFPageObj_GetType", object) != typePath {
			objects = append(objects, object)
		}
	}
	return objects
}

func (a *annotations) drawFields(fields []inkedField, scale float64) patch {
	area := fields[0].box
	for _, field := range fields {
		area = area.Union(field.box)
	}
	return a.drawPatch(a.page, area, scale, asViewed())
}

// showsIn reports whether a drawing has another color than the field's ink inside its borders.
func (f inkedField) showsIn(drawn patch) bool {
	const borderShare = 0.2 // of a field's shorter side
	inside := f.box.Grown(-borderShare * min(f.box.Width(), f.box.Height()))
	return drawn.differs(inside, func(int) layout.Color { return f.ink })
}

// parseAppearance reads the type size and color that an entry such as "/Helv 10 Tf 1 1 1 rg" sets. They are 0 and black by default.
func parseAppearance(entry string) (size float64, ink layout.Color) {
	const rgb, cmyk = 3, 4 // operands
	channel := func(share float64) uint8 { return uint8(fullChannel * min(max(share, 0), 1)) }
	var operands []float64
	for word := range strings.FieldsSeq(entry) {
		number, err := strconv.ParseFloat(word, 64)
		switch n := operands; {
		case err == nil:
			operands = append(operands, number)
			continue
		case word == "Tf" && len(n) == 1:
			size = n[0]
		case word == "g" && len(n) == 1:
			ink = layout.Color{channel(n[0]), channel(n[0]), channel(n[0])}
		case word == "rg" && len(n) == rgb:
			ink = layout.Color{channel(n[0]), channel(n[1]), channel(n[2])}
		case word == "k" && len(n) == cmyk:
			ink = layout.Color{channel(1 - n[0] - n[3]), channel(1 - n[1] - n[3]), channel(1 - n[2] - n[3])}
		}
		operands = operands[:0]
	}
	return size, ink
}
