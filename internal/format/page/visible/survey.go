package visible

import (
	"strings"

	"github.com/cespare/xxhash/v2"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/format/page/css"
	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// survey is what the verdict on one element needs to know of the whole page.
// Each part that takes a walk is gathered when it is first asked for.
type survey struct {
	root  *html.Node
	notes []*html.Node
	// hasUnknownStyles says that there are styles which we cannot read, such as a linked
	// sheet, or a whole site's design, whose layers of backgrounds we cannot follow.
	hasUnknownStyles bool
	hasScript        bool

	names      nameSet
	controlled map[string]bool
	landmarks  *landmarks
}

// wholeDesignBytes is the size from which a page's own sheets are taken for a whole site's design.
const wholeDesignBytes = 16 << 10

func (s *survey) read(t *tree.Tree, root *html.Node) {
	s.root, s.notes, s.names.unread = root, t.Notes, t.Root
	styleBytes := 0
	for _, n := range t.Notes {
		switch {
		case n.DataAtom == atom.Script:
			s.hasScript = s.hasScript || tree.IsProgram(n)
		case s.hasUnknownStyles:
		case n.DataAtom == atom.Link:
			s.hasUnknownStyles = strings.Contains(strings.ToLower(tree.Attr(n, "rel")), "stylesheet") || tree.Attr(n, "as") == "style"
		case n.DataAtom == atom.Meta:
			s.hasUnknownStyles = tree.Attr(n, "name") == "color-scheme" && strings.Contains(tree.Attr(n, "content"), "dark")
		case n.DataAtom == atom.Style:
			sheet := tree.RawText(n)
			styleBytes += len(sheet)
			s.hasUnknownStyles = styleBytes > wholeDesignBytes || strings.Contains(sheet, "@import") || strings.Contains(sheet, "@property")
		}
	}
}

// nameSet holds the page's classes and ids, and the style attributes that may name a custom property.
type nameSet struct {
	// unread is the document, until it has been read.
	unread *html.Node
	// bits is a Bloom filter with one hash: it may claim a name that the page lacks.
	bits   [512]uint64
	styles []string
}

func (s *nameSet) bitOf(name string) (word *uint64, bit uint64) {
	hash := xxhash.Sum64String(name)
	return &s.bits[hash/64%uint64(len(s.bits))], 1 << (hash % 64)
}

func (s *nameSet) add(name string) uint8 {
	word, bit := s.bitOf(name)
	*word |= bit
	return 0
}

func (s *nameSet) read() {
	var added tree.Memo[uint8]
	for n := s.unread; n != nil; n = tree.Next(n, s.unread) {
		for i := range n.Attr {
			if a := &n.Attr[i]; a.Key == "class" || a.Key == "id" {
				added.Union(a.Val, s.add)
			} else if a.Key == "style" && strings.Contains(a.Val, "--") {
				s.styles = append(s.styles, a.Val)
			}
		}
	}
	s.unread = nil
}

// mayMatch reports whether the page has each class and id that a selector asks for. Most of a site's rules are for its other pages.
func (s *nameSet) mayMatch(selector string) bool {
	for name := range css.Names(selector) {
		if s.unread != nil {
			s.read()
		}
		if word, bit := s.bitOf(name); *word&bit == 0 && !css.IsStateName(name) {
			return false
		}
	}
	return true
}

func (s *nameSet) stylesWithVariables() []string {
	s.read()
	return s.styles
}

// isControlled reports whether a link or button on the page names this id:
// <a href="#more">, <button aria-controls=more> or <b onclick="show('more')">.
func (s *survey) isControlled(id string) bool {
	if s.controlled != nil {
		return s.controlled[id]
	}
	s.controlled = map[string]bool{}
	for n := s.root; n != nil; n = tree.Next(n, s.root) {
		for i := range n.Attr {
			switch key, value := n.Attr[i].Key, n.Attr[i].Val; key {
			case "href":
				if strings.HasPrefix(value, "#") {
					s.control(value)
				}
			case "aria-controls", "popovertarget", "data-target", "data-bs-target", "data-tab", "data-toggle", "data-href":
				for target := range tree.Words(value) {
					s.control(target)
				}
			case "onclick":
				quoted := false
				for part := range strings.SplitSeq(strings.ReplaceAll(value, `"`, "'"), "'") {
					if quoted {
						s.control(part)
					}
					quoted = !quoted
				}
			}
		}
	}
	return s.controlled[id]
}

// maxControlled bounds the memory of the ids that are remembered.
const maxControlled = 1 << 17

func (s *survey) control(target string) {
	if len(s.controlled) < maxControlled {
		s.controlled[strings.TrimPrefix(target, "#")] = true
	}
}

// landmarks tell a wrapper around the whole page from a hidden part of it.
type landmarks struct {
	// chars counts all its text, shown or not, and contentChars that outside its menus, header and footer.
	chars, contentChars int
	// around holds the page's first main element and first h1, with their ancestors.
	around map[*html.Node]bool
	// article is the innermost one that holds that h1, or nil.
	article      *html.Node
	articleChars int
}

func (s *survey) findLandmarks() *landmarks {
	if s.landmarks != nil {
		return s.landmarks
	}
	s.landmarks = &landmarks{chars: charsUnder(s.root), around: map[*html.Node]bool{}}
	s.landmarks.contentChars = s.landmarks.chars
	for n := s.root; n != nil; {
		if !tree.IsFurnitureLandmark(n) {
			n = tree.Next(n, s.root)
			continue
		}
		s.landmarks.contentChars -= charsUnder(n)
		n = tree.After(n, s.root)
	}
	var hasMain, hasHeading bool
	for n := s.root; n != nil && (!hasMain || !hasHeading); n = tree.Next(n, s.root) {
		main, heading := !hasMain && n.DataAtom == atom.Main, !hasHeading && n.DataAtom == atom.H1
		hasMain, hasHeading = hasMain || main, hasHeading || heading
		for a := n; a != nil && (main || heading); a = a.Parent {
			s.landmarks.around[a] = true
			if heading && a.DataAtom == atom.Article && s.landmarks.article == nil {
				s.landmarks.article, s.landmarks.articleChars = a, charsUnder(a)
			}
		}
	}
	return s.landmarks
}
