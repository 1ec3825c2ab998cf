package text

import (
	"context"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/net/html"

	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/format/text/syntax"
)

const (
	// Past mostHeadings, or longestHeading bytes, a heading counts as a paragraph.
	mostHeadings   = 1 << 17
	longestHeading = 4096
)

// markdown follows a Markdown document line by line.
type markdown struct {
	doc *document.Document
	// fence is that of the open code block, if any.
	fence     string
	inComment bool
	// lines counts those of the open paragraph, which starts at the byte start.
	lines, start int
	// slugs counts the uses of each, as GitHub numbers the repeats.
	slugs      map[string]int
	titleLevel int
}

func divideMarkdown(ctx context.Context, doc *document.Document) {
	startBlock(doc, 0)
	m := markdown{doc: doc, slugs: map[string]int{}, titleLevel: 7}
	at, title := frontMatter(doc.Markdown)
	for line := range strings.Lines(doc.Markdown[at:]) {
		if ctx.Err() != nil {
			return
		}
		m.read(line, at)
		at += len(line)
	}
	if title != "" {
		doc.Title = title
	}
}

func (m *markdown) read(line string, at int) {
	switch {
	case m.fence != "":
		if syntax.Closes(line, m.fence) {
			m.fence = ""
		}
	case m.inComment:
		m.inComment = !strings.Contains(line, "-->")
	case isBlank(line):
		m.lines = 0
	case syntax.HeadingLevel(line) > 0:
		m.heading(at, line, syntax.HeadingLevel(line))
	case m.lines == 1 && syntax.UnderlineLevel(line) > 0 && isProse(m.doc.Markdown[m.start:at]):
		m.heading(m.start, m.doc.Markdown[m.start:at], syntax.UnderlineLevel(line))
	default:
		m.fence = syntax.Fence(line)
		m.inComment = strings.HasPrefix(line, "<!--") && !strings.Contains(line, "-->")
		if m.lines == 0 || m.fence != "" {
			startBlock(m.doc, at)
			m.start = at
		}
		if !m.inComment {
			m.tagAnchors(line, at)
		}
		m.lines++
		if m.fence != "" || m.inComment {
			m.lines = 0
		}
	}
}

func (m *markdown) heading(at int, line string, level int) {
	doc := m.doc
	m.lines = 0
	text := ""
	start, end := syntax.HeadingText(line)
	if len(line) <= longestHeading && len(doc.Anchors) < mostHeadings {
		text = strings.TrimSpace(syntax.WithoutTargets(line[start:end]))
	}
	if text == "" {
		startBlock(doc, at)
		return
	}
	if doc.Blocks[len(doc.Blocks)-1].Start < at {
		doc.Blocks = append(doc.Blocks, document.Block{Start: at})
	}
	doc.Blocks[len(doc.Blocks)-1].Level = level
	doc.Headings = append(doc.Headings, span(at+start, at+end))

	id := slug(text)
	if open := strings.LastIndex(text, "{#"); open >= 0 && strings.HasSuffix(text, "}") { // an id of the author's choice
		id, text = text[open+2:len(text)-1], text[:open]
	}
	m.slugs[id]++
	if m.slugs[id] > 1 {
		id += "-" + strconv.Itoa(m.slugs[id]-1)
	}
	doc.Anchors = append(doc.Anchors, document.Anchor{ID: id, Start: at})
	m.tagAnchors(line, at)
	if level < m.titleLevel {
		doc.Title, m.titleLevel = document.Line(text), level
	}
}

// tagAnchors records the places that HTML in a line names, as <a name="x"> does.
func (m *markdown) tagAnchors(line string, at int) {
	if len(line) > longestHeading || !strings.Contains(line, "<") || !strings.Contains(line, "=") {
		return
	}
	z := html.NewTokenizer(strings.NewReader(line))
	for z.Next() != html.ErrorToken {
		tag := z.Token()
		for _, a := range tag.Attr {
			if (a.Key == "id" || a.Key == "name" && tag.Data == "a") && len(m.doc.Anchors) < mostHeadings {
				m.doc.Anchors = append(m.doc.Anchors, document.Anchor{ID: a.Val, Start: at})
			}
		}
	}
}

// isProse reports whether a line can be underlined: it is not indented code, a
// list item, a quote, a table row, HTML or a rule.
func isProse(line string) bool {
	if strings.HasPrefix(line, "    ") || line[0] == '\t' {
		return false
	}
	marker, _, _ := strings.Cut(strings.TrimSpace(line), " ")
	afterDigits := strings.TrimLeft(marker, "0123456789")
	return strings.Trim(marker, "-*+_") != "" && strings.IndexByte(">|<", marker[0]) < 0 && afterDigits != "." && afterDigits != ")"
}

// slug returns the id that GitHub gives a heading.
func slug(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == ' ':
			return '-'
		case r == '-', r == '_', unicode.IsLetter(r), unicode.IsNumber(r), unicode.IsMark(r):
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}

// frontMatter returns the length of the YAML block that text starts with, if
// any, and the title in it.
func frontMatter(text string) (size int, title string) {
	count := 0
	for line := range strings.Lines(text) {
		size += len(line)
		count++
		switch isRule := strings.TrimSpace(line) == "---"; {
		case count == 1 && !isRule, count == 2 && !strings.Contains(line, ":") && line[0] != '#':
			return 0, ""
		case count > 1 && isRule:
			return size, title
		}
		if value, found := strings.CutPrefix(line, "title:"); found {
			title = document.Line(strings.Trim(value, " \t\r\n\"'>|"))
		}
	}
	return 0, ""
}
