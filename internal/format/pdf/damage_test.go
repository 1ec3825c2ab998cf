package pdf

import (
	"bytes"
	"compress/zlib"
	"strings"
	"testing"
)

func TestADamagedStreamIsMarked(t *testing.T) {
	content := text(72, 700, "The gate was raised.", "It was lowered again at noon.")
	stream := deflate(content)
	flipped := func(at int) []byte {
		changed := bytes.Clone(stream)
		changed[at] ^= 0x55
		return changed
	}
	var unclosed bytes.Buffer
	w := zlib.NewWriter(&unclosed)
	_, _ = w.Write([]byte(content))
	_ = w.Flush()

	for _, c := range []struct {
		name      string
		stream    []byte
		isDamaged bool
	}{
		{"changed early", flipped(len(stream) / 4), true},
		{"changed halfway", flipped(len(stream) / 2), true},
		{"changed late", flipped(len(stream) - 12), true},
		{"cut short", stream[:len(stream)/2], true},
		// These come after damage, so they also show that a sandbox forgets it.
		{"whole", stream, false},
		{"with no checksum", stream[:len(stream)-4], false},
		{"flushed and not closed", unclosed.Bytes(), false},
		{"empty", nil, false},
	} {
		for _, encrypted := range []bool{false, true} {
			file := pages(text(72, 700, "First."), content)
			file.encrypted = encrypted
			file.spoil = func(data []byte) []byte {
				if bytes.Equal(data, stream) {
					return c.stream
				}
				return data
			}
			got := convert(t, file.bytes()).Markdown
			if strings.HasPrefix(got, "[This PDF is damaged") != c.isDamaged || !strings.Contains(got, "First.") {
				t.Errorf("%s, encrypted %t: got %q", c.name, encrypted, got)
			}
		}
	}
}
