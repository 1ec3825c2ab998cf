package markup

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// link is the open a element.
type link struct {
	target string
	// heading is the part of a card that stands for all of it, or nil.
	heading *html.Node
	// worded says that it has text, beside which its pictures are decoration.
	worded bool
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
	c.link = link{target: target, worded: find(n, 8*nearby, isText) != nil}
	if !c.link.worded && !c.captioned && c.isThumbnail(n, target) {
		c.link.worded = true
	}
	if c.link.heading = find(n, 8*nearby, isHeading); c.link.heading != nil || !c.link.worded && isPicture(target) {
		c.children(n)
	} else {
		c.linkChildren(n, target)
	}
	c.link = link{}
}

// isBareNoteMark reports whether a link is a number, set against a word, that only a style sheet raises.
func isBareNoteMark(link *html.Node) bool {
	if link.PrevSibling == nil || link.FirstChild != link.LastChild {
		return false
	}
	last, size := utf8.DecodeLastRuneInString(edgeText(link.PrevSibling, true))
	mark := tree.RawText(link)
	return mark != "" && strings.Trim(mark, "0123456789") == "" && size > 0 && (isAlphanumeric(last) || last == '.' || last == ',')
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
	if c.links {
		c.w.StartLink(target)
	}
	c.children(n)
	c.w.EndLink()
}

// isPicture reports whether a link leads to a picture, as one that enlarges a thumbnail does.
func isPicture(target string) bool {
	target, _, _ = strings.Cut(target, "?")
	switch target[strings.LastIndexByte(target, '.')+1:] {
	case "jpg", "jpeg", "png", "gif", "webp", "avif", "svg", "JPG", "PNG":
		return true
	}
	return false
}

// maxIcon is the size in pixels up to which an image is a symbol in the text,
// and minPicture the width from which it is content even with no description.
const maxIcon, minPicture = 32, 300

func (c *converter) image(n *html.Node, a attributes) {
	description := strings.TrimSpace(tree.Attr(n, "alt"))
	width, height := pixels(n, "width"), pixels(n, "height")
	symbol := strings.Contains(a.class, "emoji") || strings.Contains(a.class, "smil")
	source := ""
	switch {
	case symbol:
	case c.link.worded && !c.captioned, a.role == "presentation", a.role == "none", strings.Contains(a.class, "avatar"), width == 1, height == 1:
		description = ""
	case width > 0 && width <= maxIcon && height <= maxIcon:
	case c.links:
		source = imageSource(n)
	}
	if description == "" && source != "" {
		if description = tree.Attr(n, "title"); description == "" && (c.captioned || !tree.HasAttr(n, "alt") && width >= minPicture) {
			description = "image"
		}
	}
	c.w.Gap()
	c.w.Image(description, source)
}

// pixels returns an image's declared width or height, or 0.
func pixels(n *html.Node, key string) int {
	if strings.HasSuffix(tree.Attr(n, key), "%") {
		return 0
	}
	return number(n, key, 0)
}

// imageSource returns the picture's address. Where a script loads it late, src holds a placeholder.
func imageSource(n *html.Node) string {
	for _, key := range [...]string{"data-src", "data-lazy-src", "data-original", "data-lazy", "src", "data-srcset", "srcset"} {
		if source := sourceIn(n, key); source != "" {
			return source
		}
	}
	if n.Parent != nil && n.Parent.DataAtom == atom.Picture {
		if first := firstElement(n.Parent); first != nil {
			return sourceIn(first, "srcset")
		}
	}
	return ""
}

func sourceIn(n *html.Node, key string) string {
	source := strings.TrimSpace(attr(n, key))
	if strings.HasSuffix(key, "srcset") {
		source, _, _ = strings.Cut(source, " ")
		source = strings.TrimSuffix(source, ",")
	}
	if strings.HasPrefix(source, "data:") {
		return ""
	}
	return source
}

// embedded writes a link to a player or a titled frame, whose content is elsewhere.
func (c *converter) embedded(n *html.Node) {
	name, source := tree.Attr(n, "title"), imageSource(n)
	if n.DataAtom != atom.Iframe {
		if first := firstElement(n); source == "" && first != nil {
			source = imageSource(first)
		}
		if name == "" && tree.HasAttr(n, "controls") {
			name = n.Data
		}
	}
	c.w.Gap()
	if c.links && c.link.target == "" && name != "" && source != "" && c.w.StartLink(source) {
		c.w.Image(name, "")
		c.w.EndLink()
	}
}

// icon writes the name of a drawing that is all that a cell says, such as a tick for "yes".
func (c *converter) icon(n *html.Node) {
	if n.Parent != nil && isCell(n.Parent) && hasClass(n.Parent, "icon") && n.FirstChild == nil && c.inCell == 0 {
		c.w.Open(document.Strong) // Asciidoctor names the kind of an admonition only here.
		c.w.Image(attr(n, "title"), "")
		c.w.Close(document.Strong)
	}
	if c.inCell == 0 || c.texts != c.cellStart || find(n, nearby, isText) != nil {
		return
	}
	name := tree.Attr(n, "aria-label")
	if name == "" {
		name = tree.Attr(n, "title")
	}
	if name != "" && len(name) <= maxScript && n.DataAtom != atom.Button && elementFrom(n.NextSibling) == nil && !hasOwnText(n.Parent) {
		c.w.Image(name, "")
		c.texts++
	}
}

// isIconName reports whether an element's text is a name that an icon font draws as a picture.
func isIconName(n *html.Node, a attributes) bool {
	return (strings.Contains(a.class, "material-icons") || strings.Contains(a.class, "material-symbols")) &&
		n.FirstChild == n.LastChild && !strings.Contains(strings.TrimSpace(tree.RawText(n)), " ") && tree.RawText(n) != ""
}

// isIconGlyph reports whether text is one private character, which means nothing without its font.
func isIconGlyph(text string) bool {
	r, size := utf8.DecodeRuneInString(text)
	return r >= 0xE000 && size == len(text) && unicode.Is(unicode.Co, r)
}
