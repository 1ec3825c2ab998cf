package safefetch

import (
	"cmp"
	"fmt"
	"math"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/excerpt"
	"github.com/safefetch/safefetch/internal/fault"
)

// Result is the outcome of one call, in the form that agents get it. A failure
// holds no text of the page. Characters are Unicode code points.
// docs/reference.md describes each field and lists the reasons.
type Result struct {
	OK bool `json:"ok"`
	// FetchStatus is "ok", "blocked", "http_error", "timeout" or "error".
	FetchStatus string `json:"fetch_status"`
	// BlockedReason names any failure, such as "ip_blocked" or "http_404".
	BlockedReason string `json:"blocked_reason"`
	// Hint is one sentence on what to do next, or empty.
	Hint string `json:"hint"`

	FinalURL    string `json:"final_url"`
	StatusCode  int    `json:"status_code"`
	ContentType string `json:"content_type"`
	Redirects   int    `json:"redirects"`
	// FetchedAt is RFC 3339, in UTC.
	FetchedAt string `json:"fetched_at"`

	Title  string `json:"title"`
	Author string `json:"author"`
	// Published is YYYY-MM-DD, or empty.
	Published string `json:"published"`

	RawBytes          int64 `json:"raw_bytes"`
	DecompressedBytes int64 `json:"decompressed_bytes"`

	Attempts int  `json:"attempts"`
	Retried  bool `json:"retried"`
	// LastError repeats BlockedReason.
	LastError string `json:"last_error"`
	// RetryableError means that asking again later can help.
	RetryableError bool `json:"retryable_error"`
	// RetryAfterSeconds is 0 if the wait is unknown.
	RetryAfterSeconds int `json:"retry_after_seconds"`
	// SecurityBlocked means that a guard refused: do not retry or work around it.
	SecurityBlocked bool `json:"security_blocked"`

	// RenderMode is "httpx" for a plain fetch and "playwright" for the browser.
	RenderMode   string `json:"render_mode"`
	FallbackUsed bool   `json:"fallback_used"`
	// ShellOnly means that the content is an app's empty shell.
	ShellOnly  bool `json:"shell_only"`
	JSRequired bool `json:"js_required"`

	// Truncated means that there is more, which Request.Offset = NextOffset reads.
	Truncated  bool `json:"truncated"`
	NextOffset int  `json:"next_offset"`
	// TotalChars and ContentHash are of the whole converted document.
	TotalChars  int    `json:"total_chars"`
	ContentHash string `json:"content_hash"`

	// OmittedChars counts visible text left out as boilerplate, and HiddenChars
	// invisible text that was removed.
	OmittedChars int `json:"omitted_chars"`
	HiddenChars  int `json:"hidden_chars"`
	// FromCache means that no body was downloaded for this call.
	FromCache bool `json:"from_cache"`

	ContentChars    int    `json:"content_chars"`
	ContentMarkdown string `json:"content_markdown"`
}

// noPart is the content of a failure.
var noPart excerpt.Excerpt

// result is the one place that builds a Result.
func (o outcome) result(part excerpt.Excerpt) Result {
	r := Result{
		FetchStatus:       string(fault.StatusOK),
		FinalURL:          o.finalURL(),
		StatusCode:        o.Status,
		ContentType:       o.ContentType,
		Redirects:         max(len(o.Hops)-1, 0),
		FetchedAt:         cmp.Or(o.FetchedAt, time.Now()).UTC().Format(time.RFC3339),
		RawBytes:          o.RawBytes,
		DecompressedBytes: o.DecompressedBytes,
		Attempts:          max(o.attempts, 1),
		Retried:           o.attempts > 1,
		RenderMode:        "httpx",
	}
	if o.Rendered {
		r.RenderMode = "playwright"
	}
	if e := o.failure; e != nil {
		r.FetchStatus, r.BlockedReason, r.LastError, r.Hint = string(e.Status), string(e.Reason), string(e.Reason), e.Hint
		r.SecurityBlocked, r.RetryableError = e.Security, e.Retryable
		r.RetryAfterSeconds = int(math.Ceil(e.RetryAfter.Seconds()))
		return r
	}
	doc := o.Source.Document()
	r.OK, r.FromCache = true, o.fromCache
	r.Title, r.Author, r.Published = doc.Title, doc.Author, doc.Published
	r.FallbackUsed, r.ShellOnly, r.JSRequired = o.FallbackUsed, o.ShellOnly, o.JSRequired
	r.Truncated, r.NextOffset, r.TotalChars, r.ContentHash = part.Truncated, part.NextOffset, o.Source.Chars(), o.Source.Hash()
	r.OmittedChars, r.HiddenChars = doc.OmittedChars, doc.HiddenChars
	r.ContentChars, r.ContentMarkdown = utf8.RuneCountInString(part.Markdown), part.Markdown
	r.Hint = o.Hint
	if !o.ShellOnly {
		r.Hint = oneSentence(o.Hint, part.Hint, o.garbledHint(part), lossHint(doc, r.TotalChars))
	}
	return r
}

// oneSentence joins the hints that are not empty.
func oneSentence(hints ...string) (joined string) {
	for _, hint := range hints {
		if joined == "" {
			joined = hint
		} else if hint != "" {
			joined = strings.TrimSuffix(joined, ".") + "; also, " + asClause(hint)
		}
	}
	return joined
}

// asClause lets a hint continue another sentence.
func asClause(hint string) string { return strings.ToLower(hint[:1]) + hint[1:] }

func (o outcome) garbledHint(part excerpt.Excerpt) string {
	const garbled = "Some characters became U+FFFD, because the document is not in its declared charset, or else UTF-8"
	switch {
	case !o.IsGarbled || !strings.ContainsRune(part.Markdown, utf8.RuneError):
		return ""
	case o.isLocal:
		return garbled + "; name its charset, such as windows-1252 or gbk, with --charset."
	}
	return garbled + ", so do not rely on the words that hold them."
}

// muchOmitted is more than an ordinary header and footer come to.
const muchOmitted = 500

func lossHint(doc *document.Document, totalChars int) string {
	switch {
	case doc.OmittedChars >= max(muchOmitted, totalChars):
		return fmt.Sprintf("%d characters were left out as boilerplate; if something is missing, ask again with view=full.", doc.OmittedChars)
	case totalChars == 0:
		return "The document has no visible text; view=raw shows its source."
	}
	return ""
}
