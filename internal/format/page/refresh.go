package page

import (
	"strconv"
	"strings"

	"github.com/safefetch/safefetch/internal/document"
)

const (
	// A refresh within promptRefresh seconds leaves no time to read anything. One
	// within patientRefresh is a redirect if the page is only a note about it.
	promptRefresh, patientRefresh = 1, 10
	maxRedirectNote               = 600
)

// redirect returns where a refresh directive sends the visitor, if it acts as a
// redirect: soon, and to a web page. That is the same page only if this one is a
// mere note, as a gate that sets a cookie is.
func (p *Prepared) redirect(directive, pageURL, base string) string {
	delay, target := parseRefresh(directive)
	isNote := p.counts.Shown <= maxRedirectNote
	if target == "" || delay > patientRefresh || delay > promptRefresh && !isNote {
		return ""
	}
	resolved := document.ResolveURL(base, target)
	if resolved == "" || isSamePage(resolved, pageURL) && !isNote {
		return ""
	}
	// Resolving drops credentials, but the guard must see them, to refuse the hop.
	return strings.Replace(resolved, "://", "://"+credentialsIn(target), 1)
}

// credentialsIn returns "me:pw@" for "http://me:pw@host/", and "" for a reference with none.
func credentialsIn(reference string) string {
	scheme, rest, _ := strings.Cut(reference, "//")
	if strings.ContainsAny(scheme, "/?#") {
		return ""
	}
	authority := rest[:strings.IndexAny(rest+"/", `/\?#`)]
	return authority[:strings.LastIndexByte(authority, '@')+1]
}

// isSamePage reports whether a resolved URL differs from the page's in its fragment at most.
func isSamePage(target, pageURL string) bool {
	there, _, _ := strings.Cut(target, "#")
	return there == document.ResolveURL(pageURL, "")
}

// parseRefresh reads "5; url='/next'" as the HTML standard does, which takes
// the separator, the name and the quotes as optional.
func parseRefresh(content string) (seconds int, target string) {
	const space = " \t\n\f"
	content = strings.TrimLeft(content, space)
	rest := strings.TrimLeft(content, "0123456789.")
	if rest == content || rest == "" || !strings.ContainsAny(rest[:1], ";,"+space) {
		return 0, ""
	}
	whole, _, _ := strings.Cut(content[:len(content)-len(rest)], ".")
	seconds, _ = strconv.Atoi(whole) // it gives 0 for "", and the most for too many digits
	target = strings.TrimLeft(rest, ";,"+space)
	if name, value, ok := strings.Cut(target, "="); ok && strings.EqualFold(strings.TrimRight(name, space), "url") {
		target = strings.TrimLeft(value, space)
	}
	if target != "" && (target[0] == '"' || target[0] == '\'') {
		target, _, _ = strings.Cut(target[1:], target[:1])
	}
	return seconds, strings.TrimRight(target, space)
}
