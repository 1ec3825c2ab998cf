package markup

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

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
	var icon *html.Node
	for n, visits := cell.FirstChild, 0; n != nil; visits++ {
		isControl := n.DataAtom == atom.Button || n.DataAtom == atom.Input || isLink(n) && tree.HasAttr(n, "href")
		switch {
		case visits > 2*nearby || isText(n) || isControl:
			return
		case n.DataAtom == atom.Img && !tree.IsBlank(tree.Attr(n, "alt")):
			return
		case isIcon(n):
			if words := iconWords(n, cell); words != "" && (icon == nil || words != unknownIcon) {
				defer replaceByText(n, words) // A cell may hold a tick and a cross, and hide one.
				icon = n
			}
			n = tree.After(n, cell)
		default:
			n = tree.Next(n, cell)
		}
	}
	if sign := signNamed(attr(cell, "class")); sign != "" && sign != dash && icon == nil && !strings.Contains(attr(cell, "class"), "no-") {
		cell.AppendChild(textNode(sign)) // <td class="yes"></td>
	}
}

// markExcludedItem gives its sign to a cross that starts a list's item, without which
// "✗ Phone support" would read as something that is included.
func markExcludedItem(item *html.Node) {
	icon := item.FirstChild
	for depth := 0; icon != nil && depth < nearby/2; depth++ {
		switch {
		case icon.Type == html.TextNode && tree.IsBlank(icon.Data):
			icon = icon.NextSibling
		case isIcon(icon):
			if icon.DataAtom != atom.Img && iconSign(icon) == cross && find(item, 2*nearby, isLink) == nil && find(item, 2*nearby, isText) != nil {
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

func isIcon(n *html.Node) bool {
	switch n.DataAtom {
	case atom.Svg, atom.Img:
		return true
	case atom.I, atom.Span, atom.Div, atom.Em, atom.B, 0:
		return n.Type == html.ElementNode && (n.FirstChild == nil || isIconName(n, attr(n, "class")) || isIconGlyph(tree.RawText(n)))
	}
	return false
}

// iconWords returns the label or the sign of an icon, or of the nearest wrapper in its cell that has one, or "".
func iconWords(icon, cell *html.Node) string {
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
	return unknownIcon
}

// iconSign reads the names by which icon sets choose a drawing: a class, a symbol's id, a file's name or a font's ligature.
func iconSign(icon *html.Node) string {
	names := tree.RawText(icon)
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
	return signNamed(names)
}

// signNamed returns the sign that names such as "fa fa-check" or "x-circle" stand for, or "".
func signNamed(names string) (sign string) {
	for name := range tree.Words(names) {
		if isUtility := strings.Contains(name, "-x-") && strings.ContainsAny(name, "0123456789") || strings.HasPrefix(name, "overflow"); isUtility {
			continue // translate-x-2
		}
		previous := ""
		for word := range tree.NameParts(name) {
			switch word {
			case "check", "checkmark", "checked", "tick", "yes", "done", "ok", "true", "included", "supported", "available":
				if sign = tick; previous == "not" || previous == "no" {
					return cross
				}
			case "cross", "times", "close", "xmark", "cancel", "clear", "false", "excluded", "unsupported", "unavailable", "unchecked", "ban":
				if name != "clear" || name == strings.TrimSpace(names[:strings.IndexByte(names+" ", ' ')]) && strings.Contains(names, "material") {
					return cross
				}
			case "x", "no":
				isWhole := strings.HasSuffix(name, "-"+word) || name == word || strings.HasPrefix(name, word+".") || strings.Contains(name, "x-circle") ||
					strings.Contains(name, "x-mark") || strings.Contains(name, "x-lg") || strings.Contains(name, "-"+word+".")
				if isWhole && !strings.Contains(names, "twitter") {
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

// isIconName reports whether an element's text is a name that an icon font draws as a picture.
func isIconName(n *html.Node, class string) bool {
	if !strings.Contains(class, "material-") || !strings.Contains(class, "material-icons") && !strings.Contains(class, "material-symbols") {
		return false
	}
	name := strings.TrimSpace(tree.RawText(n))
	return n.FirstChild == n.LastChild && name != "" && !strings.Contains(name, " ") && isLetter(name[0])
}

// isIconGlyph reports whether text is one private character, which means nothing without its font.
func isIconGlyph(text string) bool {
	r, size := utf8.DecodeRuneInString(text)
	return r >= 0xE000 && size == len(text) && unicode.Is(unicode.Co, r)
}
