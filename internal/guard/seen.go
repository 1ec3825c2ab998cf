package guard

import (
	"bytes"
	"context"
	"fmt"
	"iter"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/safefetch/safefetch/internal/ascii"
	"github.com/safefetch/safefetch/internal/fault"
	"github.com/safefetch/safefetch/internal/guard/policy"
	"github.com/safefetch/safefetch/internal/guard/secrets"
)

// Trusted is a domain with its subdomains, or a URL with all that is under it.
type Trusted struct {
	domain policy.HostPattern
	prefix string
}

// ParseTrusted takes an entry with a path for a prefix, and any other for a domain.
func ParseTrusted(entry string) (Trusted, error) {
	if domain, err := policy.ParseDomain(entry); err == nil && !strings.Contains(entry, "://") {
		return Trusted{domain: domain}, nil
	}
	target, err := policy.Parse(strings.TrimSuffix(entry, "*"))
	if err != nil || strings.Contains(target.Host, "*") {
		return Trusted{}, fmt.Errorf("%q is not a domain or the start of a URL", policy.MaskLogin(entry))
	}
	return Trusted{prefix: target.WithoutFragment()}, nil
}

// cut returns what follows the entry in target, if the entry covers it. A prefix
// ends at a boundary: /docs covers /docs/a and not /docs-old.
func (t Trusted) cut(target policy.Target) (rest string, covers bool) {
	if t.prefix == "" {
		return target.Path, t.domain.Covers(target.Host, target.Port)
	}
	rest, covers = strings.CutPrefix(target.WithoutFragment(), t.prefix)
	atBoundary := rest == "" || strings.ContainsAny(rest[:1]+t.prefix[len(t.prefix)-1:], "/?&=")
	path, _, _ := strings.Cut(strings.ToLower(rest), "?")
	climbsOut := ascii.ContainsAny(path, "..%2f", "..%5c", "..;", "%2e%2f", "%2e%5c")
	return rest, covers && atBoundary && !climbsOut
}

func (g *Guard) trusts(target policy.Target) bool {
	return slices.ContainsFunc(g.Trusted, func(t Trusted) bool {
		_, covers := t.cut(target)
		return covers
	})
}

func (p *Pass) requireSeen(ctx context.Context) error {
	seen, target := p.guard.Seen, p.Target
	if seen.HasSeen(ctx, p.Caller, target.String()) {
		return nil
	}
	if target.Fragment != "" && seen.HasSeen(ctx, p.Caller, target.WithoutFragment()) {
		p.HidesFragment = true
		return nil
	}
	for _, entry := range p.guard.Trusted {
		if rest, covers := entry.cut(target); covers {
			p.input = callerInputOf(rest, target.Fragment)
			return nil
		}
	}
	return fault.New(fault.URLNotSeen)
}

// callerInput is text that a caller made up, which a page may echo: a search page
// links to what was searched for, and an open redirect leads there.
type callerInput struct {
	// text is all that it may stand for, in lower case.
	text  string
	words []string
	// namesURL says that it has a place for a host: a query, or the start of a URL.
	namesURL bool
}

// A word of the path counts as data from shortestPathWord letters on, since "docs"
// and "html" are everywhere. One with a digit, or in the query, counts from shortestWord.
const (
	shortestWord     = 3
	shortestPathWord = 6
)

func callerInputOf(rest, fragment string) (input callerInput) {
	if strings.Trim(rest+fragment, "/") == "" {
		return input
	}
	input.text = norm.NFKC.String(readingsOf(rest + "#" + fragment)) // as a host's full-width letters are read
	path, query, _ := strings.Cut(rest, "?")
	input.namesURL = query != "" || strings.Contains(input.text, "http") || strings.Contains(input.text, "//")
	for word := range wordsOf(path) {
		if len(word) >= shortestPathWord || len(word) >= shortestWord && strings.ContainsAny(word, "0123456789") {
			input.words = append(input.words, word)
		}
	}
	for pair := range strings.SplitSeq(query+"&"+fragment, "&") {
		for word := range wordsOf(pair[strings.IndexByte(pair, '=')+1:]) {
			if len(word) >= shortestWord {
				input.words = append(input.words, word)
			}
		}
	}
	return input
}

func wordsOf(escaped string) iter.Seq[string] {
	plain, _, _ := strings.Cut(readingsOf(escaped), "\n")
	return strings.FieldsFuncSeq(plain, func(r rune) bool { return r < 0x80 && (r < 'a' || r > 'z') && (r < '0' || r > '9') })
}

// readingsOf returns text unescaped, then its other readings, a line each and in lower case.
func readingsOf(text string) string {
	var all []byte
	secrets.Readings(text, func(reading []byte) {
		all = append(append(all, bytes.ReplaceAll(reading, []byte("\n"), []byte(" "))...), '\n')
	})
	return strings.ToLower(string(all))
}

func (input callerInput) isEchoedIn(target policy.Target) bool {
	if input.text == "" {
		return false
	}
	url := readingsOf(target.Host + target.Path + "#" + target.Fragment)
	// An address has many spellings, so any may have been given.
	return target.IsAddress() && input.namesURL || strings.Contains(input.text, target.Host) ||
		ascii.ContainsAny(url, input.words...)
}

// Approve lets a caller fetch a URL that their user has read and agreed to.
func (g *Guard) Approve(ctx context.Context, caller string, target policy.Target) {
	g.Seen.Remember(ctx, caller, []string{target.String(), target.WithoutFragment()})
}
