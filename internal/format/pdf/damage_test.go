package pdf

import (
	"bytes"
	"strings"
	"testing"
)

func TestADamagedStreamIsMarked(t *testing.T) {
	content := text(72, 700, "The gate was raised.", "It was lowered again at noon.")
	whole, stream := pages(text(72, 700, "First."), content).bytes(), deflate(content)
	start := bytes.Index(whole, stream)
	for _, at := range []int{len(stream) / 4, len(stream) / 2, len(stream) - 12} {
		data := bytes.Clone(whole)
		data[start+at] ^= 0x55
		if got := convert(t, data).Markdown; !strings.HasPrefix(got, "[This PDF is damaged") || !strings.Contains(got, "First.") {
			t.Errorf("damage at %d: got %q", at, got)
		}
	}
	locked := pages(content)
	locked.encrypted = true
	for _, data := range [][]byte{whole, locked.bytes()} {
		if got := convert(t, data).Markdown; strings.Contains(got, "damaged") {
			t.Errorf("got %q", got)
		}
	}
}

func FuzzDamagedStream(f *testing.F) {
	f.Add("BT (stream) Tj ET")
	f.Fuzz(func(t *testing.T, content string) {
		hasDamagedStream(t.Context(), []byte(content))
		const opening = "1 0 obj <</Filter/FlateDecode>>stream\n"
		stream := string(deflate(content))
		if strings.Contains(stream, "endstream") {
			t.Skip()
		}
		if hasDamagedStream(t.Context(), []byte(opening+stream+"\nendstream")) {
			t.Error("a whole stream is called damaged")
		}
		if cut := stream[:len(stream)-5]; len(cut) > 2 && !hasDamagedStream(t.Context(), []byte(opening+cut)) {
			t.Error("a stream that is cut short is called whole")
		}
	})
}
