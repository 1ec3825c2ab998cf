package content

import (
	"strings"

	"github.com/safefetch/safefetch/internal/format/page/content/segment"
)

// keepRecipe keeps the visible blocks that spell out the ingredients and steps that the page declares.
func (s *selection) keepRecipe() {
	if len(s.about.Recipe) == 0 {
		return
	}
	var recipe segment.Vocabulary
	var tokens []uint32
	for _, line := range s.about.Recipe {
		for sentence := range strings.SplitSeq(line, ". ") { // only the start of a text gets tokens
			tokens = segment.AppendTokens(tokens[:0], sentence)
			recipe.Add(tokens)
		}
	}
	matches := func(b *block) bool {
		var found int32
		for _, token := range s.Tokens(b) {
			found += recipe.Count(token)
		}
		return found > 0 && 10*int(found) >= 9*len(s.Tokens(b)) && !isNavOrSiteFooter(s.Inside(b))
	}
	// A word or two, such as "80 g" in a box of its own, count only near a longer match.
	const longer, before, after = 3, 12, 4
	for i := range s.Len() {
		if b := &s.Blocks[i]; len(s.Tokens(b)) >= longer && !isMostlyLinks(b) && matches(b) {
			for j := max(i-before, 0); j < min(i+after, s.Len()); j++ {
				s.keep[j] = s.keep[j] || matches(&s.Blocks[j])
			}
		}
	}
}
