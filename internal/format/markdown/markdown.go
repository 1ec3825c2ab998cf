// Package markdown takes out of a Markdown source what its rendered page would
// not show: comments, and HTML that is hidden. Code is left as it is.
package markdown

import (
	"bytes"
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/format/page"
)

const (
	// These bound how far a "<" or a "`" looks ahead.
	longestTag       = 4 << 10
	longestSpan      = 2 << 10
	longestParagraph = 64 << 10
	// mostStyle bounds the style sheets that are tried against each element.
	mostStyle = 16 << 10
)

type scanner struct {
	src string
	// out holds what is kept of src[:copied].
	out            strings.Builder
	copied, hidden int
	steps          int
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
	var b blocks
	for at := 0; at < len(src) && err == nil; {
		switch line := lineAt(src, at); {
		case b.isCodeOrBlank(line):
			at += len(line)
		case isCommentDefinition(withoutMarkers(line)):
			s.drop(at, at+len(line))
			at += len(line)
		default:
			at, err = s.scanLine(ctx, at)
		}
		err = cmp.Or(err, s.poll(ctx))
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

// isCommentDefinition matches the link definition that stands for a comment: [//]: # (note)
func isCommentDefinition(line string) bool {
	_, target, found := strings.Cut(line, "]: ")
	return found && line[0] == '[' && !strings.HasPrefix(line, "[^") &&
		(strings.HasPrefix(target, "# ") || strings.HasPrefix(target, "<> "))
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
			at++
			if len(rest) > 1 && rest[1] != '\n' {
				at++
			}
		case '`':
			at, err = at+codeSpanLength(rest), s.poll(ctx)
		case '<':
			startsBlock := at-start < longestTag && withoutMarkers(s.src[start:at]) == ""
			length, isHidden, failure := s.markupLength(ctx, rest, startsBlock)
			if isHidden {
				s.drop(at, at+length)
			}
			at, err = at+length, cmp.Or(failure, s.poll(ctx))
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
		at += run
		if run == ticks {
			return at
		}
	}
	return ticks
}

// poll looks at the context now and then.
func (s *scanner) poll(ctx context.Context) error {
	const period = 256
	s.steps++
	if s.steps%period != 0 {
		return nil
	}
	return ctx.Err()
}

// markupLength returns the length of the comment or hidden element that text starts
// with, or else how much of its line may be passed over.
func (s *scanner) markupLength(ctx context.Context, text string, startsBlock bool) (length int, isHidden bool, err error) {
	if strings.HasPrefix(text, "<!--") {
		length = s.commentLength(text, startsBlock)
		return max(length, 1), length > 0, nil
	}
	name, tag := startTag(text)
	if isHidden, err = s.hides(ctx, name, tag); !isHidden || isHiddenByName(name) && s.unclosed[name] {
		return max(len(strings.TrimSuffix(lineAt(tag, 0), "\n")), 1), false, err
	}
	paragraph, _, _ := strings.Cut(text[:min(len(text), longestParagraph)], "\n\n")
	length, isClosed := elementLength(paragraph, name)
	if !isClosed && !s.unclosed[name] {
		length, isClosed = elementLength(text, name)
		s.unclosed[name] = !isClosed
	}
	switch {
	case isClosed && name == "style" && len(s.styles)+length <= mostStyle:
		s.styles += text[:length]
		clear(s.verdicts)
	case isClosed:
	case isHiddenByName(name): // prose may name a tag without meaning it: "the <script> element"
		return 1, false, ctx.Err()
	case startsBlock && name == "div":
		length = len(text)
	default: // it ends with its paragraph
		length = len(paragraph)
	}
	return length, true, ctx.Err()
}

// commentLength returns 0 for an unclosed one within a line, which is shown as text.
func (s *scanner) commentLength(text string, startsBlock bool) int {
	if !s.hasNoCommentEnd {
		if end := strings.Index(text[2:], "-->"); end >= 0 {
			return end + len("<!-->")
		}
	}
	s.hasNoCommentEnd = true
	if startsBlock {
		return len(text)
	}
	return 0
}

// startTag returns the tag that text starts with. Its name is "" unless it opens an element.
func startTag(text string) (name, tag string) {
	if len(text) < 2 || text[1]|0x20 < 'a' || text[1]|0x20 > 'z' {
		return "", ""
	}
	text, _, _ = strings.Cut(text[:min(len(text), longestTag)], "\n\n")
	if !strings.Contains(text, ">") {
		return "", ""
	}
	tokens := html.NewTokenizer(strings.NewReader(text))
	kind := tokens.Next()
	tag = text[:len(tokens.Raw())]
	lower, _ := tokens.TagName()
	// In HTML <div/> is no more closed than <div>, but a component such as <Chart/> is.
	opens := kind == html.StartTagToken || kind == html.SelfClosingTagToken && atom.Lookup(lower) != 0
	if isName := len(bytes.Trim(lower, "abcdefghijklmnopqrstuvwxyz0123456789-")) == 0; !opens || !isName { // <https://a.example> is a link
		return "", ""
	}
	return string(lower), tag
}

func isNeverShown(name string) bool { return name == "script" || name == "style" || name == "template" }

func isHiddenByName(name string) bool { return isNeverShown(name) || name == "dialog" }

// mayHideItself reports whether a start tag can hide its element with no help from a style sheet.
func mayHideItself(tag string) bool {
	tag = strings.ToLower(tag)
	has := func(word string) bool { return strings.Contains(tag, word) }
	return slices.ContainsFunc([]string{"hidden", "style", "popover", "<dialog"}, has)
}

// hides asks the page converter, so that there is one rule for what is hidden.
func (s *scanner) hides(ctx context.Context, name, tag string) (bool, error) {
	if isNeverShown(name) {
		return true, nil
	}
	isVoid := slices.Contains([]string{"", "img", "br", "hr", "input", "source", "link", "meta", "col"}, name)
	if isVoid || s.styles == "" && !mayHideItself(tag) {
		return false, nil
	}
	isHidden, isKnown := s.verdicts[tag]
	if isKnown {
		return isHidden, nil
	}
	// A div takes the element's place, since a cell or an item needs its parents. Only a dialog is hidden by its name.
	const word = "probe"
	element := "div"
	if name == "dialog" {
		element = name
	}
	w := document.NewWriter()
	if err := s.probes.Write(ctx, w, s.styles+"<p>Text</p><"+element+tag[1+len(name):]+word+"</"+element+">", ""); err != nil {
		return false, err
	}
	doc, err := w.Document()
	if err != nil {
		return false, err
	}
	s.verdicts[tag] = !strings.Contains(doc.Markdown, word)
	return s.verdicts[tag], nil
}

// elementLength returns where the element that text starts with ends.
func elementLength(text, name string) (length int, isClosed bool) {
	tokens := html.NewTokenizer(strings.NewReader(text))
	for depth := 0; ; {
		kind := tokens.Next()
		length += len(tokens.Raw())
		switch tagName, _ := tokens.TagName(); {
		case kind == html.ErrorToken:
			return len(text), false
		case string(tagName) != name:
		case kind == html.StartTagToken, kind == html.SelfClosingTagToken:
			depth++
		case kind == html.EndTagToken:
			depth--
			if depth == 0 {
				return length, true
			}
		}
	}
}
