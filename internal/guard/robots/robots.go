// Package robots reads robots.txt as RFC 9309 defines it.
package robots

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
)

// maxBytes is how much of a file is read: the least that section 2.5 permits.
const maxBytes = 500 << 10

// Rules are what one robots.txt says to one crawler. The zero value allows everything.
type Rules struct {
	// rules are in order of precedence, so the first match decides.
	rules []rule
	// Sitemaps are the addresses that the file lists, as it writes them.
	Sitemaps []string
}

type rule struct {
	pattern
	allow bool
}

// Parse returns the rules of every group that names productToken or, if none
// does, of every group for "*". Lines that it does not understand are skipped.
func Parse(body []byte, productToken string) Rules {
	var (
		ours, anyones []rule
		sitemaps      []string
		named         bool // some group names us, even one without rules
		// These describe the group being read.
		forUs, forAnyone, hasRules bool
	)
	for line := range strings.FieldsFuncSeq(wholeLines(body), isLineEnd) {
		switch key, value := splitRecord(line); key {
		case "user-agent":
			if hasRules {
				forUs, forAnyone, hasRules = false, false, false
			}
			if token := leadingToken(value); token == "*" {
				forAnyone = true
			} else if strings.EqualFold(token, productToken) {
				forUs, named = true, true
			}
		case "sitemap":
			sitemaps = append(sitemaps, value)
		case "allow", "disallow":
			hasRules = true
			switch {
			case value == "":
			case forUs:
				ours = append(ours, rule{newPattern(value), key == "allow"})
			case forAnyone:
				anyones = append(anyones, rule{newPattern(value), key == "allow"})
			}
		}
	}
	if !named {
		ours = anyones
	}
	slices.SortFunc(ours, func(a, b rule) int { return cmp.Compare(b.rank(), a.rank()) })
	return Rules{ours, sitemaps}
}

// rank puts the longest pattern first, and Allow before a Disallow as long.
func (r rule) rank() int {
	rank := 2 * len(r.text)
	if r.allow {
		rank++
	}
	return rank
}

// Allows reports whether a URL's path, with its query, may be fetched.
func (r Rules) Allows(pathAndQuery string) bool {
	target := newTarget(cmp.Or(pathAndQuery, "/"))
	if target.exact == "/robots.txt" {
		return true
	}
	for _, rule := range r.rules {
		if rule.matches(target) {
			return rule.allow
		}
	}
	return true
}

// wholeLines drops the byte order mark and what lies past the limit. A line that
// the limit cuts goes too, because half a rule covers more than its author meant.
func wholeLines(body []byte) string {
	if len(body) > maxBytes {
		body = body[:bytes.LastIndexFunc(body[:maxBytes+1], isLineEnd)+1]
	}
	return strings.TrimPrefix(string(body), "\ufeff")
}

func isLineEnd(r rune) bool { return r == '\r' || r == '\n' }

func splitRecord(line string) (key, value string) {
	line, _, _ = strings.Cut(line, "#")
	key, value, found := strings.Cut(line, ":")
	if !found {
		return "", ""
	}
	return strings.ToLower(strings.Trim(key, " \t")), strings.Trim(value, " \t")
}

// leadingToken reads "SafeFetch/1.0" as "SafeFetch": sites often paste a whole
// user agent where the product token belongs.
func leadingToken(agent string) string {
	if end := strings.IndexAny(agent, " \t/(;,"); end >= 0 {
		return agent[:end]
	}
	return agent
}
