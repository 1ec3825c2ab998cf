package layout

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// scatter reads glyphs from bytes, three each: the character, the move and the style.
func scatter(data []byte) []Glyph {
	alphabet := []rune("abcdefghijklmnoABC     --..•)(0語文字אבגلا\u05b4´")
	fonts := []*Font{{Name: "Text"}, {Name: "Bold"}, {Name: "Mono"}, {}}
	var glyphs []Glyph
	x, y := float32(0), float32(700)
	for ; len(data) >= 3; data = data[3:] {
		switch move := float32(data[1]); {
		case move < 200:
		case move < 220:
			x += (move - 200) * 8
		case move < 245:
			x, y = float32(data[1]%3)*150, y-12
		default:
			x, y = x-20, y+(move-249)*7
		}
		g := Glyph{Char: alphabet[int(data[0])%len(alphabet)], X: x, Y: y, Size: 10, Font: fonts[data[2]/64]}
		switch data[2] % 64 {
		case 1:
			g.Size = 24
		case 2:
			g.Angle = math.Pi / 2
		case 3:
			g.Size = 1e-6
		}
		g.Box = Rect{x, y - 2, x + 5, y + 8}
		x += 5
		glyphs = append(glyphs, g)
	}
	return glyphs
}

func finished(t testing.TB, sheet Sheet, bookmarks ...Bookmark) []Block {
	t.Helper()
	page, err := Arrange(t.Context(), sheet, bookmarks)
	pages := []Page{page}
	if err := errors.Join(err, Finish(t.Context(), pages)); err != nil {
		t.Fatal(err)
	}
	return pages[0].Blocks
}

func TestLayoutStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	page, err := Arrange(ctx, Sheet{Glyphs: scatter(make([]byte, 300))}, nil)
	if len(page.Blocks) > 0 || !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, %v", page, err)
	}
	pages := []Page{{Blocks: []Block{{Text: "two\nlines"}}}}
	if err := Finish(ctx, pages); pages[0].Blocks[0].Text != "two\nlines" || !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, %v", pages, err)
	}
}

// decorated returns a sheet of glyphs, with shapes, links and tags read from the same bytes.
func decorated(data []byte) Sheet {
	sheet := Sheet{Bounds: Rect{0, 0, 612, 792}, Glyphs: scatter(data)}
	isTagged := len(data)%2 == 1
	var tag *Tag
	for i := range sheet.Glyphs {
		g, a, b := &sheet.Glyphs[i], int(data[3*i]), int(data[3*i+2])
		if isTagged && data[3*i+1] >= 200 {
			tag = &Tag{Heading: a % 16 / 15, OpensItem: a%7 == 0, Artifact: a%11 == 0}
			tag.Table, tag.Row, tag.Column, tag.Across, tag.Down = b%3, i/20, a%4, 1+b%5/4, 1+a%5/4
		}
		g.Tag = tag
		left, top := float32(b%4*100-3), g.Y+10
		switch a % 32 {
		case 0, 1:
			sheet.Shapes = append(sheet.Shapes, Shape{Kind: Rule, Box: Rect{left, top, 400, top}})
		case 2:
			sheet.Shapes = append(sheet.Shapes, Shape{Kind: Rule, Box: Rect{left, top - 100, left, top}})
		case 3:
			sheet.Shapes = append(sheet.Shapes, Shape{Kind: ShapeKind(1 + b%3), Box: Rect{left, top - float32(b), 400, top}})
		case 5:
			sheet.Shapes = append(sheet.Shapes, Shape{Kind: Rule, Box: Rect{g.X, g.Y + 3, g.X + float32(b), g.Y + 3}})
		case 6:
			text := []string{TickedBox, "1 2", "1\n\x00\n2", "\x01"}[b%4]
			sheet.Fields = append(sheet.Fields, Field{Box: Rect{left, top - float32(b), left + float32(a), top}, Text: text})
		case 4:
			sheet.Links = append(sheet.Links, LinkArea{Box: g.Box.Grown(8), Target: "https://example.com/"})
		}
	}
	return sheet
}

// FuzzArrange checks that layout neither loses nor invents a letter, wherever the
// glyphs stand, and that its blocks are well formed.
func FuzzArrange(f *testing.F) {
	random := rand.NewChaCha8([32]byte{})
	for i := range 60 {
		seed := make([]byte, 15*i)
		_, _ = random.Read(seed)
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		sheet := decorated(data)
		var want, got strings.Builder
		for _, g := range sheet.Glyphs {
			want.WriteRune(g.Char)
		}
		for _, b := range finished(t, sheet, Bookmark{Title: "Z", Level: 9, Y: 650}) {
			got.WriteString(b.Text)
			covered := 0
			for _, row := range b.Rows {
				for _, cell := range row {
					got.WriteString(cell.Text)
					covered += cell.Across * cell.Down
				}
			}
			if b.Kind == Table && covered%len(b.Rows) != 0 {
				t.Errorf("ragged table %v", b.Rows)
			}
			leveled := b.Kind == Heading || b.Kind == Item
			if !utf8.ValidString(b.Text) || b.Kind != Code && strings.Contains(b.Text, "\n") || leveled && (b.Level < 1 || b.Level > 6) {
				t.Errorf("ill-formed block %+v", b)
			}
		}
		if letters(got.String()) != letters(want.String()) {
			t.Errorf("got %q from %q", &got, &want)
		}
	})
}

// letters returns the letters of the fuzzer's alphabet that text holds, sorted.
func letters(text string) string {
	chars := slices.DeleteFunc([]rune(norm.NFD.String(text)), func(c rune) bool { return !unicode.IsLetter(c) || c == 'Z' })
	slices.Sort(chars)
	return string(chars)
}

// BenchmarkArrange shows how the cost of a disordered page grows with its glyphs.
func BenchmarkArrange(b *testing.B) {
	for _, count := range []int{2_000, 20_000, 200_000} {
		data := make([]byte, 3*count)
		_, _ = rand.NewChaCha8([32]byte{}).Read(data)
		b.Run(strconv.Itoa(count), func(b *testing.B) {
			for b.Loop() {
				finished(b, decorated(data))
			}
		})
	}
}
