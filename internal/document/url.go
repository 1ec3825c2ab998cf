package document

import (
	"bytes"
	"net/url"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/safefetch/safefetch/internal/ascii"
)

// ResolveURL returns the http or https URL that a browser makes of a reference on a
// page at baseURL, less any credentials. It returns "" if the reference is invalid or
// has another scheme. If baseURL is not an absolute URL, a relative reference stays relative.
// White space and invisible characters are percent-encoded; other letters beyond ASCII are not.
func ResolveURL(baseURL, reference string) string {
	b := newBase(baseURL, forRequests)
	resolved, ok := b.resolve(nil, reference)
	url := string(resolved)
	scheme, _ := cutScheme(url)
	isOfWeb := scheme == "" || scheme == "http" || scheme == "https"
	if !ok || !isOfWeb {
		return ""
	}
	return url
}

// purpose decides which characters of a URL are percent-encoded.
type purpose bool

const forMarkdown, forRequests purpose = false, true

// base holds the parts of the URL that references are resolved against. All are
// as they would be written, and empty if there is none.
type base struct {
	purpose purpose
	scheme  string
	// origin, path and query each hold the URL up to the end of that part.
	origin, path, query string
}

func newBase(url string, p purpose) base {
	b := base{purpose: p}
	url, _, _ = strings.Cut(url, "#")
	written, ok := b.resolve(make([]byte, 0, 256), url)
	url = string(written)
	if scheme, _ := cutScheme(url); ok && defaultPort(scheme) != "" {
		host := len(scheme) + len("://")
		b.scheme, b.origin, b.query = scheme, url[:host+strings.IndexByte(url[host:], '/')], url
		b.path, _, _ = strings.Cut(url, "?")
	}
	return b
}

// resolve appends the URL that the URL standard makes of a reference, less any
// credentials. Letters beyond ASCII are left as they are: that is the same URL
// in far fewer tokens.
func (b *base) resolve(dst []byte, reference string) (_ []byte, ok bool) {
	if path, isPlain := b.plainPath(reference); isPlain {
		return append(append(dst, b.origin...), path...), true
	}
	reference = strings.TrimFunc(reference, func(r rune) bool { return r <= ' ' })
	for _, ignored := range [...]string{"\t", "\n", "\r"} {
		reference = strings.ReplaceAll(reference, ignored, "")
	}
	scheme, rest := cutScheme(reference)
	switch scheme {
	case "mailto", "tel", "sms", "magnet", "geo", "xmpp", "doi":
		return b.appendEncoded(append(append(dst, scheme...), ':'), rest), rest != ""
	case "", "http", "https", "ftp":
	default:
		return dst, false
	}
	path, suffix := cutAny(rest, '?', '#')
	path = strings.ReplaceAll(path, `\`, "/")
	start := len(dst)
	switch {
	case strings.HasPrefix(path, "//") || scheme != "" && scheme != b.scheme:
		var authority string
		authority, path = cutAny(strings.TrimLeft(path, "/"), '/', '/')
		if scheme == "" {
			scheme = b.scheme
			if scheme == "" {
				scheme = "https"
			}
		}
		dst, ok = b.appendOrigin(dst, scheme, authority)
		if !ok {
			return dst, false
		}
		dst = b.appendPath(append(dst, '/'), len(dst), strings.TrimPrefix(path, "/"))
	case b.scheme == "":
		dst = b.appendEncoded(dst, path)
	case path == "" && strings.HasPrefix(suffix, "?"):
		dst = append(dst, b.path...)
	case path == "":
		dst = append(dst, b.query...)
	case path[0] == '/':
		dst = b.appendPath(append(append(dst, b.origin...), '/'), start+len(b.origin), path[1:])
	default:
		dst = b.appendPath(append(dst, b.path[:strings.LastIndexByte(b.path, '/')+1]...), start+len(b.origin), path)
	}
	return b.appendEncoded(dst, suffix), true
}

// plainPath returns what follows the origin in the commonest kind of reference, which resolving leaves as it is:
// one such as "/a/b?c" or "https://same.host/a", with no dot segment and nothing to encode.
func (b *base) plainPath(reference string) (path string, isPlain bool) {
	path, hasOrigin := strings.CutPrefix(reference, b.origin)
	namesHost := !hasOrigin && strings.HasPrefix(path, "//")
	if b.origin == "" || !strings.HasPrefix(path, "/") || namesHost {
		return "", false
	}
	for _, c := range []byte(path) {
		if c <= ' ' || c >= utf8.RuneSelf || mayEndTarget[c] {
			return "", false
		}
	}
	return path, !strings.Contains(path, "/.") && !strings.Contains(path, "/%2")
}

// cutScheme returns a reference's scheme in lower case, or "", and what follows it.
func cutScheme(reference string) (scheme, rest string) {
	for i, c := range []byte(reference) {
		if c == ':' && i > 0 {
			return strings.ToLower(reference[:i]), reference[i+1:]
		}
		if mayFollow := ascii.IsAlphanumeric(c) || c == '+' || c == '-' || c == '.'; !ascii.IsLetter(c) && (i == 0 || !mayFollow) {
			break
		}
	}
	return "", reference
}

// cutAny cuts s before the first a or b.
func cutAny(s string, a, b byte) (before, from string) {
	for i, c := range []byte(s) {
		if c == a || c == b {
			return s[:i], s[i:]
		}
	}
	return s, ""
}

func defaultPort(scheme string) string {
	switch scheme {
	case "http":
		return "80"
	case "https":
		return "443"
	case "ftp":
		return "21"
	}
	return ""
}

func (b *base) appendOrigin(dst []byte, scheme, authority string) (_ []byte, ok bool) {
	host, port := authority[strings.LastIndexByte(authority, '@')+1:], ""
	if colon := strings.LastIndexByte(host, ':'); colon > strings.LastIndexByte(host, ']') {
		host, port = host[:colon], host[colon+1:]
	}
	literal := strings.HasPrefix(host, "[") && strings.HasSuffix(host, "]")
	for _, c := range []byte(host) {
		isForbidden, isOfIPv6 := c <= ' ' || c == '<' || c == '>' || c == '^' || c == '|', c == ':' || c == '[' || c == ']'
		if isForbidden || isOfIPv6 && !literal {
			return dst, false
		}
	}
	if host == "" {
		return dst, false
	}
	if port != "" {
		number, err := strconv.ParseUint(port, 10, 16)
		if err != nil {
			return dst, false
		}
		port = strconv.FormatUint(number, 10)
	}
	dst = b.appendEncoded(append(append(dst, scheme...), "://"...), strings.ToLower(host))
	if port != "" && port != defaultPort(scheme) {
		dst = append(append(dst, ':'), port...)
	}
	return dst, true
}

// appendPath adds segments to a path that starts at root and ends with a slash.
func (b *base) appendPath(dst []byte, root int, path string) []byte {
	for more := true; more; {
		var segment string
		segment, path, more = strings.Cut(path, "/")
		switch dots(segment) {
		case 1:
		case 2:
			dst = dst[:root+max(bytes.LastIndexByte(dst[root:len(dst)-1], '/'), 0)+1]
		default:
			dst = b.appendEncoded(dst, segment)
			if more {
				dst = append(dst, '/')
			}
		}
	}
	return dst
}

// dots returns the number of dots in a segment that has nothing else, or 0.
func dots(segment string) (count int) {
	for ; segment != ""; count++ {
		switch {
		case segment[0] == '.':
			segment = segment[1:]
		case segment[0] == '%' && len(segment) >= 3 && strings.EqualFold(segment[:3], "%2e"):
			segment = segment[3:]
		default:
			return 0
		}
	}
	return count
}

var mayEndTarget = [utf8.RuneSelf]bool{
	'"': true, '<': true, '>': true, '\\': true, '`': true, '|': true, '(': true, ')': true, ';': true, 0x7F: true,
}

// appendEncoded appends part of a URL. It percent-encodes what could hide in one
// and, for Markdown, all that could end a target or change in one.
func (b *base) appendEncoded(dst []byte, part string) []byte {
	const hex = "0123456789ABCDEF"
	done, closing := 0, -1
	for i := 0; i < len(part); {
		c, size, encode := part[i], 1, true
		switch {
		case c >= utf8.RuneSelf:
			var r rune
			r, size = utf8.DecodeRuneInString(part[i:])
			encode = r == utf8.RuneError || isInvisible(r) || unicode.IsSpace(r)
		case c > ' ' && !mayEndTarget[c]:
			encode = false
		case b.purpose == forRequests:
			encode = c <= ' ' || c == 0x7F || c == '"' || c == '<' || c == '>'
		case c == '(' && closing < i: // One level of parentheses is safe in every reader.
			if inside, rest := cutAny(part[i+1:], '(', ')'); strings.HasPrefix(rest, ")") {
				closing, encode = i+1+len(inside), false
			}
		case c == ')':
			encode = i != closing
		case c == ';':
			from := max(0, i-longestReference)
			ampersand := strings.LastIndexByte(part[from:i], '&')
			encode = ampersand >= 0 && isReference(part[from+ampersand:i+1])
		}
		if encode {
			dst, done = append(dst, part[done:i]...), i+size
			for _, c := range []byte(part[i:done]) {
				dst = append(dst, '%', hex[c>>4], hex[c&15])
			}
		}
		i += size
	}
	return append(dst, part[done:]...)
}

// PercentDecoded returns a path or a fragment with its escapes decoded, or as it is if one is malformed, as in "100%".
func PercentDecoded(s string) string {
	if decoded, err := url.PathUnescape(s); err == nil {
		return decoded
	}
	return s
}
