package tree

const (
	// maxNodeBytes is the most memory that a document's nodes and attributes take.
	maxNodeBytes = 144 << 20
	// Mending misnested tags may take freeSearchSteps, and searchStepsPerByte more for each byte of source.
	freeSearchSteps, searchStepsPerByte = 1 << 24, 8
	// Copies of formatting elements may stand for freeCopyBytes of tags, and half the source's length more.
	freeCopyBytes = 1 << 16
	// maxStyleSteps is about a second of matching style rules.
	maxStyleSteps = 100_000_000
)

// Budget counts the work spent on one document. A document that comes in pieces,
// such as a feed, has one for all of them, so that many small pieces cannot cost
// more than one large page. The zero value is unspent.
type Budget struct {
	nodeBytes, searchSteps, styleSteps int
}

// StyleSteps returns how many steps of matching style rules are left.
func (b *Budget) StyleSteps() int { return maxStyleSteps - b.styleSteps }

// SpendStyleSteps records steps of matching style rules.
func (b *Budget) SpendStyleSteps(steps int) { b.styleSteps += steps }
