package policy

import (
	"net/netip"
	"net/url"
	"slices"
	"strconv"
	"strings"

	whatwgerrors "github.com/nlnwa/whatwg-url/errors"
	whatwg "github.com/nlnwa/whatwg-url/url"

	"github.com/safefetch/safefetch/internal/fault"
)

// maxURLBytes is the longest URL that is parsed.
const maxURLBytes = 16 << 10

// maxHostBytes is the longest name that DNS can carry, with its final dot.
const maxHostBytes = 254

// Target is an http or https URL without credentials, parsed as a browser
// would. Everything that is judged or dialed comes from this one parse.
type Target struct {
	Scheme string
	// Host is an ASCII name in lower case, or an address in its canonical
	// spelling without brackets.
	Host string
	Port uint16
	// Path is the percent-encoded path with its query.
	Path string
	// Fragment is percent-encoded, without its "#".
	Fragment string
}

// Parse reads a URL as a person or a model types it. No scheme means https.
func Parse(typed string) (Target, error) {
	typed = strings.Trim(typed, " \t\r\n\u00a0\u200b\u3000\ufeff")
	if len(typed) > 2 && slices.Contains([]string{"<>", `""`, "''", "``"}, typed[:1]+typed[len(typed)-1:]) {
		typed = typed[1 : len(typed)-1]
	}
	// A browser drops these anywhere, so they must not hide a scheme from us.
	typed = strings.TrimLeftFunc(withoutLineBreaks(typed), func(r rune) bool { return r <= ' ' })
	switch {
	case hasScheme(typed):
	case strings.HasPrefix(typed, "//"):
		typed = "https:" + typed
	case strings.HasPrefix(typed, "/"), strings.HasPrefix(typed, `\`), strings.HasPrefix(typed, "./"), strings.HasPrefix(typed, "../"):
		return Target{}, fault.New(fault.MissingHostname)
	default:
		typed = "https://" + typed
	}
	return parse(typed, whatwg.Parse)
}

// Resolve returns the target that ref names on the page at t.
func (t Target) Resolve(ref string) (Target, error) {
	if t.Host == "" {
		return parse(ref, whatwg.Parse)
	}
	next, err := parse(ref, func(ref string) (*whatwg.Url, error) { return whatwg.ParseRef(t.WithoutFragment(), ref) })
	if err == nil && !strings.Contains(ref, "#") {
		next.Fragment = t.Fragment
	}
	return next, err
}

func withoutLineBreaks(s string) string {
	return strings.Map(func(r rune) rune {
		if r == '\t' || r == '\r' || r == '\n' {
			return -1
		}
		return r
	}, s)
}

// hasScheme tells "mailto:x" from "example.com:8080/x" and "me:password@example.com".
func hasScheme(typed string) bool {
	scheme, rest, found := strings.Cut(typed, ":")
	const letters = "abcdefghijklmnopqrstuvwxyz"
	scheme = strings.ToLower(scheme)
	if !found || scheme == "" || !strings.Contains(letters, scheme[:1]) || strings.Trim(scheme, letters+"0123456789+-.") != "" {
		return false
	}
	afterPort := strings.TrimLeft(rest, "0123456789")
	isPort := afterPort != rest && (afterPort == "" || strings.Contains("/?#", afterPort[:1]))
	authority, _, _ := strings.Cut(rest, "/")
	isLogin := strings.Contains(authority, "@") && !slices.Contains([]string{"mailto", "javascript", "data", "sip", "xmpp"}, scheme)
	return !isPort && !isLogin || scheme == "http" || scheme == "https"
}

func parse(raw string, parser func(string) (*whatwg.Url, error)) (Target, error) {
	if len(raw) > maxURLBytes {
		return Target{}, tooLong()
	}
	// The parser's errors quote the URL, password and all, so none is kept.
	u, err := parser(raw)
	switch {
	case err != nil && whatwgerrors.Type(err) == whatwgerrors.HostMissing:
		return Target{}, fault.New(fault.MissingHostname)
	case err != nil:
		return Target{}, fault.New(fault.InvalidURL)
	case u.Scheme() != "http" && u.Scheme() != "https":
		return Target{}, fault.New(fault.InvalidScheme)
	case u.Username() != "" || u.Password() != "":
		return Target{}, fault.New(fault.Userinfo)
	case strings.Trim(u.Hostname(), ".") == "":
		return Target{}, fault.New(fault.MissingHostname)
	case len(u.Hostname()) > maxHostBytes:
		return Target{}, fault.New(fault.InvalidURL)
	}
	t := Target{Scheme: u.Scheme(), Host: strings.Trim(u.Hostname(), "[]"), Path: u.Pathname() + u.Search(), Fragment: u.Fragment()}
	if u.Search() == "" && strings.HasSuffix(u.Href(true), "?") { // an empty query is still a query
		t.Path += "?"
	}
	t.Port = t.defaultPort()
	if port, err := strconv.ParseUint(u.Port(), 10, 16); err == nil {
		t.Port = uint16(port)
	}
	if len(t.String()) > maxURLBytes { // percent-encoding and a base both add to it
		return Target{}, tooLong()
	}
	return t, nil
}

func tooLong() error {
	return fault.Hintf(fault.InvalidURL, "The URL is longer than %d bytes; use a shorter one.", maxURLBytes)
}

func (t Target) defaultPort() uint16 {
	if t.Scheme == "https" {
		return 443
	}
	return 80
}

func (t Target) authority() string {
	host := t.Host
	if strings.Contains(host, ":") {
		host = "[" + host + "]"
	}
	if t.Port == t.defaultPort() {
		return host
	}
	return host + ":" + strconv.Itoa(int(t.Port))
}

// Origin returns the scheme, the host and any port but the default.
func (t Target) Origin() string { return t.Scheme + "://" + t.authority() }

// WithoutFragment returns the URL that the server is asked for.
func (t Target) WithoutFragment() string { return t.Origin() + t.Path }

// String returns the whole URL, or "" for the zero Target.
func (t Target) String() string {
	switch {
	case t.Host == "":
		return ""
	case t.Fragment == "":
		return t.WithoutFragment()
	}
	return t.WithoutFragment() + "#" + t.Fragment
}

// URL returns t for net/http. It is built from the parts, because url.Parse
// reads some URLs otherwise than a browser and rejects others, such as "/100%".
func (t Target) URL() *url.URL {
	path, query, hasQuery := strings.Cut(t.Path, "?")
	u := &url.URL{Scheme: t.Scheme, Host: t.authority(), Path: path, RawQuery: query, ForceQuery: hasQuery, Opaque: path}
	if strings.HasPrefix(path, "//") { // net/http would read the Opaque as a host
		u.Opaque, u.RawPath = "", path
		if decoded, err := url.PathUnescape(path); err == nil {
			u.Path = decoded
		}
	}
	return u
}

// IsAddress reports whether t's host is an address, and no name.
func (t Target) IsAddress() bool {
	_, isLiteral := literal(t.Host)
	return isLiteral
}

// literal returns the address that host spells, if it spells one.
func literal(host string) (netip.Addr, bool) {
	addr, err := netip.ParseAddr(host)
	return addr, err == nil
}
