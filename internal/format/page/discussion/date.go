package discussion

import (
	"cmp"

	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/format/page/meta"
	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// The factors of a date's merit, which starts at 1.
const (
	dateNamed      = 1.5 // <time>, or <span class=post-date>
	dateExact      = 1.5 // "3 May, 9:41", or the post's own link: <a href=#p7>3 May</a>
	dateInSentence = 0.3 // <p>We sailed on <b>3 May</b>, and …</p>
	dateInUserBox  = 0.6 // <div class=userinfo>Mar 2019</div>
)

const (
	// Each earlier date in the post takes dateStep off the merit at the start, down to lateDateMerit.
	dateStep, lateDateMerit = 0.02, 0.5
	// otherDateMerit is all that "Joined 3 May" gets. It is chosen only where the other posts have their date.
	otherDateMerit = leastMerit / 100
)

// dateCandidates weighs the texts that may say when a post was written.
func (x *index) dateCandidates(p *post) (found []candidate) {
	for i := range p.entries() {
		e := &x.entries[i]
		if !e.isDate {
			continue
		}
		around := x.inside(p, i)
		merit := max(1-dateStep*float64(len(found)), lateDateMerit)
		if e.near.has(namedDate) {
			merit *= dateNamed
		} else if x.isInRunningText(i) && !e.near.has(namedAuthor) {
			merit *= dateInSentence
		}
		if e.near.has(isPlaceLink) || hasClock(e.node.Data) {
			merit *= dateExact
		}
		if around.has(namedUser) {
			merit *= dateInUserBox
		}
		isInSignature := around.has(namedSignature) && !e.near.has(namedDate)
		if x.isLabelledOther(p, i, 1) || around.has(namedEdit) || isInSignature {
			merit = otherDateMerit
		}
		found = append(found, candidate{i, merit})
	}
	return found
}

// isInRunningText reports whether a text is in one of the paragraphs of some prose.
func (x *index) isInRunningText(i int) bool {
	for up := 0; up < nearby && i > 0; up, i = up+1, x.entries[i].parent {
		if e := &x.entries[i]; e.node.DataAtom == atom.P {
			return e.own == 0 && x.under(e.parent).prose >= minSentence
		}
	}
	return false
}

// readDate returns a post's date as the page shows it, and as YYYY-MM-DD if that is known. What is
// shown gives way to the exact day if it lacks one, as "3 days ago" does.
func (x *index) readDate(at int) (shown, day string) {
	shown = cleanDate(x.wholeDate(at))
	day = meta.FindDate(shown)
	if day != "" {
		return shown, day
	}
	for up, i := 0, at; up <= nearby && day == ""; up, i = up+1, x.entries[i].parent {
		n := x.entries[i].node
		day = cmp.Or(meta.FindDate(tree.Attr(n, "datetime")), meta.FindDate(tree.Attr(n, "title")))
	}
	return cmp.Or(day, shown), day
}

// wholeDate returns the text of a date, with its other half if that is an element of its own: <b>3 May 2026</b> at <i>9:41</i>.
func (x *index) wholeDate(at int) string {
	const joiningProse = 3 // what a word such as "at" counts for
	shown := x.text(at, 2*maxDate)
	for up, i := 0, x.entries[at].parent; up < nearby && i > 0; up, i = up+1, x.entries[i].parent {
		t := x.under(i)
		if t.chars > maxDate/2 || t.authors > 0 || t.prose > joiningProse {
			break
		}
		isHalf := t.dates == 2 && meta.FindDate(shown) == "" && !isAge(shown)
		if !isHalf {
			continue
		}
		if wider := x.text(i, maxDate); !labelsOtherDate(wider) {
			return wider
		}
	}
	return shown
}
