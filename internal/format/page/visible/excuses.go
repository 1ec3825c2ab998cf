package visible

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/format/page/css"
	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// excused returns those of the hiding effects that do not keep n from a visitor.
func (p *pruner) excused(n *html.Node, hiding css.Effects, style css.Style, marked bool) (excused css.Effects) {
	if style.On&css.Positioned == 0 {
		excused |= offset
	}
	if style.On&(css.Fixed|css.Transformed|css.Animated) != css.Fixed {
		excused |= css.PastBottom
	}
	if hiding&css.Shifted != 0 && (n.Namespace == "svg" || isTrack(n)) {
		excused |= css.Shifted
	}
	if style.On&(css.OverflowCut|css.Padded) != css.OverflowCut {
		excused |= flattened
	}
	if hiding&^excused == 0 {
		return excused
	}
	// No widget shows text by changing its size or colour.
	const switched = css.Hiding &^ css.TinyFont
	hints := hintsOf(n)
	if hiding&css.Faded != 0 && p.isSection(n) {
		excused |= css.Faded
	}
	if hints&entrance != 0 || style.On&(css.Animated|css.Transitions) != 0 ||
		style.On&(css.Transformed|css.ScaledAway|css.Shifted) == css.Transformed {
		excused |= faded | css.Invisible | css.ClippedByPath
		if marked && !tree.HasAttr(n, "hidden") && style.On&css.NoDisplay == 0 && hints&overlay == 0 {
			excused |= css.NoDisplay
		}
	}
	if style.On&css.Transitions != 0 && hints&overlay == 0 && n.DataAtom != atom.P && tree.IsBlock(n.DataAtom) && !marked {
		excused |= css.NoMaxHeight // how an accordion slides open
	}
	if hints&responsive != 0 && !marked {
		excused |= css.NoDisplay
	}
	if hiding&switched&^excused != 0 && (hints&overlay == 0 && p.opens(n, hints) || p.wrapsPage(n, hints) || p.awaitsSheet(n, hints)) {
		excused |= switched
	}
	if (marked || hiding&outOfSight&^excused != 0) && style.On&css.NoDisplay == 0 && !tree.HasAttr(n, "hidden") && isOnlyLabel(n) {
		excused |= outOfSight | css.NoDisplay
	}
	return excused
}

// opens reports whether n is a tab, an answer or a slide that a visitor can bring up.
func (p *pruner) opens(n *html.Node, hints hint) bool {
	if hints&(panel|cloaked) != 0 {
		return true
	}
	if id := tree.Attr(n, "id"); id != "" && p.page.isControlled(id) {
		return true
	}
	// A paragraph or span is only taken for a panel right after its switch.
	before := n.PrevSibling
	for range 2 {
		if before != nil && before.Type != html.ElementNode {
			before = before.PrevSibling
		}
	}
	if before != nil && isSwitch(before) {
		return true
	}
	if n.DataAtom == atom.P || !tree.IsBlock(n.DataAtom) {
		return false
	}
	if before != nil && (before.DataAtom == atom.Button || isQuestion(before, n)) {
		return true
	}
	for _, a := range n.Parent.Attr { // one parent may have many hidden children
		p.matcher.Steps -= 1 + len(a.Val)
	}
	return hintsOf(n.Parent)&panelGroup != 0
}

// isQuestion reports whether a heading and what follows it are all of one item in a run of like items.
func isQuestion(heading, answer *html.Node) bool {
	item := answer.Parent
	if len(heading.Data) != 2 || heading.Data[0] != 'h' || heading.PrevSibling != nil || answer.NextSibling != nil {
		return false
	}
	class := tree.Attr(item, "class")
	alike := func(other *html.Node) bool { return other != nil && class != "" && tree.Attr(other, "class") == class }
	return alike(item.PrevSibling) || alike(item.NextSibling)
}

// isTrack reports whether n holds a row of boxes, of which a shift brings the next into sight.
func isTrack(n *html.Node) bool {
	boxes := 0
	for child := range n.ChildNodes() {
		if tree.IsBlock(child.DataAtom) && child.DataAtom != atom.P {
			boxes++
		}
	}
	return boxes >= 2
}

// isSection reports whether n is a styled group of elements on a designed page.
// When one is merely transparent, a script fades it in as the visitor scrolls.
func (p *pruner) isSection(n *html.Node) bool {
	if !p.page.hasScript && !p.page.designed || !tree.HasAttr(n, "class") || !tree.IsBlock(n.DataAtom) {
		return false
	}
	blocks := 0
	for d, visits := n.FirstChild, 0; d != nil && visits < 32; d, visits = tree.Next(d, n), visits+1 {
		if tree.IsBlock(d.DataAtom) {
			blocks++
		}
	}
	return blocks >= 2
}

// isSwitch reports whether n, or the one thing that it wraps, opens what follows it.
func isSwitch(n *html.Node) bool {
	for range 3 {
		if n == nil {
			break
		}
		if hintsOf(n)&toggle != 0 {
			return true
		}
		if n = n.FirstChild; n != nil && n.Type == html.TextNode && tree.IsBlank(n.Data) {
			n = n.NextSibling
		}
	}
	return false
}

// wrapsPage reports whether n holds the page itself, hidden until it has loaded
// or while a dialog is up.
func (p *pruner) wrapsPage(n *html.Node, hints hint) bool {
	if n.FirstChild == nil || n.FirstChild == n.LastChild && n.FirstChild.Type == html.TextNode && hints&landmark == 0 {
		return false
	}
	size, holdsLandmark := charsUnder(n), hints&landmark != 0
	for d := n; d != nil; d = tree.Next(d, n) {
		p.matcher.Steps -= 2 + len(d.Data)/8 // wrappers nest, and each is measured
		holdsLandmark = holdsLandmark || d.DataAtom == atom.H1 || d.DataAtom == atom.Main
	}
	if size < 100 && hints&landmark == 0 || !holdsLandmark && size < max(9*p.counts.Shown, 500) {
		return false
	}
	page := p.page.findLandmarks()
	if page.around[n] {
		return n.DataAtom == atom.Main || 5*size >= page.chars
	}
	return hints&landmark != 0 && 2*size >= page.chars || p.page.hasScript && hints&overlay == 0 && 10*size >= 9*page.chars
}

// awaitsSheet reports whether n is the text of the page's article, which the
// page's own rules hide until a linked sheet has arrived to lay it out.
func (p *pruner) awaitsSheet(n *html.Node, hints hint) bool {
	if !p.page.designed || hints&overlay != 0 || n.FirstChild == n.LastChild || tree.HasAttr(n, "style") || tree.HasAttr(n, "hidden") || tree.HasAttr(n, Mark) {
		return false
	}
	article := n
	for range 4 {
		if article = article.Parent; article == nil {
			break
		} else if article.DataAtom == atom.Article {
			page := p.page.findLandmarks()
			return article == page.article && !page.around[n] && charsUnder(n) >= max(1000, page.articleChars*2/3)
		}
	}
	return false
}

// maxLabel is the length up to which text for screen readers is taken for a label.
const maxLabel = 40

// isOnlyLabel reports whether n is a short text for screen readers that is all
// that a link, button or cell says, as beside an icon.
func isOnlyLabel(n *html.Node) bool {
	label := tree.Text(n, 4*maxLabel)
	if label == "" || chars(label) > maxLabel {
		return false
	}
	for range 3 {
		switch n.DataAtom {
		case atom.A, atom.Button, atom.Td, atom.Th:
			return tree.Text(n, 4*maxLabel) == label
		}
		if n = n.Parent; n == nil {
			break
		}
	}
	return false
}

// hint is what an element's names and attributes suggest that it is.
type hint uint8

const (
	panel      hint = 1 << iota // a tab's panel, an accordion's answer, a slide
	panelGroup                  // their container
	toggle                      // what opens one
	overlay                     // a dialog or menu, which is not the page's content
	entrance                    // animated into view
	cloaked                     // hidden until its framework starts
	responsive                  // shown on wider screens by a utility class
	landmark                    // the page's main part
)

func hintsOf(n *html.Node) (hints hint) {
	switch n.DataAtom {
	case atom.Dialog:
		hints = overlay
	case atom.Main:
		hints = landmark
	case atom.Dt:
		hints = toggle
	}
	for _, a := range n.Attr {
		switch a.Key {
		case "class", "id":
			for name := range tree.Words(a.Val) {
				hints |= hintsOfName(name)
			}
		case "role":
			switch a.Val {
			case "tabpanel":
				hints |= panel
			case "tab":
				hints |= toggle
			case "dialog", "alertdialog", "menu", "listbox":
				hints |= overlay
			case "main":
				hints |= landmark
			}
		case "aria-expanded":
			hints |= toggle
		case "data-state", "x-show", "x-collapse", "v-show", "ng-show", "data-tab", "data-tab-content", "data-tab-panel",
			"data-accordion-content", "data-tab-item":
			hints |= panel
		case "v-cloak", "x-cloak", "ng-cloak":
			hints |= cloaked
		case "data-aos", "data-w-id", "data-sal", "data-animate", "data-animation", "data-scroll", "data-reveal",
			"data-framer-appear-id", "data-framer-name":
			hints |= entrance
		}
	}
	return hints
}

// hintsOfName reads a class or id such as "faq-answer" or "TabPanel_root".
func hintsOfName(name string) (hints hint) {
	if screen, display, ok := strings.Cut(name, ":"); ok { // Tailwind's "md:block"
		if len(screen) <= 3 && (display == "block" || display == "flex" || display == "grid" || strings.HasPrefix(display, "inline") || strings.HasPrefix(display, "table")) {
			return responsive
		}
		return 0
	}
	var previous string
	for word := range tree.NameParts(name) {
		switch word {
		case "tabpanel", "tabpane", "tabcontent", "pane", "collapse", "collapsible", "collapsed", "expandable", "answer",
			"spoiler", "slide", "readmore", "showmore", "transcript":
			hints |= panel
		case "accordion", "accordian", "expander", "faq", "faqs", "toggle", "toggler", "disclosure": //nolint:misspell // as many sites spell it
			hints |= panel | panelGroup | toggle
		case "tab", "tabs", "tabbed", "carousel", "slider", "slides", "slideshow", "swiper":
			hints |= panel | panelGroup
		case "question", "trigger":
			hints |= toggle
		case "more", "less":
			hints |= panel | toggle
		case "modal", "popup", "dialog", "cookie", "consent", "lightbox":
			hints |= overlay
		case "fade", "fadein", "animate", "animated", "animation", "anim", "reveal", "wow", "aos", "appear", "lazy", "lazyload":
			hints |= entrance
		case "invisible":
			if previous == "elementor" {
				hints |= entrance
			}
		case "cloak":
			hints |= cloaked
		case "block", "flex", "inline": // Bootstrap's "d-md-block"
			if previous == "sm" || previous == "md" || previous == "lg" || previous == "xl" {
				hints |= responsive
			}
		}
		previous = word
	}
	return hints
}
