package content

import "github.com/safefetch/safefetch/internal/format/page/content/segment"

// A simple page has few distinct paths of tags and classes, and few classes or
// little text. A content management system makes several times as many.
const (
	simpleGroups  = 28
	simpleClasses = 10
	tinyText      = 200 * word
)

// isSimple reports whether the page is tiny, or looks written by hand. The model has seen few such pages.
func (s *selection) isSimple() bool {
	return s.paths() <= simpleGroups && (s.Classes+s.Menus <= simpleClasses || s.Size(s.All()) <= tinyText)
}

// paths counts the distinct paths of tags and classes, guessing at one more within each menu.
func (s *selection) paths() int32 { return int32(len(s.Groups)) + s.Menus }

// simpleSurvey describes a simple page without its navigation and footer.
type simpleSurvey struct {
	// These are sizes: of the text other than headings, its links, and what is in main and article elements.
	text, links, inMain, inArticle int32
	// body runs from the first paragraph or the headline to the last paragraph.
	body span
}

func (s *selection) surveySimplePage() simpleSurvey {
	page := simpleSurvey{body: span{First: s.Len()}}
	for i := range s.Len() {
		b := &s.Blocks[i]
		inside := s.Inside(b)
		if isNavOrSiteFooter(inside) {
			continue
		}
		if b.Rank == 0 {
			page.text, page.links = page.text+b.Size, page.links+b.Linked
		}
		page.inMain += b.Size * howMany(inside.Any(segment.IsMain))
		page.inArticle += b.Size * howMany(inside.Any(segment.IsArticle))
		isParagraph := b.Prose > 0 && (s.keep[i] || !inside.Any(segment.IsAside|segment.NamedFurniture))
		if isParagraph || s.HasHeadline && i == s.Headline {
			page.body = span{First: min(page.body.First, i), End: i + 1}
		}
	}
	if page.body.Len() <= 0 {
		page.body = s.All()
	}
	return page
}

// keepSimplePage keeps every block of a status page, a directory index or the like, unless
// it is navigation or a footer, or the model rejects it and two things speak against it.
func (s *selection) keepSimplePage() {
	page := s.surveySimplePage()
	if page.text == 0 {
		s.set(s.All(), true)
		return
	}
	// An unclosed nav can swallow an article.
	frameIsMostOfPage := s.Size(s.All()) > 3*page.text
	for i := range s.Len() {
		b := &s.Blocks[i]
		inside := s.Inside(b)
		if !isNavOrSiteFooter(inside) {
			s.keep[i] = s.keep[i] || !s.isSimpleFurniture(i, &page)
			continue
		}
		isText := b.Prose > 0 || s.Prose(s.All()) == 0 && inside.Any(segment.IsMain)
		s.keep[i] = s.keep[i] && inside.Any(segment.IsNav) && frameIsMostOfPage && isText
	}
}

func (s *selection) isSimpleFurniture(i int32, page *simpleSurvey) bool {
	const apart = segment.IsAside | segment.IsDialog | segment.NamedFurniture | segment.NamedComment
	b := &s.Blocks[i]
	inside := s.Inside(b)
	inLandmark, beforeBody := inside.Any(segment.IsMain|segment.IsArticle), i < page.body.First
	pageIsText := 2*page.links < page.text

	isApart := inside.Any(apart) && !inside.Any(segment.NamedNote)
	isOutside := !inLandmark && 2*max(page.inMain, page.inArticle) > page.text
	isAuthored := inside.Any(segment.IsCell|segment.IsDetails|segment.NamedNote) && !isApart && !isOutside && i > page.body.First
	if isAuthored || inside.Any(segment.IsPre) {
		return false
	}
	isLinks := isMostlyLinks(b) && b.Linked > 0 && (pageIsText || beforeBody)
	// The more a page is like those that the model knows, the more its word counts.
	isRejected := 2*s.paths() > simpleGroups && s.Chances[i] < oneIn16 && !page.body.Holds(i)
	hasStockWords := s.readsAsFurniture(i) && (pageIsText || isApart)
	isLikeHeader := beforeBody && (isApart || isLinks)
	isLikeFooter := i >= page.body.End && isApart && !inLandmark
	return howMany(isApart, isOutside, isLinks, isRejected, hasStockWords, isLikeHeader, isLikeFooter) >= 2
}
