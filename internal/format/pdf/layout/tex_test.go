package layout

import "testing"

func TestTeXSymbolsThatTheFileDoesNotName(t *testing.T) {
	var glyphs []Glyph
	for i, g := range []struct {
		font string
		code rune
	}{{"AAAAAA+CMEX10", 'X'}, {"CMMI10", 0x0b}, {"CMSY7", '0'}, {"CMSY10", 0x14}, {"CMR10", '0'}} {
		x := float32(100 + 5*i)
		box := Rect{x, 398, x + 5, 408}
		glyphs = append(glyphs, Glyph{Char: g.code, X: x, Y: 400, Size: 10, Box: box, Font: &Font{Name: g.font}, Unmapped: true})
	}
	if got := finished(t, Sheet{Bounds: Rect{0, 0, 612, 792}, Glyphs: glyphs}); len(got) != 1 || got[0].Text != "∑α′≤0" {
		t.Errorf("got %+v", got)
	}
}
