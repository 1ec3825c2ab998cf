package visible

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/format/page/css"
	"github.com/safefetch/safefetch/internal/format/page/tree"
	"github.com/safefetch/safefetch/internal/hiding"
)

const (
	// animatedEffects are those that an entrance animation starts from.
	animatedEffects = css.Faded | css.FilteredOut | css.ScaledAway | css.Shifted | css.Invisible | css.ClippedByPath
	// switchedEffects are those that a widget turns off. None shows text by changing its size or colour.
	switchedEffects = css.Hiding &^ css.TinyFont
)

// revealed returns the effects that do not keep n from a visitor, because a click, a scroll or the
// page's loading ends them. marked says that the browser found n invisible, which counts as css.NoDisplay.
func (p *pruner) revealed(n *html.Node, effects css.Effects, style css.Style, marked bool) (ended css.Effects) {
	roles := rolesOf(n)
	// The mark does not say how n is hidden, but its attributes may.
	isDisplayed := !style.Has(css.NoDisplay) && !tree.HasAttr(n, "hidden")

	if effects&css.Faded != 0 && p.isFadingSection(n) {
		ended |= css.Faded
	}
	if isAnimated(roles, style) {
		ended |= animatedEffects
		if marked && isDisplayed && !roles.is(overlay) {
			ended |= css.NoDisplay
		}
	}
	// <div style="max-height:0; overflow:hidden; transition:max-height .2s"> is an accordion that slides open.
	if mayBeAccordion := isBox(n) && !roles.is(overlay); mayBeAccordion && marked && tree.Attr(n, hiding.Mark) == hiding.Sliding {
		ended |= css.NoDisplay
	} else if mayBeAccordion && style.Has(css.Transitions) {
		ended |= css.NoMaxHeight
	}
	// <p class="hidden md:block"> shows on a wider screen.
	if roles.is(responsive) && !marked {
		ended |= css.NoDisplay
	}
	if effects&switchedEffects&^ended != 0 && (p.opens(n, roles) || p.wrapsPage(n, roles) || p.awaitsLinkedSheet(n, roles)) {
		ended |= switchedEffects
	}
	if effects&scriptedEffects&^ended != 0 && !marked && p.awaitsScript(n, roles) {
		ended |= scriptedEffects
	}
	if (marked || effects&forScreenReaders&^ended != 0) && isDisplayed && isOnlyLabel(n) {
		ended |= forScreenReaders | css.NoDisplay
	}
	return ended
}

// isAnimated reports whether an element is set to come into view:
// <p data-aos=fade>, or <p style="opacity:0; transform:translateY(20px)">.
func isAnimated(roles role, style css.Style) bool {
	isNudged := style.Has(css.Transformed) && !style.Has(css.ScaledAway|css.Shifted)
	return roles.is(entrance) || style.Has(css.Animated|css.Transitions) || isNudged
}

// sectionReach is how many nodes into an element its blocks are looked for.
const sectionReach = 32

// isFadingSection reports whether n is a styled group of blocks on a page with scripts or a design.
// When one is merely transparent, a script fades it in as the visitor scrolls: <section class=features><h2>…<p>….
func (p *pruner) isFadingSection(n *html.Node) bool {
	if !p.page.hasScript && !p.page.hasUnknownStyles || !tree.HasAttr(n, "class") || !tree.IsBlock(n.DataAtom) {
		return false
	}
	blocks := 0
	for d, visits := n.FirstChild, 0; d != nil && visits < sectionReach; d, visits = tree.Next(d, n), visits+1 {
		if tree.IsBlock(d.DataAtom) {
			blocks++
		}
	}
	return blocks >= 2
}

// opens reports whether n is content that a click or the pointer brings up.
func (p *pruner) opens(n *html.Node, roles role) bool {
	if roles.is(overlay) {
		return roles.is(note) // <span class="footnote-popup">
	}
	return p.isPanel(n, roles) || p.isFolded(n, roles)
}

// isFolded reports whether n is the text of a note or callout whose mark or title shows:
// <span class=footnote>1<span hidden>…</span></span> or <div class=callout><b>Tip</b><div hidden>…</div></div>.
func (p *pruner) isFolded(n *html.Node, roles role) bool {
	if roles.is(note) {
		return true
	}
	followsLabel := n.PrevSibling != nil && (n.PrevSibling.PrevSibling != nil || !isBlank(n.PrevSibling))
	if !followsLabel {
		return false
	}
	around := p.parentRoles(n)
	// A callout's body is all of it after the title. A hidden line among its paragraphs is only that.
	isBody := isBox(n) && (n.NextSibling == nil || roles.is(callout))
	return around.is(callout) && isBody || around.is(note) && !tree.IsBlock(n.Parent.DataAtom)
}

func isBlank(n *html.Node) bool { return n.Type == html.TextNode && tree.IsBlank(n.Data) }

func (p *pruner) parentRoles(n *html.Node) role {
	for _, a := range n.Parent.Attr { // one parent may have many hidden children
		p.matcher.Spend(1 + len(a.Val))
	}
	return rolesOf(n.Parent)
}

// isPanel reports whether n is a tab, an answer or a slide that a visitor can bring up. It says so itself
// (<div role=tabpanel>), a control names it (<a href=#more>), a toggle stands before it, or its parent is a group of them.
func (p *pruner) isPanel(n *html.Node, roles role) bool {
	if id := tree.Attr(n, "id"); roles.is(panel|cloaked) || id != "" && p.page.isControlled(id) {
		return true
	}
	before := elementBefore(n)
	if before != nil && isToggle(before) {
		return true
	}
	if !isBox(n) { // a paragraph or span is a panel only on the surer signs above
		return false
	}
	if before != nil && (before.DataAtom == atom.Button || isQuestion(before, n)) {
		return true
	}
	return p.parentRoles(n).is(panelGroup)
}

// elementBefore returns the sibling before n, looking past two pieces of text at most.
func elementBefore(n *html.Node) *html.Node {
	before := n.PrevSibling
	for range 2 {
		if before != nil && before.Type != html.ElementNode {
			before = before.PrevSibling
		}
	}
	return before
}

// nearLevels is how many levels of wrappers may part a control from its text.
const nearLevels = 3

// isToggle reports whether n, or the first thing in it, opens what follows: <h3><button aria-expanded=false>.
func isToggle(n *html.Node) bool {
	for level := 0; n != nil && level < nearLevels; level++ {
		if rolesOf(n).is(toggle) {
			return true
		}
		n = n.FirstChild
		if n != nil && isBlank(n) {
			n = n.NextSibling
		}
	}
	return false
}

// isQuestion reports whether a heading and what follows it are all of one item in a run
// of like items: <div class=qa><h3>Why?</h3><div hidden>…</div></div><div class=qa>….
func isQuestion(heading, answer *html.Node) bool {
	isHeading := len(heading.Data) == len("h1") && heading.Data[0] == 'h'
	if !isHeading || heading.PrevSibling != nil || answer.NextSibling != nil {
		return false
	}
	item := answer.Parent
	class := tree.Attr(item, "class")
	alike := func(other *html.Node) bool { return other != nil && class != "" && tree.Attr(other, "class") == class }
	return alike(item.PrevSibling) || alike(item.NextSibling)
}

// A hidden element is the page itself if it has enough of the page's text, in percent. Less will do
// the surer its other signs: it holds the page's first h1 or main element, or it calls itself main.
const (
	percentWithHeadline, percentAsLandmark, percentWithoutSign = 20, 50, 90
	minWrapperChars                                            = 100
)

// wrapsPage reports whether n holds the page itself, hidden until it has loaded
// or while a dialog is up: <div style="visibility:hidden"><h1>…</h1>…</div>.
func (p *pruner) wrapsPage(n *html.Node, roles role) bool {
	isLandmark := roles.is(landmark)
	if n.FirstChild == nil || !hasStructure(n) && !isLandmark {
		return false
	}
	p.matcher.Spend(stepsUnder(n)) // wrappers nest, and each is measured
	size, holdsLandmark := charsUnder(n), isLandmark
	for d := n; d != nil && !holdsLandmark; d = tree.Next(d, n) {
		holdsLandmark = d.DataAtom == atom.H1 || d.DataAtom == atom.Main
	}
	hasPercent := func(percent, total int) bool { return 100*size >= percent*total }
	// What is shown so far often settles it, and spares a walk over the whole page.
	mayBeNearlyAll := size >= minPageChars && hasPercent(percentWithoutSign, size+p.counts.Shown)
	if size < minWrapperChars && !isLandmark || !holdsLandmark && !mayBeNearlyAll {
		return false
	}
	page := p.page.findLandmarks()
	if page.around[n] {
		return n.DataAtom == atom.Main || hasPercent(percentWithHeadline, page.chars)
	}
	return isLandmark && hasPercent(percentAsLandmark, page.chars) ||
		p.page.hasScript && !roles.is(overlay) && hasPercent(percentWithoutSign, page.chars)
}

// hasStructure reports whether n holds more than one piece of text.
func hasStructure(n *html.Node) bool {
	return n.FirstChild != n.LastChild || n.FirstChild != nil && n.FirstChild.Type != html.TextNode
}

// An article's body lies within articleLevels of it, and has at least minBodyChars and two thirds of its text.
const articleLevels, minBodyChars = 4, 1000

// awaitsLinkedSheet reports whether n is the body of the page's article, which the page's own rules hide until a
// linked sheet has arrived to lay it out: <style>.body{display:none}</style><article><h1>…</h1><div class=body>….
func (p *pruner) awaitsLinkedSheet(n *html.Node, roles role) bool {
	isHiddenByRule := !tree.HasAttr(n, "style") && !tree.HasAttr(n, "hidden") && !tree.HasAttr(n, hiding.Mark)
	if !p.page.hasUnknownStyles || !isHiddenByRule || roles.is(overlay) || n.FirstChild == n.LastChild {
		return false
	}
	for article, level := n.Parent, 0; article != nil && level < articleLevels; article, level = article.Parent, level+1 {
		if article.DataAtom == atom.Article {
			page := p.page.findLandmarks()
			return article == page.article && !page.around[n] && charsUnder(n) >= max(minBodyChars, page.articleChars*2/3)
		}
	}
	return false
}

// percentAwaited is how much of the page's text, outside its frame, a script must be about to show.
const percentAwaited = 50

// awaitsScript reports whether n is most of the page's content, and an inline script shows it:
// <div id=story hidden>…</div><script>document.getElementById("story").hidden = false</script>.
func (p *pruner) awaitsScript(n *html.Node, roles role) bool {
	if !p.page.hasScript || !isBox(n) || roles.is(overlay) {
		return false
	}
	size := charsUnder(n)
	if !p.matcher.Spend(size/4) || size < minPageChars || 100*size < percentAwaited*p.page.findLandmarks().contentChars {
		return false
	}
	return anyName(tree.Attr(n, "id"), tree.Attr(n, "class"), func(name string) bool {
		return slices.ContainsFunc(p.page.notes, func(script *html.Node) bool {
			code := tree.RawText(script)
			return p.matcher.Spend(1+len(code)/16) && script.DataAtom == atom.Script && tree.IsProgram(script) && shows(code, name)
		})
	})
}

// statementBytes is how far after an element's name the code that shows it is looked for.
const statementBytes = 120

// shows reports whether code looks an element up by its id or a class, and then changes whether it is displayed.
func shows(code, name string) bool {
	lookups := []string{`"` + name + `"`, "'" + name + "'", "#" + name + `"`, "#" + name + "'", "." + name + `"`, "." + name + "'"}
	changes := []string{"display", "visibility", "opacity", ".hidden", "removeAttr", "classList", "removeClass", ".show(", ".fadeIn("}
	return slices.ContainsFunc(lookups, func(lookup string) bool {
		_, after, _ := strings.Cut(code, lookup)
		after = after[:min(len(after), statementBytes)]
		return slices.ContainsFunc(changes, func(change string) bool { return strings.Contains(after, change) })
	})
}

// maxLabelChars is the length up to which text for screen readers is taken for a label.
const maxLabelChars, maxLabelBytes = 40, 4 * 40

// isOnlyLabel reports whether n is a short text for screen readers that is all that
// a link, button or cell says: <a href=/><svg></svg><span class=sr-only>Home</span></a>.
func isOnlyLabel(n *html.Node) bool {
	label := tree.Text(n, maxLabelBytes)
	if label == "" || chars(label) > maxLabelChars {
		return false
	}
	for level := 0; n != nil && level < nearLevels; n, level = n.Parent, level+1 {
		switch n.DataAtom {
		case atom.A, atom.Button, atom.Td, atom.Th:
			return tree.Text(n, maxLabelBytes) == label
		}
	}
	return false
}
