// Package hint words what a successful result has to say beside its content.
// The hints of failures are in package fault.
package hint

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/excerpt"
	"github.com/safefetch/safefetch/internal/fault"
	"github.com/safefetch/safefetch/internal/resource"
)

// What came of a page that needs JavaScript.
const (
	NotAskedToRender = "The page needs JavaScript for some or all of its content; ask again with use_playwright=true."
	neverRendered    = "The page needs JavaScript, which a conversion does not run; fetch its URL instead."
	RenderedInVain   = "The page needs JavaScript, but rendering it added nothing, so some or all of its content may be missing."
	StillAShell      = "The page's content did not come even in the browser; use another source."
	Unfinished       = "The page had not finished loading when it was read, so some content may be missing."
)

// NotRendered says why the browser did not show a page that needs it.
func NotRendered(failure *fault.Error) string {
	return "The page needs JavaScript, but was not rendered (" + string(failure.Reason) + "): " + asClause(failure.Hint)
}

// Success is the hint of a result whose content is part of doc. isLocal says that the caller supplied the document.
func Success(doc *document.Document, origin resource.Origin, caveats resource.Caveats, part excerpt.Excerpt, isLocal bool) string {
	argument := "charset"
	if isLocal {
		argument = "--charset"
	}
	if caveats.IsShell && isLocal {
		origin.RenderHint = neverRendered
	}
	if caveats.IsShell && !caveats.IsPartial {
		return origin.RenderHint
	}
	return join(origin.RenderHint, doc.Notice, part.Hint, charset(caveats, part.Markdown, argument), loss(doc))
}

// join makes one sentence of the hints that are not empty.
func join(hints ...string) (joined string) {
	for _, hint := range hints {
		if joined == "" {
			joined = hint
		} else if hint != "" {
			joined = strings.TrimSuffix(joined, ".") + "; also, " + asClause(hint)
		}
	}
	return joined
}

// asClause lowers the capital that begins a sentence, but not that of a name such as SafeFetch or WEBFETCH_BROWSER.
func asClause(hint string) string {
	first, _, _ := strings.Cut(hint, " ")
	if first == "" || first[1:] != strings.ToLower(first[1:]) {
		return hint
	}
	return strings.ToLower(hint[:1]) + hint[1:]
}

// charset warns that shown may be in the wrong charset. argument is how the caller names another.
func charset(caveats resource.Caveats, shown, argument string) string {
	switch {
	case caveats.OtherCharset != "" && utf8.RuneCountInString(shown) < len(shown):
		return fmt.Sprintf("The header and the document name different charsets; if letters look wrong, ask again with %s=%s.", argument,
			caveats.OtherCharset)
	case caveats.IsGarbled && strings.ContainsRune(shown, utf8.RuneError):
		return fmt.Sprintf("Some characters became U+FFFD, as the document is in another charset; name it, as in %s=windows-1252 or gbk.",
			argument)
	}
	return ""
}

// muchOmitted is more than an ordinary header and footer come to.
const muchOmitted = 500

// loss warns of a document that is empty, or lacks most of its page with no part to name.
func loss(doc *document.Document) string {
	switch {
	case len(doc.OmittedParts) == 0 && doc.OmittedChars >= muchOmitted && doc.OmittedChars >= utf8.RuneCountInString(doc.Markdown):
		return fmt.Sprintf("%d characters of the page were left out; if something is missing, ask again with view=full.", doc.OmittedChars)
	case doc.Markdown == "":
		return "The document has no visible text; view=raw shows its source."
	}
	return ""
}

// OmittedParts is the result's field of that name.
func OmittedParts(parts []document.Part) string {
	// A page's heading must not pass for the end of its entry.
	plain := strings.NewReplacer(";", ",", "offset=", "offset ")
	entries := make([]string, len(parts))
	for i, part := range parts {
		entries[i] = fmt.Sprintf("%s (%d chars, offset=%d)", plain.Replace(part.Name), part.Chars, part.Offset)
	}
	return strings.Join(entries, "; ")
}
