package visible

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// role is a set of what an element's names and attributes suggest that it is.
type role uint16

const (
	panel      role = 1 << iota // a tab's panel, an accordion's answer, a slide
	panelGroup                  // their container
	toggle                      // what opens one
	overlay                     // a dialog or menu, which is not the page's content
	entrance                    // animated into view
	cloaked                     // hidden until its framework starts
	responsive                  // shown on wider screens by a utility class
	note                        // a footnote or sidenote
	callout                     // a box with a title, which may be folded
	landmark                    // the page's main part
)

func (r role) is(oneOf role) bool { return r&oneOf != 0 }

func rolesOf(n *html.Node) (roles role) {
	switch n.DataAtom {
	case atom.Dialog:
		roles = overlay
	case atom.Main:
		roles = landmark
	case atom.Dt:
		roles = toggle
	}
	for _, a := range n.Attr {
		switch a.Key {
		case "class", "id":
			for name := range tree.Words(a.Val) {
				roles |= rolesOfName(name)
			}
		case "role":
			switch a.Val {
			case "tabpanel":
				roles |= panel
			case "tab":
				roles |= toggle
			case "dialog", "alertdialog", "menu", "listbox":
				roles |= overlay
			case "doc-footnote", "doc-endnote":
				roles |= note
			case "main":
				roles |= landmark
			}
		case "aria-expanded":
			roles |= toggle
		case "data-state", "x-show", "x-collapse", "v-show", "ng-show", "data-tab", "data-tab-content", "data-tab-panel",
			"data-accordion-content", "data-tab-item":
			roles |= panel
		case "v-cloak", "x-cloak", "ng-cloak":
			roles |= cloaked
		case "data-aos", "data-w-id", "data-sal", "data-animate", "data-animation", "data-scroll", "data-reveal",
			"data-framer-appear-id", "data-framer-name":
			roles |= entrance
		}
	}
	return roles
}

// rolesOfName reads a class or id such as "faq-answer" or "TabPanel_root".
func rolesOfName(name string) (roles role) {
	if screen, display, ok := strings.Cut(name, ":"); ok { // Tailwind's "md:block"
		shows := display == "block" || display == "flex" || display == "grid" ||
			strings.HasPrefix(display, "inline") || strings.HasPrefix(display, "table")
		if shows && len(screen) <= len("2xl") {
			return responsive
		}
		return 0
	}
	var previous string
	for word := range tree.NameParts(name) {
		switch word {
		case "tabpanel", "tabpane", "tabcontent", "pane", "collapse", "collapsible", "collapsed", "expandable", "answer",
			"spoiler", "slide", "readmore", "showmore", "transcript":
			roles |= panel
		case "accordion", "accordian", "expander", "faq", "faqs", "toggle", "toggler", "disclosure": //nolint:misspell // a common spelling
			roles |= panel | panelGroup | toggle
		case "tab", "tabs", "tabbed", "carousel", "slider", "slides", "slideshow", "swiper":
			roles |= panel | panelGroup
		case "question", "trigger":
			roles |= toggle
		case "more", "less":
			roles |= panel | toggle
		case "modal", "popup", "dialog", "cookie", "consent", "lightbox":
			roles |= overlay
		case "fade", "fadein", "animate", "animated", "animation", "anim", "reveal", "wow", "aos", "appear", "lazy", "lazyload":
			roles |= entrance
		case "invisible":
			if previous == "elementor" {
				roles |= entrance
			}
		case "callout", "admonition":
			roles |= callout
		case "cloak":
			roles |= cloaked
		case "block", "flex", "inline": // Bootstrap's "d-md-block"
			if previous == "sm" || previous == "md" || previous == "lg" || previous == "xl" {
				roles |= responsive
			}
		default:
			if tree.NamesNote(previous, word) {
				roles |= note
			}
		}
		previous = word
	}
	return roles
}
