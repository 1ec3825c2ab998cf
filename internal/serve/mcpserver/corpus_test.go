package mcpserver

import (
	"bufio"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
	"testing"

	"github.com/safefetch/safefetch/internal/testkit"
)

// BenchmarkCorpus makes whole calls with default arguments. Its CPU profile is
// cmd/safefetch/default.pgo.
func BenchmarkCorpus(b *testing.B) {
	pages := testkit.Corpus(b)
	bodies := make([][]byte, len(pages))
	for i, page := range pages {
		var err error
		if bodies[i], err = page.Body(); err != nil {
			b.Fatal(err)
		}
	}
	site := testkit.Web(b, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		i, _ := strconv.Atoi(r.URL.Path[1:])
		w.Header().Set("Content-Type", pages[i].ContentType())
		_, _ = w.Write(bodies[i])
	}))
	serverIn, calls := io.Pipe()
	output, serverOut := io.Pipe()
	go New(realFetcher(b), Config{}).ServeStdio(b.Context(), serverIn, serverOut) //nolint:errcheck // the replies show any failure
	replies := bufio.NewReaderSize(output, 1<<20)
	ask := func(line string) {
		fmt.Fprintln(calls, line)
		if reply, err := replies.ReadSlice('\n'); err != nil || !strings.Contains(string(reply[:40]), `"result"`) {
			b.Fatal(string(reply), err)
		}
	}
	ask(handshake)
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		ask(toolCall(i+1, fmt.Sprint(site.URL, "/", i%len(pages))))
	}
}
