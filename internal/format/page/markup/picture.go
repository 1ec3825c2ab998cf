package markup

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/ascii"
	"github.com/safefetch/safefetch/internal/format/page/tree"
)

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
	isThumbnail := c.link.hasText && !c.captioned
	isDecoration := isOneOf(a.role, "presentation", "none") || strings.Contains(a.class, "avatar") || width == 1 || height == 1
	source := ""
	switch {
	case symbol: // Its description is the emoji itself, and needs no address.
	case isThumbnail, isDecoration:
		description = ""
	case width > 0 && width <= maxIcon && height <= maxIcon: // An icon too keeps only its description.
	case c.links:
		source = imageSource(n)
	}
	if description == "" && source != "" {
		description = tree.Attr(n, "title")
		if description == "" && (c.captioned || isIllustration(n, source, width)) {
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
	if mayLink := c.links && c.link.target == ""; mayLink && name != "" && source != "" && c.w.StartLink(source) {
		c.w.Image(name, "")
		c.w.EndLink()
	}
}

// isIllustration reports whether a picture with no description is content. It is if it is large and its author
// did not call it decoration, if it is a paragraph of its own, or if it is named or captioned as a figure.
func isIllustration(img *html.Node, source string, width int) bool {
	const minFigure = 100 // pixels
	if width > 0 && width < minFigure {
		return false
	}
	isProminent := width >= minPicture || is(img.Parent, atom.P) && isAlone(img)
	isEmbedded := isOneOf(img.Data, "object", "embed")
	if isProminent && !tree.HasAttr(img, "alt") || isEmbedded || namesFigure(source[strings.LastIndexByte(source, '/')+1:]) {
		return true
	}
	for n, depth := img, 0; n != nil && n.DataAtom != atom.Body && depth < nearby/2; n, depth = n.Parent, depth+1 {
		if namesFigure(attr(n, "class")) || isCaption(n.NextSibling, func(n *html.Node) *html.Node { return n.NextSibling }) ||
			isCaption(n.PrevSibling, func(n *html.Node) *html.Node { return n.PrevSibling }) {
			return true
		}
	}
	return false
}

func namesFigure(names string) bool {
	for word := range tree.NameParts(names) {
		switch word {
		case "figure", "fig", "chart", "graph", "plot", "diagram", "infographic", "screenshot", "imageblock", "mediaobject":
			return true
		}
	}
	return false
}

// isCaption reports whether the first text from n on, in a direction, starts like "Figure 2" or is named as a caption.
func isCaption(n *html.Node, step func(*html.Node) *html.Node) bool {
	for i := 0; n != nil && i < nearby/2; n, i = step(n), i+1 {
		text := n
		if n.Type == html.ElementNode {
			text = find(n, nearby, isText)
		}
		if text == nil || !isText(text) {
			continue
		}
		label := strings.TrimLeft(text.Data, " \t\n")
		words := [...]string{"Figure", "Figura", "Fig", "Chart", "Graph", "Diagram", "Exhibit", "Abbildung", "Abb", "图", "図"}
		for _, word := range words {
			if rest, ok := strings.CutPrefix(label, word); ok && firstNumber(strings.TrimPrefix(rest, ".")) > 0 {
				return true
			}
		}
		return strings.Contains(attr(n, "class"), "caption")
	}
	return false
}

// recastEmbeddedPicture makes an image of an object or embed element that shows a picture.
func recastEmbeddedPicture(n *html.Node) {
	source := tree.Attr(n, "data") + tree.Attr(n, "src")
	if source == "" || !isPicture(source) && !strings.HasPrefix(tree.Attr(n, "type"), "image/") {
		return
	}
	// What is inside is for browsers that cannot show it, and describes it at best.
	description := tree.Attr(n, "aria-label")
	if img := find(n, nearby, isImage); img != nil && description == "" {
		description = tree.Attr(img, "alt")
	}
	removeChildren(n)
	n.DataAtom = atom.Img
	tree.AddAttr(n, "src", source)
	tree.AddAttr(n, "alt", description)
}

func isImage(n *html.Node) bool { return n.DataAtom == atom.Img }

// recastNoscriptPicture makes an image of a noscript element that holds only the one which a script would load.
// If the page has a placeholder beside it, that is the image, and gets the address if it lacks one.
func recastNoscriptPicture(noscript *html.Node) {
	const maxMarkup = 4 << 10
	source := strings.TrimSpace(tree.RawText(noscript))
	if len(source) > maxMarkup || !strings.HasSuffix(source, ">") || !ascii.HasAnyPrefix(source, "<img", "<picture") {
		return
	}
	placeholder := placeholderOf(noscript)
	if placeholder != nil && !isStandIn(imageSource(placeholder)) {
		return
	}
	var img html.Node
	for z := html.NewTokenizer(strings.NewReader(source)); z.Next() != html.ErrorToken; {
		if token := z.Token(); token.Type == html.TextToken && !tree.IsBlank(token.Data) {
			return
		} else if token.DataAtom == atom.Img && img.Attr == nil {
			img.Attr = token.Attr
		}
	}
	if placeholder != nil {
		tree.AddAttr(placeholder, "data-src", imageSource(&img))
	} else if address := imageSource(&img); address != "" && !mayBeTracker(&img, address, noscript) {
		removeChildren(noscript)
		noscript.DataAtom, noscript.Attr = atom.Img, append(img.Attr, noscript.Attr...)
	}
}

// mayBeTracker reports whether an image in a noscript element shows no sign of being a picture: no file type, size or figure.
func mayBeTracker(img *html.Node, address string, noscript *html.Node) bool {
	box := noscript.Parent
	inFigure := box.DataAtom == atom.Figure || box.Parent != nil && box.Parent.DataAtom == atom.Figure
	return !isPicture(address) && pixels(img, "width") <= maxIcon && !tree.HasAttr(img, "srcset") && !inFigure
}

// isStandIn reports whether an address is missing, or is that of a blank which a script replaces.
func isStandIn(address string) bool {
	return address == "" || ascii.ContainsAny(address[strings.LastIndexByte(address, '/')+1:], "blank", "placeholder", "spacer", "1x1")
}

func placeholderOf(noscript *html.Node) *html.Node {
	before := noscript.PrevSibling
	if before != nil && before.Type != html.ElementNode {
		before = before.PrevSibling
	}
	for _, n := range [...]*html.Node{before, nextElement(noscript)} {
		if n != nil && !isImage(n) {
			n = find(n, nearby, isImage)
		}
		if n != nil {
			return n
		}
	}
	return nil
}
