package pptx

import (
	"strings"

	"github.com/safefetch/safefetch/internal/format/office/compose"
	"github.com/safefetch/safefetch/internal/format/office/xmltree"
)

const (
	levels = 9
	// Past these bounds, far above any real deck's, bullets are not inherited.
	maxLayouts, maxPlaceholders = 1 << 10, 1 << 7
)

// bullet is the mark of a paragraph. The zero bullet is not stated, and so is inherited.
type bullet struct {
	stated, shown bool
	// scheme is that of its number, such as "romanLcPeriod", or "".
	scheme string
	start  int
}

func (b *bullet) apply(properties xmltree.Node) {
	for n := range properties.Children() {
		switch n.Name() {
		case "buNone":
			*b = bullet{stated: true}
		case "buChar", "buBlip":
			*b = bullet{stated: true, shown: true}
		case "buAutoNum":
			*b = bullet{stated: true, shown: true, scheme: n.Attr("type"), start: n.Int("startAt", 1)}
		}
	}
}

// bullets has the bullet of each level.
type bullets [levels]bullet

// apply reads a list style, whose children are lvl1pPr to lvl9pPr.
func (all *bullets) apply(style xmltree.Node) {
	for n := range style.Children() {
		if name := n.Name(); len(name) == len("lvl1pPr") && strings.HasPrefix(name, "lvl") && name[3]-'1' < levels {
			all[name[3]-'1'].apply(n)
		}
	}
}

func (all *bullets) override(inner *bullets) {
	if inner == nil {
		return
	}
	for i, b := range inner {
		if b.stated {
			all[i] = b
		}
	}
}

// counter numbers the paragraphs of one shape.
type counter struct {
	last   bullets
	counts [levels]int
}

// next returns what the paragraph with those properties is.
func (c *counter) next(properties xmltree.Node, inherited *bullets) compose.Paragraph {
	level := min(max(properties.Int("lvl", 0), 0), levels-1)
	b := inherited[level]
	b.apply(properties)
	c.counts[level]++
	if b != c.last[level] {
		c.counts[level] = b.start
	}
	c.last[level] = b
	clear(c.last[level+1:])
	if !b.shown {
		return compose.Paragraph{Depth: level, Continues: true}
	}
	return compose.Paragraph{Depth: level + 1, Label: label(b.scheme, c.counts[level])}
}

func label(scheme string, number int) string {
	if scheme == "" {
		return ""
	}
	first := "1"
	for _, system := range [...][2]string{{"alphaLc", "a"}, {"alphaUc", "A"}, {"romanLc", "i"}, {"romanUc", "I"}, {"circleNum", "①"}} {
		if strings.HasPrefix(scheme, system[0]) {
			first = system[1]
		}
	}
	switch numeral := compose.Numeral(number, first); {
	case strings.HasSuffix(scheme, "ParenBoth"):
		return "(" + numeral + ")"
	case strings.HasSuffix(scheme, "ParenR"):
		return numeral + ")"
	case strings.HasSuffix(scheme, "Period"):
		return numeral + "."
	default:
		return numeral
	}
}
