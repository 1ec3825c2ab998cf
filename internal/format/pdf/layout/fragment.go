package layout

import (
	"slices"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Horizontal gaps, in ems.
const (
	wordGap = 0.15
	// wideGap is wider than most word spaces and narrower than a column's gutter.
	wideGap = 0.8
)

// fragment is a stretch of text on one baseline with no wide gap. On a
// right-to-left page its x is mirrored, so that "left" is always where reading starts.
type fragment struct {
	text              string
	left, right, base float32
	size              float32
	// first and last are the places of its parts in the order of drawing.
	first, last int
	// chars counts its glyphs, of which mono are monospaced and bold are bold.
	chars, mono, bold int
	// backward marks text that runs against its page.
	backward bool
	// opensMono says that its first glyph is monospaced.
	opensMono bool
}

func (f *fragment) width() float32 { return f.right - f.left }

// fragments cuts glyphs that run to the right into fragments.
func fragments(glyphs []Glyph) []fragment {
	b := fragmentBuilder{mirrored: hasRightToLeft(glyphs) && leaning(glyphs) > 0}
	b.typesSpaces = slices.ContainsFunc(glyphs, func(g Glyph) bool { return g.Char == ' ' })
	for len(glyphs) > 0 {
		n := runLength(glyphs)
		b.addRun(glyphs[:n])
		glyphs = glyphs[n:]
	}
	return b.done
}

// runLength counts the leading glyphs that share a baseline, with their
// superscripts and subscripts.
func runLength(glyphs []Glyph) int {
	if len(glyphs) > 1 && isDropCap(&glyphs[0], &glyphs[1]) {
		glyphs[0].Y, glyphs[0].Size, glyphs[0].Box.Right, glyphs[1].Spaced = glyphs[1].Y, glyphs[1].Size, glyphs[1].Box.Left, false
	}
	largest := &glyphs[0]
	for i := range glyphs {
		g := &glyphs[i]
		if i > 0 && (g.Char == ' ' || isMark(g.Char) && abs(g.Y-largest.Y) < g.Size) {
			continue
		}
		if abs(g.Y-largest.Y) > 0.55*max(g.Size, largest.Size) || i > 0 && g.Size > 2*largest.Size && g.Y != largest.Y {
			return i
		}
		if g.Size > largest.Size {
			largest = g
		}
	}
	return len(glyphs)
}

func isDropCap(initial, next *Glyph) bool {
	rise := next.Y - initial.Y
	return initial.Size > 2*next.Size && rise > 0.8*next.Size && rise < initial.Size &&
		abs(next.Box.Left-initial.Box.Right) < next.Size && unicode.IsUpper(initial.Char)
}

type fragmentBuilder struct {
	mirrored, typesSpaces bool
	done                  []fragment
	chars                 []rune
	text                  []byte
}

// addRun cuts a run at wide gaps, and where drawing jumps back along the line.
func (b *fragmentBuilder) addRun(run []Glyph) {
	bidi := hasRightToLeft(run)
	if bidi {
		sortAsSeen(run)
	}
	start, end := -1, 0
	var right float32
	for i := range run {
		g := &run[i]
		if g.Char == ' ' {
			continue
		}
		if start >= 0 {
			before := &run[end-1]
			gap := (g.Box.Left - right) / max(g.Size, before.Size)
			if gap > wideGap || g.Box.Right < before.Box.Left-g.Size {
				b.add(run[start:end], bidi)
				start = -1
			}
		}
		if start < 0 {
			start, right = i, g.Box.Right
		}
		end, right = i+1, max(right, g.Box.Right)
	}
	if start >= 0 {
		b.add(run[start:end], bidi)
	}
}

// add makes a fragment of glyphs that neither start nor end with a space.
func (b *fragmentBuilder) add(glyphs []Glyph, bidi bool) {
	f := fragment{left: glyphs[0].Box.Left, right: glyphs[0].Box.Right, first: len(b.done), last: len(b.done), opensMono: glyphs[0].Font.mono}
	// The size and baseline are those of the majority, by Boyer and Moore's vote.
	votes := 0
	for i := range glyphs {
		g := &glyphs[i]
		if g.Char == ' ' {
			continue
		}
		f.left, f.right = min(f.left, g.Box.Left), max(f.right, g.Box.Right)
		f.chars++
		if g.Font.mono && !g.Recognized && !isUnspaced(g.Char) {
			f.mono++
		}
		if g.Font.bold {
			f.bold++
		}
		switch {
		case votes == 0:
			f.size, f.base, votes = g.Size, g.Y, 1
		case abs(g.Size-f.size) < 0.05*f.size:
			votes++
		default:
			votes--
		}
	}

	b.spell(glyphs, bidi)
	rightToLeft := false
	if bidi {
		rightToLeft = leaning(glyphs) > 0 || b.mirrored && hasRightToLeftEnd(b.chars)
		toLogical(b.chars, rightToLeft)
	}
	b.text = b.text[:0]
	for _, char := range b.chars {
		b.text = appendChar(b.text, char)
	}
	f.text = string(b.text)
	if len(b.text) > len(b.chars) {
		f.text = norm.NFC.String(f.text)
	}
	f.backward = rightToLeft != b.mirrored && (!b.mirrored || leaning(glyphs) < 0)
	if b.mirrored {
		f.left, f.right = -f.right, -f.left
	}
	b.done = append(b.done, f)
}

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
		if before != nil && (typed && !isKerning(before, g) || bidi && g.Spaced || !bidi && isSpaced(before, g, tracking, proven)) {
			b.chars = append(b.chars, ' ')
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
	return gap > -0.1 && gap < 0.03 && isSmallLatin(before.Char) && before.Char != 'f' && isSmallLatin(g.Char) && !g.Recognized
}

// trackingOf returns the gap between the letters of words that are spaced out, as
// titles may be, or 0. proven says that they are indeed words, and not a row of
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
	if isUnspaced(before.Char) && isUnspaced(g.Char) {
		return false
	}
	return g.Spaced && !proven || gapBetween(before, g) > tracking+wordGap
}

// absorb extends f with the next fragment along its line.
func (f *fragment) absorb(next fragment) {
	first, second := f.text, next.text
	if f.backward && next.backward {
		first, second = second, first
	}
	gap := (next.left - f.right) / max(f.size, next.size)
	if abs(gap) > wordGap && (gap > wideGap || !isUnspaced(lastRune(first)) || !isUnspaced(firstRune(second))) {
		first += " "
	}
	f.text = first + second
	if next.chars > f.chars {
		f.size, f.base = next.size, next.base
	}
	f.right = max(f.right, next.right)
	f.first, f.last = min(f.first, next.first), max(f.last, next.last)
	f.chars, f.mono, f.bold = f.chars+next.chars, f.mono+next.mono, f.bold+next.bold
}

// charWidth is the mean advance of its characters.
func (f *fragment) charWidth() float32 { return f.width() / float32(utf8.RuneCountInString(f.text)) }
