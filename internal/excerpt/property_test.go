package excerpt

import (
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/excerpt/tokens"
	"github.com/safefetch/safefetch/internal/excerpt/tokens/oracle"
	"github.com/safefetch/safefetch/internal/format/media"
)

// checkPages reads a document by its next offsets, and returns the pages.
func checkPages(t *testing.T, count func(string) int, s *Source, budget int) (pages []string) {
	t.Helper()
	for offset := 0; ; {
		e := s.choose(Request{MaxTokens: budget, Offset: offset})
		chars := utf8.RuneCountInString(e.Markdown)
		if !utf8.ValidString(e.Markdown) || chars > 1 && count(e.Markdown) > budget {
			t.Fatalf("a budget of %d gave %q", budget, e.Markdown)
		}
		pages, offset = append(pages, e.Markdown), offset+chars
		if !e.Truncated {
			if whole := strings.Join(pages, ""); whole != s.doc.Markdown || offset != s.Chars() || e.NextOffset != 0 {
				t.Fatalf("pages %q do not join into %q", pages, s.doc.Markdown)
			}
			return pages
		}
		if chars == 0 || e.NextOffset != offset || !strings.Contains(e.Hint, "offset="+strconv.Itoa(offset)) {
			t.Fatalf("got %+v, want a next offset of %d", e, offset)
		}
	}
}

var markerLine = regexp.MustCompile(`(?m)^(#+ .* )?(?:#\S* )?\(offset=(\d+)\)$\n?`)

// checkOffsets checks that each offset in a result leads to the heading or text that it stands by.
func checkOffsets(t *testing.T, s *Source, result string) {
	t.Helper()
	for _, at := range markerLine.FindAllStringSubmatchIndex(result, -1) {
		offset, _ := strconv.Atoi(result[at[4]:at[5]])
		block := s.blockAt(s.byteOf(offset))
		if at[2] >= 0 {
			if b := s.doc.Blocks[block]; b.Level == 0 || b.Start != s.byteOf(offset) {
				t.Fatalf("no heading is at offset %d of %q", offset, result)
			}
			continue
		}
		opening := s.head(s.byteOf(offset))
		line, _, _ := strings.Cut(result[at[1]:], "\n")
		framed, _, _ := strings.Cut(strings.TrimPrefix(result[at[1]:], opening), "\n")
		if there := s.choose(Request{Offset: offset}).Markdown; !strings.HasPrefix(there, line) && !strings.HasPrefix(there, framed) {
			t.Fatalf("offset %d does not lead to %q", offset, line)
		}
	}
}

var keyLine = regexp.MustCompile(`(?m)^#\S*/(\S*) \((?:\w+=\d+, )?offset=(\d+)\)$`)

// checkKeys checks that each offset in an outline of JSON leads to its key, where that is a plain word.
func checkKeys(t *testing.T, s *Source, outline string) {
	t.Helper()
	for _, line := range keyLine.FindAllStringSubmatch(outline, -1) {
		offset, _ := strconv.Atoi(line[2])
		key, there := line[1], s.choose(Request{Offset: offset}).Markdown
		isPlain := strings.Trim(key, "abcdefghijklmnopqrstuvwxyz") == "" && !strings.Contains(there, `\`)
		if there == "" || isPlain && !strings.HasPrefix(strings.TrimPrefix(there, `"`), key) {
			t.Fatalf("%s leads to %q", line[0], there)
		}
	}
}

func checkAll(t *testing.T, count func(string) int, src string, kind media.Kind, query string, budget, offset int) {
	t.Helper()
	s := NewSource(converted(src, kind))
	checkPages(t, count, s, budget)
	for _, r := range []Request{{Outline: true}, {Outline: true, Offset: offset}, {Query: query}, {Query: query, Offset: offset},
		{Fragment: query}} {
		r.MaxTokens = budget
		e := s.choose(r)
		if !utf8.ValidString(e.Markdown) || utf8.RuneCountInString(e.Markdown) > 1 && count(e.Markdown) > budget {
			t.Fatalf("%+v gave %q", r, e.Markdown)
		}
		if e.NextOffset != 0 && (e.NextOffset <= r.Offset || e.NextOffset >= s.Chars()) || e.Truncated && e.Hint == "" ||
			e.Truncated != (e.NextOffset > 0) {
			t.Fatalf("%+v gave %+v", r, e)
		}
		switch {
		case strings.Contains(s.doc.Markdown, "offset="):
		case r.Outline && s.doc.Syntax == document.JSON:
			checkKeys(t, s, e.Markdown)
		default:
			checkOffsets(t, s, e.Markdown)
		}
	}
}

var parts = []string{
	"\n", "\n\n", "\r\n", "  ", "\n# ", "\n## ", "\n#### ", "\n===\n", "\n```\n", "\n| a |\n|---|\n", "[tide](https://a.example/)",
	"潮位", "🌊", "e\u0301",
	"motors ", "12345", "'s", `{"a":[1,`, "]},", "<a>", "</a>", `"`, filler, fact, strings.Repeat("z", 300),
}

func TestRandomDocuments(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	documents := 400
	if testing.Short() {
		documents = 60
	}
	for range documents {
		var src strings.Builder
		for range random.IntN(80) {
			src.WriteString(parts[random.IntN(len(parts))])
		}
		kind := [...]media.Kind{media.Markdown, media.Markdown, media.Markdown, media.Plain, media.JSON, media.CSV,
			media.XML}[random.IntN(7)]
		checkAll(t, oracle.Count, src.String(), kind, "motor 潮位 tides", 1+random.IntN(1<<random.IntN(10)), random.IntN(500))
	}
}

func FuzzSelect(f *testing.F) {
	for kind := range media.XML + 1 {
		f.Add(strings.Join(parts[:len(parts)-3], ""), uint8(kind), "motor 潮", uint8(5+kind*10), uint16(kind*9))
	}
	f.Add(`{"a":1,"b":{"c":[2]},"d":3}`, uint8(media.JSON), "c", uint8(200), uint16(0))
	f.Add("{0,0", uint8(media.JSON), "0", uint8(200), uint16(1))
	f.Fuzz(func(t *testing.T, src string, kind uint8, query string, budget uint8, offset uint16) {
		src = strings.ToValidUTF8(src[:min(len(src), 3000)], "\ufffd")
		// The oracle is too slow to fuzz with. FuzzCount holds tokens.Count to it.
		checkAll(t, tokens.Count, src, media.Kind(kind)%(media.XML+1), query, int(budget)+1, int(offset))
	})
}
