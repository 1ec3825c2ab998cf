package docx

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/format/office/compose"
	"github.com/safefetch/safefetch/internal/format/office/ooxml"
	"github.com/safefetch/safefetch/internal/format/office/xmltree"
)

// maxInheritance is the longest chain of styles that is followed.
const maxInheritance = 32

// trait is one thing that a run's properties can turn on or off.
type trait uint16

const (
	bold trait = 1 << iota
	italic
	struck
	doubleStruck
	hidden
	code
	raised
	lowered
	tiny
	white
	shaded
	highlighted

	// toggles are turned off again by a character style that repeats what its paragraph's style says (17.7.3).
	toggles = bold | italic | struck | hidden
)

// runStyle is a set of run properties.
type runStyle struct {
	// set has the traits that are stated, and on those of them that hold.
	set, on trait
	font    string
	// colour and fill are those of the text and of its shading, as stated, or "".
	colour, fill string
}

func (s *runStyle) state(t trait, on bool) {
	s.set, s.on = s.set|t, s.on&^t
	if on {
		s.on |= t
	}
}

func (s *runStyle) apply(properties xmltree.Node) {
	for n := range properties.Children() {
		switch n.Name() {
		case "b":
			s.state(bold, ooxml.IsOn(n))
		case "i":
			s.state(italic, ooxml.IsOn(n))
		case "strike":
			s.state(struck, ooxml.IsOn(n))
		case "dstrike":
			s.state(doubleStruck, ooxml.IsOn(n))
		case "vanish":
			s.state(hidden, ooxml.IsOn(n))
		case "vertAlign":
			s.state(raised, n.Attr("val") == "superscript")
			s.state(lowered, n.Attr("val") == "subscript")
		case "sz":
			const halves = 2
			s.state(tiny, n.Int("val", 20) <= compose.TinyPoints*halves)
		case "color":
			s.colour = n.Attr("val")
			s.state(white, compose.IsWhite(s.colour))
		case "textFill", "textOutline": // Word's text effects come after the colour, and overrule it.
			if n.First().Exists() && !n.Child("noFill").Exists() {
				s.colour = "auto"
				s.state(white, false)
			}
		case "shd":
			s.fill = fillOf(n)
			s.state(shaded, isShaded(n))
		case "highlight":
			s.state(highlighted, n.Attr("val") != "none" && n.Attr("val") != "white")
		case "rFonts":
			if font := n.Attr("ascii"); font != "" {
				s.font = font
			}
		}
	}
}

// format says how a run is written. backed says that it may stand on a colour, and fill is that colour if it is known.
func (s *runStyle) format(backed bool, fill string) (f compose.Format) {
	for _, pair := range [...]struct {
		trait
		document.Style
	}{{bold, document.Strong}, {italic, document.Emphasis}, {struck | doubleStruck, document.Strike}, {code, document.Code}} {
		if s.on&pair.trait != 0 {
			f.Style |= pair.Style
		}
	}
	if s.on&raised != 0 {
		f.Script = compose.Raised
	} else if s.on&lowered != 0 {
		f.Script = compose.Lowered
	}
	isWhiteOnPaper := s.on&(white|shaded|highlighted) == white && !backed
	blends := s.on&highlighted == 0 && compose.Blends(s.colour, cmp.Or(s.fill, fill))
	f.Hidden = s.on&(hidden|tiny) != 0 || isWhiteOnPaper || blends
	return f
}

func isSet(n xmltree.Node) bool { return n.Exists() && ooxml.IsOn(n) }

func isColour(colour string) bool {
	return colour != "" && colour != "auto" && !compose.IsWhite(colour)
}

// isShaded reads a w:shd, which has a fill and a pattern over it.
func isShaded(n xmltree.Node) bool {
	return isColour(n.Attr("fill")) || fillOf(n) == "pattern"
}

// fillOf returns the colour of a w:shd, "" if it lets what is behind it show, or "pattern".
func fillOf(n xmltree.Node) string {
	switch pattern, fill := n.Attr("val"), n.Attr("fill"); {
	case pattern != "" && pattern != "clear" && pattern != "nil":
		return "pattern"
	case pattern == "nil" || fill == "auto":
		return ""
	default:
		return fill
	}
}

// style is a style with all that it inherits.
type style struct {
	id      string
	run     runStyle
	role    compose.Role
	heading int
	// list is the id of its numbering, and level its level there, or -1 for the level that names this style.
	list  string
	level int
	// indent is how much deeper its items are than their level says, as those of "List Bullet 2" are.
	indent int
	// shaded says that the paragraph, or some cell of the table, has a colour.
	shaded bool
	// statesFill says that the table has a fill for some cell, if only white.
	statesFill bool
	// fill is the paragraph's colour, as fillOf gives it.
	fill  string
	ruler compose.Ruler
}

func (s *style) applyParagraph(properties xmltree.Node) {
	for n := range properties.Children() {
		switch n.Name() {
		case "outlineLvl":
			const bodyText = 9
			s.heading = n.Int("val", bodyText) + 1
			if s.heading > bodyText || s.heading < 0 {
				s.heading = 0
			}
		case "numPr":
			if id, found := n.Child("numId").Lookup("val"); found {
				s.list = id
			}
			s.level = n.Child("ilvl").Int("val", s.level)
		case "shd":
			s.shaded, s.fill = isShaded(n), fillOf(n)
		case "tabs":
			s.ruler.Stops = withTabStops(s.ruler.Stops, n)
		case "ind":
			s.ruler.IsIndented = s.ruler.IsIndented || isIndent(n)
		}
	}
}

// applyName gives a style what its name means. Files keep the English names in every language.
func (s *style) applyName(name string) {
	name = strings.ToLower(name)
	stem := strings.TrimRight(name, " 123456789")
	number, _ := strconv.Atoi(strings.TrimSpace(name[len(stem):]))
	switch {
	case stem == "heading" && number > 0:
		s.heading = number
	case name == "title":
		s.heading = 1
	case name == "subtitle", name == "author", name == "date", name == "toc heading":
		s.heading = 0 // They are often based on a heading, for its looks.
	case stem == "list bullet", stem == "list number":
		s.indent = min(max(number-1, 0), levels)
	case compose.StyleRole(name) != compose.Body:
		s.role = compose.StyleRole(name)
	}
}

type styles struct {
	sources  map[string]xmltree.Node
	resolved map[string]style
	// defaults is what every paragraph starts from, and normal the id of the style for one that names none.
	defaults runStyle
	normal   string
}

func readStyles(root xmltree.Node) *styles {
	s := &styles{sources: map[string]xmltree.Node{}, resolved: map[string]style{}}
	s.defaults.apply(root.Child("docDefaults", "rPrDefault", "rPr"))
	for n := range root.All("style") {
		id := n.Attr("styleId")
		s.sources[id] = n
		if s.normal == "" && n.Bool("default") && n.Attr("type") == "paragraph" {
			s.normal = id
		}
	}
	return s
}

func (s *styles) named(id string) style { return s.resolve(id, 0) }

func (s *styles) resolve(id string, depth int) style {
	resolved, done := s.resolved[id]
	if done {
		return resolved
	}
	n, found := s.sources[id]
	resolved.level = -1
	if !found {
		resolved.applyName(id) // Generators use "Heading1" and never define it.
		return resolved
	}
	if base := n.Child("basedOn").Attr("val"); base != "" && depth < maxInheritance {
		resolved = s.resolve(base, depth+1)
	}
	name := n.Child("name").Attr("val")
	resolved.id = id
	resolved.applyName(name)
	resolved.applyParagraph(n.Child("pPr"))
	resolved.run.apply(n.Child("rPr"))
	switch n.Attr("type") {
	case "character":
		if compose.IsCodeStyle(name) {
			resolved.run.state(code, true)
		}
	case "table":
		resolved.shaded = resolved.shaded || hasShading(n)
		resolved.statesFill = resolved.statesFill || n.Find("shd").Exists()
	}
	s.resolved[id] = resolved
	return resolved
}

func hasShading(n xmltree.Node) bool {
	for shading := range n.Descendants("shd") {
		if isShaded(shading) {
			return true
		}
	}
	return false
}

// paragraph returns the style of a paragraph that names id, which may be "".
func (s *styles) paragraph(id string) style {
	if id == "" {
		id = s.normal
	}
	p := s.named(id)
	p.run.on |= s.defaults.on &^ p.run.set
	if p.heading > 0 || p.role == compose.Quote { // Their looks are no emphasis.
		p.run.on &^= bold | italic
	}
	return p
}

// run returns the style of a run with those properties in a paragraph.
func (s *styles) run(paragraph *style, properties xmltree.Node) runStyle {
	run := paragraph.run
	if id := properties.Child("rStyle").Attr("val"); id != "" {
		named := s.named(id).run
		run.on = run.on&^(named.set&^toggles) ^ named.on
		run.font = cmp.Or(named.font, run.font)
		run.colour, run.fill = cmp.Or(named.colour, run.colour), cmp.Or(named.fill, run.fill)
	}
	run.apply(properties)
	return run
}
