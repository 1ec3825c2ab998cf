package content

import (
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// Choice is the verdict on a page. It points into the page's tree, and must not outlive it.
type Choice struct {
	// OmittedChars counts the code points of the text that is left out.
	OmittedChars int
	// Dropped are the elements and text nodes that Prune removes. None holds another.
	Dropped []*html.Node
	// Parts are the stretches that are left out, in order, but for the site's own menus, notices and footer.
	Parts []Part
}

// Prune changes the tree so that it holds only the main content.
func (c *Choice) Prune() {
	for _, n := range c.Dropped {
		if n.Type == html.TextNode {
			n.Parent.RemoveChild(n)
		} else {
			remove(n)
		}
	}
}

// choice lists the blocks that are not kept, with the images and empty elements that belong to them.
func (p *Page) choice() *Choice {
	c, keep := new(Choice), p.keep
	for i, kept := range keep {
		if !kept {
			c.OmittedChars += int(p.blocks[i].chars)
		}
	}
	if c.OmittedChars == 0 {
		return c
	}
	p.countKept()
	isKept := func(i int32) bool { return p.all().holds(i) && keep[i] }

	for i := 1; i < len(p.elements); i++ {
		e := &p.elements[i]
		parent := &p.elements[e.parent]
		before, after := isKept(e.blocks.first-1), isKept(e.blocks.end)
		switch {
		case parent.fate != stays:
			e.fate = parent.fate
		case p.keptIn(e.blocks) > 0:
		case e.blocks.len() > 0 && e.images > 0 && after && (before || e.own&isFigure != 0) && p.illustrates(e):
			e.fate = losesText
		case e.blocks.len() > 0:
			e.fate = goes
		case e.amidText && before, before && after, p.keptIn(parent.blocks) == parent.blocks.len():
		case e.images == 0 && after: // perhaps an anchor that names what follows
		case e.images > 0 && e.own&landmarks == 0 && e.parent != 0 && (before || after) && 2*p.keptIn(parent.blocks) > parent.blocks.len():
		default:
			e.fate = goes
		}
		if e.fate == goes && parent.fate == stays {
			c.Dropped = append(c.Dropped, e.node)
		}
	}
	for _, t := range p.texts {
		if !keep[t.block] && p.elements[t.parent].fate != goes {
			c.Dropped = append(c.Dropped, t.node)
		}
	}
	c.Parts = p.parts()
	return c
}

// fate is what pruning does to an element.
type fate uint8

const (
	stays fate = iota
	losesText
	goes
)

// illustrates reports whether e is a picture with a caption or credit, rather than a teaser or an advert.
func (p *Page) illustrates(e *element) bool {
	return e.own&(landmarks|namedChrome|namedByline) == 0 && e.blocks.len() <= 3 &&
		(e.own&isFigure != 0 || p.over(e.blocks, linked)+p.over(e.blocks, headings) == 0)
}

// remove takes n out without moving a cell to another column or joining the text on its two sides.
func remove(n *html.Node) {
	inline := func(n *html.Node) bool { return n != nil && tagMarks(n.DataAtom)&breaks == 0 }
	own := tagMarks(n.DataAtom)
	if own&isCell == 0 {
		if own&breaks == 0 || !inline(n.PrevSibling) {
			n.Parent.RemoveChild(n)
			return
		}
		n.DataAtom, n.Data, n.Attr = atom.Div, "div", nil
	}
	for n.FirstChild != nil {
		n.RemoveChild(n.FirstChild)
	}
}

// dropLandmarks leaves out only the navigation and footers that stand outside the
// page's articles and sections, unless they are most of the page.
func dropLandmarks(body *html.Node) *Choice {
	var found []*html.Node
	omittedChars, others := 0, 0
	for n := body.FirstChild; n != nil; {
		own := tagMarks(n.DataAtom) | roleMarks(tree.Attr(n, "role"))
		switch {
		case own&(isNav|isFooter) != 0:
			found, omittedChars = append(found, n), omittedChars+charsUnder(n)
		case n.Type == html.TextNode || own&(isMain|isArticle) != 0 || n.DataAtom == atom.Section:
			others += charsUnder(n)
		default:
			n = tree.Next(n, body)
			continue
		}
		n = tree.After(n, body)
	}
	if omittedChars >= others {
		return new(Choice)
	}
	return &Choice{OmittedChars: omittedChars, Dropped: found}
}

func charsUnder(root *html.Node) (chars int) {
	for n := root; n != nil; n = tree.Next(n, root) {
		if n.Type == html.TextNode {
			chars += tree.Chars(n.Data)
		}
	}
	return chars
}
