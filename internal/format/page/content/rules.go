package content

// rule overrules the model, which knows only pages like those it learnt from and judges
// blocks one by one. A missing paragraph costs a reader more than an extra one, so most rules add.
type rule struct {
	name  string
	pages pageClass
	apply func(*selection)
}

// pageClass says on which pages a rule runs.
type pageClass uint8

const (
	simplePages pageClass = 1 << iota // see isSimple
	busyPages
	productPages // simple or busy
	allPages     = simplePages | busyPages
)

// rules run in this order. To add one, write a method of selection, list it here, give it
// a case in rules_test.go, and see what it is worth with tools/train -ablate.
var rules = [...]rule{
	{"simple page", simplePages, (*selection).keepSimplePage},
	{"gaps", busyPages, (*selection).fillGaps},
	{"ending", busyPages, (*selection).keepEnding},
	{"reference", busyPages, (*selection).keepReference},
	{"adverts", busyPages, (*selection).dropAdverts},
	{"headline", allPages, (*selection).keepHeadline},
	{"key facts", allPages, (*selection).keepKeyFacts},
	{"offer", productPages, (*selection).keepOffer},
	{"details", productPages, (*selection).keepDetails},
	{"reviews", productPages, (*selection).keepFirstReviews},
	{"listing", allPages, (*selection).completeListing},
	{"index", busyPages, (*selection).keepIndex},
	{"facts amid content", allPages, (*selection).keepFactsAmidContent},
	{"footnotes", allPages, (*selection).keepFootnotes},
	{"tables", allPages, (*selection).keepTables},
	{"recipe", allPages, (*selection).keepRecipe},
	{"structures", allPages, (*selection).keepStructuresWhole},
	{"cards", allPages, (*selection).completeCards},
	{"neighbours", productPages, (*selection).dropNeighbours},
	{"pager", busyPages, (*selection).keepPager},
	{"contact", busyPages, (*selection).keepContact},
	{"posters", allPages, (*selection).keepPosters},
	{"lists", allPages, (*selection).completeLists},
	{"sequel", allPages, (*selection).keepSequel},
	{"headings", allPages, (*selection).keepHeadings},
	{"bare headings", busyPages, (*selection).dropBareHeadings},
	{"repeats", productPages, (*selection).dropRepeats},
	{"records", allPages, (*selection).keepRecords},
	{"never nothing", allPages, (*selection).keepAllIfNone},
}

// RuleNames returns the names that Model.Without takes.
func RuleNames() (names []string) {
	for _, r := range rules {
		names = append(names, r.name)
	}
	return names
}

func (s *selection) applyRules(without string) {
	class := busyPages
	if s.isSimple() {
		class = simplePages
	}
	if s.product != nil {
		class |= productPages
	}
	for _, r := range rules {
		if r.pages&class != 0 && r.name != without {
			r.apply(s)
		}
	}
}
