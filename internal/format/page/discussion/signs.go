package discussion

import (
	"context"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// The weights of the signs of posts. A page is indexed once they add up to enoughSigns.
const (
	weakSign    = 1 // a date such as "9:41" or "2 days ago"
	fairSign    = 2 // a date or a member in <div class=post>, or <a href=/u/ada> beside a date
	enoughSigns = 4 // a date in <div class=comment>

	// A sign is judged by signReach of its ancestors, and no more than maxJudged are.
	signReach, maxJudged = 8, 200
	// A member and a date belong together within besideNodes of each other.
	besideNodes = 150
)

// isPossible is the quick test that spares most pages an index. It reads names only around dates and members.
func isPossible(ctx context.Context, body *html.Node, names *tree.Memo[marks]) bool {
	judged, signs := 0, 0
	lastMember, lastDate := -besideNodes, -besideNodes
	for n, read := body, 1; n != nil && signs < enoughSigns && judged < maxJudged; read++ {
		switch {
		case read%stride == 0 && ctx.Err() != nil:
			return false
		case isSkipped(n), n.DataAtom == atom.Pre, n.DataAtom == atom.Nav:
		case n.DataAtom == atom.A && linksToMember(n):
			judged++
			lastMember = read
			signs += fairSign * oneIf(marksAround(n, names).has(namedPost|namedComment))
		case n.DataAtom == atom.Time, n.Type == html.TextNode && looksLikeDate(strings.TrimSpace(n.Data)):
			judged++
			lastDate = read
			signs += weighDate(n, names)
		default:
			n = tree.Next(n, body)
			continue
		}
		if read-min(lastMember, lastDate) < besideNodes {
			signs += fairSign
			lastMember, lastDate = -besideNodes, -besideNodes
		}
		n = tree.After(n, body)
	}
	return signs >= enoughSigns
}

func linksToMember(a *html.Node) bool {
	href := tree.Attr(a, "href")
	return len(href) > 1 && (isProfile(href[:min(len(href), maxName)]) || href[1:] == strings.TrimSpace(tree.RawText(a)))
}

func marksAround(n *html.Node, names *tree.Memo[marks]) (m marks) {
	for up := 0; n != nil && n.DataAtom != atom.Body && up < signReach; n, up = n.Parent, up+1 {
		if n.Type == html.ElementNode {
			m |= marksOf(n, names)
		}
	}
	return m
}

func weighDate(n *html.Node, names *tree.Memo[marks]) int {
	switch m := marksAround(n, names); {
	case m.has(namedComment | isThreadScope):
		return enoughSigns
	case m.has(namedEntry | namedOther | isAside):
		return 0
	default:
		text := tree.Text(n, maxDate)
		return max(fairSign*oneIf(m.has(namedPost)), weakSign*oneIf(hasClock(text) || isAge(text)))
	}
}
