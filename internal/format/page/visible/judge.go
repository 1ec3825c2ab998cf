package visible

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/format/page/css"
	"github.com/safefetch/safefetch/internal/format/page/tree"
	"github.com/safefetch/safefetch/internal/hiding"
)

// Groups of effects that hide text.
const (
	farOffset = css.FarLeft | css.FarRight | css.FarTop
	noSize    = css.NoHeight | css.NoMaxHeight | css.NoWidth | css.NoMaxWidth
	// forScreenReaders are the ways to give text to screen readers alone.
	forScreenReaders = farOffset | css.PastBottom | noSize | css.FarMargin | css.FarIndent | css.Clipped | css.ClippedByPath
	// scriptedEffects are those that a script ends once the page has loaded.
	scriptedEffects = css.NoDisplay | css.Invisible | css.Faded
	// inheritedEffects hide an element's text, but not a child that sets the property again.
	// Among effects that hide, css.TextColour stands for text in the colour of its background.
	inheritedEffects = css.Invisible | css.TinyFont | css.TextColour
)

// verdict is what becomes of an element.
type verdict uint8

const (
	shown   verdict = iota // its children are judged in turn
	emptied                // a cell that shows nothing still holds its column
	removed
	switchedOff // removed, by the means that scripts use to show and hide things
)

// judge decides whether an element is shown, and what its children inherit.
func (p *pruner) judge(n *html.Node, around inheritance) (inheritance, verdict) {
	own := readAttributes(n)
	marked := around.trustsMarks && own.marked
	isUnreadable := marked && tree.Attr(n, hiding.Mark) == hiding.Unreadable
	isCell := n.DataAtom == atom.Td || n.DataAtom == atom.Th
	if isUnreadable && isCell {
		return around, emptied
	}
	if own.isPixel || isUnreadable || around.hiding&css.Invisible != 0 && n.DataAtom == atom.Img {
		return around, removed
	}
	if around.hiding == 0 && !marked && !p.attributesMayHide(&own) && !p.rulesMayHide(n, &own, around.scope) {
		return around, shown
	}

	style := p.style(n, own, around.scope)
	effects := style.On & css.Hiding &^ withoutEffect(n, style)
	if marked {
		effects |= css.NoDisplay
	}
	if p.blendsIn(n, style, around.scope) {
		effects |= css.TextColour
	}
	if effects != 0 {
		effects &^= p.revealed(n, effects, style, marked)
	}
	inside := around
	inside.hiding = around.hiding&^p.overridden(n, &own, style) | effects&inheritedEffects
	inside.trustsMarks = around.trustsMarks && !marked

	isInvisibleLeaf := effects&css.Invisible != 0 && n.FirstChild == nil // an image, say
	switch {
	case effects&^inheritedEffects == 0 && !isInvisibleLeaf:
		return inside, shown
	case isCell && (style.On|effects)&css.NoDisplay == 0:
		return inside, emptied
	case effects&^scriptedEffects == 0:
		return inside, switchedOff
	}
	return inside, removed
}

// withoutEffect returns the effects that hide nothing in this style: "left: -9999px"
// needs a position, and "height: 0" needs "overflow: hidden" and no padding.
func withoutEffect(n *html.Node, style css.Style) (effects css.Effects) {
	if !style.Has(css.Positioned) {
		effects |= farOffset
	}
	if staysPut := style.Has(css.Fixed) && !style.Has(css.Transformed|css.Animated); !staysPut {
		effects |= css.PastBottom
	}
	if style.Has(css.Shifted) && (n.Namespace == "svg" || isSliderTrack(n)) {
		effects |= css.Shifted
	}
	if !style.Has(css.OverflowCut) || style.Has(css.Padded) {
		effects |= noSize
	}
	return effects
}

// isSliderTrack reports whether n holds a row of boxes, of which a shift brings the next into sight.
func isSliderTrack(n *html.Node) bool {
	boxes := 0
	for child := range n.ChildNodes() {
		if isBox(child) {
			boxes++
		}
	}
	return boxes >= 2
}

// isBox reports whether n is a block that may hold others, which a paragraph may not.
func isBox(n *html.Node) bool { return tree.IsBlock(n.DataAtom) && n.DataAtom != atom.P }

// overridden returns the inherited effects that do not reach n's own text.
func (p *pruner) overridden(n *html.Node, own *attributes, style css.Style) css.Effects {
	effects := style.Set & inheritedEffects
	if style.Sets(css.BackgroundColour|css.BackgroundImage|css.PaintedText) || hasDefaultColour(n) {
		effects |= css.TextColour
	}
	// In <ul class=row style="font-size:0"><li>, a linked sheet gives each item its size back.
	// That is not how paragraphs are set, so a style attribute around them means what it says.
	isStyledParagraph := n.DataAtom == atom.P && tree.HasAttr(n.Parent, "style")
	if p.page.hasUnknownStyles && (own.class != "" || tree.HasAttr(n.Parent, "class") && !isStyledParagraph) {
		effects |= css.TinyFont | css.TextColour
	}
	return effects
}

// attributes is what an element's own attributes say about its look.
type attributes struct {
	id, class, style string
	// presented comes from attributes such as bgcolor, and yields to every rule.
	presented, inline, important css.Style
	// closed is the hidden attribute or its like, which a rule may override.
	closed bool
	// isPixel is a picture or frame of 1×1, which is removed whatever the rules say.
	isPixel bool
	// marked is hiding.Mark.
	marked bool
}

func (p *pruner) attributesMayHide(a *attributes) bool {
	effects := a.presented.On | a.inline.On | a.important.On
	return a.closed || effects&(css.Hiding|css.TextColour|css.UsesVariable) != 0 ||
		effects&css.BackgroundColour != 0 && !p.page.hasUnknownStyles
}

func readAttributes(n *html.Node) (own attributes) {
	// Backwards, because the first of two attributes with one name counts.
	for i := len(n.Attr) - 1; i >= 0; i-- {
		switch key, value := n.Attr[i].Key, n.Attr[i].Val; key {
		case "id":
			own.id = value
		case "class":
			own.class = value
		case "style":
			own.style = value
			own.inline, own.important = css.ParseStyle(value, nil)
		case "hidden":
			own.closed = !strings.EqualFold(value, "until-found")
		case "popover":
			own.closed = true
		case hiding.Mark:
			own.marked = true
		case "color", "text", "bgcolor", "background", "display", "visibility", "opacity", "font-size":
			own.present(n, key, value)
		}
	}
	switch n.DataAtom {
	case atom.Dialog:
		own.closed = own.closed || !tree.HasAttr(n, "open")
	case atom.Img, atom.Iframe:
		isStyledAsPixel := own.inline.Has(css.NoWidth) && own.inline.Has(css.NoHeight) && !own.inline.Has(css.Positioned)
		own.isPixel = isStyledAsPixel || isSizedAsPixel(n)
	case atom.Svg:
		own.isPixel = isSizedAsPixel(n)
	}
	return own
}

// present reads an attribute that stands for a property: <td bgcolor=navy> or <text opacity=0>.
func (a *attributes) present(n *html.Node, key, value string) {
	switch {
	case key == "bgcolor":
		key = "background"
	case key == "text" && n.DataAtom == atom.Body:
		key = "color"
	case key == "background":
		key, value = "background-image", "url()"
	case key == "color" && n.DataAtom == atom.Font, n.Namespace == "svg":
	default:
		return
	}
	style, _ := css.ParseStyle(key+":"+value, nil)
	a.presented.Apply(style, style.Set)
}

func isSizedAsPixel(n *html.Node) bool {
	isNoSize := func(size string) bool { return size == "0" || size == "1" }
	return isNoSize(tree.Attr(n, "width")) && isNoSize(tree.Attr(n, "height"))
}
