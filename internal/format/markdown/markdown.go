// Package markdown takes out of a Markdown source what its rendered page would
// not show: comments, and HTML that is hidden. Code is left as it is.
package markdown

import (
	"bytes"
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"

	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/format/page"
	"github.com/safefetch/safefetch/internal/format/text/syntax"
)

const (
	// longestTag and longestSpan bound how far a "<" or a "`" looks ahead.
	longestTag  = 4 << 10
	longestSpan = 2 << 10
	// mostStyle bounds the style sheets that are tried against each element.
	mostStyle = 16 << 10
)

type scanner struct {
	src string
	// out holds what is kept of src[:copied].
	out            strings.Builder
	copied, hidden int
	// hasNoCommentEnd and unclosed remember searches that failed, so that none is made twice.
	hasNoCommentEnd bool
	unclosed        map[string]bool
	styles          string
	verdicts        map[string]bool
	probes          page.Fragments
}

// Visible returns src less its hidden parts, and how many characters those had.
func Visible(ctx context.Context, src string) (visible string, hiddenChars int, err error) {
	if !strings.Contains(src, "<") && !strings.Contains(src, "]: #") {
		return src, 0, nil
	}
	s := &scanner{src: src, unclosed: map[string]bool{}, verdicts: map[string]bool{}}
	fence, afterBlank, inList, inHTML := "", true, false, false
	for at, lines := 0, 0; at < len(src) && err == nil; lines++ {
		line := lineAt(src, at)
		content := withoutMarkers(line)
		isIndented := strings.HasPrefix(line, "    ") || strings.HasPrefix(line, "\t")
		isBlank, isCode := strings.TrimSpace(line) == "", isIndented && afterBlank && !inList
		switch next := at + len(line); {
		case fence != "":
			if at = next; syntax.Closes(content, fence) {
				fence = ""
			}
		case isBlank, isCode:
			at = next
		case syntax.Fence(content) != "" && !inHTML: // in a block of HTML, backticks are only text
			fence, at = syntax.Fence(content), next
		case isCommentDefinition(content):
			s.drop(at, next)
			at = next
		default:
			inList = strings.ContainsAny(line[:len(line)-len(content)], "-*+.)") || inList && (line[0] == ' ' || line[0] == '\t' || !afterBlank)
			inHTML = inHTML || strings.HasPrefix(content, "<div")
			at, err = s.scanLine(ctx, at)
		}
		afterBlank, inHTML = isBlank || isCode, inHTML && !isBlank
		if err == nil && lines%1024 == 0 {
			err = ctx.Err()
		}
	}
	if s.copied == 0 {
		return src, 0, err
	}
	s.out.WriteString(src[s.copied:])
	return s.out.String(), s.hidden, err
}

func lineAt(src string, at int) string {
	if end := strings.IndexByte(src[at:], '\n'); end >= 0 {
		return src[at : at+end+1]
	}
	return src[at:]
}

// withoutMarkers drops the indentation and the marks of lists and quotes.
func withoutMarkers(line string) string { return strings.TrimLeft(line, " \t>-*+.)0123456789") }

// isCommentDefinition matches the link definition that stands for a comment: [//]: # (note)
func isCommentDefinition(line string) bool {
	_, target, found := strings.Cut(line, "]: ")
	return found && line[0] == '[' && !strings.HasPrefix(line, "[^") && (strings.HasPrefix(target, "# ") || strings.HasPrefix(target, "<> "))
}

func (s *scanner) drop(from, to int) {
	s.out.WriteString(s.src[s.copied:from])
	s.copied, s.hidden = to, s.hidden+utf8.RuneCountInString(s.src[from:to])
}

// scanLine reads on to the end of a line, which is a later one if something hidden spans several.
func (s *scanner) scanLine(ctx context.Context, start int) (next int, err error) {
	for at := start; at < len(s.src) && err == nil; {
		switch rest := s.src[at:]; rest[0] {
		case '\n':
			return at + 1, nil
		case '\\':
			if at++; len(rest) > 1 && rest[1] != '\n' {
				at++
			}
		case '`':
			at += codeSpanLength(rest)
		case '<':
			var length int
			startsBlock := at-start < longestTag && withoutMarkers(s.src[start:at]) == ""
			if length, err = s.hiddenLength(ctx, rest, startsBlock); length > 0 {
				s.drop(at, at+length)
			}
			at += max(length, 1)
		default:
			at++
		}
	}
	return len(s.src), err
}

// codeSpanLength returns that of the span which text opens, or else of its backticks.
func codeSpanLength(text string) int {
	ticks := len(text) - len(strings.TrimLeft(text, "`"))
	paragraph, _, _ := strings.Cut(text[:min(len(text), longestSpan)], "\n\n")
	for at := ticks; at < len(paragraph); at++ {
		run := len(paragraph[at:]) - len(strings.TrimLeft(paragraph[at:], "`"))
		if at += run; run == ticks {
			return at
		}
	}
	return ticks
}

// hiddenLength returns the length of the comment or hidden element that text starts with, or 0.
func (s *scanner) hiddenLength(ctx context.Context, text string, startsBlock bool) (int, error) {
	if strings.HasPrefix(text, "<!--") {
		if !s.hasNoCommentEnd {
			if end := strings.Index(text[2:], "-->"); end >= 0 {
				return end + len("<!-->"), nil
			}
		}
		if s.hasNoCommentEnd = true; startsBlock {
			return len(text), nil
		}
		return 0, nil
	}
	name, tag := startTag(text)
	isHidden, err := s.hides(ctx, name, tag)
	if !isHidden || !startsBlock && s.unclosed[name] {
		return 0, err
	}
	length, isClosed := elementLength(text, name)
	if name == "style" && len(s.styles)+length <= mostStyle {
		s.styles += text[:length]
		clear(s.verdicts)
	}
	// Prose may name a tag without meaning it: "the <script> element".
	if s.unclosed[name] = !isClosed; !isClosed && !startsBlock {
		return 0, nil
	}
	return length, ctx.Err()
}

func startTag(text string) (name, tag string) {
	text = text[:min(len(text), longestTag)]
	if len(text) < 2 || text[1]|0x20 < 'a' || text[1]|0x20 > 'z' || !strings.Contains(text, ">") {
		return "", ""
	}
	tokens := html.NewTokenizer(strings.NewReader(text))
	if tokens.Next() != html.StartTagToken {
		return "", ""
	}
	tag = text[:len(tokens.Raw())]
	lower, _ := tokens.TagName()
	if isAutolink := bytes.ContainsAny(lower, ":@"); isAutolink {
		return "", ""
	}
	return string(lower), tag
}

// hides asks the page converter, so that there is one rule for what is hidden.
func (s *scanner) hides(ctx context.Context, name, tag string) (bool, error) {
	if slices.Contains([]string{"script", "style", "template"}, name) {
		return true, nil
	}
	attributes := strings.ToLower(tag)
	isVoid := slices.Contains([]string{"", "img", "br", "hr", "input", "source", "link", "meta", "col"}, name)
	if isVoid || s.styles == "" && !strings.Contains(attributes, "hidden") && !strings.Contains(attributes, "style") {
		return false, nil
	}
	isHidden, isKnown := s.verdicts[tag]
	if isKnown {
		return isHidden, nil
	}
	// A div takes the element's place, since a cell or an item needs its parents.
	const word = "probe"
	w := document.NewWriter()
	if err := s.probes.Write(ctx, w, s.styles+"<p>Text</p><div"+tag[1+len(name):]+word+"</div>", ""); err != nil {
		return false, err
	}
	doc, err := w.Document()
	if err != nil {
		return false, err
	}
	s.verdicts[tag] = !strings.Contains(doc.Markdown, word)
	return s.verdicts[tag], nil
}

// elementLength returns where the element that text starts with ends. One that is not closed runs to the end.
func elementLength(text, name string) (length int, isClosed bool) {
	tokens := html.NewTokenizer(strings.NewReader(text))
	for depth := 0; ; {
		kind := tokens.Next()
		length += len(tokens.Raw())
		switch tagName, _ := tokens.TagName(); {
		case kind == html.ErrorToken:
			return len(text), false
		case string(tagName) != name:
		case kind == html.StartTagToken:
			depth++
		case kind == html.EndTagToken:
			if depth--; depth == 0 {
				return length, true
			}
		}
	}
}
