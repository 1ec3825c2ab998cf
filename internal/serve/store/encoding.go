package store

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"time"

	"github.com/cespare/xxhash/v2"

	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/excerpt"
	"github.com/safefetch/safefetch/internal/resource"
)

// A stored snapshot is a line of JSON, the Markdown as it is, and a checksum of
// both. Renaming a field below needs a new keyPrefix.
type storedSnapshot struct {
	Origin  resource.Origin
	Caveats resource.Caveats
	SavedAt time.Time
	// Document lacks its Markdown.
	Document document.Document
}

const checksumBytes = 8

func encodeSnapshot(snapshot *Snapshot) []byte {
	stored := storedSnapshot{snapshot.Origin, snapshot.Caveats, snapshot.SavedAt, *snapshot.Source.Document()}
	markdown := stored.Document.Markdown
	stored.Document.Markdown = ""
	line, _ := json.Marshal(stored) // it holds nothing that JSON cannot
	encoded := make([]byte, 0, len(line)+1+len(markdown)+checksumBytes)
	encoded = append(append(append(encoded, line...), '\n'), markdown...)
	return binary.BigEndian.AppendUint64(encoded, xxhash.Sum64(encoded))
}

// decodeSnapshot returns nil for damaged bytes.
func decodeSnapshot(encoded []byte) *Snapshot {
	end := len(encoded) - checksumBytes
	if end < 0 || xxhash.Sum64(encoded[:end]) != binary.BigEndian.Uint64(encoded[end:]) {
		return nil
	}
	line, markdown, _ := bytes.Cut(encoded[:end], []byte("\n"))
	var stored storedSnapshot
	if json.Unmarshal(line, &stored) != nil {
		return nil
	}
	stored.Document.Markdown = string(markdown)
	return &Snapshot{Source: excerpt.NewSource(&stored.Document), Origin: stored.Origin, Caveats: stored.Caveats, SavedAt: stored.SavedAt}
}
