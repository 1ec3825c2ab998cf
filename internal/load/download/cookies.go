package download

import (
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"strings"

	"golang.org/x/net/publicsuffix"

	"github.com/safefetch/safefetch/internal/guard/policy"
)

// net/http drops or re-quotes values that browsers send back untouched, such as
// JSON. So the jar decides only where a cookie goes, and holds its value escaped.

// Cookies returns the name=value pairs that a request to target would carry.
func (ch *Chain) Cookies(target policy.Target) (pairs []string) {
	if ch.jar == nil {
		return nil
	}
	for _, cookie := range ch.jar.Cookies(target.URL()) {
		value, _ := url.QueryUnescape(cookie.Value) // keepCookies escaped it
		pairs = append(pairs, cookie.Name+"="+value)
	}
	return pairs
}

func (ch *Chain) cookieHeader(target policy.Target) string {
	return strings.Join(ch.Cookies(target), "; ")
}

func (ch *Chain) keepCookies(target policy.Target, header http.Header) {
	for _, line := range header.Values("Set-Cookie") {
		pair, attributes, _ := strings.Cut(line, ";")
		name, value, hasValue := strings.Cut(pair, "=")
		cookie, err := http.ParseSetCookie(name + "=" + url.QueryEscape(strings.TrimSpace(value)) + ";" + attributes)
		if err != nil || !hasValue {
			continue
		}
		if ch.jar == nil {
			ch.jar, _ = cookiejar.New(&cookiejar.Options{PublicSuffixList: publicsuffix.List}) // it cannot fail
		}
		ch.jar.SetCookies(target.URL(), []*http.Cookie{cookie})
	}
}
