package content

import (
	"slices"

	"github.com/safefetch/safefetch/internal/format/page/content/role"
	"github.com/safefetch/safefetch/internal/format/page/content/score"
	"github.com/safefetch/safefetch/internal/format/page/content/segment"
)

// selection is all that a rule sees: the blocks, their roles and scores, and which are kept so far. A rule changes only keep.
type selection struct {
	*segment.Page
	*score.Scores
	about   About
	records Records
	roles   role.Reader
	// product is nil unless the page is about one.
	product *product
	// isDeclaredIndex says that the page calls itself a list of others.
	isDeclaredIndex bool

	keep []bool
	// threshold is the least chance that was kept before any rule ran.
	threshold int32
	// keptBefore[i] counts the kept blocks before i, as of the last countKept.
	keptBefore []int32
}

type (
	span  = segment.Span
	block = segment.Block
)

const word = segment.Word

// none stands for a block that the page lacks.
const none = -1

// Chances of being content at which a rule may give a block the benefit of the doubt.
const (
	oneIn2    = score.Certain / 2
	oneIn3    = score.Certain / 3
	oneIn4    = score.Certain / 4
	threeIn16 = score.Certain * 3 / 16
	oneIn8    = score.Certain / 8
	oneIn16   = score.Certain / 16
	oneIn32   = score.Certain / 32
)

// start keeps the blocks that the model alone would.
func (s *selection) start(page *segment.Page, scores *score.Scores, about About, records Records) {
	s.Page, s.Scores, s.about, s.records = page, scores, about, records
	s.keep = segment.Zeroed(s.keep, len(page.Blocks))
	s.keepFrom(s.bestThreshold())
	s.roles.Reset(page)
	s.isDeclaredIndex = s.declaresIndex()
	s.product = s.findProduct()
	if !s.isArticle() {
		// Labels of such pages often skip what a visitor came for, so the model is too strict with them.
		s.keepFrom(s.threshold * 7 / 8)
	}
}

func (s *selection) keepFrom(threshold int32) {
	s.threshold = threshold
	for i, chance := range s.Chances {
		s.keep[i] = chance >= threshold
	}
}

// reset lets go of the tree.
func (s *selection) reset() { s.about, s.records = About{}, Records{} }

// bestThreshold returns the least chance that is worth keeping. Adding a block raises the expected
// F1 if its chance is over half of that F1, so the less sure the model is of a page, the more is kept.
func (s *selection) bestThreshold() int32 {
	const rounds = 4
	halfF1 := int32(1)
	for range rounds {
		var mass, kept int64
		for i, chance := range s.Chances {
			if chance >= halfF1 {
				mass, kept = mass+s.Mass(segment.One(int32(i))), kept+int64(s.Blocks[i].Size)
			}
		}
		if kept == 0 {
			return 0
		}
		halfF1 = int32(mass / (kept + int64(s.Expected(s.All()))))
	}
	// Cross-validation favours a stricter threshold where the model is sure, and a laxer one where it is not. So it is
	// scaled by 1 + (halfF1-pivot)/stiffness, all in 256ths: 20% becomes 18%, 30% stays, and 50% becomes 59%.
	const pivot, stiffness = score.Certain * 30 / 100, 296
	return halfF1 * (stiffness + halfF1 - pivot) / stiffness
}

func (s *selection) set(blocks span, keep bool) {
	for i := blocks.First; i < blocks.End; i++ {
		s.keep[i] = keep
	}
}

// keptSize returns the size of the text that is kept among some blocks.
func (s *selection) keptSize(blocks span) (size int32) {
	for i := blocks.First; i < blocks.End; i++ {
		if s.keep[i] {
			size += s.Blocks[i].Size
		}
	}
	return size
}

// countKept brings keptIn up to date.
func (s *selection) countKept() {
	s.keptBefore = segment.Zeroed(s.keptBefore, len(s.keep)+1)
	for i, kept := range s.keep {
		s.keptBefore[i+1] = s.keptBefore[i] + howMany(kept)
	}
}

// keptIn returns how many of some blocks were kept when they were last counted.
func (s *selection) keptIn(blocks span) int32 {
	return s.keptBefore[blocks.End] - s.keptBefore[blocks.First]
}

// keepAllIfNone returns the whole page rather than an empty one.
func (s *selection) keepAllIfNone() {
	if !slices.Contains(s.keep, true) {
		s.set(s.All(), true)
	}
}

// hasRole reports whether any of the blocks has one of the roles.
func (s *selection) hasRole(blocks span, roles role.Role) bool {
	for i := blocks.First; i < blocks.End; i++ {
		if s.roles.Of(i).Any(roles) {
			return true
		}
	}
	return false
}

// readsAsFurniture reports whether the lexicon knows the block's words from menus, notices and the like.
func (s *selection) readsAsFurniture(i int32) bool { return s.Wording[i] < -score.WordingUnit }

// isMostlyLinks reports whether links, buttons and labels are over two thirds of the block.
func isMostlyLinks(b *block) bool { return 3*(b.Linked+b.InControls) > 2*b.Size }

// isNavOrSiteFooter reports whether the marks are those of the site's own navigation or footer, and not of a quote's footer, say.
func isNavOrSiteFooter(m segment.Marks) bool {
	const ownsItsFooter = segment.IsArticle | segment.IsMain | segment.IsQuote | segment.IsFigure | segment.NamedNote
	return m.Any(segment.IsNav) || m.Any(segment.IsFooter) && !m.Any(ownsItsFooter)
}

// howMany returns how many of the conditions hold.
func howMany(conditions ...bool) (n int32) {
	for _, holds := range conditions {
		if holds {
			n++
		}
	}
	return n
}

// sign is a condition that speaks for something or, if its points are negative, against it.
type sign struct {
	holds  bool
	points int32
}

func sumOf(signs []sign) (points int32) {
	for _, s := range signs {
		points += howMany(s.holds) * s.points
	}
	return points
}

// isApartFrom reports whether block i is in furniture that does not also hold the other block. A class
// name counts only if the model agrees, since shops call their own boxes "actions", "promo" or "subscription".
func (s *selection) isApartFrom(other, i int32) bool {
	const byTag = segment.IsNav | segment.IsFooter | segment.IsDialog | segment.IsMenu
	const byName = segment.NamedFurniture &^ segment.NamedSide
	b := &s.Blocks[i]
	found := s.MarksBelow(s.Common(b, other), b)
	return found.Any(byTag|segment.NamedRelated) || found.Any(byName) && s.Chances[i] < oneIn32
}
