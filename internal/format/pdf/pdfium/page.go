package pdfium

import (
	"bytes"
	"math"
	"slices"
	"unicode"
	"unicode/utf16"

	"github.com/safefetch/safefetch/internal/format/pdf/layout"
)

// mostGlyphs bounds what one page costs outside the sandbox. A dense page of a
// newspaper has a fifth as many.
const mostGlyphs = 200_000

// Page reads the page at index, counted from 0. Its glyphs are valid until the
// next call.
func (f *File) Page(index int) layout.Sheet {
	page := f.loadPage(uint32(index))
	if page == 0 {
		return layout.Sheet{Damaged: true}
	}
	defer f.call("FPDF_ClosePage", page)
	scene := f.survey(page)
	text := f.call("FPDFText_LoadPage", page)
	if text == 0 {
		return layout.Sheet{Damaged: true}
	}
	defer f.call("FPDFText_ClosePage", text)

	count := f.count("FPDFText_CountChars", text)
	if count > mostGlyphs {
		f.err = ErrTooLarge
		return layout.Sheet{}
	}
	r := pageReader{File: f, text: text, scene: scene, fonts: map[uint32]*layout.Font{}}
	r.sheet = layout.Sheet{Bounds: scene.bounds, Glyphs: slices.Grow(f.glyphs[:0], int(count)), Shapes: scene.shapes, Links: f.links(page)}
	for i := uint32(0); i < count && f.err == nil; i++ {
		r.add(i)
	}
	f.glyphs = r.sheet.Glyphs
	// A scan may carry a line of real text, such as a library's stamp.
	const longestStamp = 100
	switch {
	case !slices.ContainsFunc(f.glyphs, func(g layout.Glyph) bool { return g.Char != ' ' }):
		r.sheet.Pictured = r.scene.hasImage(0)
	case len(f.glyphs) < longestStamp && !f.glyphs[0].Recognized:
		r.sheet.Pictured = r.scene.hasImage(0.8)
	}
	return r.sheet
}

func (f *File) loadPage(index uint32) uint32 {
	const forDisplay, flattened = 0, 1
	page := f.call("FPDF_LoadPage", f.document, index)
	// What is typed into a form is not the page's text until it is flattened into
	// the page, which must then be loaded again.
	if page != 0 && f.hasForm && f.call("FPDFPage_Flatten", page, forDisplay) == flattened {
		f.call("FPDF_ClosePage", page)
		page = f.call("FPDF_LoadPage", f.document, index)
	}
	return page
}

// pageReader turns the characters of one page into glyphs.
type pageReader struct {
	*File
	text  uint32
	scene *scene
	style style
	// fonts lasts for one page, because PDFium may then reuse a font's address.
	fonts map[uint32]*layout.Font
	sheet layout.Sheet
	// spaced and surrogate, the first half of a pair, belong to the next glyph.
	spaced    bool
	surrogate rune
}

func (r *pageReader) add(index uint32) {
	char := rune(r.call("FPDFText_GetUnicode", r.text, index))
	if char <= ' ' && r.call("FPDFText_IsGenerated", r.text, index) == 1 {
		r.spaced = r.spaced || char == ' '
		return
	}
	unmapped := r.call("FPDFText_HasUnicodeMapError", r.text, index) == 1
	switch {
	case char == 2 && r.call("FPDFText_IsHyphen", r.text, index) == 1:
		char = '-' // PDFium puts U+0002 in place of a hyphen that ends a line
	case !unmapped && unicode.IsSpace(char):
		char = ' '
	case utf16.IsSurrogate(char):
		if r.surrogate == 0 {
			r.surrogate = char
			return
		}
		char = utf16.DecodeRune(r.surrogate, char)
	}
	r.surrogate = 0

	// A space takes the style before it, since those that PDFium adds to
	// right-to-left text pass for real ones but have no true matrix.
	if char != ' ' {
		if object := r.call("FPDFText_GetTextObject", r.text, index); object != r.style.object || object == 0 {
			r.style = r.styleOf(object, index)
		}
	} else if r.style.font == nil {
		return
	}
	const x, y, box = 0, 8, 16
	r.call("FPDFText_GetCharOrigin", r.text, index, r.scratch+x, r.scratch+y)
	r.call("FPDFText_GetLooseCharBox", r.text, index, r.scratch+box)
	results := r.results()
	glyph := layout.Glyph{
		Char: char, Unmapped: unmapped, Spaced: r.spaced,
		X: results.double(x), Y: results.double(y), Box: results.rect(box),
		Font: r.style.font, Size: r.style.size, Angle: r.style.angle, Recognized: r.style.ink == noInk,
		Color: r.style.color, Outlined: r.style.outlined, Tag: r.style.tag,
	}
	if !r.scene.sees(&glyph, &r.style) {
		r.spaced = true
		if char != ' ' {
			r.sheet.Hidden++
		}
		return
	}
	r.sheet.Glyphs = append(r.sheet.Glyphs, glyph)
	r.spaced = false
}

// style is what the characters of one text object share.
type style struct {
	object      uint32
	font        *layout.Font
	size, angle float32
	ink         ink
	color       layout.Color
	outlined    bool
	tag         *layout.Tag
}

// styleOf describes the text object of the character at index.
func (r *pageReader) styleOf(object, index uint32) style {
	const atSize = 24 // after the matrix
	r.call("FPDFText_GetMatrix", r.text, index, r.scratch)
	r.call("FPDFTextObj_GetFontSize", object, r.scratch+atSize)
	m, size := r.results().matrix(), float64(r.results().float(atSize))
	// A negative size turns the text half round.
	a, b, c, d := size*float64(m[0]), size*float64(m[1]), size*float64(m[2]), size*float64(m[3])
	mode, fill := r.call("FPDFTextObj_GetTextRenderMode", object), r.colorOf("FPDFPageObj_GetFillColor", object)
	return style{
		object: object,
		font:   r.font(r.call("FPDFTextObj_GetFont", object)),
		// The height across the baseline, which slanting and squeezing leave alone.
		size:     float32(math.Abs(a*d-b*c) / math.Hypot(a, b)),
		angle:    float32(math.Atan2(b, a)),
		ink:      inkOf(mode, fill),
		color:    fill.rgb,
		outlined: mode == modeFillAndStroke,
		tag:      r.scene.structure.tagOf(object),
	}
}

// rect reads an FS_RECTF.
func (v view) rect(at int) layout.Rect {
	left, top, right, bottom := v.float(at), v.float(at+4), v.float(at+8), v.float(at+12)
	return layout.Rect{Left: min(left, right), Bottom: min(top, bottom), Right: max(left, right), Top: max(top, bottom)}
}

func (r *pageReader) font(handle uint32) *layout.Font {
	const longestName, flagFixedPitch = 256, 1
	font := r.fonts[handle]
	if font == nil {
		font = &layout.Font{FixedPitch: r.count("FPDFFont_GetFlags", handle)&flagFixedPitch != 0}
		font.Weight = int(r.count("FPDFFont_GetWeight", handle))
		if size := r.call("FPDFFont_GetBaseFontName", handle, r.scratch, longestName); size <= longestName {
			font.Name = string(bytes.TrimRight(r.results()[:size], "\x00"))
		}
		r.fonts[handle] = font
	}
	return font
}
