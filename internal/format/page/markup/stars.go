package markup

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/ascii"
	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// This file reads a rating that is drawn as five stars, which differ only in colour or are icons, as "★★★½☆".

const starsInRating, fullStar, halfStar, emptyStar = 5, "★", "½", "☆"

// fill is how much of a star is lit. A rating's fills never fall from left to right.
type fill uint8

const (
	unknownFill fill = iota
	lit
	halfLit
	unlit
)

// star is one of a row. Several share their element in <span class=off>★★★</span>.
type star struct {
	// box is the row's child that holds the star, and drawing the icon or the text's parent.
	box, drawing *html.Node
	look         starLook
	fill         fill
}

// starLook is all that may make one star look unlike another.
type starLook struct{ names, style string }

// starRows reads a page's ratings.
type starRows struct {
	// last is the latest star that was read as part of a row.
	last *html.Node
	// litLooks are those of the lit stars in rows that also have others. A row of one such look is a full rating.
	litLooks map[starLook]bool
	uniform  [][]star
}

// starsIn returns how many stars an element draws by itself: 1 for <i class="fa fa-star"></i>, 2 for <b>★★</b>.
func starsIn(n *html.Node, class string) int {
	switch {
	case n.FirstChild == nil:
		if isIcon(n) && !isImage(n) && strings.Contains(class, "star") && tree.HasNamePart(class, "star") {
			return 1
		}
	case n.FirstChild == n.LastChild && mayBeSigns(n.FirstChild.Data):
		if text := n.FirstChild.Data; strings.Trim(text, fullStar+" \t\n") == "" {
			return strings.Count(text, fullStar)
		}
	}
	return 0
}

// read marks the rating that starts with this drawing of a star, if there is one.
func (r *starRows) read(drawing *html.Node) {
	box := drawing
	if isAlone(drawing) { // <li><i class="fa fa-star"></i></li>
		box = drawing.Parent
	}
	if r.last != nil && (box == r.last || previousElement(box) == r.last) {
		r.last = box
		return
	}
	row := readStarRow(box)
	r.last = box
	if len(row) != starsInRating {
		return
	}
	if !slices.ContainsFunc(row, func(s star) bool { return s.look != row[0].look }) {
		r.uniform = append(r.uniform, row)
	} else if inferFills(row) {
		markRating(row)
		if r.litLooks == nil {
			r.litLooks = map[starLook]bool{}
		}
		r.litLooks[row[0].look] = row[0].fill == lit
	}
}

// finish marks the rows of five like icons that are known to be lit. Others may be the grey
// layer under a rating, or be coloured by a rule for their parent.
func (r *starRows) finish() {
	for _, row := range r.uniform {
		first := row[0]
		isNamedLit := first.fill == lit && first.drawing.DataAtom != atom.Svg && !isSecondary(first.look.names) &&
			!mayBeLayer(first.box.Parent)
		if first.drawing.FirstChild == nil && (r.litLooks[first.look] || isNamedLit) && !mayDimStars(first.box.Parent) {
			for i := range row {
				row[i].fill = lit
			}
			markRating(row)
		}
	}
}

// mayDimStars reports whether a row may colour its own stars, as class="text-muted", class="rating-2" and data-rating="2" do.
func mayDimStars(row *html.Node) bool {
	class := attr(row, "class")
	for name := range tree.Words(class) {
		if ascii.ContainsAny(name, "star", "rating") && strings.ContainsAny(name, "01234") {
			return true
		}
	}
	return attr(row, "data-rating") != "" || isSecondary(class) || fillNamed(starLook{class, attr(row, "style")}) == unlit
}

// isSecondary finds "text-secondary", which is grey in Bootstrap and a brand's colour elsewhere. So it tells only by contrast.
func isSecondary(names string) bool { return tree.HasNamePart(names, "secondary") }

// mayBeLayer reports whether a row of stars may be cut to a width, or lie under one that is.
func mayBeLayer(row *html.Node) bool {
	isSized := func(n *html.Node) bool {
		return n != nil && (strings.Contains(attr(n, "style"), "width") || strings.Contains(attr(n, "style"), "--"))
	}
	isTwin := func(n *html.Node) bool {
		return n != nil && (isSized(n) || find(n, nearby, func(n *html.Node) bool { return starsIn(n, attr(n, "class")) > 0 }) != nil)
	}
	return row == nil || isSized(row) || isSized(row.Parent) || isTwin(previousElement(row)) || isTwin(nextElement(row))
}

// readStarRow returns the stars from box on, or nil if one is hidden or is a control for giving a rating.
func readStarRow(box *html.Node) (row []star) {
	for ; box != nil && len(row) <= starsInRating; box = box.NextSibling {
		if box.Type != html.ElementNode && !isText(box) {
			continue
		}
		drawing := box
		if inner := firstElement(box); inner != nil && isAlone(inner) {
			drawing = inner
		}
		count := starsIn(drawing, attr(drawing, "class"))
		if count == 0 {
			break
		}
		look := starLook{attr(drawing, "class") + " " + attr(drawing, "fill"), attr(drawing, "style")}
		if box != drawing {
			look = starLook{look.names + " " + attr(box, "class"), look.style + ";" + attr(box, "style")}
		}
		if isOperable(box) || isOperable(drawing) || isNamedHidden(look.names) || property(look.style, "display") == "none" {
			return nil
		}
		look.names = withoutPlacement(look.names)
		row = append(row, slices.Repeat([]star{{box, drawing, look, fillNamed(look)}}, count)...)
	}
	return row
}

// withoutPlacement drops the names that only place a star in its row, such as "last" or "mr-1".
func withoutPlacement(names string) string {
	return strings.Join(slices.DeleteFunc(strings.Fields(names), func(name string) bool {
		return isOneOf(name, "first", "mid", "middle", "last") || ascii.HasAnyPrefix(name, "ml-", "mr-", "ms-", "me-", "mx-")
	}), " ")
}

// fillNamed reads names such as "bi-star-half", "fa-star checked" or "text-muted", and a colour's name.
func fillNamed(look starLook) (named fill) {
	for name := range tree.Words(look.names) {
		// These are outlines in any colour.
		if isOneOf(name, "bi-star", "ri-star-line", "mdi-star-border", "fal", "fa-light", "fill-none", "fill-transparent") {
			named = unlit
		}
	}
	for word := range tree.NameParts(look.names + " " + property(look.style, "color")) {
		switch word {
		case "half", "partial":
			return halfLit
		case "o", "far", "regular", "empty", "outline", "outlined", "off", "inactive", "unfilled", "unchecked", "blank",
			"muted", "gray", "grey", "lightgray", "lightgrey", "silver":
			named = unlit
		case "fill", "filled", "full", "on", "active", "checked", "selected", "warning", "yellow", "gold", "amber", "orange":
			named = cmp.Or(named, lit)
		}
	}
	return named
}

// inferFills gives each star its fill, and reports whether the row is a rating: lit stars
// of one look, perhaps a half, and unlit ones of another look.
func inferFills(row []star) bool {
	ledBy := func(stars []star) (count int) {
		for count < len(stars) && stars[count].look == stars[0].look && stars[count].fill != halfLit {
			count++
		}
		return count
	}
	full := row[:ledBy(row)]
	rest := row[len(full):]
	hasHalf := len(rest) > 0 && rest[0].fill == halfLit
	if hasHalf {
		rest = rest[1:]
	}
	if len(full) > 0 && len(rest) > 0 && isSecondary(rest[0].look.names) && !isSecondary(full[0].look.names) {
		rest[0].fill = unlit
	}
	if len(full) == 0 || full[0].fill == unlit || ledBy(rest) != len(rest) || len(rest) > 0 && rest[0].fill == lit {
		return false
	}
	if !hasHalf && full[0].fill != lit && rest[0].fill != unlit && !differInColour(full[0], rest[0]) {
		return false
	}
	for i := range full {
		full[i].fill = lit
	}
	for i := range rest {
		rest[i].fill = unlit
	}
	return true
}

// differInColour reports whether two stars with no telling names have colours of their own, or are
// the same character under unrelated names, as "css-1x" and "css-2y" are but "star" and "star last" are not.
func differInColour(a, b star) bool {
	if property(a.look.style, "color") != property(b.look.style, "color") {
		return true
	}
	first, second := strings.TrimSpace(a.look.names), strings.TrimSpace(b.look.names)
	return a.drawing.FirstChild != nil && !strings.Contains(first, second) && !strings.Contains(second, first)
}

// markRating has the first star written as the whole rating, and the others as nothing.
func markRating(row []star) {
	var rating strings.Builder
	for _, s := range row {
		rating.WriteString([...]string{lit: fullStar, halfLit: halfStar, unlit: emptyStar}[s.fill])
	}
	tree.SetMark(row[0].drawing, tree.WordsMark, rating.String())
	for _, s := range row {
		if s.drawing.FirstChild != nil && !tree.HasMark(s.drawing, tree.WordsMark) {
			tree.SetMark(s.drawing, tree.WordsMark, "")
		}
	}
}
