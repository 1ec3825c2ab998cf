package excerpt

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/excerpt/tokens/oracle"
	"github.com/safefetch/safefetch/internal/format/media"
	"github.com/safefetch/safefetch/internal/format/text"
)

const (
	filler = "The harbour authority measured the tide every hour for a year, and the record shows that spring tides now reach the " +
		"lower quay twice a month. "
	fact = "The sluice motor draws 47 amperes when the gate is frozen."
)

func markdown(src string) *Source { return NewSource(converted(src, media.Markdown)) }

func manual(stations int) *Source {
	var doc strings.Builder
	doc.WriteString("# Tide report\n\n")
	for n := range stations {
		fmt.Fprintf(&doc, "## Station %d\n\n%s潮位 🌊 reading %d.\n\n### Upkeep\n\n%s\n\n", n, filler, n, filler)
		if n == 150 {
			doc.WriteString(fact + "\n\n")
		}
	}
	return markdown(doc.String())
}

func (s *Source) choose(r Request) Excerpt { return s.part(context.Background(), r) }

func contains(t *testing.T, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			t.Errorf("%q is missing from %q", part, got)
		}
	}
}

func TestPagesAreFullAndEndBetweenBlocks(t *testing.T) {
	pages := checkPages(t, oracle.Count, manual(50), 300)
	for _, page := range pages[:len(pages)-1] {
		if !strings.HasSuffix(page, ". \n\n") && !strings.HasSuffix(page, ".\n\n") || oracle.Count(page) < 240 {
			t.Errorf("a page of %d tokens ends in %q", oracle.Count(page), page[len(page)-20:])
		}
	}
}

func TestWherePagesAreCut(t *testing.T) {
	code := "```\n" + strings.Repeat("x = 1\n", 16) + "```\n"
	for _, c := range []struct {
		name, src, ending string
		leastTokens       int
	}{
		{"a tiny block before a huge one", "Hi.\n\n## Long\n\n" + strings.Repeat(filler, 50), "month. ", 75},
		{"a block that the next page holds", filler + "\n\n" + code, "month. \n\n", 1},
		{"lines", strings.Repeat("one, two. three\n", 200), "three\n", 90},
		{"one word", strings.Repeat("a", 5000), "a", 100},
		{"accents", strings.Repeat("e\u0301", 2000), "\u0301", 95},
		{"only headings", strings.Repeat("## Heading\n\n", 200), "Heading\n\n", 90},
	} {
		page := checkPages(t, oracle.Count, markdown(c.src), 100)[0]
		if !strings.HasSuffix(page, c.ending) || oracle.Count(page) < c.leastTokens {
			t.Errorf("%s: the first page has %d tokens: %q", c.name, oracle.Count(page), page)
		}
	}
}

func TestOffsetPastTheEnd(t *testing.T) {
	e := markdown("潮位").choose(Request{Offset: 2})
	contains(t, e.Hint, "past the end", "2 characters")
	if e.Markdown != "" || e.Truncated {
		t.Errorf("got %+v", e)
	}
}

func TestHashIsFixed(t *testing.T) {
	if got := markdown("abc").Hash(); got != "44bc2cf5ad770999" {
		t.Errorf("got %s", got)
	}
}

func TestFragments(t *testing.T) {
	s := markdown("Intro\n\n## Größe\n\na\n\n## Use it\n\nb\n\nThe **last** [words](x)\n\n闸门结冰时\n\n## Use it\n\nc\n\n" +
		"## D {#user-content-d}\n")
	for fragment, want := range map[string]string{
		"gr%C3%B6%C3%9Fe": "## Größe", "use-it": "## Use it\n\nb", "Use-It-1": "## Use it\n\nc", "d": "## D", "top": "Intro",
		"100%":                      "Intro",
		":~:text=The-,Last%20words": "The **last", ":~:text=结冰": "闸门", "use-it:~:text=absent": "## Use it\n\nb",
	} {
		e := s.choose(Request{Fragment: fragment})
		if !strings.HasPrefix(e.Markdown, want) || strings.Contains(e.Hint, "names nothing") != (fragment == "100%") {
			t.Errorf("#%s: got %+v", fragment, e)
		}
	}
}

func TestOutline(t *testing.T) {
	e := markdown("潮\n===\n\n## [A \\[1\\]](https://a.example/(x)) ##\n").choose(Request{Outline: true})
	if want := "# 潮 (offset=0)\n## A \\[1\\] (offset=7)\n"; e.Markdown != want || e.Truncated {
		t.Errorf("got %+v, want %q", e, want)
	}
	e = markdown("Just text.").choose(Request{Outline: true})
	contains(t, e.Markdown+e.Hint, "Just text.", "no headings")
}

func TestOutlineDropsLevelsAndThenPages(t *testing.T) {
	s := manual(200)
	e := s.choose(Request{Outline: true, MaxTokens: 3000})
	contains(t, e.Hint, "below 2")
	if strings.Count(e.Markdown, "\n") != 201 || e.NextOffset != 0 {
		t.Errorf("got %+v", e)
	}
	var all string
	for r := (Request{Outline: true, MaxTokens: 200}); ; r.Offset = e.NextOffset {
		e = s.choose(r)
		all += e.Markdown
		if e.NextOffset == 0 {
			break
		}
	}
	if got := strings.Count(all, "## Station"); got != 200 {
		t.Errorf("the outline's pages list %d stations", got)
	}
}

func TestQueryFinds(t *testing.T) {
	around := strings.Repeat(filler+"\n\n", 40)
	for query, answer := range map[string]string{
		"how many amperes do frozen sluice motors draw": fact,
		"结冰时电机电流":                                       "闸门结冰时，电机的电流为四十七安培。",
		"電流":                                            "モーターの電流は四十七アンペアです。",
		"CAFE strasse":                                  "Das Café liegt an der Straße.",
		"Schleusen":                                     "Das Schleusentor klemmt.",
		"двигатели":                                     "Ток двигателя растёт.",
		"محرك":                                          "يسحب المُحرك تيارا.",
		"größe":                                         `{"name":"a\nGr\u00f6\u00dfe"}`,
		"max_retries":                                   "Set `max\\_retries` to 3.",
	} {
		s := markdown(around + "## Winter\n\n" + around + answer + "\n\n" + around)
		contains(t, s.choose(Request{Query: query, MaxTokens: 200}).Markdown, "## Winter (offset=", answer)
	}
}

func TestQueryShowsOffsetsAndHeadings(t *testing.T) {
	s := manual(200)
	e := s.choose(Request{Query: "frozen motors", MaxTokens: 400})
	contains(t, e.Markdown, "# Tide report (offset=0)\n\n## Station 150 (offset=", "### Upkeep (offset=", fact)
	checkOffsets(t, s, e.Markdown)
}

func TestQueryFramesCodeAndTables(t *testing.T) {
	lines, rows := strings.Repeat("x = 1\n", 400), strings.Repeat("| quay | 1 |\n", 400)
	s := markdown("```py\n" + lines + "sluice()\n" + lines + "```\n\n| place | depth |\n|---|---|\n" + rows + "| weir | 9 |\n" + rows)
	if got := s.choose(Request{Query: "sluice", MaxTokens: 500}).Markdown; !strings.Contains(got, ")\n```py\nx") ||
		!strings.HasSuffix(got, "\n```") {
		t.Errorf("got %q", got)
	}
	contains(t, s.choose(Request{Query: "weir", MaxTokens: 500}).Markdown, ")\n| place | depth |\n|---|---|\n| ", "| weir | 9 |")
}

func TestQueryShowsRecordsUnderTheirHeader(t *testing.T) {
	rows := strings.Repeat("quay,1\r\n", 400)
	s := NewSource(converted("place,depth\r\n"+rows+"weir,9\r\n"+rows, media.CSV))
	contains(t, s.choose(Request{Query: "weir", MaxTokens: 500}).Markdown, ")\nplace,depth\nquay,1", "weir,9")
	if got := s.choose(Request{Query: "depth", MaxTokens: 500}).Markdown; strings.Count(got, "place") != 1 {
		t.Errorf("got %q", got)
	}
}

func TestQueryWithNoMatchReturnsTheStart(t *testing.T) {
	s := manual(20)
	for _, query := range []string{"what is the zeppelin", "?!"} {
		e, start := s.choose(Request{Query: query, MaxTokens: 100}), s.choose(Request{MaxTokens: 100})
		contains(t, e.Hint, "Nothing matches")
		if e.Markdown != start.Markdown || e.NextOffset != start.NextOffset {
			t.Errorf("%q: got %+v", query, e)
		}
	}
}

func BenchmarkSelect(b *testing.B) {
	s := manual(3100) // 1 MB
	for _, c := range []struct {
		name    string
		request Request
	}{
		{"first page", Request{}},
		{"later page", Request{Offset: s.Chars() / 2}},
		{"outline", Request{Outline: true}},
		{"query", Request{Query: "how many amperes do frozen sluice motors draw at spring tides"}},
	} {
		c.request.MaxTokens = 3000
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				s.choose(c.request)
			}
		})
	}
	chinese := markdown(strings.Repeat("港务局全年每小时测量一次潮位，记录显示大潮每月两次漫上低处的码头。\n\n", 10_000))
	b.Run("later page in Chinese", func(b *testing.B) {
		for b.Loop() {
			chinese.choose(Request{MaxTokens: 3000, Offset: 5000})
		}
	})
	b.Run("query in Chinese", func(b *testing.B) {
		for b.Loop() {
			chinese.choose(Request{MaxTokens: 3000, Query: "结冰时码头的电流"})
		}
	})
	b.Run("new source", func(b *testing.B) {
		for b.Loop() {
			NewSource(s.doc)
		}
	})
}

func converted(src string, kind media.Kind) *document.Document {
	doc, _ := text.Convert(context.Background(), src, kind) // only its context can make it fail
	return doc
}
