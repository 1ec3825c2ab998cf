package layout

import "unicode"

// spell fills b.chars with the glyphs' characters and the spaces between words.
func (b *fragmentBuilder) spell(glyphs []Glyph, bidi bool) {
	b.chars = b.chars[:0]
	var before *Glyph
	typed := false
	tracking, proven := b.trackingOf(glyphs)
	for i := 0; i < len(glyphs); i++ {
		g := &glyphs[i]
		if g.Char == ' ' {
			typed = true
			continue
		}
		if mark := combining(g.Char); mark != 0 && before != nil && isOver(g, before) {
			b.chars = append(b.chars, mark)
			continue
		}
		if before != nil {
			isTyped := typed && !isKerning(before, g)
			isLeftOpen := bidi && g.Spaced || !bidi && isSpaced(before, g, tracking, proven)
			if isTyped || isLeftOpen {
				b.chars = append(b.chars, ' ')
			}
		}
		if mark := combining(g.Char); mark != 0 && i+1 < len(glyphs) && isOver(g, &glyphs[i+1]) {
			i++
			g = &glyphs[i]
			if g.Char == 'ı' {
				g.Char = 'i'
			}
			b.chars = append(b.chars, g.Char, mark)
		} else {
			b.chars = append(b.chars, g.Char)
		}
		before, typed = g, false
	}
}

func isOver(accent, letter *Glyph) bool {
	middle := accent.Box.middle()
	return unicode.IsLetter(letter.Char) && combining(letter.Char) == 0 && middle > letter.Box.Left && middle < letter.Box.Right && accent.Box != letter.Box
}

func gapBetween(before, g *Glyph) float32 {
	return (max(g.X, g.Box.Left) - before.Box.Right) / max(g.Size, before.Size)
}

// isKerning reports whether a typed space takes no room: Ghostscript moves letters
// closer with one. An f may hang over the whole of a real space.
func isKerning(before, g *Glyph) bool {
	gap := gapBetween(before, g)
	touches := gap > -0.1 && gap < 0.03
	return touches && isSmallLatin(before.Char) && before.Char != 'f' && isSmallLatin(g.Char) && !g.Recognized
}

// trackingOf returns the gap between the letters of words that are spaced out, as
// in "A N N U A L  R E P O R T", or 0. proven says that they are indeed words, and not a row of
// letters: some gap is wider, or the page types its word spaces.
func (b *fragmentBuilder) trackingOf(glyphs []Glyph) (tracking float32, proven bool) {
	even, wider := 0, 0
	for i := 1; i < len(glyphs); i++ {
		before, g := &glyphs[i-1], &glyphs[i]
		if before.Char == ' ' || g.Char == ' ' || before.Box == g.Box {
			continue
		}
		switch gap := gapBetween(before, g); {
		case gap < wordGap/3:
			return 0, false
		case even == 0:
			even, tracking = 1, gap
		case gap < tracking+wordGap:
			even++
		default:
			wider++
		}
	}
	if even < max(3, wider) || !unicode.IsLetter(glyphs[0].Char) {
		return 0, false
	}
	return tracking, wider > 0 || b.typesSpaces
}

// isSpaced reports whether a word space lies between two glyphs. PDFium's opinion
// draws on the font, but it misses some gaps and sees them in justified CJK.
func isSpaced(before, g *Glyph, tracking float32, proven bool) bool {
	if isChineseOrJapanese(before.Char) && isChineseOrJapanese(g.Char) {
		return false
	}
	return g.Spaced && !proven || gapBetween(before, g) > tracking+wordGap
}
