package layout

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode"
)

// withFields sets the text of each field as glyphs, and draws them right after the label at its
// left or else before the one at its right. "Name:" and "Ada", or "☒" and "Express", then read as one line.
// The fields are taken to run the way that the text does.
func withFields(ctx context.Context, text facing, fields []Field) []Glyph {
	glyphs := text.glyphs
	if len(fields) == 0 {
		return glyphs
	}
	type insertion struct {
		at     int
		glyphs []Glyph
	}
	var insertions []insertion
	font := &Font{Name: "field"}
	for i := 0; i < len(fields) && ctx.Err() == nil; i++ {
		field := Field{turnedBox(fields[i].Box, text.angle), fields[i].Text}
		at, label := placeOf(field.Box, glyphs)
		if set := field.besideLabel(label).glyphs(font, label); len(set) > 0 {
			insertions = append(insertions, insertion{at, set})
		}
	}
	slices.SortStableFunc(insertions, func(a, b insertion) int {
		return cmp.Or(a.at-b.at, cmp.Compare(b.glyphs[0].Y, a.glyphs[0].Y), cmp.Compare(a.glyphs[0].X, b.glyphs[0].X))
	})
	var all []Glyph
	taken := 0
	for _, in := range insertions {
		all, taken = append(append(all, glyphs[taken:in.at]...), in.glyphs...), in.at
	}
	return append(all, glyphs[taken:]...)
}

// placeOf returns where among glyphs a field belongs, and the nearest glyph on its line, which is nil if it has the line to itself.
func placeOf(box Rect, glyphs []Glyph) (at int, label *Glyph) {
	const tallestLine = 24 // points; a taller field has several lines, and its label is at the first
	box.Bottom = max(box.Bottom, box.Top-tallestLine)
	nearest, nearestAbove, afterAbove := float32(farthest), float32(farthest), 0
	for i := range glyphs {
		g := &glyphs[i]
		distance := max(box.Left-g.Box.Right, g.Box.Left-box.Right, 0)
		middle := g.Y + glyphMiddle*g.Size
		switch {
		case middle > box.Top:
			distance += middle - box.Top
			if distance <= nearestAbove {
				nearestAbove, afterAbove = distance, i+1
			}
		case middle >= box.Bottom && g.Char != ' ' && distance < nearest:
			nearest, at, label = distance, i+oneIf(g.Box.middle() < box.middle()), g
		}
	}
	if label == nil {
		return endOfLine(glyphs, afterAbove), nil
	}
	return at, label
}

// endOfLine moves a place among glyphs past those that go on along the same baseline.
func endOfLine(glyphs []Glyph, at int) int {
	for at > 0 && at < len(glyphs) && glyphs[at].Y == glyphs[at-1].Y {
		at++
	}
	return at
}

// IsCheckBox is true of a radio button too.
func (f Field) IsCheckBox() bool { return f.Text == EmptyBox || f.Text == TickedBox }

// besideLabel moves a check box up to a label that is near, so that the two are not taken for the cells of a table.
func (f Field) besideLabel(label *Glyph) Field {
	const farthestLabel = 1.5 // ems
	if label == nil || !f.IsCheckBox() || !f.Box.Grown(farthestLabel*label.Size).Overlaps(label.Box) {
		return f
	}
	if f.Box.middle() < label.Box.middle() {
		f.Box.Left, f.Box.Right = label.Box.Left-label.Size, label.Box.Left
	} else {
		f.Box.Left, f.Box.Right = label.Box.Right, label.Box.Right+label.Size
	}
	return f
}

// glyphs sets the field's text in the size of its label, if it has one. A line too long for the box is squeezed into it.
func (f Field) glyphs(font *Font, label *Glyph) (set []Glyph) {
	const usualSize, leading, widestAdvance = 10, 1.2, 0.5 // points, and ems
	// With no font of their own, they are like what OCR reads.
	next := Glyph{Font: font, Size: usualSize, Y: f.Box.Top - min(usualSize, f.Box.Height()), Recognized: true}
	if label != nil {
		next.Size, next.Y, next.Tag = label.Size, label.Y, label.Tag
	}
	lines := strings.FieldsFunc(f.Text, func(char rune) bool { return char == '\n' || char == '\r' })
	step := min(leading*next.Size, f.Box.Height()/float32(len(lines)))
	if isCrowded := len(lines) > 1 && step < next.Size; isCrowded {
		lines = []string{strings.Join(lines, " ")}
	}
	for _, line := range lines {
		chars := []rune(" " + strings.Join(strings.FieldsFunc(line, isBlank), " ") + " ")
		// A space is half as wide as a letter.
		spaces := countFunc(chars, unicode.IsSpace)
		advance := min(widestAdvance*next.Size, f.Box.Width()/(float32(len(chars))-float32(spaces)/2))
		if slices.ContainsFunc(chars, isRightToLeft) {
			toLogical(chars, true) // which is its own inverse, and so gives the order in which they are seen
		}
		next.Box.Right = f.Box.Left
		for _, char := range chars {
			next.Char, next.X = char, next.Box.Right
			next.Box = Rect{next.X, next.Y, next.X + advance/float32(1+oneIf(char == ' ')), next.Y + next.Size}
			if next.hasPlace() {
				set = append(set, next)
			}
		}
		next.Y -= step
	}
	return set
}

func isBlank(char rune) bool { return unicode.IsSpace(char) || !isCharacter(char) }
