package meta

import (
	"cmp"
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// chooseTitle returns the page's own title, without the names of its site and
// section. declared are the titles that the page gives, the best first.
func chooseTitle(body *html.Node, site string, declared ...string) string {
	const maxHeadings, maxSubheadings = 6, 3
	site = fold(site)
	var firstHeading string
	var headings []string
	for n, tried := body, 0; n != nil && tried < maxHeadings; n = tree.Next(n, body) {
		if n.DataAtom != atom.H1 && (n.DataAtom != atom.H2 || tried >= maxSubheadings) {
			continue
		}
		tried++
		heading := strings.TrimRight(plain(tree.Text(n, maxField)), " ¶\u200b")
		folded := fold(heading)
		if folded == "" || folded == site {
			continue
		}
		if n.DataAtom == atom.H1 {
			firstHeading = cmp.Or(firstHeading, heading)
		}
		headings = append(headings, folded)
		// A heading that a title repeats shows where the title proper ends.
		for _, title := range declared {
			for head, tail := range splits(title) {
				if fold(head) == folded && (n.DataAtom == atom.H1 || len(head) > len(tail)) {
					return head
				}
				if n.DataAtom == atom.H1 && len(tail) > 2*len(head) && fold(tail) == folded {
					return tail
				}
			}
		}
		if firstHeading != "" {
			break
		}
	}
	for _, title := range declared {
		if title != "" && fold(title) != site {
			return withoutSite(title, site, headings)
		}
	}
	return cmp.Or(firstHeading, cmp.Or(declared...))
}

// fold keeps only letters and digits, in lower case, so that two spellings of a title compare equal.
func fold(title string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, title)
}

// splits yields the title whole, and then what stands on each side of its first few separators.
func splits(title string) iter.Seq2[string, string] {
	return func(yield func(head, tail string) bool) {
		if !yield(title, "") {
			return
		}
		const maxSeparators = 8
		found := 0
		for i, r := range title {
			end := i + len(string(r))
			spaced := i > 0 && title[i-1] == ' ' && end < len(title) && title[end] == ' '
			afterCJK := i > 0 && title[i-1] >= utf8.RuneSelf && (r == '_' || r == '-') // "潮汐_港口新闻"
			isBar := r == '|' || r == '｜'
			if isBar || afterCJK || spaced && strings.ContainsRune("-–—·•»/", r) {
				found++
				if found > maxSeparators || !yield(strings.TrimSpace(title[:i]), strings.TrimSpace(title[end:])) {
					return
				}
			}
		}
	}
}

// withoutSite drops a first or last part of title that names the site. site and headings are folded.
func withoutSite(title, site string, headings []string) string {
	for head, tail := range splits(title) {
		if head == "" || tail == "" {
			continue
		}
		rest := fold(tail)
		if site != "" && fold(head) == site { // "Harbour News - Tides"
			return tail
		}
		// "Tides - Harbour", on the site "Harbour News"
		isDeclaredSite := site != "" && rest != "" && (strings.HasPrefix(rest, site) || strings.HasPrefix(site, rest))
		// "Spring tides - Harbour", on a page whose logo is <h1>Harbour</h1>
		isLogo := len(tail) < 2*len(head) && slices.Contains(headings, rest)
		// "Spring tides | Harbour"
		isShortAfterBar := len(tail) < len(head) && strings.HasPrefix(title[len(head):], " | ")
		if isDeclaredSite || isLogo || isShortAfterBar {
			return head
		}
	}
	return title
}
