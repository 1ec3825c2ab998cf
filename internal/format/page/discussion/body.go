package discussion

import (
	"math"
	"slices"
)

// The factors of the merit of a post's text, which starts as the square root of its length.
const (
	bodyNamed         = 1.5  // <div class=content>
	bodyNamedAsPost   = 1.2  // <div class=message>
	bodyWithFurniture = 0.85 // a box that holds buttons or a date beside the text
	bodyInFurniture   = 0.5  // in <div class=userinfo>, or in a link
	bodyInSignature   = 0.1  // in <div class=signature> or <div class=hidden>
)

// bodyCandidates weighs the entries that may hold what a post says.
func (x *index) bodyCandidates(p *post) (found []candidate) {
	inner := p.inner
	for i := range p.entries() {
		for len(inner) > 0 && inner[0].first < i {
			inner = inner[1:]
		}
		holdsPost := x.entries[i].end > p.end || len(inner) > 0 && x.holds(i, inner[0].first)
		if !holdsPost && x.mayBeBody(p, i) {
			found = append(found, candidate{i, x.bodyMerit(p, i)})
		}
	}
	return found
}

// mayBeBody rules out what holds the post's name or date, a part of a quote or of code, a heading and a score.
func (x *index) mayBeBody(p *post, i int) bool {
	e := &x.entries[i]
	parent := &x.entries[e.parent]
	if x.holdsNameOrDate(p, i) || parent.within.has(isQuote|isCode) || e.near.has(isHeading) {
		return false
	}
	chars := x.under(i).chars
	isScore := (e.own | parent.own).has(namedScore) && chars < minSentence
	return !isScore && (chars > 0 || e.own.has(namedBody)) // A post may be only a picture.
}

func (x *index) bodyMerit(p *post, i int) float64 {
	const anyCharShare = 1.0 / 16 // so that a post that is only a link has some length
	e, t := &x.entries[i], x.under(i)
	merit := math.Sqrt(float64(t.prose) + float64(t.chars)*anyCharShare + 1)
	if e.own.has(namedBody) {
		merit *= bodyNamed
	} else if e.own.has(namedPost | namedComment) {
		merit *= bodyNamedAsPost
	}
	if t.furniture+t.dates > 0 {
		merit *= bodyWithFurniture
	}
	if around := x.inside(p, i); around.has(namedSignature | namedHidden) {
		merit *= bodyInSignature
	} else if around.has(furniture | isLink) {
		merit *= bodyInFurniture
	}
	// Of two with the same text, the inner one comes later and has less around it. The gain is at most 0.1%.
	const tieBreak, mostSteps = 1e-6, 1000
	return merit * (1 + float64(min(i-p.first, mostSteps))*tieBreak)
}

// boxOf returns the box of a post's text, if entry i is only its longest paragraph and the box holds nothing else of note.
func (x *index) boxOf(p *post, i int) int {
	for i > p.first && isFlow(x.entries[i].node) {
		parent := x.entries[i].parent
		holdsInner := slices.ContainsFunc(p.inner, func(inner *post) bool { return x.holds(parent, inner.first) })
		leavesPost := parent < p.first || x.entries[parent].end > p.end
		if leavesPost || holdsInner || x.holdsNameOrDate(p, parent) {
			break
		}
		i = parent
	}
	return i
}
