package docx

import (
	"strings"

	"github.com/safefetch/safefetch/internal/format/office/compose"
	"github.com/safefetch/safefetch/internal/format/office/xmltree"
)

const (
	levels = 9
	// maxPattern is the longest pattern of a number that is used. Real ones are like "Article %1.%2".
	maxPattern = 256
)

// level says how the items of one level are numbered.
type level struct {
	start           int
	format, pattern string
	// style is the paragraph style that this level is for, if any.
	style string
	// restartAfter is the deepest level, from 1, whose items restart this one. At 0 none does.
	restartAfter int
	// legal says that all the numbers in its pattern are written in digits.
	legal bool
}

// definition is a w:abstractNum. The lists that share one share its count, as in Word.
type definition struct {
	levels [levels]level
	link   string
	counts [levels]int
	begun  [levels]bool
}

// list is a w:num.
type list struct {
	definition string
	// overrides replace levels of the definition, and starts restart them when the list first uses them.
	overrides map[int]level
	starts    map[int]int
}

type numbering struct {
	definitions map[string]*definition
	lists       map[string]list
	styles      *styles
}

func readNumbering(root xmltree.Node, s *styles) *numbering {
	const mostDefinitions = 1 << 15 // Word's own limit on lists.
	all := &numbering{definitions: map[string]*definition{}, lists: map[string]list{}, styles: s}
	for n := range root.All("abstractNum") {
		d := &definition{link: n.Child("numStyleLink").Attr("val")}
		for lvl := range n.All("lvl") {
			d.levels[levelOf(lvl)] = readLevel(lvl)
		}
		all.definitions[n.Attr("abstractNumId")] = d
		if len(all.definitions) == mostDefinitions {
			break
		}
	}
	for n := range root.All("num") {
		l := list{definition: n.Child("abstractNumId").Attr("val")}
		for override := range n.All("lvlOverride") {
			if l.starts == nil {
				l.overrides, l.starts = map[int]level{}, map[int]int{}
			}
			if lvl := override.Child("lvl"); lvl.Exists() {
				l.overrides[levelOf(override)] = readLevel(lvl)
			}
			if start := override.Child("startOverride"); start.Exists() {
				l.starts[levelOf(override)] = start.Int("val", 1)
			}
		}
		all.lists[n.Attr("numId")] = l
		if len(all.lists) == mostDefinitions {
			break
		}
	}
	return all
}

func levelOf(n xmltree.Node) int { return min(max(n.Int("ilvl", 0), 0), levels-1) }

func readLevel(n xmltree.Node) level {
	l := level{
		start: n.Child("start").Int("val", 0), format: n.Find("numFmt").Attr("val"), pattern: n.Child("lvlText").Attr("val"),
		style: n.Child("pStyle").Attr("val"), restartAfter: n.Child("lvlRestart").Int("val", levels), legal: isSet(n.Child("isLgl")),
	}
	if len(l.pattern) > maxPattern || isSet(n.Child("rPr", "vanish")) {
		l.format, l.pattern = "none", ""
	}
	return l
}

func (l list) level(d *definition, i int) level {
	if override, found := l.overrides[i]; found {
		return override
	}
	return d.levels[i]
}

// next counts a paragraph in its list, and makes p an item of it.
func (all *numbering) next(s *style, p *compose.Paragraph) {
	l, found := all.lists[s.list]
	d := all.definitions[l.definition]
	if found && d != nil && d.link != "" {
		d = all.definitions[all.lists[all.styles.named(d.link).list].definition]
	}
	if !found || d == nil {
		return
	}
	at := min(max(s.level, 0), levels-1)
	if s.level < 0 || s.level == all.styles.named(s.id).level { // The level that names the style counts, not the one that the style names.
		for i := range d.levels {
			if s.id != "" && l.level(d, i).style == s.id {
				at = i
			}
		}
	}
	l.count(d, at)
	current := l.level(d, at)
	p.Depth = max(at, s.indent) + 1
	if current.format != "bullet" {
		p.Label = l.label(d, current)
	}
	// A blank mark is how pandoc writes an item's later paragraphs.
	p.Continues = strings.TrimSpace(current.pattern) == "" && current.format != ""
}

func (l list) count(d *definition, at int) {
	for i := range d.levels {
		switch start, restarts := l.starts[i]; {
		case i > at:
			d.begun[i] = d.begun[i] && at >= l.level(d, i).restartAfter
		case restarts && (i == at || !d.begun[i]):
			d.counts[i], d.begun[i] = start, true
			delete(l.starts, i)
		case !d.begun[i]:
			d.counts[i], d.begun[i] = l.level(d, i).start, true
		case i == at:
			d.counts[i]++
		}
	}
}

// label fills a pattern, in which %2 is the count of the second level.
func (l list) label(d *definition, current level) string {
	var label strings.Builder
	for pattern := current.pattern; pattern != ""; pattern = pattern[1:] {
		if pattern[0] != '%' || len(pattern) < 2 || pattern[1] < '1' || pattern[1] > '9' {
			label.WriteByte(pattern[0])
			continue
		}
		pattern = pattern[1:]
		i := int(pattern[0] - '1')
		if format := l.level(d, i).format; current.legal && format != "decimalZero" {
			label.WriteString(compose.Numeral(d.counts[i], "1"))
		} else if format != "none" && format != "bullet" {
			label.WriteString(compose.Numeral(d.counts[i], firstNumeral(format)))
		}
	}
	return strings.TrimSpace(label.String())
}

func firstNumeral(format string) string {
	switch format {
	case "lowerLetter":
		return "a"
	case "upperLetter":
		return "A"
	case "lowerRoman":
		return "i"
	case "upperRoman":
		return "I"
	case "decimalZero":
		return "01"
	case "decimalEnclosedCircle", "decimalEnclosedCircleChinese":
		return "①"
	case "chineseCounting", "chineseCountingThousand", "japaneseCounting", "taiwaneseCounting", "taiwaneseCountingThousand":
		return "一"
	}
	return "1"
}
