package layout

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/safefetch/safefetch/internal/document"
)

// Horizontal gaps, in ems.
const (
	wordGap = 0.15
	// mathGap is a word space in a formula, whose letters stand a little apart.
	mathGap = 1.2 * wordGap
	// wideGap is wider than most word spaces and narrower than a column's gutter.
	wideGap = 0.8
)

// A glyph reaches from descent below its baseline to ascent above it, in ems.
const descent, glyphMiddle, ascent = 0.2, 0.3, 0.8

// scriptShift is the farthest that a superscript or subscript stands from its baseline, in ems.
// One over the other, a superscript stands as high as stackedShift.
const scriptShift, stackedShift = 0.55, 0.75

// initialSize is how many times as large as its line a drop cap is, at the least.
const initialSize = 2

// fragment is a stretch of text on one baseline with no wide gap. On a
// right-to-left page its x is mirrored, so that "left" is always where reading starts.
type fragment struct {
	text              string
	left, right, base float32
	size              float32
	// first and last are the places of its parts in the order of drawing.
	first, last int
	// font and color are those of most of its glyphs.
	font  *Font
	color Color
	// chars counts its glyphs. Of them, styled have that font and color, mono are
	// monospaced, bold are bold, and math are mathematical.
	chars, styled, mono, bold, math int
	// spaces are where the spaces of text stand.
	spaces []space
	links  []Link
	tag    *Tag
	place  place
	// table is set if the fragment has no text, and stands for a whole table whose first line it is at.
	table [][]Cell
	// backward marks text that runs against its page.
	backward bool
	// opensMono says that its first glyph is monospaced, and opensCell that it was cut off as a possible cell.
	opensMono, opensCell bool
}

func (f *fragment) width() float32   { return f.right - f.left }
func (f *fragment) middleY() float32 { return f.base + glyphMiddle*f.size }
func (f *fragment) box() Rect {
	return Rect{f.left, f.base - descent*f.size, f.right, f.base + ascent*f.size}
}

func (f *fragment) liesIn(box Rect) bool { return box.holds((f.left+f.right)/2, f.middleY()) }

// fragments cuts glyphs that run to the right into fragments, and reports whether they are mirrored.
func fragments(glyphs []Glyph, links []LinkArea) (frags []fragment, mirrored bool) {
	b := fragmentBuilder{links: links, mirrored: hasRightToLeft(glyphs) && rightToLeftExcess(glyphs) > 0}
	typed, inferred := 0, 0
	for i := range glyphs {
		g := &glyphs[i]
		isWordSpace := g.Spaced && i > 0 && abs(gapBetween(&glyphs[i-1], g)) < wideGap // and not the gap between two cells
		typed, inferred = typed+oneIf(g.Char == ' '), inferred+oneIf(isWordSpace)
	}
	b.typesSpaces, b.typesMostSpaces = typed > 0, typed*2 > inferred
	for len(glyphs) > 0 {
		n := runLength(glyphs)
		b.addRun(glyphs[:n])
		glyphs = glyphs[n:]
	}
	return b.done, b.mirrored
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
		adjoins := i > 0 && abs(g.Box.Left-glyphs[i-1].Box.Right) < g.Size/2
		isHighScript := adjoins && g.Size < scriptSize*largest.Size && g.Y > largest.Y && g.Y-largest.Y < stackedShift*largest.Size
		leavesLine := abs(g.Y-largest.Y) > scriptShift*max(g.Size, largest.Size) && !isHighScript
		dwarfsLine := i > 0 && g.Size > initialSize*largest.Size && g.Y != largest.Y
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
	hangs := rise > ascent*next.Size && rise < initial.Size
	adjoins := abs(next.Box.Left-initial.Box.Right) < next.Size
	return initial.Size > initialSize*next.Size && hangs && adjoins && unicode.IsUpper(initial.Char)
}

type fragmentBuilder struct {
	mirrored bool
	// typesSpaces says that the page has a glyph for some word spaces, as TeX's never have.
	typesSpaces, typesMostSpaces bool
	links                        []LinkArea
	done                         []fragment
	// spaces holds those of all fragments.
	spaces []space

	// The rest concerns the fragment being spelled.
	chars    []rune
	text     []byte
	linkRuns []linkRun
	lastLink uint16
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
			jumpsBack := g.Box.Right < before.Box.Left-g.Size
			entersCell := g.Tag != before.Tag && g.Tag.table() > 0
			isApart := gap > wideGap && (bidi || !isStretchedSpace(run, end-1, i))
			if isApart || jumpsBack || entersCell {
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
	f.measure(glyphs)
	start := len(b.spaces)
	b.spell(glyphs, &f, bidi)
	f.links = b.spelledLinks()
	rightToLeft := false
	if bidi {
		rightToLeft = rightToLeftExcess(glyphs) > 0 || b.mirrored && hasRightToLeftEnd(b.chars)
		toLogical(b.chars, rightToLeft)
	} else if !b.mirrored {
		f.spaces = slices.Clip(b.spaces[start:])
	}
	f.text = b.plainText(b.chars)
	f.backward = rightToLeft != b.mirrored && (!b.mirrored || rightToLeftExcess(glyphs) < 0)
	if b.mirrored {
		f.left, f.right = -f.right, -f.left
	}
	b.done = append(b.done, f)
}

// measure finds the extent and style of the fragment's glyphs. Its size, baseline, font and
// color are those of the majority, by Boyer and Moore's vote.
func (f *fragment) measure(glyphs []Glyph) {
	const sizeTolerance = 0.05
	vote := func(agrees bool) int { return 2*oneIf(agrees) - 1 }
	sizeVotes, styleVotes, onLine := 0, 0, &glyphs[0]
	for i := range glyphs {
		g := &glyphs[i]
		if g.Char == ' ' {
			continue
		}
		f.left, f.right, f.tag = min(f.left, g.Box.Left), max(f.right, g.Box.Right), cmp.Or(f.tag, g.Tag)
		if scriptOf(g, onLine) == noScript { // A long exponent does not outvote its base.
			onLine = g
			if sizeVotes == 0 {
				f.size, f.base = g.Size, g.Y
			}
			sizeVotes += vote(abs(g.Size-f.size) < sizeTolerance*f.size)
		}
		if styleVotes == 0 {
			f.font, f.color = g.Font, g.Color
		}
		styleVotes += vote(g.Font == f.font && g.Color == f.color)
		f.chars++
		f.mono += oneIf(g.Font.mono && !g.Recognized && !document.IsChineseOrJapanese(g.Char))
		f.bold += oneIf(g.Font.bold || g.Outlined)
		f.math += oneIf(g.Font.math || isMathematical(g.Char))
	}
	for i := range glyphs {
		g := &glyphs[i]
		f.styled += oneIf(g.Char != ' ' && g.Font == f.font && g.Color == f.color)
	}
}

// plainText returns chars with plain letters for ligatures, and composed accents.
func (b *fragmentBuilder) plainText(chars []rune) string {
	b.text = b.text[:0]
	for _, char := range chars {
		b.text = appendChar(b.text, char)
	}
	if isASCII := len(b.text) == len(chars); isASCII {
		return string(b.text)
	}
	return norm.NFC.String(strings.Replace(string(b.text), "◯c", "©", 1)) // TeX draws that sign as two glyphs
}

// canSplit reports whether the place of each space in the text is known, and they are few enough to try.
func (f *fragment) canSplit() bool {
	return len(f.spaces) <= mostCells && len(f.spaces) == strings.Count(f.text, " ")
}

// hasJump reports whether drawing skipped one of its spaces.
func (f *fragment) hasJump() bool {
	return slices.ContainsFunc(f.spaces, func(s space) bool { return s.isJump })
}

// split cuts the fragment at one of its spaces.
func (f fragment) split(at int) (head, tail fragment) {
	words := strings.SplitN(f.text, " ", at+2)
	head, tail = f, f
	head.text, head.right, head.spaces = strings.Join(words[:at+1], " "), f.spaces[at].from, f.spaces[:at:at]
	tail.text, tail.left, tail.spaces = words[at+1], f.spaces[at].to, f.spaces[at+1:]
	inHead := 0
	for inHead < len(f.links) && strings.Contains(head.text, f.links[inHead].Text) {
		inHead++
	}
	head.links, tail.links = f.links[:inHead:inHead], f.links[inHead:]
	for _, part := range []*fragment{&head, &tail} {
		divided := func(n int) int { return n * len(part.text) / len(f.text) }
		part.chars, part.styled = max(divided(f.chars), 1), divided(f.styled)
		part.mono, part.bold, part.math = divided(f.mono), divided(f.bold), divided(f.math)
	}
	return head, tail
}

// absorb extends f with the next fragment along its line.
func (f *fragment) absorb(next fragment) {
	first, second := f.text, next.text
	if f.backward && next.backward {
		first, second = second, first
	}
	gap := (next.left - f.right) / max(f.size, next.size)
	needsNoSpace := gap <= wideGap && document.IsChineseOrJapanese(lastRune(first)) && document.IsChineseOrJapanese(firstRune(second))
	if abs(gap) > wordGap && !needsNoSpace {
		first += " "
		f.spaces = append(slices.Clip(f.spaces), space{interval{f.right, next.left}, gap > cellGap})
	} else if isRaised(next.size, next.base, f.size, f.base) && !f.backward {
		second = string(raised([]rune(second), lastRune(first)))
	} else if isRaised(f.size, f.base, next.size, next.base) && !f.backward {
		first = string(raised([]rune(first), 0))
	}
	f.spaces, f.links = append(slices.Clip(f.spaces), next.spaces...), append(slices.Clip(f.links), next.links...)
	f.text = first + second
	if next.font == f.font && next.color == f.color {
		f.styled += next.styled
	} else if next.styled > f.styled {
		f.font, f.color, f.styled = next.font, next.color, next.styled
	}
	if next.chars > f.chars {
		f.size, f.base, f.place, f.tag = next.size, next.base, next.place, cmp.Or(next.tag, f.tag)
	}
	f.right = max(f.right, next.right)
	f.first, f.last = min(f.first, next.first), max(f.last, next.last)
	f.chars, f.mono, f.bold, f.math = f.chars+next.chars, f.mono+next.mono, f.bold+next.bold, f.math+next.math
}

// charWidth is the mean advance of its characters.
func (f *fragment) charWidth() float32 { return f.width() / float32(utf8.RuneCountInString(f.text)) }
