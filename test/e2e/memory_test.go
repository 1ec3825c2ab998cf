//go:build linux

package e2e

import (
	"bytes"
	"flag"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/andybalholm/brotli"

	"github.com/safefetch/safefetch"
	"github.com/safefetch/safefetch/internal/testkit/drive"
)

var largeBodies = flag.Int("bodies", 12, "largest-allowed bodies at once in the memory test")

type payload struct {
	contentType, encoding string
	data                  []byte
}

func (p payload) ServeHTTP(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", p.contentType)
	w.Header().Set("Content-Encoding", p.encoding)
	_, _ = w.Write(p.data) // the client hangs up on some
}

func filled(unit string, size int) []byte {
	return bytes.Repeat([]byte(unit), size/len(unit)+1)[:size]
}

func brotlied(data []byte) []byte {
	var packed bytes.Buffer
	packer := brotli.NewWriterOptions(&packed, brotli.WriterOptions{Quality: 2, LGWin: 24})
	_, _ = packer.Write(data)
	packer.Close()
	return packed.Bytes()
}

func TestLargestBodiesAtOnce(t *testing.T) {
	const raw, decompressed, limitMiB = safefetch.DefaultMaxRawBytes, safefetch.DefaultMaxDecompressedBytes, 600
	section := "<h2>Lock</h2><p>" + prose + " " + prose + "</p>"
	for name, c := range map[string]struct {
		body      func() payload
		maxTokens *int
		reason    string
	}{
		"html":   {body: func() payload { return payload{"text/html", "", filled(section, raw)} }},
		"brotli": {body: func() payload { return payload{"text/html", "br", brotlied(filled(section, decompressed))} }},
		"whole text": {
			body: func() payload { return payload{"text/plain", "gzip", gzipped(filled(prose+"\n", decompressed))} }, maxTokens: new(0),
		},
		"tags": {body: func() payload { return payload{"text/html", "gzip", gzipped(filled("<p>x", decompressed))} },
			reason: "document_too_complex"},
	} {
		t.Run(name, func(t *testing.T) {
			_, flags := manyHosts(t, c.body())
			server := startStdio(t, append(flags, "--timeout", "10m")...)
			var all sync.WaitGroup
			for n := range *largeBodies {
				all.Go(func() {
					reply, err := server.Call(t.Context(), drive.Arguments{URL: fmt.Sprintf("http://h%d.test/", n), MaxTokens: c.maxTokens})
					if start := string(reply[:min(len(reply), 300)]); !strings.Contains(start, `\"blocked_reason\":\"`+c.reason+`\"`) {
						t.Errorf("got %s, %v", start, err)
					}
				})
			}
			all.Wait()
			if t.Logf("%d at once peak at %.0f MiB", *largeBodies, server.PeakMiB()); server.PeakMiB() > limitMiB {
				t.Error("that is too much")
			}
		})
	}
}

// The cap on address space is the looser, because it counts the gigabyte that Go
// reserves and never uses.
func TestInputPastEachLimitIsRefusedUnderAMemoryCap(t *testing.T) {
	const decompressed = safefetch.DefaultMaxDecompressedBytes
	cases := map[string]payload{
		"/raw_size_exceeded":               {"text/html", "", filled("a", safefetch.DefaultMaxRawBytes+1)},
		"/decompressed_size_exceeded":      {"text/html", "gzip", gzipped(filled(" ", 8*decompressed))},
		"/decompressed_size_exceeded?br":   {"text/html", "br", brotlied(filled(" ", 2*decompressed))},
		"/decompressed_size_exceeded?both": {"text/html", "gzip, gzip", gzipped(gzipped(filled(" ", 2*decompressed)))},
		"/document_too_complex":            {"text/html", "gzip", gzipped(filled("<p>x", decompressed))},
		"/raw_size_exceeded?headers":       {strings.Repeat("a", 1<<20), "", nil},
	}
	_, flags := manyHosts(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { cases[r.RequestURI].ServeHTTP(w, r) }))
	server, err := drive.StartStdio(drive.Command("sh",
		append([]string{"-c", `ulimit -v 2097152 && ulimit -d 524288 && exec "$@"`, "sh", binary}, flags...)...))
	if err != nil {
		t.Fatal(err)
	}
	defer server.Kill()
	for path := range cases {
		want, _, _ := strings.Cut(path[1:], "?")
		if got := fetch(t, server, drive.Arguments{URL: "http://site.test" + path}).BlockedReason; got != want {
			t.Errorf("%s: got %q", path, got)
		}
	}
	t.Logf("all were refused in %v of CPU, with a peak of %.0f MiB", server.CPU(), server.PeakMiB())
}
