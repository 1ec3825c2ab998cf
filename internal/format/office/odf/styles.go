package odf

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/format/office/compose"
	"github.com/safefetch/safefetch/internal/format/office/xmltree"
)

// maxInheritance is the longest chain of styles that is followed.
const maxInheritance = 32

// setting is a property that a style turns on, turns off or leaves as it is.
type setting int8

func settingOf(on bool) setting {
	if on {
		return 1
	}
	return -1
}

// The properties of text.
const (
	bold = iota
	italic
	struck
	code
	raised
	lowered
	hidden
	tiny
	white
	highlighted
	properties
)

// textStyle is a set of the properties of text.
type textStyle struct {
	is [properties]setting
	// colour and fill are those of the text and of its background, as stated, or "".
	colour, fill string
}

// with returns s as an inner span's style changes it.
func (s textStyle) with(inner textStyle) textStyle {
	for i, stated := range inner.is {
		if stated != 0 {
			s.is[i] = stated
		}
	}
	s.colour, s.fill = cmp.Or(inner.colour, s.colour), cmp.Or(inner.fill, s.fill)
	return s
}

func (s *textStyle) apply(n xmltree.Node) {
	state := func(property int, attribute string, holds func(value string) bool) {
		if value := n.Attr(attribute); value != "" {
			s.is[property] = settingOf(holds(value))
		}
	}
	state(bold, "font-weight", compose.IsBold)
	state(italic, "font-style", func(v string) bool { return v != "normal" })
	if kind, line := n.Attr("text-line-through-type"), n.Attr("text-line-through-style"); kind+line != "" { // Calc may state either alone.
		s.is[struck] = settingOf(kind != "none" && line != "none")
	}
	state(raised, "text-position", func(v string) bool { return strings.HasPrefix(v, "super") || v[0] >= '1' && v[0] <= '9' })
	state(lowered, "text-position", func(v string) bool { return strings.HasPrefix(v, "sub") || v[0] == '-' })
	state(hidden, "display", func(v string) bool { return v == "none" })
	state(tiny, "font-size", func(v string) bool {
		points, err := strconv.ParseFloat(strings.TrimSuffix(v, "pt"), 64)
		return err == nil && points <= compose.TinyPoints
	})
	state(white, "color", compose.IsWhite)
	state(highlighted, "background-color", isColour)
	s.colour, s.fill = cmp.Or(n.Attr("color"), s.colour), cmp.Or(n.Attr("background-color"), s.fill)
	if n.Bool("use-window-font-color") {
		s.is[white], s.colour = settingOf(false), "auto"
	}
}

// format says how text is written. backed says that it may stand on a colour, and fill is that colour if it is known.
func (s textStyle) format(backed bool, fill string) (f compose.Format) {
	written := [...]document.Style{bold: document.Strong, italic: document.Emphasis, struck: document.Strike, code: document.Code}
	for property, style := range written {
		if s.is[property] > 0 {
			f.Style |= style
		}
	}
	if s.is[raised] > 0 {
		f.Script = compose.Raised
	} else if s.is[lowered] > 0 {
		f.Script = compose.Lowered
	}
	if strings.HasPrefix(s.fill, "#") {
		fill = s.fill
	}
	isWhiteOnPaper := s.is[white] > 0 && s.is[highlighted] <= 0 && !backed
	f.Hidden = s.is[hidden] > 0 || s.is[tiny] > 0 || isWhiteOnPaper || compose.Blends(s.colour, fill)
	return f
}

func isColour(colour string) bool { return strings.HasPrefix(colour, "#") && !compose.IsWhite(colour) }

// style is a style with all that it inherits.
type style struct {
	text    textStyle
	role    compose.Role
	isTitle bool
	// list names the style of the lists that its paragraphs are in. unnumbered says that it names none on purpose.
	list       string
	unnumbered bool
	// shaded says that it has a background, and hidden that its sheet or slide is not shown.
	shaded, hidden bool
	// fill is the colour of its background, as stated, or "".
	fill string
	// isRecoloured says that a cell's number format or a condition may overrule its colours, as red for a loss does.
	isRecoloured bool
	// hidesSign says that a cell's number format writes a negative number just as a positive one.
	hidesSign bool
	ruler     compose.Ruler
}

type styleKey struct{ family, name string }

type styles struct {
	sources  map[styleKey]xmltree.Node
	resolved map[styleKey]style
	lists    map[string]*listStyle
	formats  map[string]numberFormat
	// outline numbers the headings.
	outline *listStyle
}

// readStyles reads the common styles, and the automatic ones of one part.
func readStyles(common, part xmltree.Node) *styles {
	s := &styles{
		sources: map[styleKey]xmltree.Node{}, resolved: map[styleKey]style{},
		lists: map[string]*listStyle{}, formats: map[string]numberFormat{},
	}
	for _, group := range [...]xmltree.Node{common.Child("styles"), part.Child("styles"), part.Child("automatic-styles")} {
		for n := range group.Children() {
			switch n.Name() {
			case "style", "default-style":
				s.sources[styleKey{n.Attr("family"), n.Attr("name")}] = n
			case "list-style":
				s.lists[n.Attr("name")] = &listStyle{source: n}
			case "outline-style":
				s.outline = &listStyle{source: n}
			case "number-style", "currency-style", "percentage-style", "date-style", "time-style", "boolean-style", "text-style":
				s.readNumberFormat(n)
			}
		}
	}
	return s
}

// numberFormat is what matters of a format, given that a cell keeps its text as it is shown.
type numberFormat struct {
	// isColoured says that it states a colour, or maps to a format that does.
	isColoured bool
	// marks is the fixed text around its number, such as "()".
	marks     string
	isPercent bool
	// hidesSign says that it maps positive and negative numbers to formats with the same marks.
	hidesSign bool
}

// readNumberFormat reads a format. Files put the formats that it maps to before it.
func (s *styles) readNumberFormat(n xmltree.Node) {
	var marks strings.Builder
	for text := range n.All("text") {
		marks.WriteString(strings.TrimSpace(text.Text()))
	}
	format := numberFormat{isColoured: n.Child("text-properties").Attr("color") != "", marks: marks.String()}
	format.isPercent = n.Name() == "percentage-style"
	positive, negative := format, format
	for mapping := range n.All("map") {
		mapped, condition := s.formats[mapping.Attr("apply-style-name")], mapping.Attr("condition")
		format.isColoured = format.isColoured || mapped.isColoured
		if strings.Contains(condition, "<") {
			negative = mapped
		} else if strings.Contains(condition, ">") {
			positive = mapped
		}
	}
	format.hidesSign = n.Child("map").Exists() && positive.marks == negative.marks
	s.formats[n.Attr("name")] = format
}

// hasBackdrop reports whether a part colours the page, or puts a drawing behind the text.
func hasBackdrop(part xmltree.Node) bool {
	for style := range part.Child("automatic-styles").Children() {
		if isShaded(style.Child("page-layout-properties")) || isShaded(style.Child("drawing-page-properties")) ||
			style.Child("graphic-properties").Attr("run-through") == "background" {
			return true
		}
	}
	return false
}

func isShaded(properties xmltree.Node) bool {
	fill := properties.Attr("fill")
	return isColour(properties.Attr("background-color")) || fill != "" && fill != "none" ||
		properties.Child("background-image").Attr("href") != ""
}

// named returns a style, or the family's default if name is "".
func (s *styles) named(family, name string) style { return s.resolve(styleKey{family, name}, 0) }

func (s *styles) resolve(key styleKey, depth int) style {
	resolved, done := s.resolved[key]
	if done {
		return resolved
	}
	n, found := s.sources[key]
	if key.name != "" && depth < maxInheritance {
		resolved = s.resolve(styleKey{key.family, n.Attr("parent-style-name")}, depth+1)
	}
	name := strings.ReplaceAll(key.name, "_20_", " ")
	if role := compose.StyleRole(name); role != compose.Body {
		resolved.role = role
	}
	resolved.isTitle = name == "Title" || resolved.isTitle && !isAfterTitle(name)
	if key.family == "text" && compose.IsCodeStyle(name) {
		resolved.text.is[code] = settingOf(true)
	}
	if list, stated := n.Lookup("list-style-name"); stated {
		resolved.list, resolved.unnumbered = list, list == ""
	}
	format, hasFormat := s.formats[n.Attr("data-style-name")]
	if hasFormat {
		resolved.hidesSign = format.hidesSign
	}
	resolved.isRecoloured = resolved.isRecoloured || format.isColoured || n.Child("map").Exists()
	for properties := range n.Children() {
		if properties.Name() == "text-properties" {
			resolved.text.apply(properties)
			continue
		}
		if stops := properties.Child("tab-stops"); stops.Exists() {
			resolved.ruler.Stops = readTabStops(stops)
		}
		resolved.ruler.IsIndented = resolved.ruler.IsIndented || isIndent(properties)
		resolved.shaded = resolved.shaded || isShaded(properties)
		resolved.fill = cmp.Or(properties.Attr("background-color"), resolved.fill)
		if properties.Child("background-image").Attr("href") != "" {
			resolved.fill = ""
		}
		if shown := properties.Attr("display") + properties.Attr("visibility"); shown != "" {
			resolved.hidden = shown == "false" || shown == "hidden"
		}
	}
	if found {
		s.resolved[key] = resolved
	}
	return resolved
}

// isAfterTitle knows the styles that are based on the title's only for its looks.
func isAfterTitle(name string) bool { return name == "Subtitle" || name == "Author" || name == "Date" }
