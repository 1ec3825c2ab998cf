package segment

// Vocabulary is a set of words: a Bloom filter with one hash.
type Vocabulary struct {
	bits  [128]uint64
	words int32
}

// Add adds some tokens.
func (v *Vocabulary) Add(tokens []uint32) {
	for _, t := range tokens {
		v.bits[t>>6%128] |= 1 << (t % 64)
	}
	v.words += int32(len(tokens))
}

// Count returns 1 if the token is in the set, and else 0.
func (v *Vocabulary) Count(token uint32) int32 {
	return int32(v.bits[token>>6%128] >> (token % 64) & 1)
}

// AppendTokens appends a token for each of the first words of text.
func AppendTokens(tokens []uint32, text string) []uint32 {
	const maxBytes = 1000
	b := Block{tokens: Span{First: int32(len(tokens))}}
	text = trimSpace(text[:min(len(text), maxBytes)])
	if text == "" {
		return tokens
	}
	return b.scan(text, tokens)
}

func (p *Page) readTopic(topic Topic) {
	const maxTypes = 65
	p.title, p.description = Vocabulary{}, Vocabulary{}
	tokens := AppendTokens(p.TopicTokens[:0], topic.Title)
	p.title.Add(tokens)
	tokens = AppendTokens(tokens, topic.Description)
	p.description.Add(tokens[p.title.words:])
	words := len(tokens)
	for _, name := range topic.Types[:min(len(topic.Types), maxTypes)] {
		tokens = AppendTokens(tokens, name)
	}
	// A declared type weighs more than a word, so it gets several tokens.
	for _, t := range tokens[words:] {
		tokens = append(tokens, token(mix(t, 1)), token(mix(t, 2)), token(mix(t, 3)))
	}
	p.TopicTokens = tokens
}

func (p *Page) compareWithTopic(b *Block) {
	const shortestDescription = 8
	var inTitle, inDescription, telling int32
	for _, word := range p.Tokens(b) {
		title, description := p.title.Count(word), p.description.Count(word)
		inTitle, inDescription = inTitle+title, inDescription+description
		telling += (title | description) & int32(word/Telling)
	}
	words := b.tokens.Len()
	b.LikeTitle = Ratio(2*min(inTitle, p.title.words), words+p.title.words)
	b.LikeDescription = Ratio(min(inDescription, p.description.words), max(p.description.words, words, shortestDescription))
	b.Topical = b.Size * telling / max(words, 1)
}

// findHeadline takes the block that is most like the title, with a bonus for a heading and a penalty for a link.
func (p *Page) findHeadline() {
	const enough, topHeading, otherHeading, link = 24, 40, 12, -14
	p.Headline, p.HasHeadline = 0, false
	best := int32(enough)
	for i := range p.Len() {
		b := &p.Blocks[i]
		points := int32(b.LikeTitle)
		if b.Rank == 1 {
			points += topHeading
		} else if b.Rank > 0 {
			points += otherHeading
		}
		if b.Linked > 0 {
			points += link
		}
		if points > best {
			best, p.Headline, p.HasHeadline = points, i, true
		}
	}
}

// findLead prefers the paragraph that the description quotes, and else takes the first after the headline.
func (p *Page) findLead() {
	const shortestLead, quoted = 15 * Word, Levels / 2
	p.Lead = p.Headline
	best := uint8(0)
	for i := p.Headline; i < p.Len(); i++ {
		if b := &p.Blocks[i]; b.Prose >= shortestLead && !p.Inside(b).Any(Landmarks|IsFigure|NamedCaption) {
			if likeness := max(b.LikeDescription, quoted); likeness > best {
				best, p.Lead = likeness, i
			}
		}
	}
}
