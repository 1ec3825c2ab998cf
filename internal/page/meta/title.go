package meta

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/page/tree"
)

// chooseTitle returns the page's own title without the site's name. Declared
// titles are padded for search engines, so a heading that one of them repeats is
// the best evidence of where the title proper ends.
func chooseTitle(body *html.Node, site, headline, social, window string) string {
	var firstHeading string
	declared := [...]string{fold(headline), fold(social), fold(window)}
	for n, tried := body, 0; n != nil && tried < 3; n = tree.Next(n, body) {
		if n.DataAtom != atom.H1 {
			continue
		}
		tried++
		heading := strings.TrimRight(plain(tree.Text(n, maxField)), " ¶\u200b")
		folded := fold(heading)
		if folded == "" || folded == fold(site) {
			continue
		}
		firstHeading = cmp.Or(firstHeading, heading)
		for _, title := range declared {
			// A short heading at the end of a title is more often the site's name.
			if strings.HasPrefix(title, folded) && 4*len(folded) >= len(title) || strings.Contains(title, folded) && 2*len(folded) > len(title) {
				return heading
			}
		}
	}
	for _, title := range [...]string{headline, social, window} {
		if title != "" && fold(title) != fold(site) {
			return withoutSite(title, site)
		}
	}
	return cmp.Or(window, social, firstHeading)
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

// withoutSite drops a first or last part of title that names the site.
func withoutSite(title, site string) string {
	site = fold(site)
	for _, separator := range [...]string{" | ", " - ", " – ", " — ", " · ", " • ", " » ", " :: ", "｜", "_"} {
		first, last := strings.Index(title, separator), strings.LastIndex(title, separator)
		if first <= 0 {
			continue
		}
		head, tail := title[:last], title[last+len(separator):]
		switch {
		case site != "" && fold(title[:first]) == site:
			return title[first+len(separator):]
		case site != "" && fold(tail) != "" && (strings.HasPrefix(fold(tail), site) || strings.HasPrefix(site, fold(tail))):
			return head
		case separator == " | " && utf8.RuneCountInString(tail) < utf8.RuneCountInString(head):
			return head
		}
	}
	return title
}
