package pdfium

import (
	"cmp"
	"math"
	"strings"

	"github.com/safefetch/safefetch/internal/format/pdf/layout"
)

// A field's value is read from the form and not from its drawing, which programs that fill
// forms often leave stale or missing, and in which a tick is a path or a symbol with no meaning.

// The types of form, from fpdf_formfill.h.
const formNone, formXFAOnly = 0, 2

// The types of field, likewise.
const fieldUnknown, fieldCheckBox, fieldRadioButton, fieldComboBox, fieldListBox, fieldText = math.MaxUint32, 2, 3, 4, 5, 6

// IsXFA reports whether the file is an XFA form, whose pages only say that the reader cannot show it.
func (f *File) IsXFA() bool { return f.formType == formXFAOnly }

// formHandle returns PDFium's handle of the file's form, or 0. The sandbox has no script engine, and we give it no callbacks.
func (f *File) formHandle() uint32 {
	const infoSize, infoVersion = 256, 1 // of FPDF_FORMFILLINFO, with room to spare
	if f.form == 0 && f.formType != formNone {
		address := f.call("malloc", infoSize)
		info := f.view(address, infoSize)
		clear(info)
		info.putUint(0, infoVersion)
		f.form = f.call("FPDFDOC_InitFormFillEnvironment", f.document, address)
	}
	return f.form
}

// fieldValue returns what a widget shows. isKnown is false for a button or a signature, and for a widget that is in no form.
func (f *File) fieldValue(widget uint32) (value string, isKnown bool) {
	const flagPassword = 1 << 13
	form := f.formHandle()
	// Viewers go by the state that a box is drawn in, even if it is in no form.
	state, kind := f.text("FPDFAnnot_GetStringValue", widget, f.key("AS")), f.call("FPDFAnnot_GetFormFieldType", form, widget)
	if kind == fieldUnknown && state != "" {
		kind = fieldCheckBox
	}
	switch kind {
	case fieldCheckBox, fieldRadioButton:
		if state == "" || state == "Off" {
			return layout.EmptyBox, true
		}
		return layout.TickedBox, true
	case fieldComboBox, fieldListBox:
		return cmp.Or(f.chosenOptions(widget), f.wholeText("FPDFAnnot_GetFormFieldValue", form, widget)), true
	case fieldText:
		if f.call("FPDFAnnot_GetFormFieldFlags", form, widget)&flagPassword != 0 {
			return "", true
		}
		return f.wholeText("FPDFAnnot_GetFormFieldValue", form, widget), true
	}
	return "", false
}

// chosenOptions returns the labels of what is chosen in a list, such as "Norway" where its value is "NO".
func (f *File) chosenOptions(widget uint32) string {
	const mostOptions = 1000
	var labels []string
	for i := range min(f.count("FPDFAnnot_GetOptionCount", f.form, widget), mostOptions) {
		if f.call("FPDFAnnot_IsOptionSelected", f.form, widget, i) != 0 {
			labels = append(labels, f.text("FPDFAnnot_GetOptionLabel", f.form, widget, i))
		}
	}
	return strings.Join(labels, ", ")
}
