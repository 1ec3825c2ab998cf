package discussion

import (
	"cmp"
	"strings"

	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// readVotes finds the scores of like posts, and the accepted one.
func (x *index) readVotes(posts []*post) {
	accepted, voted := 0, false
	for _, p := range posts {
		root := x.entries[p.first].node
		p.score = readScore(cmp.Or(tree.Attr(root, "data-score"), tree.Attr(root, "score")), "vote")
		for i := range p.entries() {
			e := &x.entries[i]
			if p.body > 0 && x.holds(p.body, i) {
				continue
			}
			p.accepted = p.accepted || x.marksAccepted(p, i)
			if p.score == "" && e.own.has(namedScore) && !x.inside(p, i).has(namedUser|namedAuthor|namedHidden) {
				p.score = readScore(x.text(i, minSentence), scoreUnit(tree.Attr(e.node, "class")))
			}
		}
		if p.accepted {
			accepted++
		}
		voted = voted || p.score != "" && p.score[0] != '0'
	}
	for _, p := range posts {
		// A mark on most posts is one that a style sheet hides.
		p.accepted = p.accepted && (accepted == 1 || 2*accepted < len(posts))
		if !voted || strings.HasPrefix(strings.ToLower(p.score), "0 like") {
			p.score = ""
		}
	}
}

// marksAccepted reports whether entry i is a post named as the accepted one, or its tick, or a badge that says so.
func (x *index) marksAccepted(p *post, i int) bool {
	e := &x.entries[i]
	if x.isText(i) {
		return !e.near.has(namedHidden|isButton|namedUser) && tree.HasAttr(e.node.Parent, "class") && saysAccepted(x.text(i, minSentence))
	}
	isPostOrTick := i-p.first < nearby || x.under(i).chars == 0
	return isPostOrTick && e.own.has(namedAccepted) && !e.own.has(namedHidden|isButton|isLink)
}

func scoreUnit(class string) string {
	if mentions(class, "like") {
		return "like"
	}
	return "vote"
}
