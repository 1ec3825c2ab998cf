package download

import (
	"bytes"
	"compress/flate"
	"compress/gzip"
	"compress/zlib"
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/netip"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/zstd"

	"github.com/safefetch/safefetch/internal/capacity"
	"github.com/safefetch/safefetch/internal/fault"
	"github.com/safefetch/safefetch/internal/guard/credentials"
	"github.com/safefetch/safefetch/internal/guard/policy"
	"github.com/safefetch/safefetch/internal/load/egress"
	"github.com/safefetch/safefetch/internal/testkit"
)

func newTestClient(t testing.TB, maxRaw, maxDecompressed int64) *Client {
	rules := &policy.Policy{AllowRanges: []netip.Prefix{netip.MustParsePrefix(testkit.WebCIDR)}}
	transport := egress.New(egress.Config{Policy: rules, Network: &testkit.Network{}})
	t.Cleanup(transport.Close)
	return New(Config{Transport: transport, Policy: rules, Credentials: &credentials.Set{},
		Room: capacity.NewRoom(), UserAgent: "test", MaxRawBytes: maxRaw, MaxDecompressedBytes: maxDecompressed})
}

// scripted answers without a socket, for tests in fake time.
type scripted func(*http.Request) *http.Response

func (s scripted) RoundTrip(r *http.Request) (*http.Response, error) { return s(r), nil }

func scriptedClient(t testing.TB, answer scripted) *Client {
	c := newTestClient(t, 32<<20, 32<<20)
	c.Transport = answer
	return c
}

func chainTo(t testing.TB, c *Client, url string) *Chain {
	target, err := policy.Parse(url)
	if err != nil {
		t.Fatal(err)
	}
	chain := c.NewChain(target)
	chain.Admit = func(string, []byte) error { return nil }
	return chain
}

func get(t testing.TB, c *Client, url string) (*Response, error) {
	response, err := chainTo(t, c, url).Get(t.Context())
	response.Release()
	return response, err
}

var packers = map[string]func(io.Writer) io.WriteCloser{
	"gzip":    func(w io.Writer) io.WriteCloser { return gzip.NewWriter(w) },
	"deflate": func(w io.Writer) io.WriteCloser { return zlib.NewWriter(w) },
	"Deflate": func(w io.Writer) io.WriteCloser { bare, _ := flate.NewWriter(w, 5); return bare },
	"br":      func(w io.Writer) io.WriteCloser { return brotli.NewWriterLevel(w, 2) },
	"zstd":    func(w io.Writer) io.WriteCloser { frames, _ := zstd.NewWriter(w); return frames },
}

var encodings = []string{"identity", "gzip", "deflate", "Deflate", "br", "zstd", "gzip, br"}

func pack(encoding string, data []byte) []byte {
	for layer := range strings.SplitSeq(encoding, ", ") {
		if newPacker := packers[layer]; newPacker != nil {
			var packed bytes.Buffer
			packer := newPacker(&packed)
			_, _ = packer.Write(data)
			packer.Close()
			data = packed.Bytes()
		}
	}
	return data
}

func words(size int) []byte {
	random := rand.New(rand.NewPCG(1, 2))
	var text []byte
	for len(text) < size {
		text = fmt.Appendf(text, "tide %d ", random.IntN(1000))
	}
	return text[:size]
}

// serving declares the body's length only if asked to.
func serving(t *testing.T, encoding string, body []byte, withLength bool) string {
	return testkit.Web(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Encoding", encoding)
		if withLength {
			w.Header().Set("Content-Length", strconv.Itoa(len(body)))
		}
		w.(http.Flusher).Flush()
		_, _ = w.Write(body)
	})).URL
}

func TestLimitsAreExactInEveryEncoding(t *testing.T) {
	for _, size := range []int{10, headBytes, 300_000} {
		body := words(size)
		for _, encoding := range encodings {
			packed := pack(encoding, body)
			raw, full := int64(len(packed)), int64(len(body))
			if size == 10 && strings.Contains(encoding, ",") {
				continue // the inner layer is larger than the text
			}
			for _, withLength := range []bool{true, false} {
				url := serving(t, encoding, packed, withLength)
				response, err := get(t, newTestClient(t, raw, full), url)
				if err != nil || !bytes.Equal(response.Body, body) || response.RawBytes != raw || response.DecompressedBytes != full {
					t.Fatalf("%s, %d bytes at the limits: %v", encoding, size, err)
				}
				if _, err := get(t, newTestClient(t, raw-1, full), url); testkit.Reason(err) != fault.RawSize {
					t.Errorf("%s, %d bytes past the raw limit: %v", encoding, size, err)
				}
				if _, err := get(t, newTestClient(t, raw, full-1), url); testkit.Reason(err) != fault.DecompressedSize {
					t.Errorf("%s, %d bytes past the decompressed limit: %v", encoding, size, err)
				}
			}
		}
	}
}

func respond(encoding string, body io.Reader) *http.Response {
	return &http.Response{
		StatusCode: http.StatusOK, Header: http.Header{"Content-Encoding": {encoding}}, Body: io.NopCloser(body), ContentLength: -1,
	}
}

func TestCutOffBodyIsNeverASuccess(t *testing.T) {
	for _, encoding := range encodings[1:] {
		packed := pack(encoding, words(1500))
		for cut := 1; cut < len(packed); cut++ {
			c := scriptedClient(t, func(*http.Request) *http.Response { return respond(encoding, bytes.NewReader(packed[:cut])) })
			if _, err := get(t, c, "http://site.test"); testkit.Reason(err) != fault.IncompleteBody {
				t.Fatalf("%s cut at %d of %d: %v", encoding, cut, len(packed), err)
			}
		}
	}
	for _, wire := range []string{"Content-Length: 10\r\n\r\nshort", "Transfer-Encoding: chunked\r\n\r\n5\r\nshort\r\n",
		"Content-Encoding: gzip\r\nContent-Length: 10\r\n\r\n"} {
		site := testkit.Web(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			conn, _, _ := http.NewResponseController(w).Hijack()
			fmt.Fprint(conn, "HTTP/1.1 200 OK\r\n"+wire)
			conn.Close()
		}))
		if _, err := get(t, newTestClient(t, 100, 100), site.URL); testkit.Reason(err) != fault.IncompleteBody {
			t.Errorf("%q: %v", wire, err)
		}
	}
}

func TestEndlessBodyStopsAtTheLimit(t *testing.T) {
	for encoding, want := range map[string]fault.Reason{"identity": fault.RawSize, "gzip": fault.DecompressedSize,
		"zstd": fault.DecompressedSize} {
		member := pack(encoding, make([]byte, 256<<10))
		var sent atomic.Int64
		c := scriptedClient(t, func(*http.Request) *http.Response {
			return respond(encoding, &repeating{member: member, sent: &sent})
		})
		c.MaxRawBytes, c.MaxDecompressedBytes = 1<<20, 2<<20
		if _, err := get(t, c, "http://site.test"); testkit.Reason(err) != want || sent.Load() > c.MaxRawBytes+1 {
			t.Errorf("%s: %v after %d bytes", encoding, err, sent.Load())
		}
	}
}

// repeating is all but endless, so that a broken limit fails the test and not the machine.
type repeating struct {
	member []byte
	sent   *atomic.Int64
}

func (r *repeating) Read(p []byte) (int, error) {
	if r.sent.Load() > 64*int64(len(r.member)) {
		return 0, io.EOF
	}
	n := copy(p, r.member[int(r.sent.Load())%len(r.member):])
	r.sent.Add(int64(n))
	return n, nil
}

func TestOddEncodings(t *testing.T) {
	hugeWindow := []byte{0x28, 0xb5, 0x2f, 0xfd, 0x00, 0x98, 0x09, 0x00, 0x00, 'x'}
	for _, c := range []struct {
		encoding, wire, want string
		reason               fault.Reason
	}{
		{"gzip", string(pack("gzip", []byte("a"))) + string(pack("gzip", []byte("b"))) + "\x00\n", "ab", ""},
		{"X-GZIP", string(pack("gzip", []byte("a"))), "a", ""},
		{"gzip", "", "", ""},
		{"UTF-8", "a", "a", ""},
		{"aws-chunked", "a", "a", ""},
		{"gzip,aws-chunked", string(pack("gzip", []byte("a"))), "a", ""},
		{"gzip", "not packed at all", "", fault.IncompleteBody},
		{"compress", "a", "", fault.UnsupportedEncoding},
		{"gzip, gzip, gzip", "a", "", fault.UnsupportedEncoding},
		{"zstd", string(hugeWindow), "", fault.DecompressedSize},
	} {
		response, err := get(t, newTestClient(t, 1000, 1000), serving(t, c.encoding, []byte(c.wire), false))
		if testkit.Reason(err) != c.reason || string(response.Body) != c.want {
			t.Errorf("%s %q: got %q, %v", c.encoding, c.wire, response.Body, err)
		}
	}
}

func TestLargeBodiesWaitForRoom(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		body := make([]byte, 2*capacity.MediumBody)
		c := scriptedClient(t, func(r *http.Request) *http.Response {
			if r.URL.Path == "/small" {
				return respond("", bytes.NewReader(body[:capacity.SmallBody]))
			}
			return respond("", bytes.NewReader(body))
		})
		fetch := func(path string) (*Response, error) {
			ctx, cancel := context.WithTimeout(t.Context(), time.Second)
			defer cancel()
			return chainTo(t, c, "http://site.test"+path).Get(ctx)
		}
		var held *Response
		for range capacity.LargeBodies / c.MaxDecompressedBytes {
			held, _ = fetch("/")
		}
		if _, err := fetch("/"); testkit.Reason(err) != fault.RequestTimeout {
			t.Errorf("one more large body: %v", err)
		}
		if _, err := fetch("/small"); err != nil {
			t.Errorf("a small body: %v", err)
		}
		held.Release()
		if _, err := fetch("/"); err != nil {
			t.Errorf("after a release: %v", err)
		}
	})
}

func TestEightRequestsAtOnceToAHost(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var arrived atomic.Int64
		answer := make(chan struct{})
		c := scriptedClient(t, func(*http.Request) *http.Response {
			arrived.Add(1)
			<-answer
			return respond("", http.NoBody)
		})
		var all sync.WaitGroup
		for i := range 20 {
			all.Go(func() { _, _ = get(t, c, fmt.Sprintf("http://site.test:%d", 8000+i)) })
		}
		all.Go(func() { _, _ = get(t, c, "http://other.test") })
		synctest.Wait()
		if got := arrived.Load(); got != capacity.RequestsPerHost+1 {
			t.Errorf("%d requests at once", got)
		}
		close(answer)
		all.Wait()
	})
}

// stalled sends its start, and then nothing until the request ends.
type stalled struct {
	start   io.Reader
	request context.Context
}

func (s stalled) Read(p []byte) (int, error) {
	if n, _ := s.start.Read(p); n > 0 {
		return n, nil
	}
	<-s.request.Done()
	return 0, s.request.Err()
}

func TestStalledBodyGivesUpItsRoomOnlyToOthers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		body := make([]byte, 2*capacity.MediumBody)
		c := scriptedClient(t, func(r *http.Request) *http.Response {
			if r.URL.Path == "/stall" {
				return respond("", stalled{bytes.NewReader(body), r.Context()})
			}
			return respond("", bytes.NewReader(body))
		})
		var dropped atomic.Int64
		for range capacity.LargeBodies / c.MaxDecompressedBytes {
			go func() {
				if _, err := get(t, c, "http://slow.test/stall"); testkit.Reason(err) == fault.IncompleteBody {
					dropped.Add(1)
				}
			}()
		}
		if time.Sleep(time.Minute + time.Second); dropped.Load() > 0 {
			t.Error("a slow body is dropped although nobody waits")
		}
		_, err := get(t, c, "http://site.test")
		if synctest.Wait(); err != nil || dropped.Load() == 0 {
			t.Errorf("%d were dropped; the next got %v", dropped.Load(), err)
		}
	})
}
