package visible

import (
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// maxSlotDepth keeps components inside components from deepening the tree without end.
const maxSlotDepth = 8

// compose puts a declarative shadow root in place of its host's children, and
// those children in its slots. It returns the size of the text that no slot takes.
func compose(shadow *html.Node) (hiddenChars int) {
	host := shadow.Parent
	host.RemoveChild(shadow)
	slots := map[string]*html.Node{}
	findSlots(shadow, 0, slots)
	filled := map[*html.Node]bool{}
	tooDeep := &html.Node{}
	for host.FirstChild != nil {
		child := host.FirstChild
		host.RemoveChild(child)
		slot, exists := slots[tree.Attr(child, "slot")]
		switch {
		case !exists:
			hiddenChars += charsUnder(child)
		case slot == nil:
			tooDeep.AppendChild(child)
		case filled[slot]:
			slot.AppendChild(child)
		case child.Type != html.TextNode || !tree.IsBlank(child.Data):
			tree.MoveChildren(&html.Node{}, nil, slot) // its fallback
			slot.AppendChild(child)
			filled[slot] = true
		}
	}
	tree.MoveChildren(host, nil, shadow)
	tree.MoveChildren(host, nil, tooDeep)
	return hiddenChars
}

// findSlots records the first slot of each name, or nil for one that is too deep.
func findSlots(parent *html.Node, depth int, slots map[string]*html.Node) {
	for n := range parent.ChildNodes() {
		if n.DataAtom != atom.Slot {
			findSlots(n, depth+1, slots)
			continue
		}
		name := tree.Attr(n, "name")
		if _, taken := slots[name]; !taken && depth < maxSlotDepth {
			slots[name] = n
		} else if !taken {
			slots[name] = nil
		}
		// It is used up, and an outer root must not take it for its own.
		n.DataAtom, n.Data = atom.Span, "span"
	}
}
