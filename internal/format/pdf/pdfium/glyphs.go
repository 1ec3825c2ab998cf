package pdfium

import (
	"bytes"
	"math"
	"unicode"
	"unicode/utf16"

	"github.com/safefetch/safefetch/internal/format/pdf/layout"
)

// pageReader turns the characters of one page into glyphs.
type pageReader struct {
	*File
	scene *scene
	style style
	// fonts lasts for one page, because PDFium may then reuse a font's address.
	fonts map[uint32]*layout.Font
	sheet layout.Sheet
	// objects has the text object of each of the sheet's glyphs.
	objects []uint32
	// obscuredObjects are those that have lost a glyph as covered or clipped.
	obscuredObjects []uint32
	// obscured holds the glyphs that may be covered or in their backdrop's color, transparent those in clear type,
	// and layers those in layers.
	obscured, transparent doubt
	layers                map[layerPath]*doubt
	// spaced and surrogate, the first half of a pair, belong to the next glyph.
	spaced    bool
	surrogate rune
}

func (r *pageReader) add(record charRecord) {
	const lineEndHyphen = 2 // the code that PDFium puts in its place
	char, unmapped := record.char(), record.kind() == charUnmapped
	switch {
	case char <= ' ' && record.kind() == charGenerated:
		r.spaced = r.spaced || char == ' '
		return
	case char == lineEndHyphen && record.kind() == charHyphen:
		char = '-'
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
	if char == ' ' && r.style.font == nil {
		return
	}
	if object := record.textObject(); char != ' ' && (object != r.style.object || object == 0) {
		r.style = r.styleOf(object, record.matrix())
	}
	x, y := record.origin()
	glyph := layout.Glyph{
		Char: char, Unmapped: unmapped, Spaced: r.spaced, X: x, Y: y, Box: record.looseBox(),
		Font: r.style.font, Size: r.style.size, Angle: r.style.angle, Recognized: r.style.ink == noInk,
		Color: r.style.color, Outlined: r.style.outlined, Tag: r.style.tag,
	}
	if !r.scene.isVisible(&glyph, &r.style) {
		r.spaced = true
		if char != ' ' {
			r.sheet.Hidden++
		}
		if r.style.isClipped {
			r.obscuredObjects = append(r.obscuredObjects, r.style.object)
		}
		return
	}
	r.sheet.Glyphs, r.objects = append(r.sheet.Glyphs, glyph), append(r.objects, r.style.object)
	r.spaced = false
	r.noteDoubts()
}

// style is what the characters of one text object share.
type style struct {
	object             uint32
	font               *layout.Font
	size, angle        float32
	ink                ink
	color              layout.Color
	outlined           bool
	tag                *layout.Tag
	isClipped, isClear bool
	doubtful           doubtful
	// layer is nil unless its layer may be off.
	layer *doubt
}

// styleOf describes a text object, given the matrix of one of its characters.
func (r *pageReader) styleOf(object uint32, m matrix) style {
	r.call("FPDFTextObj_GetFontSize", object, r.scratch)
	size := float64(r.results().float(0))
	// A negative size turns the text half round.
	a, b, c, d := size*float64(m[0]), size*float64(m[1]), size*float64(m[2]), size*float64(m[3])
	mode, fill := r.call("FPDFTextObj_GetTextRenderMode", object), r.colorOf("FPDFPageObj_GetFillColor", object)
	text := r.scene.texts[object]
	described := style{
		object: object,
		font:   r.font(r.call("FPDFTextObj_GetFont", object)),
		// The height across the baseline, which slanting and squeezing leave alone.
		size:      float32(math.Abs(a*d-b*c) / math.Hypot(a, b)),
		angle:     float32(math.Atan2(b, a)),
		ink:       inkOf(mode, fill),
		color:     fill.rgb,
		outlined:  mode == modeFillAndStroke,
		tag:       r.scene.structure.tagOf(object),
		isClipped: text.isClipped,
		isClear:   mode == modeFill && fill.isClear,
	}
	if isPainted := mode <= modeFillAndStroke; isPainted && !text.lacksGlyphs {
		described.doubtful = r.scene.doubtsAbout(text, color{fill.rgb, described.isClear})
		if !described.isClear { // which would make a layer seem off
			described.layer = r.layerDoubt(object, text.layers)
		}
	}
	return described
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
