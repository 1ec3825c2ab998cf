package egress

import (
	"bufio"
	"context"
	"crypto/rand"
	"crypto/rsa"
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/net/http2"

	"github.com/safefetch/safefetch/internal/fault"
	"github.com/safefetch/safefetch/internal/guard/policy"
	"github.com/safefetch/safefetch/internal/testkit"
)

// tlsSite is testkit.SecureWeb with a server that the test sets up further.
func tlsSite(t *testing.T, config *tls.Config, adjust func(*http.Server)) (url string) {
	listener, err := net.Listen("tcp", "127.0.0.2:0")
	if err != nil {
		testkit.Missing(t, "the loopback address 127.0.0.2")
	}
	server := &httptest.Server{Listener: listener, TLS: config, Config: &http.Server{Handler: echo}}
	adjust(server.Config)
	server.StartTLS()
	t.Cleanup(server.Close)
	return server.URL
}

func TestRSAKeyExchangeIsOfferedLast(t *testing.T) {
	key, err := rsa.GenerateKey(rand.Reader, 2048)
	if err != nil {
		t.Fatal(err)
	}
	certificate := issue(t, nil, x509.Certificate{IPAddresses: webAddress()}, key)
	offers := make(chan []uint16, 1)
	site := tlsSite(t, &tls.Config{
		Certificates: []tls.Certificate{certificate}, MaxVersion: tls.VersionTLS12,
		CipherSuites: []uint16{tls.TLS_RSA_WITH_AES_128_CBC_SHA},
		GetConfigForClient: func(hello *tls.ClientHelloInfo) (*tls.Config, error) {
			offers <- hello.CipherSuites
			return nil, nil
		},
	}, func(*http.Server) {})
	wantBody(t, newTransport(t, resolving(), Proxies{}, certificate), site, "HTTP/1.1 127.0.0.2/ sni=")

	sawRSA := false
	for _, id := range <-offers {
		name := tls.CipherSuiteName(id)
		sawRSA = sawRSA || strings.HasPrefix(name, "TLS_RSA_")
		if sawRSA && strings.Contains(name, "ECDHE") || strings.Contains(name, "RC4") || strings.Contains(name, "3DES") {
			t.Errorf("%s is offered, or offered too late", name)
		}
	}
}

// Go's server cannot renegotiate, so this one is OpenSSL's, which does so on a line "r".
func TestServerMayRenegotiate(t *testing.T) {
	program, certificate, port := openSSL(t), testkit.Certificate(t, time.Hour), testkit.FreePort(t)
	key, err := x509.MarshalPKCS8PrivateKey(certificate.PrivateKey)
	dir := t.TempDir()
	for name, data := range map[string][]byte{"cert": testkit.PEM(certificate), "key": key} {
		if err != nil || os.WriteFile(filepath.Join(dir, name), data, 0o600) != nil {
			t.Fatal("writing", name, err)
		}
	}
	server := exec.CommandContext(t.Context(), program, "s_server", "-tls1_2", "-msg", "-accept", "127.0.0.2:"+port,
		"-cert", "cert", "-key", "key", "-keyform", "DER")
	server.Dir = dir
	input, _ := server.StdinPipe()
	output, _ := server.StdoutPipe()
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Wait() })
	lines := bufio.NewScanner(output)
	await := func(prefix, suffix string) {
		for lines.Scan() {
			if line := strings.TrimSpace(lines.Text()); strings.HasPrefix(line, prefix) && strings.HasSuffix(line, suffix) {
				return
			}
		}
	}
	await("ACCEPT", "")
	go func() {
		await("GET /", "")
		fmt.Fprint(input, "r\n")
		await(">>>", "Finished")
		fmt.Fprint(input, "HTTP/1.1 200 OK\r\nContent-Length: 5\r\n\r\nagain")
		await("the end of the output", "")
	}()
	wantBody(t, newTransport(t, resolving(), Proxies{}, certificate), "https://127.0.0.2:"+port, "again")
}

// http2Site answers each HTTP/2 request with frames of the test's own, and HTTP/1 as usual.
func http2Site(t *testing.T, certificate tls.Certificate, answer func(frames *http2.Framer, stream uint32) error) (url string) {
	config := &tls.Config{Certificates: []tls.Certificate{certificate}, NextProtos: []string{"h2", "http/1.1"}}
	return tlsSite(t, config, func(server *http.Server) {
		server.TLSNextProto = map[string]func(*http.Server, *tls.Conn,
			http.Handler){"h2": func(_ *http.Server, conn *tls.Conn, _ http.Handler) {
			_, _ = io.CopyN(io.Discard, conn, int64(len(http2.ClientPreface)))
			frames := http2.NewFramer(conn, conn)
			for err := frames.WriteSettings(); err == nil; {
				var frame http2.Frame
				if frame, err = frames.ReadFrame(); err == nil && frame.Header().Type == http2.FrameHeaders {
					err = answer(frames, frame.Header().StreamID)
				}
			}
		}}
	})
}

func TestSiteThatRequiresHTTP1GetsIt(t *testing.T) {
	certificate := testkit.Certificate(t, time.Hour)
	site := http2Site(t, certificate, func(frames *http2.Framer, stream uint32) error {
		return frames.WriteRSTStream(stream, http2.ErrCodeHTTP11Required)
	})
	wantBody(t, newTransport(t, resolving(), Proxies{}, certificate), site, "HTTP/1.1 127.0.0.2/ sni=")
}

func TestMalformedHeadIsNamedAndFinal(t *testing.T) {
	certificate := testkit.Certificate(t, time.Hour)
	check := func(name, url string, isMalformed bool) {
		transport := newTransport(t, resolving(), Proxies{}, certificate)
		_, err := get(t, transport, url)
		if err == nil || fault.From(err).Retryable == isMalformed || strings.Contains(err.Error(), "malformed") != isMalformed {
			t.Errorf("%q: %v", name, err)
		}
	}
	const ok = "HTTP/1.1 200 OK\r\n"
	for answer, isMalformed := range map[string]bool{
		ok + "no colon\r\n\r\n": true, ok + "A: \x00\r\n\r\n": true, ok + "Content-Length: 1\r\nContent-Length: 2\r\n\r\n": true,
		ok + "Content-Length: ten\r\n\r\n": true, ok + "Transfer-Encoding: odd\r\n\r\n": true, ok + "HTTP_1_1_REQUIRED\r\n\r\n": true,
		"HTTP/1.1 two\r\n\r\n": true, "SSH-2.0-OpenSSH\r\n": true,
		"": false, ok + "A: b\r\n": false,
	} {
		check(answer, testkit.Web(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			conn, _, _ := http.NewResponseController(w).Hijack()
			fmt.Fprint(conn, answer)
			conn.Close()
		})).URL, isMalformed)
	}
	check("HTTP/2 with a name in capitals", http2Site(t, certificate, func(frames *http2.Framer, stream uint32) error {
		const status200, literalAb = "\x88", "\x00\x01A\x01b" // in HPACK
		return frames.WriteHeaders(http2.HeadersFrameParam{StreamID: stream, BlockFragment: []byte(status200 + literalAb),
			EndHeaders: true})
	}), true)
	check("HTTP/2 reset", http2Site(t, certificate, func(frames *http2.Framer, stream uint32) error {
		return frames.WriteRSTStream(stream, http2.ErrCodeInternal)
	}), false)
}

func TestServiceTLSVerifiesAsAFetchDoes(t *testing.T) {
	certificate := testkit.Certificate(t, time.Hour)
	address := testkit.SecureWeb(t, certificate, echo).Listener.Addr().String()
	trusting, plain := newTransport(t, resolving(), Proxies{}, certificate), newTransport(t, resolving(), Proxies{})
	for config, want := range map[*tls.Config]bool{
		trusting.ServiceTLS("127.0.0.2"): true, trusting.ServiceTLS("site.test"): true,
		trusting.ServiceTLS("wrong.test"): false, trusting.ServiceTLS("127.0.0.1"): false, trusting.ServiceTLS(""): false,
		plain.ServiceTLS("127.0.0.2"): false,
	} {
		conn, err := tls.Dial("tcp", address, config)
		if err == nil {
			conn.Close()
		}
		if (err == nil) != want {
			t.Errorf("%q: %v", config.ServerName, err)
		}
	}
}

// panicking is a Network whose Dial has a defect.
type panicking struct{ *testkit.Network }

func (panicking) Dial(context.Context, string) (net.Conn, error) { panic("a defect") }

func TestPanicWhileDialingFailsOneCall(t *testing.T) {
	defer slog.SetDefault(slog.Default())
	slog.SetDefault(slog.New(slog.DiscardHandler))
	allowed := &policy.Policy{AllowRanges: []netip.Prefix{netip.MustParsePrefix(testkit.WebCIDR)}}
	for url, answer := range map[string]string{"http://site.test": "127.0.0.2", "https://site.test": "127.0.0.2",
		"site.test": "2600::1 2600::2"} {
		wantFault(t, New(Config{Policy: allowed, Network: panicking{resolving(answer)}}), url, fault.Internal, "")
	}
}
