package visible

import (
	"strings"

	"github.com/cespare/xxhash/v2"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// survey is what the verdict on one element needs to know of the whole page.
// Each part that takes a walk is gathered when it is first asked for.
type survey struct {
	root *html.Node
	// designed says that there are styles which we cannot read, or a whole
	// site's design, whose layers of backgrounds we cannot follow.
	designed, hasScript bool

	names      nameSet
	controlled map[string]bool
	landmarks  *landmarks
}

func (s *survey) read(t *tree.Tree, root *html.Node) {
	s.root, s.names.root = root, t.Root
	styleBytes := 0
	for _, n := range t.Notes {
		switch n.DataAtom {
		case atom.Link:
			s.designed = s.designed || strings.Contains(strings.ToLower(tree.Attr(n, "rel")), "stylesheet") || tree.Attr(n, "as") == "style"
		case atom.Meta:
			s.designed = s.designed || tree.Attr(n, "name") == "color-scheme" && strings.Contains(tree.Attr(n, "content"), "dark")
		case atom.Style:
			sheet := tree.RawText(n)
			styleBytes += len(sheet)
			s.designed = s.designed || styleBytes > 16<<10 || strings.Contains(sheet, "@import") || strings.Contains(sheet, "@property")
		case atom.Script:
			s.hasScript = s.hasScript || tree.IsProgram(n)
		}
	}
}

// filter is a set of hashes that may claim to hold one that it does not.
type filter [512]uint64

func (f *filter) add(hash uint64) { f[hash>>6%uint64(len(f))] |= 1 << (hash & 63) }

func (f *filter) mayHold(hash uint64) bool { return f[hash>>6%uint64(len(f))]&(1<<(hash&63)) != 0 }

// nameSet holds the page's classes and ids, and the style attributes that may name a custom property.
type nameSet struct {
	root   *html.Node // nil once it has been read
	hashes filter
	styles []string
}

func (s *nameSet) read() {
	var recent [128]string // by length: most lists of classes have been seen just before
	for n := s.root; n != nil; n = tree.Next(n, s.root) {
		for i := range n.Attr {
			if a := &n.Attr[i]; a.Key == "class" || a.Key == "id" {
				seen := &recent[len(a.Val)%len(recent)]
				if *seen == a.Val {
					continue
				}
				*seen = a.Val
				for word := range tree.Words(a.Val) {
					s.hashes.add(xxhash.Sum64String(word))
				}
			} else if a.Key == "style" && strings.Contains(a.Val, "--") {
				s.styles = append(s.styles, a.Val)
			}
		}
	}
	s.root = nil
}

func (s *nameSet) mayHold(name string) bool {
	if s.root != nil {
		s.read()
	}
	return s.hashes.mayHold(xxhash.Sum64String(name))
}

func (s *nameSet) defining() []string {
	s.read()
	return s.styles
}

// isControlled reports whether a link or button on the page names this id.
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
	chars int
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
