package safefetch

import (
	"bytes"
	"fmt"
	"image/png"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/safefetch/safefetch/internal/flatjson"
)

func TestTextIsReadAsWhatItIs(t *testing.T) {
	site, client := newTestSite(t), plainClient(t, Options{})
	for _, c := range []struct{ label, body string }{
		{"text/html", `[{"rule":"a<b","price":5},{"rule":"c>d","price":9}]`},
		{"text/html", "<r><price>5</price><qty>7</qty></r>"},
		{"text/html", "id,note\n1,<none>\n"},
		{"application/octet-stream", "id,name\n1,ann\n"},
		{"application/x-sh", "#!/bin/sh\ncat <<EOF\n"},
	} {
		if got := client.Fetch(t.Context(),
			Request{URL: site.add(serve(200, c.body, "Content-Type: "+c.label))}); got.ContentMarkdown != c.body {
			t.Errorf("%+v: got %q %s", c, got.ContentMarkdown, got.BlockedReason)
		}
	}
	const readme = "# Tool\n\n<!-- SECRET -->\n\n## Install\n\nRun it.\n"
	for _, url := range []string{
		site.at("/README.md", serve(200, readme, "Content-Type: text/plain")),
		site.add(serve(200, readme, "Content-Type: application/octet-stream", `Content-Disposition: attachment; filename="a.md"`)),
	} {
		expectText(t, client.Fetch(t.Context(), Request{URL: url, View: ViewOutline}).ContentMarkdown, "## Install (offset=")
		expectText(t, fmt.Sprint(client.Fetch(t.Context(), Request{URL: url})), "Run it.", "!SECRET")
		expectText(t, client.Fetch(t.Context(), Request{URL: url, View: ViewRaw}).ContentMarkdown, "SECRET")
	}
}

func TestCharsetArgument(t *testing.T) {
	site, client := newTestSite(t), plainClient(t, Options{})
	url := site.add(serve(200, "<meta charset=utf-8><p>Le café", "Content-Type: text/html; charset=ISO-8859-1"))
	expectText(t, client.Fetch(t.Context(), Request{URL: url}).Hint, "charset=utf-8")
	expectFields(t, client.Fetch(t.Context(), Request{URL: url, Charset: "UTF-8"}), `"content_markdown":"Le café", "hint":""`)
	wide := site.add(serve(200, strings.Repeat("a\x00", 40), "Content-Type: text/plain"))
	expectText(t, client.Fetch(t.Context(), Request{URL: wide, Charset: "utf-16le"}).ContentMarkdown, "aaaa")
	expectFields(t, client.Fetch(t.Context(), Request{URL: url, Charset: "klingon"}), `"blocked_reason":"invalid_argument"`)
}

func TestBrokenMarkdownVariant(t *testing.T) {
	site, client := newTestSite(t), plainClient(t, Options{})
	for _, status := range []int{404, 406, 500} {
		url := site.add(func(w http.ResponseWriter, r *http.Request) {
			if strings.Contains(r.Header.Get("Accept"), "markdown") || r.Header.Get("Accept-Language") == "" {
				w.WriteHeader(status)
			} else {
				serve(200, articleWith(""))(w, r)
			}
		})
		expectFields(t, client.Fetch(t.Context(), Request{URL: url}), `"ok":true, "title":"Ferry times"`)
	}
}

func TestCachedGateStillSetsItsCookie(t *testing.T) {
	site, client := newTestSite(t), plainClient(t, Options{})
	inside := site.add(func(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, "Cookie: ", r.Header.Get("Cookie")) })
	gate := site.add(serve(200, `<meta http-equiv="refresh" content="0;url=`+inside+`">`,
		"Set-Cookie: seen=1", "Cache-Control: max-age=600"))
	for range 2 {
		expectText(t, client.Fetch(t.Context(), Request{URL: gate}).ContentMarkdown, "seen=1")
	}
}

func TestPrivateResponseStaysWithItsCaller(t *testing.T) {
	for _, first := range []string{"ada", ""} {
		site, client := newTestSite(t), plainClient(t, Options{})
		private := func(edition string) http.HandlerFunc {
			return serve(200, longArticle(edition), "Cache-Control: private, max-age=600")
		}
		url := site.add(inTurn(private("first"), private("second")))
		read := func(caller string, offset int) string {
			return client.Fetch(t.Context(), Request{URL: url, Caller: caller, MaxTokens: 300, Offset: offset}).ContentMarkdown
		}
		expectText(t, read(first, 0)+read(first, 0), "first edition", "!second")
		expectText(t, read("bo", 500), "second edition")
		expectText(t, read(first, 500), "!second")
	}
}

func TestErrorDetailAndNextURL(t *testing.T) {
	site, client := newTestSite(t), plainClient(t, Options{})
	for _, c := range []struct{ label, body, want string }{
		{"application/json", `{"trace":"` + strings.Repeat("x", 900) + `","error":{"message":"bad \u6f6e\nvalue"}}`,
			"bad 潮 value; trace: xxx"},
		{"application/problem+json", `{"title":"Invalid","errors":[{"field":"since","code":7}]}`, "Invalid; field: since; code: 7"},
		{"text/plain", "no such\x1b[2J\r\n repository", "no such"},
		{"text/html", "<p>SECRET", ""},
	} {
		got := client.Fetch(t.Context(), Request{URL: site.add(serve(422, c.body, "Content-Type: "+c.label))}).ErrorDetail
		if !strings.HasPrefix(got, c.want) || (got == "") != (c.want == "") || len([]rune(got)) > 500 ||
			strings.ContainsAny(got, "\x1b\n") {
			t.Errorf("%s: got %q", c.label, got)
		}
	}
	url := site.add(serve(200, "[1]", `Link: </a,b>; title="x, rel=next"; rel=prev, <?page=2>; REL="last next"`))
	expectFields(t, client.Fetch(t.Context(), Request{URL: url}), fmt.Sprintf(`"next_url":"%s?page=2"`, url))
}

func TestMaxBytesSkipsNothing(t *testing.T) {
	site, client := newTestSite(t), plainClient(t, Options{})
	text := strings.Repeat("\"渡轮\"\t\\ "+prose+"\n\n", 150)
	url, joined := site.add(serve(200, text, "Content-Type: text/plain")), ""
	for page := (Result{Truncated: true}); page.Truncated; joined += page.ContentMarkdown {
		page = client.Fetch(t.Context(), Request{URL: url, MaxBytes: 4000, Offset: page.NextOffset})
		if size := flatjson.Size(page); size > 4000 || page.Truncated && size < 3000 {
			t.Fatalf("a page has %d bytes", size)
		}
	}
	if joined != text {
		t.Error("the pages do not join into the document")
	}
	if size := flatjson.Size(client.FetchAll(t.Context(), []string{url, url, url}, Request{MaxBytes: 8000})); size > 8000 {
		t.Errorf("a batch has %d bytes", size)
	}
}

func TestScreenshot(t *testing.T) {
	site, client := newTestSite(t), renderingClient(t, Options{})
	url := site.add(serve(200, `<div style="height:2500px;background:linear-gradient(red,blue)">`+prose+`</div>`))
	top := client.Fetch(t.Context(), Request{URL: url, View: ViewImage})
	expectFields(t, top, `"ok":true, "render_mode":"playwright", "truncated":true`)
	below := client.Fetch(t.Context(), Request{URL: url, View: ViewImage, Offset: top.NextOffset})
	expectFields(t, below, `"ok":true, "truncated":false`)
	expectText(t, below.ContentMarkdown, fmt.Sprint("from pixel ", top.NextOffset))
	if _, err := png.Decode(bytes.NewReader(top.Image.Data)); err != nil || bytes.Equal(top.Image.Data, below.Image.Data) {
		t.Errorf("the pictures are alike or damaged: %v", err)
	}
}

func TestTinyMaxBytesIsStillALimit(t *testing.T) {
	site, client := newTestSite(t), plainClient(t, Options{})
	url := site.add(serve(200, prose, "Content-Type: text/plain"))
	for _, result := range client.FetchAll(t.Context(), []string{url, url, url}, Request{MaxBytes: 2}) {
		expectFields(t, result, `"truncated":true`)
	}
	expectFields(t, client.Fetch(t.Context(), Request{URL: url, MaxBytes: -1}), `"blocked_reason":"invalid_argument"`)
}

func TestConvertGivesUpOnAStalledSource(t *testing.T) {
	source, writer := io.Pipe()
	defer writer.Close()
	client := plainClient(t, Options{Timeout: time.Second})
	expectFields(t, client.Convert(t.Context(), source, "text/html", Request{}), `"blocked_reason":"request_timeout"`)
}
