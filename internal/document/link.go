package document

import (
	"bytes"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// maxTarget is the length past which servers refuse a URL, and a link keeps only its text.
const maxTarget = 8 << 10

// base holds the parts of the URL that references are resolved against. All are
// as they would be written, and empty if there is none.
type base struct {
	scheme string
	// origin, path and query each hold the URL up to the end of that part.
	origin, path, query string
	// page is the document's own URL, less its fragment.
	page string
}

// SetBase gives the URL against which later targets are resolved, and that of the
// document itself, which may be "". Without a base, relative targets stay relative.
func (w *Writer) SetBase(baseURL, pageURL string) {
	w.base = base{page: webURL(pageURL)}
	if url := webURL(baseURL); url != "" {
		b := &w.base
		b.scheme, _, _ = strings.Cut(url, ":")
		b.query = url
		b.path, _, _ = strings.Cut(url, "?")
		host := len(b.scheme) + len("://")
		b.origin = url[:host+strings.IndexByte(url[host:], '/')]
	}
}

// webURL returns an absolute URL as it would be written, less its fragment, or "".
func webURL(url string) string {
	url, _, _ = strings.Cut(url, "#")
	var none base
	written, ok := none.resolve(make([]byte, 0, 256), url)
	if scheme, _ := cutScheme(string(written)); !ok || defaultPort(scheme) == "" {
		return ""
	}
	return string(written)
}

// StartLink makes the content up to EndLink a link, and reports whether it did.
// It does not for a scheme that is unsafe or of no use to a reader, such as
// javascript: or data:, nor for a place in the same document. A link that holds
// several blocks covers the first.
func (w *Writer) StartLink(reference string) bool {
	in := &w.inline
	in.link = w.target(reference)
	// Editors cut one link into several, which would repeat its target.
	if n := len(in.runs); n > 0 && in.due != lineBreak {
		if last := in.runs[n-1].link; bytes.Equal(in.targets[last.start:last.end], in.targets[in.link.start:in.link.end]) {
			in.link = last
		}
	}
	return in.link != piece{}
}

// EndLink ends the link, if one is open.
func (w *Writer) EndLink() { w.inline.link = piece{} }

// Image writes an image, or only its description if the source is "" or cannot
// be linked to. An image with no description is decoration, and is left out.
func (w *Writer) Image(description, source string) {
	if description = oneLine(w.accept(description)); description == "" {
		return
	}
	kind, target := textRun, piece{}
	if source != "" {
		if target = w.target(source); target != (piece{}) {
			kind = imageRun
		}
	}
	w.Gap()
	w.add(description, kind, target)
	w.Gap()
}

// target adds a reference to the block's targets, if it is worth writing.
func (w *Writer) target(reference string) piece {
	w.spare += repeatsPerByte * len(reference)
	if len(reference) > maxTarget || len(w.base.query) > min(maxTarget, w.spare) && !strings.Contains(reference, "://") {
		return piece{}
	}
	start := len(w.inline.targets)
	targets, ok := w.base.resolve(w.inline.targets, reference)
	if ok && !w.base.isHere(targets[start:]) {
		w.spare -= max(0, len(targets)-start-len(reference))
		w.inline.targets = targets
		return tail(targets, start)
	}
	w.inline.targets = targets[:start]
	return piece{}
}

// isHere reports whether a URL names a place in the document. A fragment such
// as "#/users" or "#!users" is an app's route to another page.
func (b *base) isHere(url []byte) bool {
	page, fragment, found := bytes.Cut(url, []byte("#"))
	if len(fragment) > 1 && (fragment[0] == '/' || fragment[0] == '!') {
		return false
	}
	return len(page) == 0 || found && string(page) == b.page
}

// resolve appends the URL that the URL standard makes of a reference, less any
// credentials. Letters beyond ASCII are left as they are: that is the same URL
// in far fewer tokens.
func (b *base) resolve(dst []byte, reference string) (_ []byte, ok bool) {
	reference = strings.TrimFunc(reference, func(r rune) bool { return r <= ' ' })
	for _, ignored := range [...]string{"\t", "\n", "\r"} {
		reference = strings.ReplaceAll(reference, ignored, "")
	}
	scheme, rest := cutScheme(reference)
	switch scheme {
	case "mailto", "tel", "sms", "magnet", "geo", "xmpp", "doi":
		return appendEncoded(append(append(dst, scheme...), ':'), rest), rest != ""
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
			if scheme = b.scheme; scheme == "" {
				scheme = "https"
			}
		}
		if dst, ok = appendOrigin(dst, scheme, authority); !ok {
			return dst, false
		}
		dst = appendPath(append(dst, '/'), len(dst), strings.TrimPrefix(path, "/"))
	case b.scheme == "":
		dst = appendEncoded(dst, path)
	case path == "" && strings.HasPrefix(suffix, "?"):
		dst = append(dst, b.path...)
	case path == "":
		dst = append(dst, b.query...)
	case path[0] == '/':
		dst = appendPath(append(append(dst, b.origin...), '/'), start+len(b.origin), path[1:])
	default:
		dst = appendPath(append(dst, b.path[:strings.LastIndexByte(b.path, '/')+1]...), start+len(b.origin), path)
	}
	return appendEncoded(dst, suffix), true
}

// cutScheme returns a reference's scheme in lower case, or "", and what follows it.
func cutScheme(reference string) (scheme, rest string) {
	for i, c := range []byte(reference) {
		if c == ':' && i > 0 {
			return strings.ToLower(reference[:i]), reference[i+1:]
		}
		if !isLetter(c) && (i == 0 || !isAlphanumeric(c) && c != '+' && c != '-' && c != '.') {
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

func appendOrigin(dst []byte, scheme, authority string) (_ []byte, ok bool) {
	host, port := authority[strings.LastIndexByte(authority, '@')+1:], ""
	if colon := strings.LastIndexByte(host, ':'); colon > strings.LastIndexByte(host, ']') {
		host, port = host[:colon], host[colon+1:]
	}
	literal := strings.HasPrefix(host, "[") && strings.HasSuffix(host, "]")
	for _, c := range []byte(host) {
		if c <= ' ' || c == '<' || c == '>' || c == '^' || c == '|' || !literal && (c == ':' || c == '[' || c == ']') {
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
	dst = appendEncoded(append(append(dst, scheme...), "://"...), strings.ToLower(host))
	if port != "" && port != defaultPort(scheme) {
		dst = append(append(dst, ':'), port...)
	}
	return dst, true
}

// appendPath adds segments to a path that starts at root and ends with a slash.
func appendPath(dst []byte, root int, path string) []byte {
	for more := true; more; {
		var segment string
		segment, path, more = strings.Cut(path, "/")
		switch dots(segment) {
		case 1:
		case 2:
			dst = dst[:root+max(bytes.LastIndexByte(dst[root:len(dst)-1], '/'), 0)+1]
		default:
			if dst = appendEncoded(dst, segment); more {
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

// appendEncoded appends part of a URL, with all that could end a Markdown
// target, change in one or hide in one percent-encoded.
func appendEncoded(dst []byte, part string) []byte {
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
