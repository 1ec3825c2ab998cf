package odf

import (
	"cmp"
	"strings"

	"github.com/safefetch/safefetch/internal/format/office/compose"
	"github.com/safefetch/safefetch/internal/format/office/xmltree"
)

const (
	levels = 10
	// maxAffix is the longest text before or after a number that is used.
	maxAffix = 256
)

// level says how the items of one level are numbered. With no format they have a bullet.
type level struct {
	format, prefix, suffix string
	start                  int
	// shown is how many levels' numbers it shows: 2 for "3.1".
	shown int
	// isBlank says that its bullet is a space, which is how pandoc writes an item's later paragraphs.
	isBlank bool
}

// listStyle is read when it is first used: office suites save many that never are.
type listStyle struct {
	source xmltree.Node
	levels *[levels]level
}

func (s *listStyle) level(i int) level {
	if s == nil {
		return level{}
	}
	if s.levels == nil {
		s.levels = new([levels]level)
		for n := range s.source.Children() {
			l := level{
				format: n.Attr("num-format"), prefix: n.Attr("num-prefix"), suffix: n.Attr("num-suffix"),
				start: n.Int("start-value", 1), shown: n.Int("display-levels", 1), isBlank: n.Attr("bullet-char") == " ",
			}
			if at := n.Int("level", 0) - 1; at >= 0 && at < levels && len(l.prefix)+len(l.suffix) <= maxAffix {
				s.levels[at] = l
			}
		}
	}
	return s.levels[i]
}

// count holds the numbers of a list's current item and of those that it is under.
type count struct {
	numbers [levels]int
	begun   [levels]bool
}

// next counts an item and returns its label. start is its own number, or -1.
func (c *count) next(s *listStyle, depth, start int) string {
	at := min(max(depth, 1), levels) - 1
	for i := range at + 1 {
		if !c.begun[i] {
			c.numbers[i], c.begun[i] = s.level(i).start, true
		} else if i == at {
			c.numbers[i]++
		}
	}
	clear(c.begun[at+1:])
	if start >= 0 {
		c.numbers[at] = start
	}
	current := s.level(at)
	if current.format == "" {
		return ""
	}
	var numerals []string
	for i := max(at+1-max(current.shown, 1), 0); i <= at; i++ {
		if first, _, _ := strings.Cut(s.level(i).format, ","); first != "" { // A format may be "01, 02, 03, ...".
			numerals = append(numerals, compose.Numeral(c.numbers[i], first))
		}
	}
	return strings.TrimSpace(current.prefix + strings.Join(numerals, ".") + current.suffix)
}

// lists holds the counts that a later list may continue.
type lists struct {
	byID    map[string]*count
	byStyle map[*listStyle]*count
	outline count
}

// item is the place of a paragraph in a list.
type item struct {
	depth     int
	label     string
	continues bool
	style     *listStyle
	count     *count
}

func (r *reader) list(n xmltree.Node, outer item) {
	in := item{depth: outer.depth + 1, style: cmp.Or(r.styles.lists[n.Attr("style-name")], outer.style), count: outer.count}
	if in.style == nil {
		in.style = r.styles.lists[r.styles.named("paragraph", n.Find("p").Attr("style-name")).list]
	}
	if in.count == nil {
		in.count = r.continued(n, in.style)
	} else if !n.Bool("continue-numbering") && outer.continues {
		clear(in.count.begun[min(outer.depth, levels):])
	}
	for entry := range r.c.Children(n) {
		in.label, in.continues = "", false
		switch {
		case entry.IsText():
			continue
		case entry.Name() == "list-header", in.style.level(min(in.depth, levels) - 1).isBlank:
			in.continues = true
		case entry.First().Name() != "list": // An item that only holds a deeper list takes no number.
			in.label = in.count.next(in.style, in.depth, entry.Int("start-value", -1))
		}
		r.blocks(entry, in)
	}
}

// continued returns the count of an outermost list: a new one, or that of the list that it continues.
func (r *reader) continued(n xmltree.Node, style *listStyle) *count {
	all := &r.lists
	if all.byID == nil {
		all.byID, all.byStyle = map[string]*count{}, map[*listStyle]*count{}
	}
	c := all.byID[n.Attr("continue-list")]
	if c == nil && (n.Bool("continue-numbering") || r.slide != nil) {
		c = all.byStyle[style]
	}
	if c == nil {
		c = new(count)
	}
	if id := n.Attr("id"); id != "" && r.c.Hold(1) {
		all.byID[id] = c
	}
	all.byStyle[style] = c
	return c
}
