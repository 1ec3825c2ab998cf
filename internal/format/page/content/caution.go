package content

import "slices"

// The model knows only pages like those it learnt from, and a missing paragraph
// costs a reader more than an extra one. The rules here overrule it where it
// would drop text without a reason that a person would accept.

const (
	// A simple page has few distinct paths of tags and classes, and few classes or
	// little text. A content management system makes several times as many.
	simplePaths   = 28
	simpleClasses = 10
	tinyText      = 2 * 200
	// longText is the size of a text that is longer than nearly all the model has seen.
	longText = 2 * 12_000
)

func (b *block) mostlyLinks() bool { return 3*(b.tally[linked]+b.controlled) > 2*b.tally[size] }

// readsAsChrome reports whether the lexicon knows the block's words from menus, notices and the like.
func (b *block) readsAsChrome() bool {
	return b.tally[wording] < -Unit/wordingUnit*b.tally[size]
}

// marksBelow returns the marks of the block's ancestors that lie inside the container.
func (p *Page) marksBelow(container int32, b *block) (found marks) {
	for e := b.owner; e > container; e = p.elements[e].parent {
		found |= p.elements[e].own
	}
	return found
}

// framing reports whether the marks are those of the site's own navigation or footer.
func (m marks) framing() bool {
	return m&isNav != 0 || m&isFooter != 0 && m&(isArticle|isMain|isQuote|isFigure|namedNote) == 0
}

// isSimple reports whether the page is tiny, or looks written by hand.
func (p *Page) isSimple() bool {
	return len(p.groups) <= simplePaths && (p.classes <= simpleClasses || p.over(p.all(), size) <= tinyText)
}

// keepSimplePage keeps every block of a simple page unless it is navigation or
// a footer, or the model rejects it and two things speak against it.
func (p *Page) keepSimplePage() {
	var text, links, inMain, inArticle int32
	body := span{first: int32(len(p.blocks))} // from the first paragraph or the headline to the last paragraph
	for i := range int32(len(p.blocks)) {
		b := &p.blocks[i]
		inside, n := p.elements[b.owner].inside, b.tally[size]
		if inside.framing() {
			continue
		}
		if b.rank == 0 {
			text, links = text+n, links+b.tally[linked]
		}
		inMain += n * int32(flag(inside&isMain != 0))
		inArticle += n * int32(flag(inside&isArticle != 0))
		if p.headlined && i == p.headline || b.tally[prose] > 0 && (p.keep[i] || inside&(isAside|namedChrome) == 0) {
			body = span{min(body.first, i), i + 1}
		}
	}
	if text == 0 {
		p.set(p.all(), true)
		return
	}
	if body.len() <= 0 {
		body = p.all()
	}
	for i := range int32(len(p.blocks)) {
		b := &p.blocks[i]
		inside := p.elements[b.owner].inside
		if inside.framing() {
			// An unclosed nav can swallow an article.
			p.keep[i] = p.keep[i] && inside&isNav != 0 && p.over(p.all(), size) > 3*text && (b.tally[prose] > 0 || p.over(p.all(), prose) == 0 && inside&isMain != 0)
			continue
		}
		apart := inside&(isAside|isDialog|namedChrome|namedComment) != 0 && inside&namedNote == 0
		linksOnly := b.mostlyLinks() && b.tally[linked] > 0 && (2*links < text || i < body.first)
		outside := inside&(isMain|isArticle) == 0 && 2*max(inMain, inArticle) > text
		// The more a page is like those that the model knows, the more its word counts.
		condemned := 2*len(p.groups) > simplePaths && p.chances[i] < certain/16 && !body.holds(i)
		against := flag(condemned) + flag(apart) + flag(linksOnly) + flag(outside) + flag(b.readsAsChrome() && (2*links < text || apart)) +
			flag(i < body.first && (apart || linksOnly)) + flag(i >= body.end && apart && inside&(isMain|isArticle) == 0)
		p.keep[i] = p.keep[i] || against < 2 || inside&isPre != 0 || inside&(isCell|isDetails|namedNote) != 0 && !apart && !outside && i > body.first
	}
}

// fillGaps keeps what stands between two kept paragraphs of the main text,
// unless there is evidence against it.
func (p *Page) fillGaps() {
	last := int32(-1)
	for i := range int32(len(p.blocks)) {
		b := &p.blocks[i]
		if !p.keep[i] || b.tally[prose] == 0 {
			continue
		}
		if last >= 0 && i > last+1 && p.blocks[last].group == b.group {
			shared := p.sharedWith(b, last)
			siblings := p.container(b) == shared && p.container(&p.blocks[last]) == shared
			for between := last + 1; between < i; between++ {
				p.keep[between] = p.keep[between] || p.fitsBetween(between, shared, siblings)
			}
		}
		last = i
	}
}

// fitsBetween judges a rejected block between two paragraphs in the shared
// element. Only structures get the benefit of the doubt unless the paragraphs
// are siblings, since what parts two posts or cards is rarely content.
func (p *Page) fitsBetween(i, shared int32, siblings bool) bool {
	b := &p.blocks[i]
	found := p.marksBelow(shared, b)
	switch {
	case found&isPre != 0:
		return true
	case siblings && found&(isList|isFigure) != 0 && found&(hasClass|landmarks|namedChrome|isForm) == 0:
		return true // authors write these bare, while templates give theirs a class
	case found.framing() || found&(isDialog|isForm) != 0 || b.mostlyLinks() && found&isCell == 0:
		return siblings && p.chances[i] >= certain/3
	case found&(isAside|namedChrome) != 0 && found&namedNote == 0:
		return siblings && (p.chances[i] >= certain/3 || b.tally[prose] > 0 && b.tally[wording] > 0 && found&isAside == 0 && p.elements[b.box].own&isParagraph != 0)
	case !siblings:
		return found&(isCell|isDetails|namedNote) != 0 && p.chances[i] >= certain/8
	}
	bare := p.elements[b.box].parent == shared && p.elements[b.box].own&isParagraph != 0
	return found&(isCell|isList|isDetails|isQuote|namedNote) != 0 || bare && !b.readsAsChrome() || p.chances[i] >= certain/4
}

// keepEnding keeps the notes, code, quotes, references and the like that close a text. They
// have no paragraph after them, so fillGaps does not see them.
func (p *Page) keepEnding() {
	last := p.all().end - 1
	for last >= 0 && (!p.keep[last] || p.blocks[last].tally[prose] == 0) {
		last--
	}
	if last < 0 {
		return
	}
	container := p.container(&p.blocks[last])
	for i := last + 1; i < p.elements[container].blocks.end; i++ {
		b := &p.blocks[i]
		if p.keep[i] || b.rank > 0 {
			continue
		}
		found := p.marksBelow(container, b)
		isAuthored := found&(isPre|isDetails|namedNote) != 0 || found&(isQuote|isCell|isList|isFigure) != 0 && found&(hasClass|isAside) == 0
		// A bare list of links is the author's sources, but a lone link leads on.
		isTeaser := b.mostlyLinks() && found&isList == 0
		if !isAuthored || found.framing() || found&(isDialog|isForm|namedChrome|namedComment) != 0 || isTeaser {
			return
		}
		p.keep[i] = true
	}
}

// keepNameAndPrice keeps the headline of a page that is no article, and the price
// under a product's. Labels often omit them, but a reader comes for them.
func (p *Page) keepNameAndPrice() {
	if !p.headlined || p.blocks[p.headline].rank != 1 || p.kinds[Article] > 0 {
		return
	}
	p.keep[p.headline] = true
	if p.kinds[Product] < slices.Max(p.kinds[:]) {
		return
	}
	for i := p.headline + 1; i < min(p.headline+15, p.all().end); i++ {
		if p.blocks[i].tally[prices] > 0 {
			p.keep[i] = true
			return
		}
	}
}

// keepReference keeps the whole of a manual, a book or a page of documentation,
// with its indexes, tables and one-line entries.
func (p *Page) keepReference() {
	blocks := p.elements[p.best].blocks
	kept := p.kept(blocks)
	if kept == 0 || kept < longText && p.kinds[Documentation] < -Unit {
		return
	}
	// The model may have stopped short of an appendix, but it knows where a text starts.
	for !p.keep[blocks.first] {
		blocks.first++
	}
	for !p.keep[blocks.end-1] && (p.blocks[blocks.end-1].tally[prose] == 0 || p.blocks[blocks.end-1].readsAsChrome()) {
		blocks.end--
	}
	for i := blocks.first; i < blocks.end; i++ {
		b := &p.blocks[i]
		found := p.marksBelow(p.best, b)
		p.keep[i] = p.keep[i] || found&(isNav|isFooter|isForm|isControl) == 0 && (found&(isAside|namedChrome|namedComment) == 0 || p.chances[i] >= certain/8)
	}
}
