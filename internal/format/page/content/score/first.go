package score

import (
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/format/page/content/segment"
)

// Describe fills the features that the first network sees, and opens every block that the lexicon does not settle.
func (p *Page) Describe(lexicon *Lexicon) {
	p.applyLexicon(lexicon)
	p.Rows, p.Odds, p.Open = segment.Zeroed(p.Rows, len(p.Blocks)), segment.Zeroed(p.Odds, len(p.Blocks)), p.Open[:0]
	p.forgetRegions()
	page, walk := p.describePage(), p.startWalk()
	for i := range p.Len() {
		walk.advance(i)
		if p.isPlainlyFurniture(&p.Blocks[i]) {
			p.Odds[i] = plainlyFurniture
			continue
		}
		p.Open = append(p.Open, i)
		b, row := &p.Blocks[i], &p.Rows[i]
		owner, container := &p.Elements[b.Owner], p.Container(b)
		row.Page, row.Inside = page, owner.Enclosure
		p.describeBlock(&row.Block, i)
		p.describeTraits(&row.Is, &page, i)
		walk.describePlace(&row.Place, i)
		row.Section = p.describeSection(i)
		row.Previous, row.Next = p.describeNeighbour(b, i-1), p.describeNeighbour(b, i+1)
		row.Container, row.Outer = *p.elementRegion(container), *p.elementRegion(p.Elements[container].Up)
		row.Part, row.Card, row.Likewise = *p.elementRegion(owner.Part), *p.elementRegion(owner.Card), *p.groupRegion(b.Group)
	}
}

// plainlyFurniture is the score of a block that the networks are not asked about: a chance of 0.25%.
const plainlyFurniture = -6 * Unit

// isPlainlyFurniture settles about a fifth of the blocks by the class names around them. Navigation and footers need less evidence.
func (p *Page) isPlainlyFurniture(b *segment.Block) bool {
	const anywhere, inNavOrFooter = -5 * Unit, -2 * Unit // chances of 0.7% and 12%
	names := p.elementOdds[b.Owner].total
	return b.Prose == 0 && (names < anywhere || names < inNavOrFooter && p.Inside(b).Any(segment.IsNav|segment.IsFooter))
}

func (p *Page) describePage() (f pageFeatures) {
	for kind, odds := range p.scores.Kinds {
		f.Kinds[kind].Score, f.Kinds[kind].Chance = centred(odds, Unit/2), ratio(chance(odds), Certain)
	}
	prose := p.Prose(p.All())
	f.Prose, f.DensestShare = magnitude(prose)/4, ratio(p.Prose(p.Elements[p.Densest].Blocks), prose)/8
	return f
}

func (p *Page) describeBlock(f *blockFeatures, i int32) {
	b := &p.Blocks[i]
	n, box, siblings := b.Size, &p.Elements[b.Box], p.Elements[p.Container(b)].Blocks
	f.Size, f.WordLength = magnitude(n), magnitude(4*b.Chars/n)
	f.Linked, f.LinkedWithin, f.LinkedOut = ratio(b.Linked, n), ratio(b.LinkedWithin, n), ratio(b.LinkedOut, n)
	f.ClosingLink, f.InControls = magnitude(b.ClosingLink), ratio(b.InControls, n)
	f.Strong, f.Emphasised, f.Code = ratio(b.Strong, n), ratio(b.Emphasised, n), ratio(b.Code, n)
	f.Capitals, f.Numbers, f.Topical = ratio(b.Capitals, n), ratio(b.Numbers, n), ratio(b.Topical, n)
	f.Stops, f.Commas = magnitude(b.Stops), ratio(4*b.Commas, n)
	f.Prices, f.Dates, f.Images = magnitude(b.Prices), magnitude(b.Dates), magnitude(b.Images)
	f.Opening, f.Ending = uint8(b.Opening), uint8(b.Ending)
	f.Rank, f.Tag, f.HasClass = b.Rank, tagLevel(box.Tag), on(box.Own.Any(segment.HasClass))
	f.LikeTitle, f.LikeDescription = b.LikeTitle, b.LikeDescription
	f.Copies, f.SinceOriginal = magnitude(p.Blocks[b.Original].Copies), magnitude(i-b.Original)
	f.Wording, f.OpeningScore = wordingLevel(p.scores.Wording[i]), centred(p.openingOdds[i], Unit/8)

	names := &p.elementOdds[b.Owner]
	f.NamesTotal, f.NamesNear, f.NamesOwn = centred(names.total, Unit/4), centred(names.near, Unit/8), p.ownNamesLevel(b.Owner)
	f.NamesLowest, f.NamesHighest = centred(names.lowest, Unit/8), centred(names.highest, Unit/8)
	f.LikeSiblings = magnitude(p.Alike(box.Top))
	f.SiblingsBefore, f.SiblingsAfter = magnitude(i-siblings.First), magnitude(siblings.End-1-i)
}

// ownNamesLevel scores the names of an element and of the wrappers that hold nothing else.
func (p *Page) ownNamesLevel(element int32) uint8 {
	return centred(p.elementOdds[element].total-p.elementOdds[p.Elements[element].Up].total, Unit/8)
}

func (p *Page) describeTraits(f *traits, page *pageFeatures, i int32) {
	const word = segment.Word
	b := &p.Blocks[i]
	n, owner, box := b.Size, &p.Elements[b.Owner], &p.Elements[b.Box]
	f.Paragraph, f.Item = on(box.Own.Any(segment.IsParagraph)), on(box.Own.Any(segment.IsItem))
	f.Cell, f.Pre, f.Div = on(box.Own.Any(segment.IsCell)), on(box.Own.Any(segment.IsPre)), on(box.Tag == atom.Div)
	f.Heading, f.H1, f.H2, f.SharingBox = on(b.Rank > 0), on(b.Rank == 1), on(b.Rank == 2), on(box.Blocks.Len() > 1)
	f.InList, f.InNote = on(owner.Inside.Any(segment.IsList)), on(owner.Inside.Any(segment.NamedNote))

	f.EndingInStop, f.EndingInEllipsis = on(b.Ending == segment.FullStop), on(b.Ending == segment.Ellipsis)
	f.EndingInColon, f.EndingInQuestion = on(b.Ending == segment.Colon), on(b.Ending == segment.QuestionMark)
	f.EndingInQuote, f.EndingInDigit = on(b.Ending == segment.QuoteMark), on(b.Ending == segment.Digit)
	f.OpeningInLower, f.OpeningInSymbol = on(b.Opening == segment.Lower), on(b.Opening == segment.Symbol)
	f.OpeningInQuote, f.OpeningInIdeograph = on(b.Opening == segment.QuoteMark), on(b.Opening == segment.Ideograph)

	f.Tiny, f.Long, f.VeryLong, f.Prose = on(n <= 2*word), on(n >= 15*word), on(n >= 45*word), on(b.Prose > 0)
	f.AllLink, f.WithLink = on(b.Linked == n), on(b.Linked > 0)
	f.AllEmphasis, f.AllStrong = on(b.Emphasised == n), on(b.Strong == n && b.Rank == 0)
	label := n - b.ClosingLink // as in "Read also: <a>Ten ways to store rainwater</a>"
	f.LabelledLink = on(b.ClosingLink >= 4*word && 0 < label && label <= 4*word)
	f.Copy, f.CopiedProse = on(b.Original != i), on(b.Original != i && b.Prose > 0)
	f.Headline, f.BeforeHeadline = on(p.HasHeadline && i == p.Headline), on(i < p.Headline)
	f.BeforeLead, f.Lead = on(p.Headline < i && i < p.Lead), on(i == p.Lead)
	f.LastOfGroup, f.OnlyOfGroup = on(p.Groups[b.Group].Extent.End == i+1), on(p.Groups[b.Group].Blocks == 1)

	// These matter only on some kinds of page, so each is the chance of such a kind.
	when := func(trait bool, kind, other Kind) uint8 {
		return flag(trait) * max(page.Kinds[kind].Chance, page.Kinds[other].Chance)
	}
	inCard, card := owner.Card != 0, p.Elements[owner.Card].Blocks
	before, through := p.Before(card.First), p.Before(card.End)
	isTeaser, isOffer := inCard && through.Teasers > before.Teasers, inCard && through.Prices > before.Prices
	f.InCard, f.CardInArticle, f.CardInForum = on(inCard), when(inCard, Article, Article), when(inCard, Forum, Forum)
	f.TeaserInText, f.TeaserInList = when(isTeaser, Article, Forum), when(isTeaser, Listing, Collection)
	f.OfferInList, f.OfferInProduct = when(isOffer, Collection, Listing), when(isOffer, Product, Product)
	f.CommentInForum = when(owner.Inside.Any(segment.NamedComment), Forum, Forum)
	f.ReviewInProduct = when(owner.Inside.Any(segment.NamedReview), Product, Product)
	f.FragmentInArticle = when(b.Prose == 0, Article, Article)
}

// walk is what is known of a block's place from going through the blocks in order.
type walk struct {
	*Page
	// story is the smallest element that holds the headline and some paragraphs.
	story                segment.Span
	lastProse, nextProse int32
	// headings is the total score of the headings above the block.
	headings, worstHeadings, worstNames int32
}

func (p *Page) startWalk() walk {
	const someParagraphs = 80 * segment.Word
	story := &p.Elements[p.Blocks[p.Headline].Owner]
	for story.Parent >= 0 && p.Prose(segment.Span{First: p.Headline, End: story.Blocks.End}) < someParagraphs {
		story = &p.Elements[story.Parent]
	}
	return walk{Page: p, story: story.Blocks, lastProse: -1, nextProse: -1}
}

func (w *walk) advance(i int32) {
	w.headings += w.headingSteps[i]
	if i > w.Headline {
		w.worstHeadings, w.worstNames = min(w.worstHeadings, w.headings), min(w.worstNames, w.elementOdds[w.Blocks[i].Owner].total)
	}
	if i > 0 && w.Blocks[i-1].Prose > 0 {
		w.lastProse = i - 1
	}
	for w.nextProse <= i || w.nextProse < w.Len() && w.Blocks[w.nextProse].Prose == 0 {
		w.nextProse++
	}
}

func (w *walk) describePlace(f *placeFeatures, i int32) {
	b, lead, densest := &w.Blocks[i], &w.Blocks[w.Lead], &w.Elements[w.Densest]
	before, beforeHeadline, beforeLead := w.Before(i), w.Before(w.Headline), w.Before(min(w.Lead, i))
	prose := w.Prose(w.All())
	f.ProseBefore, f.FromHeadline = ratio(before.Prose, prose), offset(i-w.Headline)
	f.ProseFromHeadline = offset((before.Prose - beforeHeadline.Prose) / (8 * segment.Word))
	f.HeadingsFromHeadline = offset(before.Headings - beforeHeadline.Headings)
	f.FromDensest, f.InDensest = offset(densest.Blocks.Distance(i)), on(densest.Blocks.Holds(i))
	f.DepthFromDensest = offset(w.Elements[b.Owner].Depth - densest.Depth)
	f.SinceProse, f.UntilProse = magnitude(i-w.lastProse), magnitude(w.nextProse-i)
	f.HeadingsScore, f.WorstHeadingsScore = centred(w.headings, Unit/8), centred(w.worstHeadings, Unit/8)
	f.WorstNamesScore = centred(w.worstNames, Unit/4)
	f.InStory, f.InLeadContainer = on(w.story.Holds(i)), on(w.Elements[w.Container(lead)].Blocks.Holds(i))
	f.LikeLead, f.FromLead = on(b.Group == lead.Group), offset(i-w.Lead)
	f.TeasersSinceLead, f.FieldsSinceLead = magnitude(before.Teasers-beforeLead.Teasers), magnitude(before.Fields-beforeLead.Fields)
	f.ProseSinceLead = ratio(before.Prose-beforeLead.Prose, before.Size-beforeLead.Size)
	f.SharedWithHeadline = ratio(w.Prose(w.Elements[w.Common(b, w.Headline)].Blocks), prose)
	f.SharedWithLead = ratio(w.Prose(w.Elements[w.Common(b, w.Lead)].Blocks), prose)
	f.CopiedFromAnotherGroup = on(w.Blocks[b.Original].Group != b.Group)
}

func (p *Page) describeSection(i int32) sectionFeatures {
	index := p.Blocks[i].Section
	if index < 0 {
		return sectionFeatures{HeadingScore: centred(0, 1)}
	}
	blocks := p.Sections[index].Blocks
	heading, n := &p.Blocks[blocks.First], p.Size(blocks)
	return sectionFeatures{
		Rank: heading.Rank + 1, FromHeading: magnitude(i - blocks.First), HeadingScore: centred(p.sectionOdds[index], Unit/8),
		HeadingLinked: ratio(heading.Linked, heading.Size), HeadingTopical: ratio(heading.Topical, heading.Size),
		Size: magnitude(n), Linked: ratio(p.Linked(blocks), n), Wording: wordingLevel(p.wordingOver(blocks) / n),
	}
}

func (p *Page) describeNeighbour(of *segment.Block, i int32) neighbourFeatures {
	if !p.All().Holds(i) {
		return neighbourFeatures{}
	}
	b := &p.Blocks[i]
	box := &p.Elements[b.Box]
	return neighbourFeatures{
		Size: magnitude(b.Size), Linked: ratio(b.Linked, b.Size), Wording: wordingLevel(p.scores.Wording[i]),
		Tag: tagLevel(box.Tag), Depth: offset(box.Depth - p.Elements[of.Box].Depth),
	}
}
