package media

import (
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"
)

func encode(t *testing.T, charset, text string) string {
	named, err := htmlindex.Get(charset)
	if err == nil {
		text, err = named.NewEncoder().String(text)
	}
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func TestSloppyHeaders(t *testing.T) {
	const text = "港湾局潮位"
	for charset, headers := range map[string][]string{
		"gbk":       {"text/html;charset=GB2312", "text/html;;charset='gbk',", "text/html charset = gbk", "charset=cp936", `text/html; charset=\"gbk\"`, "text/html; charset=; charset=gbk", "text/html; Charset:GBK"},
		"shift_jis": {"text/html; charset=Shift-JIS", "text/html; charset=x-sjis", "text/html; charset=Windows-31J", "text/html; charset=CP932"},
		"euc-jp":    {"text/html; charset=EUC_JP", "text/html; charset=eucJP"},
		"utf-8":     {"", "text/html; charset=utf8", "text/html; charset=none", "text/html; charset=iso-2022-kr"},
	} {
		for _, header := range headers {
			if got := string(Decode([]byte(encode(t, charset, text)), header, HTML)); got != text {
				t.Errorf("%q: got %q", header, got)
			}
		}
	}
}

func TestOrderOfDeclarations(t *testing.T) {
	const text = "Порт"
	late := "<!--" + strings.Repeat("x", 5000) + "-->"
	for _, c := range []struct {
		charset, before, header string
		kind                    Kind
	}{
		{"utf-8", "\ufeff", "text/html; charset=koi8-r", HTML},
		{"utf-16le", "\ufeff", "text/html; charset=utf-8", HTML},
		{"koi8-r", "<meta charset=windows-1251>", "text/html; charset=koi8-r", HTML},
		{"koi8-r", late + `<META content="text/html; charset=koi8-r" HTTP-EQUIV="Content-Type">`, "text/html", HTML},
		{"koi8-r", `<!-- <meta charset=gbk> --><script charset=gbk>"<meta charset=gbk>"</script><meta charset=koi8-r>`, "", HTML},
		{"koi8-r", `<?xml version="1.0" encoding='KOI8-R'?>`, "", XML},
		{"utf-8", "<meta charset=utf-16>", "", HTML},
		{"utf-8", "<meta charset=koi8-r>", "", Plain},
		{"utf-8", late, "", HTML},
	} {
		got := string(Decode([]byte(encode(t, c.charset, c.before+text)), c.header, c.kind))
		if got != strings.TrimPrefix(c.before, "\ufeff")+text {
			t.Errorf("%s %.60q %q: got %.80q", c.charset, c.before, c.header, got)
		}
	}
}

func TestIdentify(t *testing.T) {
	const refused Kind = -1
	binary := "\x7fELF" + strings.Repeat("\x00", 100)
	for _, c := range []struct {
		header, body string
		want         Kind
	}{
		{"TEXT/HTML;charset=x", "a", HTML}, {"application/xhtml+xml", "a", HTML}, {"text/html", "a\x00b", HTML},
		{"text/html", `<?xml version="1.0"?><!-- c --><rss version="2.0">`, XML}, {"text/html", "<p>The <rss> element", HTML},
		{"text/markdown", "<p>", Markdown}, {"text/plain", "<html>", Plain}, {"text/x-python", "a", Plain},
		{"application/problem+json", "{}", JSON}, {"application/atom+xml", "<feed>", XML},
		{"application/octet-stream", "%PDF-1.7" + binary, PDF}, {"text/html", "%PDF-1.7", PDF},
		{"text/plain; charset=utf-16le", strings.Repeat("a\x00", 50), Plain},
		{"", "\ufeff <!DOCTYPE html>", HTML}, {"", "<main>", HTML}, {"", `<?xml version="1.0"?><a>`, XML}, {"", "<rss>", XML},
		{"; charset=utf-16le", strings.Repeat("a\x00", 50), Plain}, {"", `{"a":1}`, JSON}, {"", "BMW makes cars", Plain}, {"", "", Plain}, {"", "\xff\xfe<\x00p\x00>\x00", HTML},
		{"", binary, refused}, {"text/html", binary, refused}, {"application/zip", "PK", refused}, {"image/png", "a", refused}, {"application/octet-stream", "a", refused},
	} {
		got, err := Identify(c.header, []byte(c.body))
		if err != nil {
			got = refused
		}
		if got != c.want {
			t.Errorf("%q %.20q: got %d, want %d", c.header, c.body, got, c.want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte("\xef\xbb\xbf\xff"), "text/html; charset=gbk")
	f.Add([]byte("<meta charset=big5>\xa4"), "")
	f.Fuzz(func(t *testing.T, body []byte, header string) {
		kind, _ := Identify(header, body)
		if text := Decode(body, header, kind); !utf8.Valid(text) || len(text) > 3*len(body) {
			t.Fatalf("got %q", text)
		}
	})
}
