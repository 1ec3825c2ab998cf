// Package audit appends one line of JSON for each call to a file.
package audit

import (
	"bytes"
	"errors"
	"os"
	"strings"
	"sync/atomic"
	"unicode"

	"github.com/safefetch/safefetch/internal/flatjson"
	"github.com/safefetch/safefetch/internal/guard/policy"
)

// version changes only when a field changes its meaning or goes away.
const version = 1

// Entry is one call. It has no field for page text.
type Entry struct {
	Version int    `json:"v"`
	Time    string `json:"time"`
	Caller  string `json:"caller"`
	// Redirects lists the later hops, a refused one included.
	URL       string   `json:"url"`
	Redirects []string `json:"redirects"`

	OK              bool   `json:"ok"`
	FetchStatus     string `json:"fetch_status"`
	BlockedReason   string `json:"blocked_reason"`
	SecurityBlocked bool   `json:"security_blocked"`
	StatusCode      int    `json:"status_code"`
	RenderMode      string `json:"render_mode"`
	FromCache       bool   `json:"from_cache"`

	RawBytes          int64 `json:"raw_bytes"`
	DecompressedBytes int64 `json:"decompressed_bytes"`
	DurationMS        int64 `json:"duration_ms"`
}

// Log opens its file for each line, so it can be rotated by renaming.
type Log struct {
	path string
	// failing means that the last write failed, and torn that it left half a line.
	failing, torn atomic.Bool
}

// New returns the log at path. It touches no file.
func New(path string) *Log { return &Log{path: path} }

// Ready reports whether a line is likely to be written, so that a call which
// could not be recorded need not be made. After a failure it is false until a line has been written.
func (l *Log) Ready() error {
	if l.failing.Load() {
		return errors.New("the last line could not be written")
	}
	file, err := l.open()
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err == nil && info.Mode().IsRegular() && info.Mode().Perm()&0o077 != 0 {
		err = file.Chmod(0o600)
	}
	return err
}

func (l *Log) open() (*os.File, error) {
	return os.OpenFile(l.path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
}

// Append records a call that walked hops. The line is one write to a file in
// append mode, which the system does not interleave with another process's.
func (l *Log) Append(entry Entry, hops []string) (err error) {
	defer func() { l.failing.Store(err != nil) }()
	entry.Version, entry.Caller, entry.Redirects = version, strings.Map(printable, entry.Caller), []string{}
	for i, hop := range hops {
		if i == 0 {
			entry.URL = mask(hop)
		} else {
			entry.Redirects = append(entry.Redirects, mask(hop))
		}
	}
	var line bytes.Buffer
	if l.torn.Load() {
		line.WriteByte('\n')
	}
	line.WriteString(flatjson.Line(entry))
	file, err := l.open()
	if err != nil {
		return err
	}
	written, err := file.Write(line.Bytes())
	if written > 0 {
		l.torn.Store(written < line.Len())
	}
	return errors.Join(err, file.Close())
}

// printable replaces the controls that JSON does not escape but terminals obey.
func printable(r rune) rune {
	if r >= 0x7f && unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
		return unicode.ReplacementChar
	}
	return r
}

const maxUnparsedBytes = 256

// Unparsed returns the start of a URL that may be malformed, without anything
// that could be a login.
func Unparsed(url string) string {
	url = policy.MaskLogin(url)
	return strings.Map(printable, url[:min(len(url), maxUnparsedBytes)])
}

// mask drops the parts of a URL that carry secrets: the fragment, the values in
// the query, and path parameters such as ";jsessionid=".
func mask(url string) string {
	url, _, _ = strings.Cut(url, "#")
	path, query, hasQuery := strings.Cut(url, "?")
	segments := strings.Split(path, "/")
	for i, segment := range segments {
		if name, parameters, found := strings.Cut(segment, ";"); found {
			segments[i] = name + ";" + maskValues(parameters, ";")
		}
	}
	path = strings.Join(segments, "/")
	if !hasQuery {
		return path
	}
	return path + "?" + maskValues(query, "&")
}

func maskValues(pairs, separator string) string {
	masked := strings.Split(pairs, separator)
	for i, pair := range masked {
		// What has no value may be a bare token, perhaps with base64's padding.
		if name, value, _ := strings.Cut(pair, "="); strings.Trim(value, "=") != "" {
			masked[i] = name + "=***"
		} else {
			masked[i] = "***"
		}
	}
	return strings.Join(masked, separator)
}
