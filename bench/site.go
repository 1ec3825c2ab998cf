package main

import (
	"cmp"
	"crypto/tls"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/safefetch/safefetch/internal/testkit"
	"github.com/safefetch/safefetch/internal/testkit/made"
)

// site serves documents on 127.0.0.2, over HTTP and over TLS.
type site struct {
	plain, secure string
	caFile        string
	documents     sync.Map
	asked         atomic.Int64
	// delayed counts the requests that waited for roundTrip.
	delayed atomic.Int64
}

func newSite(dir string) *site {
	s := &site{caFile: filepath.Join(dir, "ca.pem")}
	certificate := must(testkit.NewCertificate(time.Hour))
	check(os.WriteFile(s.caFile, testkit.PEM(certificate), 0o600))
	server := func() *httptest.Server {
		return &httptest.Server{Listener: must(net.Listen("tcp", "127.0.0.2:0")), Config: &http.Server{Handler: s}}
	}
	plain, secure := server(), server()
	secure.TLS, secure.EnableHTTP2 = &tls.Config{Certificates: []tls.Certificate{certificate}}, true
	plain.Start()
	secure.StartTLS()
	s.plain, s.secure = plain.URL, secure.URL
	return s
}

func (s *site) add(name string, d made.File) { s.documents.Store("/"+name, d) }

// url is never the same twice, so that no cache answers for it.
func (s *site) url(origin, name string) string {
	return fmt.Sprintf("%s/%s?%d", origin, name, s.asked.Add(1))
}

func (s *site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if strings.HasPrefix(r.URL.Path, manualsPath) || r.URL.Path == "/robots.txt" {
		s.serveManual(w, r)
		return
	}
	stored, found := s.documents.Load(r.URL.Path)
	if !found {
		http.NotFound(w, r)
		return
	}
	d := stored.(made.File)
	w.Header().Set("Content-Type", d.ContentType)
	w.Header().Set("Content-Encoding", cmp.Or(d.Encoding, "identity"))
	w.Header().Set("Content-Length", strconv.Itoa(len(d.Body)))
	w.Header().Set("Cache-Control", "max-age=600") // so that the caches fill, as they would in use
	_, _ = w.Write(d.Body)                         // the caller checks its result
}
