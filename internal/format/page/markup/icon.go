package markup

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/ascii"
	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// What an icon that is all of a table's cell reads as. One with no telling name still differs from an empty cell.
const tick, cross, dash, unknownIcon = "✓", "✗", "–", "[icon]"

// maxIconLabel is the most bytes in a label that stands for an icon.
const maxIconLabel = 40

// nameCellIcon gives words to an icon that is all that a cell shows. The words go into
// the icon's element, so that they are hidden if it is.
func nameCellIcon(cell *html.Node) {
	if kind := firstElement(cell); kind != nil && kind.FirstChild == nil && attr(cell, "class") == "icon" && attr(kind, "title") != "" {
		// Asciidoctor lays an admonition out as a table, and names its kind only here.
		replaceByText(kind, attr(kind, "title"))
		kind.DataAtom, cell.DataAtom = atom.Strong, atom.Span
		return
	}
	icons, isAll := iconsOf(cell)
	if !isAll {
		markExcludedItem(cell)
		return
	}
	isNamed := false
	for _, icon := range icons { // A cell may hold a tick and a cross, and hide one.
		if words := iconWords(icon, cell); words != "" && (!isNamed || words != unknownIcon) {
			replaceByText(icon, words)
			isNamed = true
		}
	}
	if class := attr(cell, "class"); !isNamed && class != "" {
		if sign := signNamed(class); sign == tick || sign == cross {
			cell.AppendChild(tree.NewText(sign)) // <td class="yes"></td>
		}
	}
}

// iconsOf returns the icons in a cell, if they are all that it has: no text, control or described picture.
func iconsOf(cell *html.Node) (icons []*html.Node, isAll bool) {
	for n, visits := cell.FirstChild, 0; n != nil; visits++ {
		isControl := n.DataAtom == atom.Button || n.DataAtom == atom.Input || isLink(n) && tree.HasAttr(n, "href")
		isDescribed := isImage(n) && !tree.IsBlank(tree.Attr(n, "alt"))
		if visits > 2*nearby || isText(n) || isControl || isDescribed {
			return nil, false
		}
		if isIcon(n) {
			icons, n = append(icons, n), tree.After(n, cell)
		} else {
			n = tree.Next(n, cell)
		}
	}
	return icons, true
}

// markExcludedItem gives its sign to a cross that starts a list's item or a cell, without which
// "✗ Phone support" would read as something that is included.
func markExcludedItem(item *html.Node) {
	icon := item.FirstChild
	for depth := 0; icon != nil && depth < nearby/2; depth++ {
		switch {
		case icon.Type == html.TextNode && tree.IsBlank(icon.Data):
			icon = icon.NextSibling
		case isIcon(icon):
			if isBullet(icon, item) && iconSign(icon) == cross {
				replaceByText(icon, cross+" ")
			}
			return
		case icon.DataAtom == atom.Span || icon.DataAtom == atom.Div:
			icon = icon.FirstChild
		default:
			return
		}
	}
}

// isAmongFeatures reports whether a cross starts a box, and a tick or a cross starts the box
// beside it, as in a plan's features. "✗ Close" beside "☰ Menu" is a button.
func isAmongFeatures(icon *html.Node) bool {
	item := icon.Parent
	leadingIcon := func(box *html.Node) *html.Node {
		if !is(box, item.DataAtom) || isOperable(box) {
			return nil
		}
		if first := firstElement(box); first != nil && first.Data == icon.Data && !isAlone(first) {
			return first
		}
		return nil
	}
	before, after := leadingIcon(previousElement(item)), leadingIcon(nextElement(item))
	isSign := func(n *html.Node) bool { // An earlier cross is text by now.
		return n != nil && (tree.RawText(n) == cross+" " || isOneOf(iconSign(n), tick, cross))
	}
	return (before != nil || after != nil) && leadingIcon(item) == icon && iconSign(icon) == cross && (isSign(before) || isSign(after))
}

// isBullet reports whether an icon stands before an item's text, and is no part of a link nor a flag: Norway's is "no".
func isBullet(icon, item *html.Node) bool {
	hasText := find(item, 2*nearby, func(n *html.Node) bool { return isText(n) && n.Parent != icon }) != nil
	isFlag := strings.Contains(attr(icon, "class")+attr(icon, "src"), "flag")
	return hasText && !isFlag && !tree.HasAttr(icon, "alt") && find(item, 2*nearby, isLink) == nil
}

func isIcon(n *html.Node) bool {
	switch n.DataAtom {
	case atom.Svg, atom.Img:
		return true
	case atom.I, atom.Span, atom.Div, atom.Em, atom.B, 0:
		return n.Type == html.ElementNode && (n.FirstChild == nil || isIconName(n) || isIconGlyph(tree.RawText(n)))
	}
	return false
}

// iconWords returns the label or the sign of an icon, or of the nearest wrapper in its cell that has one, or "".
func iconWords(icon, cell *html.Node) string {
	if isImage(icon) && iconSign(icon) == "" { // It may as well be a chart or a spacer.
		return ""
	}
	for n := icon; n != cell.Parent; n = n.Parent {
		label := attr(n, "aria-label")
		if label == "" {
			label = attr(n, "title")
		}
		if title := find(n, nearby/2, func(n *html.Node) bool { return n.DataAtom == atom.Title }); label == "" && title != nil {
			label = tree.RawText(title)
		}
		if !tree.IsBlank(label) && len(label) <= maxIconLabel {
			return label
		}
	}
	for n := icon; n != cell; n = n.Parent {
		if sign := iconSign(n); sign != "" {
			return sign
		}
	}
	if icon.DataAtom != atom.Svg {
		return ""
	}
	if sign := signNamed(attr(cell, "class")); sign != "" {
		return sign
	}
	switch names := attr(icon, "class") + attr(icon.Parent, "class"); {
	case ascii.ContainsAny(names, "green", "emerald", "success"):
		return "[green icon]"
	case ascii.ContainsAny(names, "-red", "-rose", "danger"):
		return "[red icon]"
	}
	return unknownIcon
}

// iconSign reads the names by which icon sets choose a drawing: a class, a symbol's id, a file's name or a font's ligature.
func iconSign(icon *html.Node) string {
	names := tree.RawText(icon)
	if names == "clear" { // As a class or a file, it is a spacer.
		return cross
	}
	for _, key := range [...]string{"class", "data-icon", "data-testid", "name", "icon"} {
		names += " " + attr(icon, key)
	}
	addresses := []string{attr(icon, "src"), attr(icon, "data-src")}
	if use := firstElement(icon); use != nil && use.Data == "use" {
		addresses = append(addresses, attr(use, "href"), attr(use, "xlink:href"))
	}
	for _, address := range addresses {
		if !strings.HasPrefix(address, "data:") {
			names += " " + address[strings.LastIndexAny(address, "/#")+1:]
		}
	}
	sign := signNamed(names)
	if sign == "" && icon.DataAtom == atom.Svg {
		return drawnSign(icon)
	}
	return sign
}

// nameIconInSentence gives its sign to a tick or a cross that stands for a word: "Remote control is <svg> in the free plan".
func nameIconInSentence(svg *html.Node) {
	word := svg
	if isOnlyChild(svg) && svg.Parent.DataAtom == atom.Span {
		word = svg.Parent
	}
	isAmidText := word.PrevSibling != nil && isText(word.PrevSibling) && word.NextSibling != nil && isText(word.NextSibling)
	if !isAmidText {
		return
	}
	if sign := iconSign(svg); sign == tick || sign == cross {
		replaceByText(svg, sign)
	}
}

// signNamed returns the sign that names such as "fa fa-check" or "x-circle" stand for, or "".
func signNamed(names string) (sign string) {
	for name := range tree.Words(names) {
		previous := ""
		for word := range tree.NameParts(name) {
			switch word {
			case "check", "checkmark", "tick", "yes", "done", "ok", "true", "included", "supported", "available":
				sign = tick
				if previous == "not" || previous == "no" {
					return cross
				}
			case "cross", "times", "close", "xmark", "cancel", "false", "excluded", "unsupported", "unavailable", "ban":
				return cross
			case "x", "no":
				if namesCrossShortly(name, word) {
					return cross
				}
			case "minus", "dash":
				sign = dash
			}
			previous = word
		}
	}
	return sign
}

// namesCrossShortly reports whether "x" or "no" is the point of a name, as in "lucide-x",
// "x-circle" or "no.png", and not in "translate-x-2", "x-twitter" or "no-border".
func namesCrossShortly(name, word string) bool {
	name, _, _ = strings.Cut(strings.ToLower(name), ".")
	for _, variant := range [...]string{"-icon", "-fill", "-circle", "-square", "-mark", "-lg"} {
		name = strings.TrimSuffix(name, variant)
	}
	return (name == word || strings.HasSuffix(name, "-"+word) || strings.HasSuffix(name, "_"+word)) &&
		!strings.Contains(name, "twitter") && !strings.HasPrefix(name, "border") && !strings.HasPrefix(name, "divide")
}

// isIconName reports whether an element's text is a name that an icon font draws as a picture.
func isIconName(n *html.Node) bool {
	name := strings.TrimSpace(tree.RawText(n))
	if n.FirstChild != n.LastChild || name == "" || !ascii.IsLetter(name[0]) || strings.Contains(name, " ") {
		return false
	}
	class := attr(n, "class")
	return strings.Contains(class, "material-icons") || strings.Contains(class, "material-symbols")
}

// isIconGlyph reports whether text is one private character, which means nothing without its font.
func isIconGlyph(text string) bool {
	r, size := utf8.DecodeRuneInString(text)
	return r >= 0xE000 && size == len(text) && unicode.Is(unicode.Co, r)
}
