package text

import (
	"context"
	"slices"
	"strings"

	"github.com/safefetch/safefetch/internal/document"
)

const (
	separators = ",;\t|"
	// sampledRecords is how many are looked at to find the header.
	sampledRecords = 16
)

// divideCSV starts a block at each record, and makes all up to the end of the header the first block's head.
// A quote opens only at the start of a field, whichever the separator, so that 5" in a bare field is just text.
func divideCSV(ctx context.Context, doc *document.Document) {
	startBlock(doc, 0)
	text, quoted := doc.Markdown, false
	var sample []record
	var current record
	inField := false
	for i := 0; i < len(text) && !isOver(ctx, i); i++ {
		switch c := text[i]; {
		case c == '"' && quoted && strings.HasPrefix(text[i+1:], `"`):
			i++
		case c == '"':
			before := strings.TrimRight(text[:i], " ")
			quoted = !quoted && (before == "" || strings.IndexByte(separators+"\r\n", before[len(before)-1]) >= 0)
		case !quoted && (c == '\n' || c == '\r' && !strings.HasPrefix(text[i+1:], "\n")):
			if len(sample) < sampledRecords {
				current.end = i + 1
				sample, current, inField = append(sample, current), record{}, false
			}
			startBlock(doc, i+1)
		case len(sample) == sampledRecords:
		case !quoted && strings.IndexByte(separators, c) >= 0:
			inField = false
		case c > ' ' && !inField:
			inField = true
			current.filled++
		}
	}
	if len(sample) > 0 {
		doc.Blocks[0].Kind, doc.Blocks[0].Head = document.TableBlock, int32(header(sample).end)
	}
}

// record is a line of CSV: the byte after it, and how many of its fields have something in them.
type record struct{ end, filled int }

// header returns the first record that fills more than half as many fields as the fullest. Those
// before it are a title, a note or a line such as "sep=;".
func header(sample []record) record {
	fullest := slices.MaxFunc(sample, func(a, b record) int { return a.filled - b.filled })
	first := slices.IndexFunc(sample, func(r record) bool { return 2*r.filled > fullest.filled })
	return sample[max(first, 0)]
}
