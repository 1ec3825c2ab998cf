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
	page := f.call("FPDF_LoadPage", f.document, uint32(index))
	if page == 0 {
		return layout.Sheet{Damaged: true}
	}
	f.annotated = 0
	links, annotations := f.links(page), f.readAnnotations(page)
	// Flattening draws the annotations into the page and deletes them. The page must then be loaded again.
	const forDisplay, flattened = 0, 1
	if annotations.needFlattening && f.call("FPDFPage_Flatten", page, forDisplay) == flattened {
		f.call("FPDF_ClosePage", page)
		page = f.call("FPDF_LoadPage", f.document, uint32(index))
	}
	defer f.call("FPDF_ClosePage", page)
	sheet := f.content(page)
	sheet.Links, sheet.Fields, sheet.Comments = append(annotations.struck, links...), annotations.fields, annotations.comments
	sheet.Hidden += annotations.hidden
	return sheet
}

// content reads what a page draws.
func (f *File) content(page uint32) layout.Sheet {
	if page == 0 {
		return layout.Sheet{Damaged: true}
	}
	r := f.readText(f.survey(page))
	// PDFium leaves out a character that repeats one at the same place, so hidden text
	// can take with it what is printed over it. It is read again without that text.
	if hidden := r.hiddenObjects(); len(hidden) > 0 {
		r.scene.setActive(hidden, false)
		all := r.sheet.Hidden + countVisible(r.sheet.Glyphs)
		r = f.readText(r.scene)
		r.sheet.Hidden = max(all-countVisible(r.sheet.Glyphs), 0)
	}
	r.squeezeIntoClips()
	// A scan may carry a line of real text, such as a library's stamp.
	const longestStamp = 100 // glyphs
	switch {
	case countVisible(f.glyphs) == 0:
		r.sheet.Pictured = r.scene.hasImage(0)
	case len(f.glyphs) < longestStamp && !f.glyphs[0].Recognized:
		r.sheet.Pictured = r.scene.hasImage(scanShare)
	}
	return r.sheet
}

func countVisible(glyphs []layout.Glyph) (count int) {
	for i := range glyphs {
		if glyphs[i].Char != ' ' {
			count++
		}
	}
	return count
}

func (f *File) readText(scene *scene) *pageReader {
	r := &pageReader{File: f, scene: scene, fonts: map[uint32]*layout.Font{}, layers: map[layerPath]*doubt{}}
	text := f.call("FPDFText_LoadPage", scene.page)
	defer f.call("FPDFText_ClosePage", text)
	count := f.count("FPDFText_CountChars", text)
	if count > mostGlyphs {
		f.err = ErrTooLarge
		count = 0
	}
	r.sheet = layout.Sheet{Bounds: scene.bounds, Glyphs: slices.Grow(f.glyphs[:0], int(count)), Shapes: scene.shapes, Damaged: text == 0}
	r.objects = make([]uint32, 0, count)
	for record := range slices.Chunk(f.charRecords(text, count), charRecordSize) {
		r.add(charRecord(record))
	}
	r.settleDoubts()
	f.glyphs = r.sheet.Glyphs
	return r
}

func (f *File) pageBounds(page uint32) layout.Rect {
	f.call("FPDF_GetPageBoundingBox", page, f.scratch)
	return f.results().rect(0)
}

// pageReader turns the characters of one page into glyphs.
type pageReader struct {
	*File
	scene *scene
	style style
	// fonts lasts for one page, because PDFium may then reuse a font's address.
	fonts map[uint32]*layout.Font
	sheet layout.Sheet
	// objects has the text object of each of the sheet's glyphs, and thinned those that have lost a glyph as covered or clipped.
	objects, thinned []uint32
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
	if !r.scene.sees(&glyph, &r.style) {
		r.spaced = true
		if char != ' ' {
			r.sheet.Hidden++
		}
		if r.style.isClipped {
			r.thinned = append(r.thinned, r.style.object)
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

// rect reads two opposite corners.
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
