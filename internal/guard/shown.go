package guard

import (
	"context"
	"iter"
	"strings"

	"github.com/safefetch/safefetch/internal/ascii"
	"github.com/safefetch/safefetch/internal/guard/policy"
)

// mostShown bounds the URLs of one result that are looked at.
const mostShown = 5000

// Shown notes the URLs in the texts of a result, which came from the page at base.
// Unless only seen URLs may be fetched, it notes just those that hold a secret.
func (p *Pass) Shown(ctx context.Context, base string, texts ...string) {
	g := p.guard
	var urls []string
	from, _ := policy.Parse(base) // with none, only absolute URLs resolve
	from.Fragment = ""
	left := mostShown
	for _, text := range texts {
		for reference := range referencesIn(text) {
			if !g.SeenOnly && !hasOpaqueWord(reference) {
				continue
			}
			left--
			if left < 0 || ctx.Err() != nil {
				break
			}
			if !g.SeenOnly && len(g.Secrets.Find(reference)) == 0 {
				continue
			}
			target, err := from.Resolve(reference)
			if err != nil || p.isEcho(target) {
				continue
			}
			urls = append(urls, target.WithoutFragment())
			if target.Fragment != "" && p.mayKeepFragment(target) {
				urls = append(urls, target.String())
			}
		}
	}
	if len(urls) > 0 {
		g.Seen.Remember(ctx, p.Caller, urls)
	}
}

// isEcho reports whether a URL on the page repeats what the caller put in its own, as /search?q=DATA
// links to evil.example/DATA. It holds also for a URL that may be fetched anyway. Once seen, that would
// pass for the site's own, and so would whatever its page echoes.
func (p *Pass) isEcho(target policy.Target) bool {
	isOwn := target.WithoutFragment() == p.Target.WithoutFragment()
	return isOwn && p.IsConditional() || len(p.passedOn(target.String())) > 0 || p.input.isEchoedIn(target)
}

// mayKeepFragment is false where the caller's input may have come back in a fragment.
func (p *Pass) mayKeepFragment(target policy.Target) bool {
	return !p.IsConditional() && target.Fragment != p.Target.Fragment
}

// shortestOpaqueWord is shorter than the body of any key, and spares most links a search for one.
const shortestOpaqueWord = 14

func hasOpaqueWord(url string) bool {
	length := 0
	for i := range len(url) {
		length++
		if !ascii.IsAlphanumeric(url[i]) {
			length = 0
		}
		if length == shortestOpaqueWord {
			return true
		}
	}
	return false
}

// referencesIn yields what an agent could take for an address in any text: what
// starts with http, as Markdown, JSON and XML write it, and a link's relative target.
func referencesIn(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for rest := text; ; {
			at := strings.Index(rest, "http")
			if at < 0 {
				break
			}
			rest = rest[at:]
			if !strings.HasPrefix(rest, "http:") && !strings.HasPrefix(rest, "https:") {
				rest = rest[len("http"):]
				continue
			}
			written := rest[:referenceLength(rest)]
			reference := unescaped(written)
			bare := strings.TrimRight(reference, `.,;:!?'*_\`) // it may end a sentence
			rest = rest[len(written):]
			if !yield(reference) || bare != reference && !yield(bare) {
				return
			}
		}
		for _, rest, found := strings.Cut(text, "]("); found; _, rest, found = strings.Cut(rest, "](") {
			written := rest[:referenceLength(rest)]
			rest = rest[len(written):]
			if written != "" && !strings.HasPrefix(written, "http") && !yield(unescaped(written)) {
				return
			}
		}
	}
}

// referenceLength stops at white space, a quote or a bracket that was opened before text.
func referenceLength(text string) int {
	depth := 0
	for i := range len(text) {
		switch c := text[i]; {
		case c <= ' ', c == '"', c == '<', c == '>', c == '`':
			return i
		case c == '(', c == '[':
			depth++
		case (c == ')' || c == ']') && (i == 0 || text[i-1] != '\\'):
			depth--
			if depth < 0 {
				return i
			}
		}
	}
	return len(text)
}

func unescaped(reference string) string {
	if !strings.ContainsAny(reference, `\;`) {
		return reference
	}
	return strings.NewReplacer(`\u0026`, "&", "&amp;", "&", `\`, "").Replace(reference)
}
