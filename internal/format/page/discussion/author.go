package discussion

import (
	"strings"

	"golang.org/x/net/html/atom"
)

// The factors of a name's merit. One of the first six applies.
const (
	nameNamedProfileLink = 1.5 // <a class=username href=/u/ada>ada</a>
	nameProfileLink      = 1.2 // <a href=/u/ada>ada</a>
	nameNamed            = 1   // <span class=author>ada</span>
	nameStandingOut      = 0.7 // <div class=userinfo><b>ada</b></div>
	namePlain            = 0.4 // <div class=userinfo>ada</div>
	nameGuessed          = 0.2 // <b>ada</b> near the post's start or its date, with no class or address to say so

	nameOfOther = 0.1 // "@ada", "Last edited by ada", or a name in a signature
)

// The poster's name usually comes first. Later names keep afterSureName of their merit for each before them that has
// at least nameNamed, down to lateNameMerit, and afterAnyName for each of any kind.
const afterSureName, lateNameMerit, afterAnyName = 0.85, 0.1, 0.99

// emphasis are the marks by which a template makes a name stand out.
const emphasis = isLink | isHeading | isStrong

// authorCandidates weighs the texts that may say who wrote a post.
func (x *index) authorCandidates(p *post) (found []candidate) {
	merit, texts := 1.0, 0
	for i := range p.entries() {
		if !x.isText(i) {
			continue
		}
		texts++
		if !x.entries[i].isAuthor && !x.mayBeUnmarkedName(p, i, texts) {
			continue
		}
		c := candidate{i, merit * x.nameFactor(&x.entries[i])}
		if x.namesOther(p, i) {
			c.merit *= nameOfOther
		} else if c.merit >= merit {
			merit = max(merit*afterSureName, lateNameMerit)
		}
		found = append(found, c)
		merit *= afterAnyName
	}
	return found
}

func (x *index) nameFactor(e *entry) float64 {
	switch {
	case !e.isAuthor:
		return nameGuessed
	case e.within.has(isProfileLink) && e.near.has(namedAuthor):
		return nameNamedProfileLink
	case e.within.has(isProfileLink):
		return nameProfileLink
	case e.near.has(namedAuthor) && e.near.has(emphasis), x.entries[e.parent].own.has(namedAuthor):
		return nameNamed
	case e.near.has(emphasis):
		return nameStandingOut
	}
	return namePlain
}

// mayBeUnmarkedName reports whether entry i, the post's nth text, stands where a name would: "<b>ada</b> wrote" or "ada <i>3 May</i>".
func (x *index) mayBeUnmarkedName(p *post, i, nth int) bool {
	const reach = 12 // texts from the start, or entries from the date
	e := &x.entries[i]
	isNearDate := p.dateAt > 0 && max(i-p.dateAt, p.dateAt-i) < reach
	standsOut := e.near.has(emphasis) && (nth <= reach || isNearDate)
	precedesDate := i < p.dateAt && x.between(i+1, p.dateAt).chars == 0
	isSomethingElse := e.isDate || e.near.has(namedControls|isButton|namedScore|namedRank) || e.within.has(isQuote)
	if isSomethingElse || !standsOut && !precedesDate {
		return false
	}
	name := cleanName(x.text(i, maxAuthor))
	return name != "" && !x.namesPage(name)
}

// namesOther reports whether the name at entry i is not the poster's: see nameOfOther.
func (x *index) namesOther(p *post, i int) bool {
	e := &x.entries[i]
	around := x.entries[e.parent].parent
	isInSentence := x.entries[around].node.DataAtom == atom.P && x.under(around).prose >= minSentence
	isMention := isInSentence || strings.HasPrefix(strings.TrimSpace(e.node.Data), "@")
	return isMention || x.isLabelledOther(p, i, 2) || x.inside(p, i).has(namedEdit|namedSignature)
}
