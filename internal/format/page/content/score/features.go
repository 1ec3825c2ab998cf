package score

import (
	"fmt"
	"reflect"
	"unsafe"

	"github.com/safefetch/safefetch/internal/format/page/content/segment"
)

// Row is what the networks see of one block. Each feature is a byte below segment.Levels, on one of the scales
// of levels.go. A model's header lists the features by name, so after a change here the old model is refused.
type Row struct {
	Block   blockFeatures
	Is      traits
	Page    pageFeatures
	Inside  [segment.EnclosingMarks]uint8
	Place   placeFeatures
	Section sectionFeatures

	Previous, Next                         neighbourFeatures
	Container, Outer, Part, Card, Likewise regionFeatures

	// Second is seen only by the second network.
	Second secondFeatures
	_      [Features - FirstFeatures - int(unsafe.Sizeof(secondFeatures{}))]uint8
}

const (
	// Features is the length of a Row, a multiple of 64.
	Features = 320
	// FirstFeatures is how many of them the first network sees.
	FirstFeatures = 261
)

// Levels returns the row as the networks read it.
func (r *Row) Levels() *[Features]uint8 { return (*[Features]uint8)(unsafe.Pointer(r)) }

type blockFeatures struct {
	Size, Linked, ClosingLink, OpeningScore, LinkedWithin, LinkedOut, Strong, Emphasised uint8
	Code, InControls, Capitals, Numbers, Topical, Stops, Commas, Prices, Dates, Images   uint8
	WordLength, Opening, Ending, Rank, Tag, HasClass, LikeTitle, LikeDescription         uint8
	Copies, SinceOriginal, Wording                                                       uint8
	// These are the lexicon's scores for the class names around it.
	NamesTotal, NamesNear, NamesLowest, NamesHighest, NamesOwn uint8
	LikeSiblings, SiblingsBefore, SiblingsAfter                uint8
}

// traits spell out the cases that a network could not easily read off a scale.
type traits struct {
	Paragraph, Item, Cell, Pre, Div, Heading, H1, H2, InList, InNote, SharingBox                  uint8
	EndingInStop, EndingInEllipsis, EndingInColon, EndingInQuestion, EndingInQuote, EndingInDigit uint8
	OpeningInLower, OpeningInSymbol, OpeningInQuote, OpeningInIdeograph                           uint8
	Tiny, Long, VeryLong, Prose, AllLink, WithLink, AllEmphasis, AllStrong, LabelledLink          uint8
	Copy, CopiedProse, Headline, BeforeHeadline, BeforeLead, Lead, InCard                         uint8
	TeaserInText, TeaserInList, OfferInList, OfferInProduct, CardInArticle, CardInForum           uint8
	CommentInForum, ReviewInProduct, FragmentInArticle, LastOfGroup, OnlyOfGroup                  uint8
}

// pageFeatures are coarse, or the networks would learn pages by heart.
type pageFeatures struct {
	Kinds               [Kinds]struct{ Score, Chance uint8 }
	Prose, DensestShare uint8
}

type placeFeatures struct {
	ProseBefore, FromHeadline, ProseFromHeadline, HeadingsFromHeadline uint8
	FromDensest, InDensest, DepthFromDensest, SinceProse, UntilProse   uint8
	// The worst scores are the lowest since the headline: what follows "Comments" or a footer is rarely content.
	HeadingsScore, WorstHeadingsScore, WorstNamesScore         uint8
	InStory, InLeadContainer, LikeLead, FromLead               uint8
	TeasersSinceLead, ProseSinceLead, FieldsSinceLead          uint8
	SharedWithHeadline, SharedWithLead, CopiedFromAnotherGroup uint8
}

type sectionFeatures struct {
	Rank, FromHeading, HeadingScore, HeadingLinked, HeadingTopical, Size, Linked, Wording uint8
}

type neighbourFeatures struct{ Size, Linked, Wording, Tag, Depth uint8 }

// regionFeatures describe several blocks together: those of an element, or of a group.
type regionFeatures struct {
	SizeShare, ProseShare, Blocks, MeanSize, Linked, Prose, Wording, Topical uint8
	Repeated, Images, Dates, Prices, Teasers, Fields, FromHeadline           uint8
	// An element has the score of its names, the number of its like siblings, and its headings.
	// A group has the share of the page that it spans, its share of that span, and its full stops.
	NamesOrSpan, SiblingsOrDensity, HeadingsOrStops uint8
}

// secondFeatures sum up the first network's scores. "Content" is the size of text weighted by its chance.
type secondFeatures struct {
	PageContent, BestFit, LeadingShare, LinkedShare, ProseShare, DoubtShare uint8
	Score, Previous, Next, SecondPrevious, SecondNext                       uint8
	ContentBefore, ContentAfter, OwnContent                                 uint8
	FromBest, InBest, FromLeading, AmidLeading, InLeading, DepthFromLeading uint8
	Cohesion                                                                uint8
	Behind, Ahead                                                           sideFeatures
	WorseSide                                                               uint8

	Likewise, Container, Outer, Outermost, Part, Card, Cards, Section peerFeatures
	HeadingScore, OriginalScore                                       uint8
}

type sideFeatures struct{ Near, Far, Lines, Gap, Climbs uint8 }

// peerFeatures say how the other blocks of a region fare, and what share of the content the region is.
type peerFeatures struct{ Chance, Share uint8 }

// appendFeatureNames appends names such as "Place.FromHeadline", in the order of the bytes of t.
func appendFeatureNames(names []string, prefix string, t reflect.Type) []string {
	switch t.Kind() {
	case reflect.Struct:
		for field := range t.Fields() {
			names = appendFeatureNames(names, prefix+"."+field.Name, field.Type)
		}
	case reflect.Array:
		for i := range t.Len() {
			names = appendFeatureNames(names, fmt.Sprint(prefix, i), t.Elem())
		}
	default:
		names = append(names, prefix[1:])
	}
	return names
}
