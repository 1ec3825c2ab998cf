package segment

// Tally holds counts that can be added up over blocks.
type Tally struct {
	// Size is in half words: a Chinese or Japanese character is one, a word two.
	Size int32
	// These are the sizes of the text that is in links, reads as sentences, is bold
	// or a heading, is code, and also stands elsewhere on the page.
	Linked, Prose, Strong, Code, Repeated int32
	// These are the sizes of the words that start with a capital, start with a digit, and are also in the Topic.
	Capitals, Numbers, Topical int32

	// Prices counts currency signs, Dates years, hours and time elements, and Fields the inputs of forms.
	Stops, Commas, Prices, Dates, Images, Fields int32
	// These count blocks. A teaser is one long link, or trails off in an ellipsis.
	Headings, Teasers int32
}

// Word is the Size of one word.
const Word = 2

// add adds other to t, the given number of times.
func (t *Tally) add(other *Tally, times int32) {
	t.Size += times * other.Size
	t.Linked += times * other.Linked
	t.Prose += times * other.Prose
	t.Strong += times * other.Strong
	t.Code += times * other.Code
	t.Repeated += times * other.Repeated
	t.Capitals += times * other.Capitals
	t.Numbers += times * other.Numbers
	t.Topical += times * other.Topical
	t.Stops += times * other.Stops
	t.Commas += times * other.Commas
	t.Prices += times * other.Prices
	t.Dates += times * other.Dates
	t.Images += times * other.Images
	t.Fields += times * other.Fields
	t.Headings += times * other.Headings
	t.Teasers += times * other.Teasers
}

// Before returns the total of the blocks before i, which may be Len.
func (p *Page) Before(i int32) *Tally { return &p.sums[i] }

// Sum returns the total of some blocks.
func (p *Page) Sum(blocks Span) Tally {
	t := p.sums[blocks.End]
	t.add(&p.sums[blocks.First], -1)
	return t
}

// Size is Sum(blocks).Size, but quicker.
func (p *Page) Size(blocks Span) int32 { return p.sums[blocks.End].Size - p.sums[blocks.First].Size }

// Linked is Sum(blocks).Linked, but quicker.
func (p *Page) Linked(blocks Span) int32 {
	return p.sums[blocks.End].Linked - p.sums[blocks.First].Linked
}

// Prose is Sum(blocks).Prose, but quicker.
func (p *Page) Prose(blocks Span) int32 { return p.sums[blocks.End].Prose - p.sums[blocks.First].Prose }

// Bulk measures text with prose counting most, so that long menus do not outweigh a short article.
func (p *Page) Bulk(blocks Span) int32 { return p.Prose(blocks) + p.Size(blocks)/4 }

// Levels is the number of values of a Ratio.
const Levels = 64

// Ratio is part over whole on a scale from 0 to Levels-1. It is 0 only when part is.
func Ratio(part, whole int32) uint8 {
	if part <= 0 {
		return 0
	}
	if part >= whole {
		return Levels - 1
	}
	return uint8(1 + int64(part)*(Levels-2)/int64(whole))
}

// finishTallies fills the counts that depend on a whole block or on the other blocks, and adds them all up.
func (p *Page) finishTallies() {
	const shortSentence, longLine, longLink = 10 * Word, 25 * Word, 5 * Word
	p.seen.reset(len(p.Blocks))
	for i := range p.Blocks {
		b := &p.Blocks[i]
		b.Original = p.seen.number(b.hash, i)
		p.Blocks[b.Original].Copies++
	}
	p.sums = Zeroed(p.sums, len(p.Blocks)+1)
	for i := range p.Blocks {
		b := &p.Blocks[i]
		b.Size = max(b.Size, 1)
		plain := b.Size - b.Linked - b.InControls
		isSentence := plain >= longLine || plain >= shortSentence && b.Stops > 0
		if b.Rank == 0 && 2*plain > b.Size && isSentence {
			b.Prose = plain
		}
		if p.Blocks[b.Original].Copies > 1 {
			b.Repeated = b.Size
		}
		if b.Rank > 0 {
			b.Headings = 1
		}
		if b.Linked == b.Size && b.Size >= longLink || b.Ending == Ellipsis {
			b.Teasers = 1
		}
		p.compareWithTopic(b)
		p.sums[i+1] = p.sums[i]
		p.sums[i+1].add(&b.Tally, 1)
	}
}
