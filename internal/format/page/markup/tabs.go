package markup

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/format/page/tree"
)

const (
	maxTabs, maxTabLabel = 32, 80
	// maxTabWrappers is how far above a tab bar the box that holds its panels too may be.
	maxTabWrappers = 4
)

func isTabBar(n *html.Node, a attributes) bool {
	if a.named&namedTab != 0 {
		if first := firstElement(n); first != nil && first.DataAtom == atom.Button && nextElement(first) != nil {
			return true
		}
	}
	return a.named&namedTabBar != 0 || a.role == "tablist"
}

// pairTabs moves each label of a tab bar to the top of its panel, so that the
// panels can be told apart when they follow one another.
func pairTabs(bar *html.Node) {
	labels := tabLabels(bar)
	if len(labels) == 0 || tree.HasAttr(bar, "hidden") || property(attr(bar, "style"), "display") == "none" {
		return
	}
	panels := tabPanels(bar, labels)
	for i, panel := range panels {
		at := slices.IndexFunc(labels, func(label *html.Node) bool { return controls(label, panel) })
		if at < 0 && len(labels) == len(panels) {
			at = i
		}
		if at < 0 && len(panels) == 1 {
			at = slices.IndexFunc(labels, func(label *html.Node) bool { return attr(label, "aria-selected") == "true" })
		}
		if at >= 0 && panel.FirstChild != nil {
			moveLabel(labels[at], panel)
		}
	}
}

func tabLabels(bar *html.Node) (labels []*html.Node) {
	n := bar.FirstChild
	for visits := 0; n != nil; visits++ {
		if visits > maxTabs*nearby || len(labels) > maxTabs || isPanel(n) {
			return nil
		}
		if attr(n, "role") != "tab" && !is(n, atom.Label, atom.Button, atom.A) {
			n = tree.Next(n, bar)
			continue
		}
		if len(tree.Text(n, maxTabLabel)) > maxTabLabel {
			return nil
		}
		labels, n = append(labels, n), tree.After(n, bar)
	}
	return labels
}

// tabPanels returns the first panel that closely follows the bar, and its like.
func tabPanels(bar *html.Node, labels []*html.Node) (panels []*html.Node) {
	wanted := func(n *html.Node) bool {
		id := attr(n, "id")
		controlsIt := func(label *html.Node) bool { return attr(label, "aria-controls") == id }
		return isPanel(n) || id != "" && slices.ContainsFunc(labels, controlsIt)
	}
	widget := bar
	for range maxTabWrappers {
		if widget.Parent != nil {
			widget = widget.Parent
		}
	}
	n := tree.After(bar, widget)
	for visits := 0; n != nil && !wanted(n); visits++ {
		if visits > 4*nearby {
			return nil
		}
		n = tree.Next(n, widget)
	}
	wrapped := n != nil && n.Parent != widget && n.Parent.FirstChild == n.Parent.LastChild
	if wrapped {
		n = n.Parent
	}
	for visits := 0; n != nil && visits < 4*maxTabs && attr(n, "role") != "tablist"; n, visits = n.NextSibling, visits+1 {
		panel := n
		if wrapped {
			panel = n.FirstChild
		}
		if panel != nil && wanted(panel) {
			panels = append(panels, panel)
		}
	}
	return panels
}

func isPanel(n *html.Node) bool {
	if n.Type != html.ElementNode {
		return false
	}
	for name := range tree.Words(attr(n, "class")) {
		if isOneOf(name, "tabbed-block", "tab-pane", "tab-panel", "tabcontent") {
			return true
		}
	}
	isVitePress := hasClass(n.Parent, "blocks") && n.Parent.Parent != nil && hasClass(n.Parent.Parent, "vp-code-group")
	return isVitePress || attr(n, "role") == "tabpanel"
}

func controls(label, panel *html.Node) bool {
	if id := attr(label, "id"); id != "" && id == attr(panel, "aria-labelledby") {
		return true
	}
	id := attr(panel, "id")
	return id != "" && (id == attr(label, "aria-controls") || id == strings.TrimPrefix(attr(label, "href"), "#"))
}

func moveLabel(label, panel *html.Node) {
	if label.Parent.DataAtom == atom.Strong { // It has been moved already.
		return
	}
	paragraph, strong := tree.NewElement(atom.P, ""), tree.NewElement(atom.Strong, "")
	label.Parent.RemoveChild(label)
	label.DataAtom = atom.Span
	strong.AppendChild(label)
	paragraph.AppendChild(strong)
	if isPre(panel) {
		panel.Parent.InsertBefore(paragraph, panel)
	} else {
		panel.InsertBefore(paragraph, panel.FirstChild)
	}
}
