// Package media decides what kind of text a body is, and turns its bytes into text.
package media

import (
	"bytes"
	"path"
	"strings"
)

// Kind is a family of texts that are read in one way.
type Kind int

// The kinds.
const (
	Plain Kind = iota
	HTML
	Markdown
	JSON
	CSV
	XML
)

// SniffBytes is how much of a body tells whether it is text.
const SniffBytes = 1024

// IsText reports whether a body that starts with head is text, whatever its
// label. It tolerates a stray control byte, which real pages do have.
func IsText(head []byte, contentType string) bool {
	head = head[:min(len(head), SniffBytes)]
	controls := 0
	for _, b := range Decode(head, contentType, Plain) {
		if b < ' ' && !strings.ContainsRune("\t\n\v\f\r\b\x1a\x1b", rune(b)) {
			controls++
		}
	}
	const strayControls, bytesPerControl = 2, 50
	return controls <= strayControls || controls*bytesPerControl <= len(head)
}

// Identify returns the kind of a whole body that is text. An exact label decides,
// unless it says HTML of what is none. Then the file's name does, and then the text.
func Identify(contentType, name string, body []byte) Kind {
	essence := Essence(contentType)
	labelled, isExact := kindOf(essence)
	named, hasKnownName := kindOf(TypeByName(name))
	if isExact && labelled != HTML && labelled != Plain {
		return labelled
	}
	start := bytes.TrimSpace(Decode(body[:min(len(body), sampleBytes)], contentType, Plain))
	switch {
	case labelled == HTML: // PHP labels everything so unless told otherwise
		return unlessData(start, body, named)
	case essence == "text/plain" && named == HTML: // a repository's raw file: its source is what is wanted
		return Plain
	case hasKnownName:
		return named
	case isExact:
		return Plain
	case bytes.HasPrefix(start, []byte("<")) && (isUnlabelled(essence, name) || isWholePage(start)):
		return unlessData(start, body, Plain)
	case isJSON(start, body):
		return JSON
	}
	return Plain
}

// isUnlabelled reports whether neither a body's type nor its file's name says what it is.
func isUnlabelled(essence, name string) bool {
	return isGeneric(essence) && path.Ext(name) == "" || !strings.Contains(essence, "/")
}

// Essence returns the type and subtype of a Content-Type, in lower case.
func Essence(contentType string) string {
	essence := strings.TrimLeft(contentType, "\"' \t")
	if end := strings.IndexAny(essence, ";,\"' \t"); end >= 0 {
		essence = essence[:end]
	}
	return strings.ToLower(essence)
}

func isGeneric(essence string) bool {
	return essence == "*/*" || strings.HasSuffix(essence, "/unknown") || strings.HasSuffix(essence, "/octet-stream")
}

// TypeByName returns the type of text that a file's extension stands for, or "".
// It is not mime.TypeByExtension, whose answers differ by machine.
func TypeByName(name string) string {
	switch strings.ToLower(path.Ext(name)) {
	case ".html", ".htm", ".xhtml":
		return "text/html"
	case ".md", ".markdown", ".mdx":
		return "text/markdown"
	case ".json", ".jsonl", ".ndjson", ".geojson", ".ipynb":
		return "application/json"
	case ".csv", ".tsv":
		return "text/csv"
	case ".xml", ".rss", ".atom":
		return "application/xml"
	case ".txt":
		return "text/plain"
	}
	return ""
}

func kindOf(essence string) (kind Kind, isKnown bool) {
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
	}
	switch {
	case strings.HasSuffix(essence, "+json"):
		return JSON, true
	case strings.HasSuffix(essence, "+xml"):
		return XML, true
	}
	return Plain, strings.HasPrefix(essence, "text/")
}
