package segment

import "golang.org/x/net/html/atom"

// Marks is a set of things that an element is, by its tag, role or names.
type Marks uint64

// Any reports whether m has any of the others.
func (m Marks) Any(others Marks) bool { return m&others != 0 }

// The marks up to EnclosingMarks are features of every block inside the element.
const (
	IsNav Marks = 1 << iota
	IsAside
	IsFooter
	IsHeader
	IsMain
	IsArticle
	IsForm
	IsItem
	IsTable
	IsFigure
	IsQuote
	IsDetails
	IsControl
	IsDialog

	NamedNav
	NamedSide
	NamedFooter
	NamedHeader
	NamedComment
	NamedRelated
	NamedPromo
	NamedShare
	NamedByline
	NamedCaption
	NamedBody
	NamedPost
	NamedProduct
	NamedReview
	NamedHidden
	NamedQuestion

	IsLink
	IsStrong
	IsEmphasis
	IsCode
	IsPre
	IsHeading
	IsParagraph
	IsList
	IsCell
	IsTime
	IsImage
	IsField
	NamedNote
	HasClass
	// IsMenu is set on an element that is read as one block of links.
	IsMenu
	// Breaks is set on elements that end one block of text and start another.
	Breaks

	EnclosingMarks = 30

	Landmarks      = IsNav | IsAside | IsFooter | IsDialog
	NamedFurniture = NamedNav | NamedSide | NamedFooter | NamedRelated | NamedPromo | NamedShare
)

// TagMarks returns the marks that a tag gives its element.
func TagMarks(tag atom.Atom) Marks {
	switch tag {
	case atom.Div, atom.Section, atom.Body, atom.Center, atom.Address, atom.Hr, atom.Hgroup, atom.Fieldset, atom.Legend,
		atom.Tr, atom.Tbody, atom.Thead, atom.Tfoot, atom.Caption, atom.Summary, atom.Dt, atom.Dd:
		return Breaks
	case atom.P:
		return Breaks | IsParagraph
	case atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
		return Breaks | IsHeading
	case atom.Ul, atom.Ol, atom.Dl, atom.Menu:
		return Breaks | IsList
	case atom.Li:
		return Breaks | IsItem
	case atom.Table:
		return Breaks | IsTable
	case atom.Td, atom.Th:
		return Breaks | IsCell
	case atom.Pre:
		return Breaks | IsPre | IsCode
	case atom.Nav:
		return Breaks | IsNav
	case atom.Aside:
		return Breaks | IsAside
	case atom.Footer:
		return Breaks | IsFooter
	case atom.Header:
		return Breaks | IsHeader
	case atom.Main:
		return Breaks | IsMain
	case atom.Article:
		return Breaks | IsArticle
	case atom.Form:
		return Breaks | IsForm
	case atom.Figure:
		return Breaks | IsFigure
	case atom.Figcaption:
		return Breaks | NamedCaption
	case atom.Blockquote:
		return Breaks | IsQuote
	case atom.Details:
		return Breaks | IsDetails
	case atom.Dialog:
		return Breaks | IsDialog
	case atom.Button, atom.Label:
		return IsControl
	case atom.Select, atom.Textarea, atom.Input:
		return IsControl | IsField
	case atom.B, atom.Strong:
		return IsStrong
	case atom.I, atom.Em, atom.Small, atom.Cite:
		return IsEmphasis
	case atom.Code, atom.Kbd, atom.Samp, atom.Tt, atom.Var:
		return IsCode
	case atom.Time:
		return IsTime
	case atom.Img:
		return IsImage
	}
	return 0
}

// RoleMarks returns the marks that an ARIA role gives its element.
func RoleMarks(role string) Marks {
	switch role {
	case "navigation", "menu", "menubar", "search":
		return IsNav
	case "complementary":
		return IsAside
	case "contentinfo":
		return IsFooter
	case "banner":
		return IsHeader
	case "main":
		return IsMain
	case "article":
		return IsArticle
	case "dialog", "alertdialog":
		return IsDialog
	case "button", "tab", "option":
		return IsControl
	case "note", "alert", "tabpanel", "doc-footnote", "doc-endnotes", "doc-endnote":
		return NamedNote
	}
	return 0
}

// nameMarks sorts the words of class names and ids into families. The lexicon
// knows far more words, but only as for or against; a family lets the networks
// learn that comments, say, are the content of a forum and not of an article.
func nameMarks(word []byte) Marks {
	switch string(word) {
	case "nav", "navbar", "navigation", "menu", "submenu", "breadcrumb", "breadcrumbs", "pagination", "pager", "toc", "toolbar",
		"filter", "filters", "facet", "facets", "refinement", "refinements":
		return NamedNav
	case "sidebar", "side", "aside", "rail", "secondary":
		return NamedSide
	case "footer", "foot", "copyright", "legal", "disclaimer", "disclosure", "colophon":
		return NamedFooter
	case "header", "masthead", "hero", "topbar", "intro", "lead", "teaser", "standfirst", "subtitle", "dek":
		return NamedHeader
	case "comment", "comments", "commentlist", "respond", "reply", "replies", "disqus", "kommentar", "kommentare", "discussion":
		return NamedComment
	case "related", "recommended", "recommend", "recommendations", "similar", "popular", "trending", "recent", "latest", "more",
		"next", "prev", "previous", "upsell", "upsells", "recirc", "relatedposts":
		return NamedRelated
	case "ad", "ads", "advert", "advertisement", "sponsor", "sponsored", "promo", "cta", "newsletter", "subscribe", "subscription",
		"signup", "cookie", "cookies", "consent", "gdpr", "modal", "popup", "login", "paywall":
		return NamedPromo
	case "share", "sharing", "social", "sharedaddy", "follow", "actions":
		return NamedShare
	case "author", "byline", "bio", "meta", "date", "tags", "signature", "profile", "user", "postprofile":
		return NamedByline
	case "caption", "credit", "credits", "gallery", "figcaption":
		return NamedCaption
	case "entry", "article", "story", "prose", "richtext", "rte", "markdown", "wysiwyg", "description", "articlebody":
		return NamedBody
	case "post", "message", "thread", "topic", "answer", "postbody", "forum":
		return NamedPost
	case "product", "products", "card", "cards", "tile", "collection", "results", "listing":
		return NamedProduct
	case "review", "reviews", "testimonial", "testimonials", "rating", "carousel", "slider", "swiper", "slick":
		return NamedReview
	case "hidden", "hide", "sr", "visually", "mobile", "tooltip", "dropdown":
		return NamedHidden
	case "faq", "faqs", "accordion", "tab", "tabs", "collapse", "toggle", "specs", "specifications":
		return NamedQuestion
	case "admonition", "warning", "caution", "danger", "note", "tip", "important", "footnote", "footnotes", "tabpanel":
		return NamedNote
	}
	return 0
}

// headingRank returns 1 to 6 for a heading, and else 0.
func headingRank(tag atom.Atom) uint8 {
	switch tag {
	case atom.H1:
		return 1
	case atom.H2:
		return 2
	case atom.H3:
		return 3
	case atom.H4:
		return 4
	case atom.H5:
		return 5
	case atom.H6:
		return 6
	}
	return 0
}
