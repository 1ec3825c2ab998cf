package content

import "golang.org/x/net/html/atom"

// marks is a set of things that an element is, by its tag, role or names.
type marks uint64

// The marks up to enclosingMarks are features of every block inside the element.
const (
	isNav marks = 1 << iota
	isAside
	isFooter
	isHeader
	isMain
	isArticle
	isForm
	isItem
	isTable
	isFigure
	isQuote
	isDetails
	isControl
	isDialog

	namedNav
	namedSide
	namedFooter
	namedHeader
	namedComment
	namedRelated
	namedPromo
	namedShare
	namedByline
	namedCaption
	namedBody
	namedPost
	namedProduct
	namedReview
	namedHidden
	namedQuestion

	isLink
	isStrong
	isEmphasis
	isCode
	isPre
	isHeading
	isParagraph
	isList
	isCell
	isTime
	isImage
	isField
	namedNote
	hasClass
	// breaks is set on elements that end one block of text and start another.
	breaks

	enclosingMarks = 30

	landmarks   = isNav | isAside | isFooter | isDialog
	namedChrome = namedNav | namedSide | namedFooter | namedRelated | namedPromo | namedShare
)

func tagMarks(tag atom.Atom) marks {
	switch tag {
	case atom.Div, atom.Section, atom.Body, atom.Center, atom.Address, atom.Hr, atom.Hgroup, atom.Fieldset, atom.Legend,
		atom.Tr, atom.Tbody, atom.Thead, atom.Tfoot, atom.Caption, atom.Summary, atom.Dt, atom.Dd:
		return breaks
	case atom.P:
		return breaks | isParagraph
	case atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
		return breaks | isHeading
	case atom.Ul, atom.Ol, atom.Dl, atom.Menu:
		return breaks | isList
	case atom.Li:
		return breaks | isItem
	case atom.Table:
		return breaks | isTable
	case atom.Td, atom.Th:
		return breaks | isCell
	case atom.Pre:
		return breaks | isPre | isCode
	case atom.Nav:
		return breaks | isNav
	case atom.Aside:
		return breaks | isAside
	case atom.Footer:
		return breaks | isFooter
	case atom.Header:
		return breaks | isHeader
	case atom.Main:
		return breaks | isMain
	case atom.Article:
		return breaks | isArticle
	case atom.Form:
		return breaks | isForm
	case atom.Figure:
		return breaks | isFigure
	case atom.Figcaption:
		return breaks | namedCaption
	case atom.Blockquote:
		return breaks | isQuote
	case atom.Details:
		return breaks | isDetails
	case atom.Dialog:
		return breaks | isDialog
	case atom.Button, atom.Label:
		return isControl
	case atom.Select, atom.Textarea, atom.Input:
		return isControl | isField
	case atom.B, atom.Strong:
		return isStrong
	case atom.I, atom.Em, atom.Small, atom.Cite:
		return isEmphasis
	case atom.Code, atom.Kbd, atom.Samp, atom.Tt, atom.Var:
		return isCode
	case atom.Time:
		return isTime
	case atom.Img:
		return isImage
	}
	return 0
}

func roleMarks(role string) marks {
	switch role {
	case "navigation", "menu", "menubar", "search":
		return isNav
	case "complementary":
		return isAside
	case "contentinfo":
		return isFooter
	case "banner":
		return isHeader
	case "main":
		return isMain
	case "article":
		return isArticle
	case "dialog", "alertdialog":
		return isDialog
	case "button", "tab", "option":
		return isControl
	case "note", "alert", "tabpanel", "doc-footnote", "doc-endnotes", "doc-endnote":
		return namedNote
	}
	return 0
}

// nameMarks sorts the words of class names and ids into families. The lexicon
// knows far more words, but only as for or against; a family lets the networks
// learn that comments, say, are the content of a forum and not of an article.
func nameMarks(word []byte) marks {
	switch string(word) {
	case "nav", "navbar", "navigation", "menu", "submenu", "breadcrumb", "breadcrumbs", "pagination", "pager", "toc", "toolbar", "filter", "filters", "facet", "facets":
		return namedNav
	case "sidebar", "side", "aside", "rail", "secondary":
		return namedSide
	case "footer", "foot", "copyright", "legal", "disclaimer", "disclosure", "colophon":
		return namedFooter
	case "header", "masthead", "hero", "topbar", "intro", "lead", "teaser", "standfirst", "subtitle", "dek":
		return namedHeader
	case "comment", "comments", "commentlist", "respond", "reply", "replies", "disqus", "kommentar", "kommentare", "discussion":
		return namedComment
	case "related", "recommended", "recommend", "recommendations", "similar", "popular", "trending", "recent", "latest", "more", "next", "prev", "previous", "upsell", "upsells", "recirc", "relatedposts":
		return namedRelated
	case "ad", "ads", "advert", "advertisement", "sponsor", "sponsored", "promo", "cta", "newsletter", "subscribe", "subscription", "signup", "cookie", "cookies", "consent", "gdpr", "modal", "popup", "login", "paywall":
		return namedPromo
	case "share", "sharing", "social", "sharedaddy", "follow", "actions":
		return namedShare
	case "author", "byline", "bio", "meta", "date", "tags", "signature", "profile", "user", "postprofile":
		return namedByline
	case "caption", "credit", "credits", "gallery", "figcaption":
		return namedCaption
	case "entry", "article", "story", "prose", "richtext", "rte", "markdown", "wysiwyg", "description", "articlebody":
		return namedBody
	case "post", "message", "thread", "topic", "answer", "postbody", "forum":
		return namedPost
	case "product", "products", "card", "cards", "tile", "collection", "results", "listing":
		return namedProduct
	case "review", "reviews", "testimonial", "testimonials", "rating", "carousel", "slider", "swiper", "slick":
		return namedReview
	case "hidden", "hide", "sr", "visually", "mobile", "tooltip", "dropdown":
		return namedHidden
	case "faq", "faqs", "accordion", "tab", "tabs", "collapse", "toggle", "specs", "specifications":
		return namedQuestion
	case "admonition", "warning", "caution", "danger", "note", "tip", "important", "footnote", "footnotes", "tabpanel":
		return namedNote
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

// tagLevel orders tags roughly from prose to structure, so that they fit on one scale.
func tagLevel(tag atom.Atom) uint8 {
	switch tag {
	case atom.P:
		return 0
	case atom.Pre, atom.Blockquote:
		return 1
	case atom.Dd, atom.Dt, atom.Dl:
		return 2
	case atom.Td, atom.Th, atom.Tr, atom.Tbody, atom.Thead, atom.Table:
		return 3
	case atom.Ol:
		return 4
	case atom.Li, atom.Ul:
		return 5
	case atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
		return 6
	case atom.Article, atom.Main:
		return 7
	case atom.Section:
		return 8
	case atom.Div:
		return 9
	}
	return 10
}
