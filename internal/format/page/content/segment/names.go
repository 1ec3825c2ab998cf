package segment

import "strings"

// Name is the value of a class, id or like attribute, read once however often a page uses it.
type Name struct {
	// Tokens is its place in NameTokens.
	Tokens Span
	marks  Marks
	// lead is a hash of the first class without its digits, which tells like elements from unlike.
	lead uint32
}

// Utility classes run to hundreds of bytes and say little.
const maxNameBytes = 96

// readNames sets the element's names, and adds the marks that they give it.
func (p *Page) readNames(e *Element) {
	add := func(value string) *Name {
		index := p.intern(value[:min(len(value), maxNameBytes)])
		if int(e.nameCount) < len(e.names) {
			e.names[e.nameCount] = index
			e.nameCount++
		}
		e.Own |= p.Names[index].marks
		return &p.Names[index]
	}
	e.look = mix(hashStart, uint32(e.Tag))
	if e.Own.Any(Breaks) && e.Own != Breaks || e.Tag == 0 || e.Own.Any(IsControl|IsTime) {
		// The tag is a name too, but only those of custom elements say more than TagMarks knows.
		own := e.Own
		add(e.Node.Data)
		if e.Tag != 0 {
			e.Own = own
		}
	}
	for i := range e.Node.Attr {
		switch a := &e.Node.Attr[i]; a.Key {
		case "class":
			known := len(p.Names)
			e.look = mix(e.look, add(a.Val).lead)
			p.Classes += int32(len(p.Names) - known)
			e.Own |= HasClass
		case "role":
			e.Own |= RoleMarks(a.Val)
			add(a.Val)
		case "id", "itemprop", "data-testid", "rel":
			add(a.Val)
		case "href":
			own := e.Own
			add(firstSegment(a.Val))
			e.Own = own
		case "aria-label":
			if e.Blocks.Len() > 1 {
				add(a.Val)
			}
		case "aria-hidden":
			if a.Val == "true" {
				e.Own |= NamedHidden
			}
		}
	}
}

// firstSegment returns the part of a link's target that says what sort of page it
// leads to, such as "tag" or "author".
func firstSegment(href string) string {
	if _, rest, ok := strings.Cut(href[:min(len(href), 8)], "//"); ok {
		_, href, _ = strings.Cut(href[min(len(href), 8)-len(rest):], "/")
	}
	href = strings.TrimPrefix(href, "/")
	for i := range min(len(href), 16) {
		if c := href[i]; c|0x20-'a' >= 26 {
			return href[:i]
		}
	}
	return ""
}

func (p *Page) intern(value string) int32 {
	index, known := p.nameIndex[value]
	if !known {
		if p.nameIndex == nil {
			p.nameIndex = map[string]int32{}
		}
		index = int32(len(p.Names))
		p.nameIndex[value] = index
		p.Names = append(p.Names, p.parse(value))
	}
	return index
}

// parse gives a token for each word in value (so "postBody" and "post-body"
// are alike), and one for each pair of words within a class.
func (p *Page) parse(value string) Name {
	n := Name{Tokens: Span{First: int32(len(p.NameTokens))}}
	var buffer [maxNameBytes]byte
	var previous uint32
	leading := true
	for i := 0; i < len(value); {
		if value[i]|0x20-'a' >= 26 {
			if value[i] <= ' ' {
				previous, leading = 0, leading && n.lead == 0
			}
			i++
			continue
		}
		start, hash := i, uint32(hashStart)
		for shouting := true; i < len(value); i++ {
			c := value[i]
			if c-'a' < 26 {
				shouting = false
			} else if c-'A' >= 26 || !shouting {
				break
			}
			buffer[i], hash = c|0x20, mix(hash, uint32(c|0x20))
		}
		if leading {
			n.lead = mix(n.lead, hash)
		}
		n.marks |= nameMarks(buffer[start:i])
		p.NameTokens = append(p.NameTokens, token(hash))
		if previous != 0 {
			p.NameTokens = append(p.NameTokens, token(mix(previous*31, hash)))
		}
		previous = hash
	}
	n.Tokens.End = int32(len(p.NameTokens))
	return n
}
