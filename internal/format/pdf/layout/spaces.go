package layout

import (
	"unicode"

	"github.com/safefetch/safefetch/internal/ascii"
	"github.com/safefetch/safefetch/internal/document"
)

// space is where a space of a fragment's text stands.
type space struct {
	interval
	// isJump says that drawing skipped it, on a page that types the spaces between words.
	isJump bool
}

// spell fills b.chars with the characters of f's glyphs and the spaces between words.
func (b *fragmentBuilder) spell(glyphs []Glyph, f *fragment, bidi bool) {
	b.chars, b.linkRuns, b.lastLink = b.chars[:0], b.linkRuns[:0], 0
	tracking, proven := b.trackingOf(glyphs)
	var before *Glyph
	typed := false
	// onLine is the last glyph that was no script. The open script starts at scriptStart among the characters.
	onLine, open, scriptStart := &Glyph{Size: f.size, Y: f.base, Font: f.font}, noScript, 0
	for i := range glyphs {
		g := &glyphs[i]
		if g.Char == ' ' {
			typed = true
			continue
		}
		script := noScript
		if !bidi && !g.Recognized {
			script = scriptOf(g, onLine)
		}
		if script != open {
			b.chars = open.respell(b.chars, scriptStart)
		}
		if before != nil {
			isTyped := typed && !isKerning(before, g)
			isLeftOpen := bidi && g.Spaced || !bidi && isSpaced(before, g, tracking, proven)
			if isTyped || isLeftOpen {
				b.chars = append(b.chars, ' ')
				b.spaces = append(b.spaces, space{interval{before.Box.Right, g.Box.Left}, !typed && b.typesMostSpaces})
			}
		}
		if script != open {
			open, scriptStart = script, len(b.chars)
		}
		if script == noScript {
			onLine = g
		}
		b.noteLink(g.link)
		b.chars = append(b.chars, g.Char)
		before, typed = g, false
	}
	b.chars = open.respell(b.chars, scriptStart)
}

func gapBetween(before, g *Glyph) float32 {
	return (max(g.X, g.Box.Left) - before.Box.Right) / max(g.Size, before.Size)
}

// isKerning reports whether a typed space takes no room: Ghostscript moves letters
// closer with one. An f may hang over the whole of a real space.
func isKerning(before, g *Glyph) bool {
	const mostOverlap, widestKern = 0.1, 0.03 // ems
	gap := gapBetween(before, g)
	touches := gap > -mostOverlap && gap < widestKern
	isInWord := ascii.IsLower(before.Char) && before.Char != 'f' && ascii.IsLower(g.Char)
	return touches && isInWord && !g.Recognized
}

// trackingOf returns the gap between the letters of words that are spaced out, as
// in "A N N U A L  R E P O R T", or 0. proven says that they are indeed words, and not a row of
// letters: some gap is wider, or the page types its word spaces.
func (b *fragmentBuilder) trackingOf(glyphs []Glyph) (tracking float32, proven bool) {
	const leastTracking, fewestGaps = wordGap / 3, 3
	even, wider := 0, 0
	for i := 1; i < len(glyphs); i++ {
		before, g := &glyphs[i-1], &glyphs[i]
		if before.Char == ' ' || g.Char == ' ' || before.Box == g.Box {
			continue
		}
		switch gap := gapBetween(before, g); {
		case gap < leastTracking:
			return 0, false
		case even == 0:
			even, tracking = 1, gap
		case gap < tracking+wordGap:
			even++
		default:
			wider++
		}
	}
	if even < max(fewestGaps, wider) || !unicode.IsLetter(glyphs[0].Char) {
		return 0, false
	}
	return tracking, wider > 0 || b.typesSpaces
}

// isSpaced reports whether a word space lies between two glyphs. PDFium's opinion
// draws on the font, but it misses some gaps and sees them in justified CJK.
func isSpaced(before, g *Glyph, tracking float32, proven bool) bool {
	if document.IsChineseOrJapanese(before.Char) && document.IsChineseOrJapanese(g.Char) {
		return false
	}
	// Italic letters of a formula stand a little apart, as the f and t of "Softmax".
	if before.Font.math && g.Font == before.Font && unicode.IsLetter(before.Char) && unicode.IsLetter(g.Char) {
		return gapBetween(before, g) > mathGap
	}
	return g.Spaced && !proven || gapBetween(before, g) > tracking+wordGap
}

// isStretchedSpace reports whether the wide gap between two glyphs of a run is a word space in a
// narrow justified column: one typed space between words, and exactly as wide as the next or the last.
func isStretchedSpace(run []Glyph, before, after int) bool {
	const tolerance, longestWord = 0.02, 40 // ems, and glyphs
	widthAt := func(space int) float32 {
		if isInside := space > 0 && space+1 < len(run); !isInside {
			return 0
		}
		isWordSpace := run[space].Char == ' ' && run[space-1].Char != ' ' && unicode.IsLetter(run[space+1].Char)
		if !isWordSpace {
			return 0
		}
		return gapBetween(&run[space-1], &run[space+1])
	}
	width := widthAt(before + 1)
	if after != before+2 || width == 0 {
		return false
	}
	for _, step := range []int{1, -1} {
		at := before + 1 + step
		for at > 0 && at < len(run) && run[at].Char != ' ' && (at-before)*step < longestWord {
			at += step
		}
		if abs(widthAt(at)-width) < tolerance {
			return true
		}
	}
	return false
}
