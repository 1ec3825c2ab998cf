package safefetch

import (
	"cmp"
	"math"
	"time"
	"unicode/utf8"

	"github.com/safefetch/safefetch/internal/excerpt"
	"github.com/safefetch/safefetch/internal/fault"
	"github.com/safefetch/safefetch/internal/hint"
)

// Result is the outcome of one call, in the form that agents get it. A failure
// holds no text of the page, but for ErrorDetail. Characters are Unicode code points.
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

	// OmittedChars counts visible text left out, and HiddenChars
	// invisible text that was removed.
	OmittedChars int `json:"omitted_chars"`
	HiddenChars  int `json:"hidden_chars"`
	// FromCache means that no body was downloaded for this call.
	FromCache bool `json:"from_cache"`

	// OmittedParts names the largest parts left out, with their offsets into [ViewFull].
	OmittedParts string `json:"omitted_parts"`
	// NextURL is the address of the page that continues this one.
	NextURL string `json:"next_url"`
	// ErrorDetail is what an error response says. Like the content, it is untrusted.
	ErrorDetail string `json:"error_detail"`

	// Image is a PNG or JPEG file that ContentMarkdown describes, or nil.
	Image *Image `json:"-"`

	ContentChars    int    `json:"content_chars"`
	ContentMarkdown string `json:"content_markdown"`
}

// Image is a picture of at most 2,000 pixels a side and 700,000 bytes.
type Image struct {
	MIMEType string
	Data     []byte
}

// result is the one place that builds a Result.
func (call *call) result(part excerpt.Excerpt) Result {
	r := Result{
		FinalURL: call.MaskedURL(), StatusCode: call.Status, ContentType: call.ContentType,
		Redirects: max(len(call.Hops)-1, 0), FetchedAt: cmp.Or(call.FetchedAt, time.Now()).UTC().Format(time.RFC3339),
		RawBytes: call.RawBytes, DecompressedBytes: call.DecompressedBytes,
		Attempts: max(call.Attempts, 1), Retried: call.Attempts > 1, RenderMode: call.RenderMode(),
	}
	if e := call.Failure; e != nil {
		r.FetchStatus, r.BlockedReason, r.LastError, r.Hint = string(e.Status), string(e.Reason), string(e.Reason), e.Hint
		r.SecurityBlocked, r.RetryableError, r.ErrorDetail = e.Security, e.Retryable, e.Detail
		r.RetryAfterSeconds = int(math.Ceil(e.RetryAfter.Seconds()))
		return r
	}
	doc := call.Source.Document()
	r.OK, r.FetchStatus, r.FromCache = true, string(fault.StatusOK), call.FromCache
	r.Title, r.Author, r.Published = doc.Title, doc.Author, doc.Published
	r.FallbackUsed, r.ShellOnly, r.JSRequired = call.FallbackUsed, call.Reading.IsShell && !call.Reading.IsPartial, call.JSRequired
	r.Truncated, r.NextOffset, r.TotalChars, r.ContentHash = part.Truncated, part.NextOffset, call.Source.Chars(), call.Source.Hash()
	r.OmittedChars, r.HiddenChars, r.OmittedParts = doc.OmittedChars, doc.HiddenChars, hint.OmittedParts(doc.OmittedParts)
	r.NextURL, r.Image = cmp.Or(call.NextURL, doc.NextURL), (*Image)(doc.Image)
	r.ContentChars, r.ContentMarkdown = utf8.RuneCountInString(part.Markdown), part.Markdown
	r.Hint = hint.Success(doc, call.Origin, call.Reading.Caveats, part, call.IsLocal)
	return r
}
