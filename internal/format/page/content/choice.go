package content

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/format/page/content/segment"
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

	body  *html.Node
	lead  lead
	items []item
}

// Prune changes the tree so that it holds only the main content, with a product's name and price first and a listing's cards as items.
func (c *Choice) Prune() {
	for _, n := range c.Dropped {
		remove(n)
	}
	c.lead.writeTo(c.body)
	writeItems(c.items)
}

// remove takes n out without moving a cell to another column or joining the text on its two sides.
func remove(n *html.Node) {
	own := segment.TagMarks(n.DataAtom)
	if !own.Any(segment.IsCell) {
		followsText := n.PrevSibling != nil && !segment.TagMarks(n.PrevSibling.DataAtom).Any(segment.Breaks)
		if !own.Any(segment.Breaks) || !followsText {
			n.Parent.RemoveChild(n)
			return
		}
		n.DataAtom, n.Data, n.Attr = atom.Div, "div", nil
	}
	for n.FirstChild != nil {
		n.RemoveChild(n.FirstChild)
	}
}

// fate is what pruning does to an element.
type fate uint8

const (
	stays fate = iota
	losesText
	goes
)

// choice lists the blocks that are not kept, with the images and empty elements that belong to them.
func (s *selection) choice() *Choice {
	s.countKept()
	c := &Choice{body: s.Elements[0].Node, lead: s.lead(), items: s.items()}
	for i, kept := range s.keep {
		if !kept {
			c.OmittedChars += int(s.Blocks[i].Chars)
		}
	}
	if c.OmittedChars == 0 {
		return c
	}
	const mostGalleryPictures = 2
	fates, galleryPictures, lastAlt := make([]fate, len(s.Elements)), int32(0), ""
	for i := 1; i < len(s.Elements); i++ {
		e := &s.Elements[i]
		fates[i] = fates[e.Parent]
		if fates[i] != stays {
			continue
		}
		fates[i] = s.fateOf(e)
		if fates[i] != goes && s.isGalleryPicture(e, &lastAlt) {
			// Each has a long address, and tells a reader nothing new.
			galleryPictures += e.Images
			if galleryPictures > mostGalleryPictures {
				fates[i] = goes
			}
		}
		if fates[i] == goes {
			c.Dropped = append(c.Dropped, e.Node)
		}
	}
	for _, t := range s.Texts {
		if !s.keep[t.Block] && fates[t.Parent] != goes {
			c.Dropped = append(c.Dropped, t.Node)
		}
	}
	c.Parts = s.parts()
	return c
}

// fateOf judges an element whose parent stays. One without text goes with the text around it.
func (s *selection) fateOf(e *segment.Element) fate {
	if s.keptIn(e.Blocks) > 0 {
		return stays
	}
	followsKept := e.Blocks.First > 0 && s.keep[e.Blocks.First-1]
	precedesKept := e.Blocks.End < s.Len() && s.keep[e.Blocks.End]
	if e.Blocks.Len() > 0 {
		if precedesKept && (followsKept || e.Own.Any(segment.IsFigure)) && s.isIllustration(e) {
			return losesText
		}
		return goes
	}
	siblings := s.Elements[e.Parent].Blocks
	isAmidKept := followsKept && (e.AmidText || precedesKept) || s.keptIn(siblings) == siblings.Len()
	mayNameWhatFollows := e.Images == 0 && precedesKept // <a id="fares"></a>
	isPictureBeside := e.Images > 0 && !e.Own.Any(segment.Landmarks) && e.Parent != 0 && (followsKept || precedesKept)
	if isAmidKept || mayNameWhatFollows || isPictureBeside && 2*s.keptIn(siblings) > siblings.Len() {
		return stays
	}
	return goes
}

// isGalleryPicture reports whether e only shows the page's product. A swatch's picture names a variant instead, as in alt="Navy".
func (s *selection) isGalleryPicture(e *segment.Element, lastAlt *string) bool {
	const longestSwatch = 40 // bytes
	if s.product == nil || e.Images == 0 || e.AmidText || e.Blocks.First > s.product.offer.End || s.keptIn(e.Blocks) > 0 {
		return false
	}
	picture := e.Node
	for picture != nil && picture.DataAtom != atom.Img {
		picture = tree.Next(picture, e.Node)
	}
	if picture == nil {
		return false
	}
	alt, name := tree.Attr(picture, "alt"), s.Texts[s.Blocks[s.product.name].Texts.First].Node.Data
	isRepeat := alt == *lastAlt
	*lastAlt = alt
	mayNameVariant := alt != "" && len(alt) <= longestSwatch && !strings.Contains(alt, ".") // not "IMG_17.jpg"
	return !mayNameVariant || isRepeat || strings.Contains(alt, strings.TrimSpace(name))
}

// isIllustration reports whether e is a picture with a caption or credit, rather than a teaser or an advert.
func (s *selection) isIllustration(e *segment.Element) bool {
	const captionBlocks = 3
	if e.Images == 0 || e.Blocks.Len() > captionBlocks || e.Own.Any(segment.Landmarks|segment.NamedFurniture|segment.NamedByline) {
		return false
	}
	t := s.Sum(e.Blocks)
	return e.Own.Any(segment.IsFigure) || t.Linked+t.Headings == 0
}

// dropLandmarks is the choice for a page too long to score. It leaves out only the navigation
// and footers that stand outside the page's articles and sections, unless they are most of the page.
func dropLandmarks(body *html.Node) *Choice {
	c, others := new(Choice), 0
	for n := body.FirstChild; n != nil; {
		own := segment.TagMarks(n.DataAtom) | segment.RoleMarks(tree.Attr(n, "role"))
		switch {
		case own.Any(segment.IsNav | segment.IsFooter):
			c.Dropped, c.OmittedChars = append(c.Dropped, n), c.OmittedChars+charsUnder(n)
		case n.Type == html.TextNode || own.Any(segment.IsMain|segment.IsArticle) || n.DataAtom == atom.Section:
			others += charsUnder(n)
		default:
			n = tree.Next(n, body)
			continue
		}
		n = tree.After(n, body)
	}
	if c.OmittedChars >= others {
		return new(Choice)
	}
	return c
}

func charsUnder(root *html.Node) (chars int) {
	for n := root; n != nil; n = tree.Next(n, root) {
		if n.Type == html.TextNode {
			chars += tree.Chars(n.Data)
		}
	}
	return chars
}
