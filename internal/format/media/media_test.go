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
		"gbk": {"text/html;charset=GB2312", "text/html;;charset='gbk',", "text/html charset = gbk", "charset=cp936",
			`text/html; charset=\"gbk\"`, "text/html; charset=; charset=gbk", "text/html; Charset:GBK"},
		"shift_jis": {"text/html; charset=Shift-JIS", "text/html; charset=x-sjis", "text/html; charset=Windows-31J",
			"text/html; charset=CP932"},
		"euc-jp": {"text/html; charset=EUC_JP", "text/html; charset=eucJP"},
		"utf-8":  {"", "text/html; charset=utf8", "text/html; charset=none", "text/html; charset=iso-2022-kr"},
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
	const bytes = "application/octet-stream"
	long := strings.Repeat(`{"rule":"a<b"},`, 2000)
	for _, c := range []struct {
		header, name, body string
		want               Kind
	}{
		{"TEXT/HTML;charset=x", "", "a", HTML}, {"application/xhtml+xml", "", "a", HTML}, {"text/html", "", "Fish &amp; chips", HTML},
		{"text/html", "", `<?xml version="1.0"?><!-- c --><rss version="2.0">`, XML}, {"text/html", "", "<p>The <rss> element", HTML},
		{"text/html", "", `<?xml version="1.0"?><!DOCTYPE html PUBLIC "x"><html>`, HTML}, {"text/html", "", "<app-root></app-root>", HTML},
		{"text/html", "", "<prices><title>a</title></prices>", XML}, {"text/html", "", "<o><p>text</o>", HTML},
		{"text/html", "", "<data><qty>7</qty></data>", XML},
		{"text/html", "", `[{"a":"<b>x</b>"}]`, JSON}, {"text/html", "", "[" + long + "1]", JSON}, {"text/html", "", "{}\n{}\n", JSON},
		{"text/html", "", "[Ad] <p>text", HTML}, {"text/html", "", "{{header}}\n<p>text", HTML},
		{"text/html", "", "id;note\r\n1;<b>a</b>\r\n", CSV}, {"text/html", "", "id,name\n" + strings.Repeat("1,ann\n", 3000), CSV},
		{"text/html", "", "Warning: a, b\n<html><p>text", HTML}, {"text/html", "", "line\n  a<b\n", Plain},
		{"text/html", "a.md", "# A", Markdown},
		{"text/html", "a.md", "<!doctype html><p>A repository shows the file", HTML},
		{"text/markdown", "", "<p>", Markdown}, {"text/plain", "", "<html>", Plain}, {"text/x-python", "", "a", Plain},
		{"text/plain", "README.md", "# A", Markdown}, {"text/plain", "index.html", "<html>", Plain}, {bytes, "index.html", "<p>", HTML},
		{bytes, "a.csv", "a", CSV}, {"application/vnd.ms-excel", "a.CSV", "a", CSV}, {bytes, "a.php", "<?php echo 1;", Plain},
		{bytes, "App.vue", "<template><p>", Plain}, {bytes, "page", "<!DOCTYPE html>", HTML}, {"application/x-sh", "", "<in cat", Plain},
		{"application/problem+json", "", "{}", JSON}, {"application/atom+xml", "", "<feed>", XML}, {bytes, "", "[1, 2]", JSON},
		{"", "", "\ufeff <!DOCTYPE html>", HTML}, {"", "", "<main>", HTML}, {"", "", `<?xml version="1.0"?><a>`, XML},
		{"", "", "<rss>", XML},
		{"", "", `{"a":1}`, JSON}, {"", "", "BMW makes cars", Plain}, {"", "", "", Plain}, {"", "", "\xff\xfe<\x00p\x00>\x00", HTML},
	} {
		if got := Identify(c.header, c.name, []byte(c.body)); got != c.want || !IsText([]byte(c.body), c.header) {
			t.Errorf("%q %q %.40q: got %d, want %d", c.header, c.name, c.body, got, c.want)
		}
	}
}

func TestIsText(t *testing.T) {
	wide := []byte(strings.Repeat("a\x00", 50))
	if IsText(wide, "text/html") || !IsText(wide, "text/plain; charset=utf-16le") || !IsText([]byte("a\x00b"), "image/png") {
		t.Error("the bytes and their charset do not decide")
	}
}

func TestOtherCharset(t *testing.T) {
	for _, c := range []struct{ header, body, want string }{
		{"iso-8859-1", "<meta charset=utf-8>café", "utf-8"},
		{"utf-8", "<meta charset=gbk>\xb8\xdb", "gbk"},
		{"utf-8", "<meta charset=latin1>café", ""},
		{"latin1", "<meta charset=windows-1252>caf\xe9", ""},
		{"latin1", "café", ""},
	} {
		if got := OtherCharset([]byte(c.body), "text/html; charset="+c.header, HTML); got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte("\xef\xbb\xbf\xff"), "text/html; charset=gbk")
	f.Add([]byte("<meta charset=big5>\xa4"), "")
	f.Fuzz(func(t *testing.T, body []byte, header string) {
		kind := Identify(header, "", body)
		if text := Decode(body, header, kind); !utf8.Valid(text) || len(text) > 3*len(body) {
			t.Fatalf("got %q", text)
		}
	})
}
