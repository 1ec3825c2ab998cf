package excerpt

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/format/text/syntax"
)

const (
	// A value that lies deeper than deepestValue, or has a key longer than longestKey, is not looked into.
	deepestValue = 24
	longestKey   = 200
	// Past mostValues passages, a search takes values together, and points at what holds them.
	mostValues = 1 << 17
	// severalMembers marks a passage that is more than one member, and inObject one that is named by its key.
	severalMembers = -1
	inObject       = -2
)

// json divides a JSON text, from the byte start on, into its values. A value that is
// too long for one passage is divided among its members, with its key as their heading.
func (d *divider) json(ctx context.Context, start int) {
	if root := syntax.JSON(d.text); root.IsContainer() {
		d.members(ctx, root, start, 1)
	} else {
		d.parts(severalMembers, start, len(d.text))
	}
}

func (d *divider) members(ctx context.Context, parent syntax.Value, start, depth int) {
	under := d.under
	d.joinable = false
	for place, v := range parent.Members() {
		if ctx.Err() != nil {
			return
		}
		if parent.IsObject() {
			place = inObject
		}
		hasRoom := len(d.all) < mostValues
		if v.At-v.Start > longestKey {
			place = severalMembers
		}
		// The plain fields of a record stay together: "name" says whose "price" it is.
		isField := parent.IsObject() && !v.IsContainer()
		switch {
		case v.End <= start:
		case v.End-v.Start > d.size && v.IsContainer() && depth < deepestValue && place != severalMembers && hasRoom:
			d.add(place, v.Start, v.At+1, 1)
			d.under = int32(len(d.all) - 1)
			d.members(ctx, v, start, depth+1)
			d.under, d.joinable = under, false
		case v.Start < start:
			d.parts(severalMembers, start, v.End)
		case d.joinable && (isField || !hasRoom) && v.End-int(d.all[len(d.all)-1].start) <= d.size:
			last := &d.all[len(d.all)-1]
			last.end, last.block = int32(v.End), severalMembers
		default:
			if v.End-v.Start > d.size && place == inObject { // its later parts lack the key
				d.add(place, v.Start, v.At, 1)
				d.under = int32(len(d.all) - 1)
				place, v.Start = severalMembers, v.At
			}
			d.parts(place, v.Start, v.End)
			d.joinable = (isField || !hasRoom) && v.End-v.Start <= d.size && d.under == under
			d.under = under
		}
	}
}

// pointer returns the JSON Pointer, as a URL's fragment, of the least value that holds all of passage i.
func (sc *scanned) pointer(i int32) string {
	var steps []string
	for ; i >= 0; i = sc.all[i].under {
		switch p := sc.all[i]; p.block {
		case severalMembers:
		case inObject:
			steps = append(steps, pointerStep(syntax.MemberAt(sc.doc.Markdown[:p.end], int(p.start), true).Key()))
		default:
			steps = append(steps, "/"+strconv.Itoa(int(p.block)))
		}
	}
	slices.Reverse(steps)
	return "#" + strings.Join(steps, "")
}

// pointerStep spells a key as RFC 6901 does. Only what a URL or a line would lose is percent-encoded.
func pointerStep(key string) string {
	var step strings.Builder
	step.WriteByte('/')
	for _, r := range key {
		switch {
		case r == '~':
			step.WriteString("~0")
		case r == '/':
			step.WriteString("~1")
		case r == '%' || r == ' ' || !unicode.IsPrint(r):
			for _, b := range []byte(string(r)) {
				fmt.Fprintf(&step, "%%%02X", b)
			}
		default:
			step.WriteRune(r)
		}
	}
	return step.String()
}

// valueAt returns the value that a pointer in a URL's fragment names, and the pointer as we spell it.
func (s *Source) valueAt(ctx context.Context, fragment string) (v syntax.Value, pointer string, found bool) {
	v = syntax.JSON(s.doc.Markdown)
	steps := strings.Split(document.PercentDecoded(fragment), "/")
	if steps[0] != "" {
		return v, "", false
	}
	for _, step := range steps[1:] {
		key := strings.ReplaceAll(strings.ReplaceAll(step, "~1", "/"), "~0", "~")
		v, found = memberNamed(v, key)
		if !found || ctx.Err() != nil {
			return v, "", false
		}
		pointer += pointerStep(key)
	}
	return v, pointer, true
}

func memberNamed(parent syntax.Value, name string) (_ syntax.Value, found bool) {
	if parent.IsObject() {
		return parent.Member(name)
	}
	if wanted, err := strconv.Atoi(name); err == nil {
		for place, v := range parent.Members() {
			if place == wanted {
				return v, true
			}
		}
	}
	return syntax.Value{}, false
}

// keys yields the lines of an outline of the members of parent, down to depth levels. The
// first item of an array stands for the rest. It reports whether to go on.
func (s *Source) keys(parent syntax.Value, pointer string, start, depth int, yield func(outlineLine) bool) bool {
	for place, v := range parent.Members() {
		step := "/0"
		if parent.IsObject() {
			step = pointerStep(v.Key())
		} else if place > 0 {
			break
		}
		if v.End <= start || v.At-v.Start > longestKey {
			continue
		}
		members := 0
		for range v.Members() {
			members++
		}
		count := ""
		if v.IsObject() {
			count = fmt.Sprintf("keys=%d, ", members)
		} else if v.IsContainer() {
			count = fmt.Sprintf("items=%d, ", members)
		}
		line := outlineLine{start: v.Start, hidesMore: depth == 1 && members > 0}
		line.text = func(int) string { return fmt.Sprintf("#%s%s (%soffset=%d)", pointer, step, count, s.offsetOf(v.Start)) }
		if v.Start >= start && !yield(line) || depth > 1 && !s.keys(v, pointer+step, start, depth-1, yield) {
			return false
		}
	}
	return true
}

// jsonOutline lists the keys of the value that fragment names, or else of the whole, as deep as the budget allows.
func (s *Source) jsonOutline(ctx context.Context, fragment string, start, budget int) Excerpt {
	const deepest = 4
	root, pointer, found := s.valueAt(ctx, fragment)
	if !found {
		root = syntax.JSON(s.doc.Markdown)
	}
	var e Excerpt
	for depth, goOn := 1, true; goOn && depth <= deepest; depth++ {
		deeper, hidesMore := s.list(ctx, func(yield func(outlineLine) bool) { s.keys(root, pointer, start, depth, yield) }, budget)
		if depth == 1 || !deeper.Truncated {
			e = deeper
		}
		goOn = hidesMore && !deeper.Truncated
	}
	if e.Markdown == "" {
		return s.instead(ctx, "There are no keys", "view=outline", start, budget)
	}
	e.Hint = "To read a value, add its pointer to the URL and drop view=outline, or keep it to list the value's own keys"
	if !found {
		e.Hint += "; the URL's fragment names nothing"
	}
	if e.Truncated {
		e.Hint += fmt.Sprintf("; for more keys, pass offset=%d", e.NextOffset)
	}
	e.Hint += "."
	return e
}
