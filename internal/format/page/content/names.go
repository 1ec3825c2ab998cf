package content

import (
	"strings"

	"golang.org/x/net/html"
)

// name is the value of a class, id or like attribute, read once however often a page uses it.
type name struct {
	tokens span
	marks  marks
	// lead is a hash of the first class without its digits, which tells like elements from unlike.
	lead  uint32
	score int32
}

type nameTable struct {
	names      []name
	nameTokens []uint32
	classes    int32 // how many of the names are classes
	nameIndex  map[string]int32
}

// Utility classes run to hundreds of bytes and say little.
const maxNameBytes = 96

func (t *nameTable) reset() {
	t.names, t.nameTokens = t.names[:0], t.nameTokens[:0]
	t.classes = 0
	clear(t.nameIndex)
}

// readNames sets the element's names, and adds the marks that they give it.
func (t *nameTable) readNames(e *element, attributes []html.Attribute) {
	add := func(value string) *name {
		index := t.intern(value[:min(len(value), maxNameBytes)])
		if int(e.nameCount) < len(e.names) {
			e.names[e.nameCount] = index
			e.nameCount++
		}
		e.own |= t.names[index].marks
		return &t.names[index]
	}
	e.look = mix(hashStart, uint32(e.tag))
	if e.own&breaks != 0 && e.own != breaks || e.tag == 0 || e.own&(isControl|isTime) != 0 {
		// The tag is a name too, but only those of custom elements say more than tagMarks knows.
		own := e.own
		if add(e.node.Data); e.tag != 0 {
			e.own = own
		}
	}
	for i := range attributes {
		switch a := &attributes[i]; a.Key {
		case "class":
			known := len(t.names)
			e.look = mix(e.look, add(a.Val).lead)
			t.classes += int32(len(t.names) - known)
			e.own |= hasClass
		case "role":
			e.own |= roleMarks(a.Val)
			add(a.Val)
		case "id", "itemprop", "data-testid", "rel":
			add(a.Val)
		case "href":
			own := e.own
			add(firstSegment(a.Val))
			e.own = own
		case "aria-label":
			if e.blocks.len() > 1 {
				add(a.Val)
			}
		case "aria-hidden":
			if a.Val == "true" {
				e.own |= namedHidden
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

func (t *nameTable) intern(value string) int32 {
	index, known := t.nameIndex[value]
	if !known {
		if t.nameIndex == nil {
			t.nameIndex = map[string]int32{}
		}
		index = int32(len(t.names))
		t.nameIndex[value] = index
		t.names = append(t.names, t.parse(value))
	}
	return index
}

// parse gives a token for each word in value (so "postBody" and "post-body"
// are alike), and one for each pair of words within a class.
func (t *nameTable) parse(value string) name {
	n := name{tokens: span{first: int32(len(t.nameTokens))}}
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
		t.nameTokens = append(t.nameTokens, token(hash))
		if previous != 0 {
			t.nameTokens = append(t.nameTokens, token(mix(previous*31, hash)))
		}
		previous = hash
	}
	n.tokens.end = int32(len(t.nameTokens))
	return n
}
