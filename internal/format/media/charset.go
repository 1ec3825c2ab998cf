package media

import (
	"bytes"
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode returns body as valid UTF-8, by the charset that is declared first in
// its byte order mark, contentType or its own markup, and else as UTF-8. Nothing
// is guessed. The result is body itself when there is nothing to change.
func Decode(body []byte, contentType string, kind Kind) []byte {
	declared := declaredCharset(body, contentType, kind)
	if declared == unicode.UTF8 && utf8.Valid(body) {
		return bytes.TrimPrefix(body, []byte(byteOrderMark))
	}
	// These decoders replace what they cannot read, so they never fail.
	text, _, _ := transform.Bytes(unicode.BOMOverride(declared.NewDecoder()), body)
	if !utf8.Valid(text) { // BOMOverride passes marked UTF-8 through unchecked
		text = bytes.ToValidUTF8(text, []byte("\ufffd"))
	}
	return text
}

// Charset names the charset that [Decode] uses for a body with no byte order mark.
func Charset(body []byte, contentType string, kind Kind) string {
	name, _ := htmlindex.Name(declaredCharset(body, contentType, kind)) // each came from that index
	return name
}

func declaredCharset(body []byte, contentType string, kind Kind) encoding.Encoding {
	if named := charsetParameter(contentType); named != nil {
		return named
	}
	if named := declaredInside(body, kind); named != nil {
		return named
	}
	return unicode.UTF8
}

const byteOrderMark = "\ufeff"

// The pattern is loose because mime.ParseMediaType drops the parameter from
// headers that servers really send, such as "text/html;;charset='gbk',".
var (
	charsetPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)charset\s*[=:]\s*[\\"'\s]*([\w.:-]+)`)
	})
	xmlDeclaration = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^\s*<\?xml[^>]*\sencoding\s*=\s*["']([\w.:-]+)`)
	})
)

// charsetParameter returns the first known charset in a Content-Type, or nil.
func charsetParameter(contentType string) encoding.Encoding {
	for _, match := range charsetPattern().FindAllStringSubmatch(contentType, 8) {
		if named := lookup(match[1]); named != nil {
			return named
		}
	}
	return nil
}

// windowsLabels are code pages as Windows and Java name them. Servers send
// them, but the Encoding standard does not list them.
var windowsLabels = map[string]string{
	"cp932": "shift_jis", "cp936": "gbk", "ms936": "gbk", "euc-cn": "gbk", "gb-2312": "gbk",
	"cp949": "euc-kr", "ms949": "euc-kr", "cp950": "big5", "ms950": "big5",
	"eucjp": "euc-jp", "euckr": "euc-kr", "shiftjis": "shift_jis", "latin-1": "latin1",
}

// IsCharset reports whether [Decode] knows label.
func IsCharset(label string) bool { return lookup(label) != nil }

func lookup(label string) encoding.Encoding {
	label = strings.ToLower(strings.Trim(label, "\"'; \t\r\n/."))
	for _, spelling := range []string{label, strings.ReplaceAll(label, "_", "-"), windowsLabels[label]} {
		// The standard maps a few charsets to one that erases the whole text.
		if named, err := htmlindex.Get(spelling); err == nil && named != encoding.Replacement {
			return named
		}
	}
	return nil
}

// declaredInside returns nil if the document names no charset.
func declaredInside(body []byte, kind Kind) encoding.Encoding {
	var named encoding.Encoding
	if kind == HTML {
		named = metaCharset(body)
	}
	if named == nil && (kind == HTML || kind == XML) {
		if match := xmlDeclaration().FindSubmatch(body[:min(len(body), 512)]); match != nil {
			named = lookup(string(match[1]))
		}
	}
	// A declaration that could be read as ASCII is not in UTF-16, whatever it says.
	if name, _ := htmlindex.Name(named); strings.HasPrefix(name, "utf-16") {
		return unicode.UTF8
	}
	return named
}

// metaScanBytes is far past the standard's 1,024 bytes, because browsers honour
// a later declaration too, and many legacy pages rely on that.
const metaScanBytes = 512 << 10

func metaCharset(body []byte) encoding.Encoding {
	tokens := html.NewTokenizer(bytes.NewReader(body[:min(len(body), metaScanBytes)]))
	for {
		switch tokens.Next() {
		case html.ErrorToken:
			return nil
		case html.StartTagToken, html.SelfClosingTagToken:
			if name, more := tokens.TagName(); more && atom.Lookup(name) == atom.Meta {
				if named := charsetOfMeta(tokens); named != nil {
					return named
				}
			}
		}
	}
}

func charsetOfMeta(tokens *html.Tokenizer) encoding.Encoding {
	var content string
	pragma := false
	for more := true; more; {
		var key, value []byte
		key, value, more = tokens.TagAttr()
		switch string(key) {
		case "charset":
			return lookup(string(value))
		case "content":
			content = string(value)
		case "http-equiv":
			pragma = strings.EqualFold(strings.TrimSpace(string(value)), "content-type")
		}
	}
	if !pragma {
		return nil
	}
	return charsetParameter(content)
}

// OtherCharset names the charset that a document declares for itself, if
// contentType overrules it and the text may be wrong for that. Text that is valid
// UTF-8 is that by no accident, so a header that says so is not in doubt.
func OtherCharset(body []byte, contentType string, kind Kind) string {
	header := charsetParameter(contentType)
	if header == nil || header == unicode.UTF8 && utf8.Valid(body) || bytes.HasPrefix(body, []byte(byteOrderMark)) {
		return ""
	}
	if inside := declaredInside(body, kind); inside != nil && inside != header {
		name, _ := htmlindex.Name(inside) // it came from that index
		return name
	}
	return ""
}

// WithCharset returns a Content-Type that names charset, whatever it named before.
func WithCharset(contentType, charset string) string {
	if charset == "" {
		return contentType
	}
	return Essence(contentType) + "; charset=" + charset
}
