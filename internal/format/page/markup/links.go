package markup

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/ascii"
	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// link is the open a element.
type link struct {
	target string
	// heading is the part of a card that stands for all of it, or nil.
	heading *html.Node
	// hasText says that it has text, beside which its pictures are decoration.
	hasText bool
}

func (c *converter) anchor(n *html.Node) {
	c.w.Anchor(tree.Attr(n, "name"))
	target := tree.Attr(n, "href")
	if target == "" || n.FirstChild == nil || c.link.target != "" {
		c.children(n)
		return
	}
	if target[0] == '#' && c.inCode+c.inLabel == 0 && isBareNoteMark(n) {
		c.enclose(n, "[", "]")
		return
	}
	c.link = link{target: target, hasText: find(n, 8*nearby, isText) != nil}
	if !c.link.hasText && !c.captioned && c.isThumbnail(n, target) {
		c.link.hasText = true
	}
	c.link.heading = find(n, 8*nearby, isHeading)
	if c.link.heading != nil || !c.link.hasText && isPicture(target) {
		c.children(n)
	} else {
		c.linkChildren(n, target)
	}
	c.link = link{}
}

// isBareNoteMark reports whether a link is a number, set against a word, that only a style sheet raises: 2020<a href="#f">4</a>.
func isBareNoteMark(link *html.Node) bool {
	if link.PrevSibling == nil || link.FirstChild != link.LastChild {
		return false
	}
	last, _ := utf8.DecodeLastRuneInString(lastText(link.PrevSibling))
	return isNumber(tree.RawText(link)) && (document.IsWordRune(last) || last == '.' || last == ',')
}

// isThumbnail reports whether the next link repeats the target of one that has
// no words, as a card's title follows its picture.
func (c *converter) isThumbnail(link *html.Node, target string) bool {
	n := tree.After(link, c.root)
	for visits := 0; n != nil && visits < 4*nearby; n, visits = tree.Next(n, c.root), visits+1 {
		if n.DataAtom == atom.A {
			return strings.TrimSuffix(attr(n, "href"), "#") == target && find(n, nearby, isText) != nil
		}
	}
	return false
}

func (c *converter) linkChildren(n *html.Node, target string) {
	if c.links && !c.w.StartLink(target) && c.heading == nil {
		if _, fragment, _ := strings.Cut(target, "#"); leadsToMember(n, fragment) {
			c.w.StartPlaceLink(target)
		}
	}
	c.children(n)
	c.w.EndLink()
}

// isPermalink reports whether a link is only a sign, such as ¶ or ↩, that leads to the heading beside it or back from a note.
func isPermalink(link *html.Node, class string) bool {
	if link.FirstChild == nil || !strings.Contains(tree.Attr(link, "href"), "#") {
		return false
	}
	text := find(link, nearby, isText)
	if text == nil {
		return false
	}
	if strings.HasPrefix(text.Data, "↩") && strings.Contains(class, "backref") {
		return true // A note that is cited twice numbers its ways back.
	}
	if find(link, 2*nearby, func(n *html.Node) bool { return n != text && isText(n) }) != nil {
		return false
	}
	const maxLabel = 200
	switch sign := strings.Trim(text.Data, " \t\n\u00A0"); sign {
	case "¶", "#", "§", "◆", "🔗", "🔗\uFE0F", "⚓", "⚓\uFE0E", "\u200B", "↩", "↩\uFE0E", "↩\uFE0F", "↵", "↑", "^":
		return true
	case "Permalink", "permalink", "link", "Link", "Anchor", "anchor":
		return isHeading(link.Parent) && hasOwnText(link.Parent) && class != ""
	default:
		return len(sign) < maxLabel && ascii.HasAnyPrefix(sign, "Section titled ", "Permalink to ", "Link to this ", "Direct link to ")
	}
}
