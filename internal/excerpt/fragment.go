package excerpt

import (
	"fmt"
	"net/url"
	"strings"
)

// fragment returns the page that starts at the place a URL's fragment names.
func (s *Source) fragment(fragment string, budget int) Excerpt {
	start, found := s.locate(fragment)
	if !found {
		reason := "The URL's fragment names nothing in this view"
		if s.doc.OmittedChars > 0 {
			reason += " (it may in view=full)"
		}
		return s.instead(reason, "the fragment", 0, budget)
	}
	e := s.page(start, budget)
	if start > 0 {
		e.Hint = fmt.Sprintf("This starts at the URL's fragment (offset=%d); drop the fragment to read what comes before", s.offsetOf(start))
		if e.Truncated {
			e.Hint += fmt.Sprintf(", or call again with offset=%d to read on", e.NextOffset)
		}
		e.Hint += "."
	}
	return e
}

// locate looks as a browser does, for the name as written and then decoded, and
// then more leniently.
func (s *Source) locate(fragment string) (start int, found bool) {
	name, directive, _ := strings.Cut(fragment, ":~:")
	if words := wordsOf(quotation(directive)); words != "" {
		for i, block := range s.doc.Blocks {
			if strings.Contains(" "+wordsOf(s.doc.Markdown[block.Start:s.blockEnd(i)]), " "+words) {
				return block.Start, true
			}
		}
	}
	decoded := unescape(name)
	for _, names := range [...]func(id string) bool{
		func(id string) bool { return id == name },
		func(id string) bool { return id == decoded },
		// GitHub and its like prefix the ids in user content, and let a script do the scrolling.
		func(id string) bool { return strings.EqualFold(strings.TrimPrefix(id, "user-content-"), decoded) },
	} {
		for _, anchor := range s.doc.Anchors {
			if names(anchor.ID) && anchor.Start < len(s.doc.Markdown) {
				return anchor.Start, true
			}
		}
	}
	return 0, strings.EqualFold(decoded, "top")
}

// quotation returns the start of a directive, text=[prefix-,]start[,end][,-suffix], or "".
func quotation(directive string) string {
	directive, _, _ = strings.Cut(directive, "&")
	if parts, isText := strings.CutPrefix(directive, "text="); isText {
		for part := range strings.SplitSeq(parts, ",") {
			if part != "" && !strings.HasSuffix(part, "-") {
				return unescape(part)
			}
		}
	}
	return ""
}

func unescape(s string) string {
	if decoded, err := url.PathUnescape(s); err == nil {
		return decoded
	}
	return s
}
