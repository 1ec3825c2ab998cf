package pdfium

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/safefetch/safefetch/internal/format/pdf/layout"
)

// The text of a field or of a typed note is not read from its drawing, so the rules on hidden text are applied to it here.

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
	// A viewer paints the ground that these entries ask for, but PDFium only a drawing that is there.
	hasUndrawnGround := !a.has(annotation, "AP") && (a.has(annotation, "MK") || a.has(annotation, "C"))
	if areAlike(ink, white()) && !hasUndrawnGround {
		a.paleFields = append(a.paleFields, len(a.fields))
	}
	a.fields = append(a.fields, field)
}

func (a *annotations) countHidden(field layout.Field) {
	for word := range strings.FieldsSeq(field.Text) {
		a.hidden += utf8.RuneCountInString(word)
	}
}

// dropBlankFields draws the fields in white type as a viewer does, and drops those that are all white inside their borders.
func (a *annotations) dropBlankFields() {
	const borderShare = 0.2 // of a field's shorter side
	if len(a.paleFields) == 0 {
		return
	}
	area := a.fields[a.paleFields[0]].Box
	for _, i := range a.paleFields {
		area = area.Union(a.fields[i].Box)
	}
	drawn := a.drawPatch(a.page, area, asViewed())
	for _, i := range slices.Backward(a.paleFields) {
		box := a.fields[i].Box
		inside := box.Grown(-borderShare * min(box.Width(), box.Height()))
		if !drawn.differs(inside, func(int) layout.Color { return white() }) {
			a.countHidden(a.fields[i])
			a.fields = slices.Delete(a.fields, i, i+1)
		}
	}
}

const fullChannel = 255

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
