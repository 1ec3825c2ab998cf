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

// scriptShift is the farthest that a superscript or subscript stands from its baseline, in ems.
const scriptShift = 0.55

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
	b := fragmentBuilder{mirrored: hasRightToLeft(glyphs) && rightToLeftExcess(glyphs) > 0}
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
		leavesLine := abs(g.Y-largest.Y) > scriptShift*max(g.Size, largest.Size)
		dwarfsLine := i > 0 && g.Size > 2*largest.Size && g.Y != largest.Y
		if leavesLine || dwarfsLine {
			return i
		}
		if g.Size > largest.Size {
			largest = g
		}
	}
	return len(glyphs)
}

// isDropCap reports whether initial is a large capital that hangs below the line that
// it opens, as the O of "Once" at the start of a chapter.
func isDropCap(initial, next *Glyph) bool {
	rise := next.Y - initial.Y
	hangs := rise > 0.8*next.Size && rise < initial.Size
	adjoins := abs(next.Box.Left-initial.Box.Right) < next.Size
	return initial.Size > 2*next.Size && hangs && adjoins && unicode.IsUpper(initial.Char)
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
		sortVisually(run)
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
			if jumpsBack := g.Box.Right < before.Box.Left-g.Size; gap > wideGap || jumpsBack {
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
	f := fragment{left: glyphs[0].Box.Left, right: glyphs[0].Box.Right, opensMono: glyphs[0].Font.mono}
	f.first, f.last = len(b.done), len(b.done)
	// The size and baseline are those of the majority, by Boyer and Moore's vote.
	votes := 0
	for i := range glyphs {
		g := &glyphs[i]
		if g.Char == ' ' {
			continue
		}
		f.left, f.right = min(f.left, g.Box.Left), max(f.right, g.Box.Right)
		f.chars++
		if g.Font.mono && !g.Recognized && !isChineseOrJapanese(g.Char) {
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
		rightToLeft = rightToLeftExcess(glyphs) > 0 || b.mirrored && hasRightToLeftEnd(b.chars)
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
	f.backward = rightToLeft != b.mirrored && (!b.mirrored || rightToLeftExcess(glyphs) < 0)
	if b.mirrored {
		f.left, f.right = -f.right, -f.left
	}
	b.done = append(b.done, f)
}

// absorb extends f with the next fragment along its line.
func (f *fragment) absorb(next fragment) {
	first, second := f.text, next.text
	if f.backward && next.backward {
		first, second = second, first
	}
	gap := (next.left - f.right) / max(f.size, next.size)
	needsNoSpace := gap <= wideGap && isChineseOrJapanese(lastRune(first)) && isChineseOrJapanese(firstRune(second))
	if abs(gap) > wordGap && !needsNoSpace {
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
