// Package media decides what kind of document a body is, and turns its bytes
// into text.
package media

import (
	"bytes"
	"net/http"
	"slices"
	"strings"

	"github.com/safefetch/safefetch/internal/fault"
)

// Kind is a family of media types that are read in one way.
type Kind int

// The kinds.
const (
	Plain Kind = iota
	HTML
	Markdown
	JSON
	CSV
	XML
	PDF
)

// SniffBytes is how much of a body [Identify] looks at.
const SniffBytes = 1024

// Identify returns the kind of a body that starts with head, or refuses it.
func Identify(contentType string, head []byte) (Kind, error) {
	head = head[:min(len(head), SniffBytes)]
	if bytes.HasPrefix(bytes.TrimLeft(head, byteOrderMark+" \t\r\n"), []byte("%PDF-")) {
		return PDF, nil
	}
	essence := Essence(contentType)
	if saysNothing(essence) {
		essence = sniff(head, contentType)
	}
	kind, known := kindOf(essence)
	if kind == HTML && isFeedOrSitemap(head) { // PHP labels everything text/html unless told otherwise
		kind = XML
	}
	if !known || kind != PDF && isBinary(head, contentType) {
		return 0, fault.New(fault.MIMENotAllowed)
	}
	return kind, nil
}

// Essence returns the type and subtype of a Content-Type, in lower case.
func Essence(contentType string) string {
	essence := strings.TrimLeft(contentType, "\"' \t")
	if end := strings.IndexAny(essence, ";,\"' \t"); end >= 0 {
		essence = essence[:end]
	}
	return strings.ToLower(essence)
}

func saysNothing(essence string) bool {
	switch essence {
	case "*/*", "unknown/unknown", "application/unknown":
		return true
	}
	return !strings.Contains(essence, "/")
}

func sniff(head []byte, contentType string) string {
	text := Decode(head, contentType, Plain)
	start := bytes.TrimSpace(text)
	essence := Essence(http.DetectContentType(text))
	switch {
	case isBinary(head, contentType):
		return ""
	case bytes.HasPrefix(start, []byte("<")):
		return sniffMarkup(bytes.ToLower(start), essence)
	case bytes.HasPrefix(start, []byte("{")), bytes.HasPrefix(start, []byte("[{")):
		return "application/json"
	}
	return "text/plain"
}

// sniffMarkup goes further than the standard, which knows only a few first tags.
func sniffMarkup(start []byte, standard string) string {
	if standard == "text/xml" && !bytes.Contains(start, []byte("<html")) {
		return standard
	}
	return "text/html"
}

// isFeedOrSitemap goes by the first element, past any declarations and comments.
func isFeedOrSitemap(head []byte) bool {
	for _, tag := range bytes.Split(head, []byte("<"))[1:] {
		if !bytes.HasPrefix(tag, []byte("?")) && !bytes.HasPrefix(tag, []byte("!")) {
			name := tag[:max(bytes.IndexAny(tag, "> \t\r\n"), 0)]
			return slices.Contains([]string{"rss", "feed", "rdf:RDF", "urlset", "sitemapindex"}, string(name))
		}
	}
	return false
}

func kindOf(essence string) (kind Kind, known bool) {
	switch essence {
	case "text/html", "application/xhtml+xml":
		return HTML, true
	case "text/markdown", "text/x-markdown":
		return Markdown, true
	case "text/csv", "text/tab-separated-values", "application/csv":
		return CSV, true
	case "application/json", "text/json", "application/x-ndjson", "application/jsonl":
		return JSON, true
	case "application/xml", "text/xml":
		return XML, true
	case "application/pdf", "application/x-pdf":
		return PDF, true
	case "application/javascript", "application/x-javascript", "application/yaml", "application/x-yaml", "application/toml":
		return Plain, true
	}
	switch {
	case strings.HasSuffix(essence, "+json"):
		return JSON, true
	case strings.HasSuffix(essence, "+xml"):
		return XML, true
	}
	return Plain, strings.HasPrefix(essence, "text/")
}

// isBinary tolerates a stray control byte, which real pages do have.
func isBinary(head []byte, contentType string) bool {
	controls := 0
	for _, b := range Decode(head, contentType, Plain) {
		if b < ' ' && !strings.ContainsRune("\t\n\v\f\r\b\x1a\x1b", rune(b)) {
			controls++
		}
	}
	return controls > 2 && controls*50 > len(head)
}
