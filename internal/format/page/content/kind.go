package content

import (
	"slices"
	"strings"

	"github.com/safefetch/safefetch/internal/format/page/content/score"
	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// Log odds that a page is an article. They are high because most pages that the lexicon has seen are.
const likelyArticle, clearArticle = score.Unit, 2 * score.Unit

// isArticle reports whether the page is a text, and not a shop's, a firm's or an index.
func (s *selection) isArticle() bool {
	return s.product == nil && s.Kinds[score.Article] > likelyArticle && !s.isDeclaredIndex
}

// isDocumentation reports whether the page is likely a manual's, or is not an article and documentation beats every other kind.
func (s *selection) isDocumentation() bool {
	rival := max(s.Kinds[score.Forum], s.Kinds[score.Product], s.Kinds[score.Collection], s.Kinds[score.Listing], s.Kinds[score.Service])
	return s.Kinds[score.Documentation] >= -score.Unit || s.Kinds[score.Documentation] > rival && s.Kinds[score.Article] < 0
}

// isIndex reports whether the page may well be a list of other pages or of products.
func (s *selection) isIndex() bool {
	const leastOdds = -3 * score.Unit
	return s.isDeclaredIndex || max(s.Kinds[score.Listing], s.Kinds[score.Collection]) > max(s.Kinds[score.Service], leastOdds)
}

// declaresIndex reads the page's schema.org types, and the classes that WordPress and its like give the body.
func (s *selection) declaresIndex() bool {
	class := tree.Attr(s.Elements[0].Node, "class")
	return slices.Contains(s.about.SchemaTypes, "CollectionPage") || slices.Contains(s.about.SchemaTypes, "SearchResultsPage") ||
		tree.HasWord(class, "archive") || tree.HasWord(class, "search-results")
}

func (s *selection) declaresArticle() bool {
	return slices.ContainsFunc(s.about.SchemaTypes, func(name string) bool {
		return strings.HasSuffix(name, "Article") || name == "BlogPosting"
	})
}
