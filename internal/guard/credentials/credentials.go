// Package credentials holds the operator's request headers by origin, and
// keeps their values out of what comes back.
package credentials

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/http/httpguts"

	"github.com/safefetch/safefetch/internal/guard/policy"
	"github.com/safefetch/safefetch/internal/guard/secrets"
)

// mask is padded to each secret's length, so that offsets into the text still
// hold. Shorter values are left alone: they would match ordinary text.
const mask = "REDACTED"

// Set is empty as its zero value.
type Set struct {
	byOrigin map[string]http.Header
	// spellings are the ways in which a page may echo a secret, longest first.
	spellings []string
	own       []secrets.Own
}

// New checks headers by "host", "host:port" or "http://host". No error quotes a value.
func New(byHost map[string]map[string]string) (*Set, error) {
	s := &Set{byOrigin: map[string]http.Header{}}
	for host, headers := range byHost {
		target, err := policy.Parse(host)
		if err != nil || target.Path != "/" || target.Fragment != "" || strings.Contains(target.Host, "*") {
			return nil, fmt.Errorf("%q is not one host, such as api.example.com or http://wiki.example:8080", policy.MaskLogin(host))
		}
		origin := originOf(target)
		if s.byOrigin[origin] != nil {
			return nil, fmt.Errorf("%s is listed twice", origin)
		}
		s.byOrigin[origin] = http.Header{}
		for name, value := range headers {
			if err := s.add(target, strings.TrimSpace(name), strings.TrimSpace(value)); err != nil {
				return nil, fmt.Errorf("%s: %w", origin, err)
			}
		}
	}
	slices.SortFunc(s.spellings, func(a, b string) int { return len(b) - len(a) })
	return s, nil
}

func originOf(t policy.Target) string {
	t.Host = strings.TrimSuffix(t.Host, ".")
	return t.Origin()
}

func (s *Set) add(target policy.Target, name, value string) error {
	origin := originOf(target)
	name = http.CanonicalHeaderKey(name)
	switch {
	case !httpguts.ValidHeaderFieldName(name):
		return fmt.Errorf("a header's name holds a space, a colon or another character that names cannot")
	case value == "" || !httpguts.ValidHeaderFieldValue(value):
		return fmt.Errorf("the value of %s is empty or holds a line break or control character", name)
	case slices.Contains([]string{"Host", "Connection", "Content-Length", "Transfer-Encoding", "Upgrade", "Accept-Encoding", "Range"},
		name):
		return fmt.Errorf("%s cannot be set", name)
	case s.byOrigin[origin].Get(name) != "":
		return fmt.Errorf("%s is listed twice", name)
	}
	s.byOrigin[origin].Set(name, value)
	for _, secret := range secretsIn(name, value) {
		for _, value := range []string{secret, secrets.BasicPassword(secret)} {
			s.own = append(s.own, secrets.Own{Name: "from WEBFETCH_HEADERS_FILE", Value: value, Host: strings.TrimSuffix(target.Host, ".")})
		}
		if len(secret) >= len(mask) {
			s.spellings = append(s.spellings, secret, url.QueryEscape(secret), strings.ReplaceAll(secret, "/", `\/`),
				strings.ReplaceAll(secret, "_", `\_`))
		}
	}
	s.spellings = slices.Compact(s.spellings)
	return nil
}

// secretsIn returns the parts of a header that would let someone else in.
func secretsIn(name, value string) (parts []string) {
	switch {
	case strings.HasPrefix(name, "Accept"), strings.HasSuffix(name, "Version"),
		slices.Contains([]string{"User-Agent", "Referer", "Origin", "Content-Type"}, name):
	case name == "Cookie":
		for pair := range strings.SplitSeq(value, ";") {
			if cookie, secret, _ := strings.Cut(strings.TrimSpace(pair), "="); isSecret(cookie, secret) {
				parts = append(parts, secret)
			}
		}
	case isSecret(name, value):
		parts = []string{value[strings.LastIndexByte(value, ' ')+1:], value}
		if len(parts[0]) >= len(mask) && strings.Count(value, " ") == 1 { // "Bearer" is no secret
			parts = parts[:1]
		}
	}
	return parts
}

// isSecret tells a token from a plain word, as in "theme=standard", which pages
// are free to use.
func isSecret(name, value string) bool {
	isNamedSo := slices.ContainsFunc([]string{"auth", "key", "token", "secret", "pass", "sess", "sid"}, func(word string) bool {
		return strings.Contains(strings.ToLower(name), word)
	})
	const longerThanAWord = 20
	return isNamedSo || len(value) >= longerThanAWord || strings.ContainsAny(value, "0123456789")
}

// For returns the headers for exactly t's scheme, host and port, or nil.
func (s *Set) For(t policy.Target) http.Header {
	if len(s.byOrigin) == 0 {
		return nil
	}
	return s.byOrigin[originOf(t)]
}

// Secrets lists the values that must go to no other host.
func (s *Set) Secrets() []secrets.Own { return s.own }

// Redact masks each secret that a site has echoed in text, keeping its length.
func (s *Set) Redact(text string) string {
	for _, secret := range s.spellings {
		text = strings.ReplaceAll(text, secret, mask+strings.Repeat("X", len(secret)-len(mask)))
	}
	return text
}
