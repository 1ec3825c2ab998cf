package content

// rule overrules the model, which knows only pages like those it learnt from and judges
// blocks one by one. A missing fact costs a reader more than an extra line, so most rules add.
type rule struct {
	name string
	// needs is all that a page must be for the rule to run.
	needs pageTraits
	apply func(*selection)
}

type pageTraits uint8

const (
	simplePage pageTraits = 1 << iota // see isSimple
	busyPage                          // not simple
	productPage
	notArticle
	notProduct

	anyPage pageTraits = 0
)

// rules run in this order. To add one, write a method of selection, list it here, give it
// a case in rules_test.go, and see what it is worth with tools/train -ablate.
var rules = [...]rule{
	// The text
	{"simple page", simplePage, (*selection).keepSimplePage},
	{"gaps", busyPage, (*selection).fillGaps},
	{"ending", busyPage, (*selection).keepEnding},
	{"reference", anyPage, (*selection).keepReference},

	// What a reader came for
	{"headline", anyPage, (*selection).keepHeadline},
	{"key facts", notProduct, (*selection).keepKeyFacts},
	{"offer", productPage, (*selection).keepOffer},
	{"details", productPage, (*selection).keepDetails},
	{"reviews", productPage, (*selection).keepFirstReviews},
	{"listing", notArticle | notProduct, (*selection).completeListing},
	{"index", busyPage | notArticle | notProduct, (*selection).keepIndex},
	{"facts amid content", anyPage, (*selection).keepFactsAmidContent},
	{"footnotes", anyPage, (*selection).keepFootnotes},
	{"tables", anyPage, (*selection).keepTables},
	{"recipe", anyPage, (*selection).keepRecipe},

	// Wholes
	{"structures", anyPage, (*selection).keepStructuresWhole},
	{"like cards", anyPage, (*selection).evenOutCards},
	{"whole cards", notArticle, (*selection).completeCards},
	{"lists", anyPage, (*selection).completeLists},
	{"sequel", anyPage, (*selection).keepSequel},

	// What depends on all the above
	{"neighbours", productPage, (*selection).dropNeighbours},
	{"filters", busyPage | notArticle | notProduct, (*selection).dropFilters},
	{"extent", busyPage | notArticle | notProduct, (*selection).keepExtent},
	{"contact", busyPage | notProduct, (*selection).keepContact},
	{"headings", anyPage, (*selection).keepHeadings},
	{"adverts", busyPage, (*selection).dropAdverts},
	{"bare headings", busyPage, (*selection).dropBareHeadings},
	{"repeats", productPage, (*selection).dropRepeats},
	{"announced", anyPage, (*selection).keepAnnounced},
	{"whole rows", anyPage, (*selection).completeRows},
	{"cited notes", anyPage, (*selection).keepCitedNotes},
	{"records", anyPage, (*selection).keepRecords},
	{"never nothing", anyPage, (*selection).keepAllIfNone},
}

// RuleNames returns the names that Model.Without takes.
func RuleNames() (names []string) {
	for _, r := range rules {
		names = append(names, r.name)
	}
	return names
}

func (s *selection) traits() pageTraits {
	either := func(holds bool, yes, no pageTraits) pageTraits {
		if holds {
			return yes
		}
		return no
	}
	return either(s.isSimple(), simplePage, busyPage) | either(s.product != nil, productPage, notProduct) |
		either(s.isArticle(), anyPage, notArticle)
}

func (s *selection) applyRules(without string) {
	traits := s.traits()
	for _, r := range rules {
		if r.needs&^traits == 0 && r.name != without {
			r.apply(s)
		}
	}
}
