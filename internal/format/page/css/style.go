package css

import (
	"cmp"
	"math"
	"strings"
)

// Effects is a set of properties. Each is named for the values that matter here.
type Effects uint64

// The effects.
const (
	NoDisplay   Effects = 1 << iota // display: none
	NoContent                       // content-visibility: hidden
	Invisible                       // visibility: hidden
	Faded                           // opacity near 0
	FilteredOut                     // filter: opacity(0)
	TinyFont
	FarLeft // each Far effect is an offset that leaves any screen
	FarRight
	FarTop
	PastBottom // an offset that only scrolling reaches
	FarMargin
	FarIndent
	ScaledAway // a transform to nothing, or off any screen
	Shifted    // a transform by more than a screen, up or to the left
	Clipped
	ClippedByPath
	NoHeight
	NoMaxHeight
	NoWidth
	NoMaxWidth

	OverflowCut
	Positioned
	Fixed       // position: fixed
	Padded      // may give a box of no height its size
	Animated    // animation
	Transitions // of a property that hides
	Transformed
	PaintedText // the background, a shadow or a stroke draws the letters
	Ink         // color
	Paper       // background-color
	Picture     // background-image
	Defines     // a custom property
	Varies      // one of the others has var() in its value

	// Hiding are the effects that can hide text, apart from colours.
	Hiding = OverflowCut - 1
)

const (
	// faint is the opacity up to which nothing can be read.
	faint = 0.05
	// far is an offset in pixels that is only used to put something out of sight.
	far = 900
	// offScreen is enough for that to the left or above, where no one can scroll.
	offScreen = 500
)

// Style is what some declarations say about whether text can be seen.
type Style struct {
	// Set are the properties that have a value, and On those whose value has the effect.
	Set, On Effects
	// Inherits are those that are set to take the parent's value.
	Inherits   Effects
	Ink, Paper Colour
}

// Apply lets the properties of later that are in only override those of s.
func (s *Style) Apply(later Style, only Effects) {
	only &= later.Set
	s.Set |= only
	s.On = s.On&^only | later.On&only
	s.Inherits = s.Inherits&^only | later.Inherits&only
	if only&Ink != 0 {
		s.Ink = later.Ink
	}
	if only&Paper != 0 {
		s.Paper = later.Paper
	}
}

func (s *Style) put(effect Effects, on bool) {
	s.Set |= effect
	s.Inherits &^= effect
	if s.On &^= effect; on {
		s.On |= effect
	}
}

// inherits records a value that undoes all earlier ones, and reports whether this is one.
func (s *Style) inherits(effect Effects, value string) bool {
	if value != "inherit" && value != "unset" && value != "currentcolor" {
		return false
	}
	s.put(effect, false)
	if s.Inherits |= effect; effect == Ink {
		s.Ink = Unknown
	}
	return true
}

// add is put for one of several properties with the same effect, which cannot undo the others.
func (s *Style) add(effect Effects, on bool) {
	if on {
		s.put(effect, true)
	}
}

// declare applies one declaration, and reports whether its property matters here.
func (s *Style) declare(name, raw string) bool {
	switch name {
	case "display":
		s.put(NoDisplay, clean(raw) == "none")
	case "content-visibility":
		s.put(NoContent, clean(raw) == "hidden")
	case "visibility":
		if value := clean(raw); !s.inherits(Invisible, value) {
			s.put(Invisible, value == "hidden" || value == "collapse")
		}
	case "opacity":
		s.put(Faded, isFaint(clean(raw)))
	case "filter":
		amount, ok := strings.CutPrefix(clean(raw), "opacity(")
		s.put(FilteredOut, ok && isFaint(amount))
		s.add(Transformed, strings.HasPrefix(amount, "blur("))
	case "font-size", "font":
		s.declareFontSize(name, clean(raw))
	case "left", "inset-inline-start":
		s.put(FarLeft, isFar(raw, -offScreen, 2*far))
	case "right":
		s.put(FarRight, isFar(raw, -5*far, 5*far))
	case "top":
		s.put(FarTop, isFar(raw, -offScreen, math.Inf(1)))
		s.put(PastBottom, isFar(raw, math.Inf(-1), 2*far))
	case "bottom":
		s.add(FarTop, isFar(raw, -5*far, 5*far))
	case "inset":
		s.add(FarLeft, leavesScreen(raw, -offScreen))
	case "margin-left":
		s.put(FarMargin, isFar(raw, -2*far, math.Inf(1)))
	case "margin-top":
		s.add(FarMargin, isFar(raw, -5*far, math.Inf(1)))
	case "margin":
		s.add(FarMargin, leavesScreen(raw, -5*far))
	case "text-indent":
		s.put(FarIndent, isFar(raw, -far, 5*far) || clean(raw) == "100%")
	case "zoom":
		s.add(ScaledAway, isFaint(clean(raw)) && strings.ContainsAny(raw, "123456789")) // 0 means 1
	case "translate":
		s.add(ScaledAway, isFar(raw, -2*far, 2*far))
		s.add(Shifted, isScreenBack(clean(raw)))
		s.add(Transformed, clean(raw) != "none")
	case "transform", "scale":
		value := clean(raw)
		effects := transformEffects(value)
		s.put(ScaledAway, value == "0" || effects&ScaledAway != 0)
		s.put(Shifted, effects&Shifted != 0)
		s.put(Transformed, value != "none")
	case "clip":
		s.put(Clipped, clipsAll(clean(raw)))
	case "clip-path":
		value := clean(raw)
		s.put(ClippedByPath, value == "inset(50%)" || strings.HasPrefix(value, "inset(100%") ||
			value == "circle(0)" || strings.HasPrefix(value, "circle(0px") || strings.HasPrefix(value, "circle(0%") ||
			strings.HasPrefix(value, "inset(") && strings.Contains(value, " 100%") && !strings.Contains(value, "round") ||
			strings.HasPrefix(value, "polygon(") && !strings.ContainsAny(value, "123456789-"))
	case "height":
		s.put(NoHeight, isNothing(raw))
	case "max-height":
		s.put(NoMaxHeight, isNothing(raw))
	case "width":
		s.put(NoWidth, isNothing(raw))
	case "max-width":
		s.put(NoMaxWidth, isNothing(raw))
	case "overflow", "overflow-x", "overflow-y":
		s.put(OverflowCut, clean(raw) != "visible")
	case "position":
		value := clean(raw)
		s.put(Positioned, value != "static")
		s.put(Fixed, value == "fixed")
	case "padding":
		top, _, bottom, _ := sides(raw)
		s.add(Padded, isSome(top) || isSome(bottom))
	case "padding-top", "padding-bottom", "min-height", "min-width", "flex", "flex-grow":
		s.add(Padded, isSome(raw))
	case "animation", "animation-name", "-webkit-animation", "will-change":
		s.put(Animated, !strings.HasPrefix(clean(raw), "none"))
	case "transition", "transition-property":
		value := clean(raw)
		s.put(Transitions, !strings.HasPrefix(value, "none") && (!strings.Contains(value, "color") || strings.Contains(value, "opacity")))
	case "background-clip", "-webkit-background-clip", "text-shadow", "-webkit-text-stroke", "-webkit-text-fill-color":
		if value := clean(raw); value == "transparent" && name == "-webkit-text-fill-color" {
			s.declare("color", value)
		} else if value != "none" && !strings.HasSuffix(value, "box") {
			s.put(PaintedText, true)
		}
	case "color":
		if value := clean(raw); !s.inherits(Ink, value) {
			s.put(Ink, true)
			s.Ink = ParseColour(value)
		}
	case "background", "background-color":
		s.put(Paper, true)
		value := clean(raw)
		s.Paper = ParseColour(value)
		s.add(Picture, strings.Contains(value, "url(") || strings.Contains(value, "gradient("))
	case "color-scheme":
		s.add(Picture, strings.Contains(raw, "dark")) // The page is no longer known to be white.
	case "background-image":
		s.put(Picture, clean(raw) != "none")
	default:
		return false
	}
	return true
}

func (s *Style) declareFontSize(name, value string) {
	size, unit, isNumber := cutNumber(value)
	length, _ := pixels(value)
	switch {
	case isNumber && strings.HasPrefix(unit, "rem"): // some pages make 1rem 100px
		s.put(TinyFont, size < 0.03)
	case isNumber && (strings.HasPrefix(unit, "em") || strings.HasPrefix(unit, "%")):
		// Any multiple of an inherited 0 is still 0.
		if size < 0.15 || unit[0] == '%' && size < 15 {
			s.put(TinyFont, true)
		}
	case !s.inherits(TinyFont, value):
		s.put(TinyFont, isNumber && length <= 2 && (name == "font-size" || size == 0))
	}
}

func isFaint(value string) bool {
	amount, unit, ok := cutNumber(value)
	if strings.HasPrefix(unit, "%") {
		amount /= 100
	}
	return ok && amount <= faint
}

func isFar(raw string, below, above float64) bool {
	length, ok := pixels(clean(raw))
	return ok && (length <= below || length >= above)
}

// isScreenBack reports whether a clean length leads over a screen up or to the left, where no one can scroll.
func isScreenBack(value string) bool {
	amount, rest, ok := cutNumber(value)
	unit, _ := cutName(rest)
	length, _ := pixels(value)
	return ok && (length <= -2*far || amount < -100 && (unit == "vw" || unit == "vh"))
}

func isNothing(raw string) bool {
	length, ok := pixels(clean(raw))
	return ok && length <= 1
}

func isSome(length string) bool { return strings.ContainsAny(length, "123456789(") }

// sides expands a shorthand of one to four lengths.
func sides(raw string) (top, right, bottom, left string) {
	top, rest, _ := strings.Cut(strings.TrimSpace(raw), " ")
	right, rest, _ = strings.Cut(rest, " ")
	bottom, left, _ = strings.Cut(rest, " ")
	return top, cmp.Or(right, top), cmp.Or(bottom, top), cmp.Or(left, right, top)
}

// leavesScreen reports whether a shorthand moves a box far up or to the left. One
// that pulls both sides out only widens it.
func leavesScreen(raw string, below float64) bool {
	if !strings.Contains(raw, "-") {
		return false
	}
	top, right, _, left := sides(raw)
	return isFar(top, below, math.Inf(1)) || left != right && isFar(left, below, math.Inf(1))
}

// transformEffects returns which of ScaledAway and Shifted a transform has.
func transformEffects(value string) (effects Effects) {
	for {
		name, rest := cutName(skipSpace(value))
		if !strings.HasPrefix(rest, "(") {
			return effects
		}
		var arguments string
		arguments, value = cutTop(rest[1:], ')')
		x, y := cutTop(arguments, ',')
		if strings.HasPrefix(name, "scale") && (isFaint(x) || isFaint(skipSpace(y))) ||
			strings.HasPrefix(name, "translate") && (isFar(x, -5*far, 5*far) || isFar(y, -5*far, math.Inf(1))) {
			effects |= ScaledAway
		}
		if strings.HasPrefix(name, "translate") && (isScreenBack(skipSpace(x)) || isScreenBack(skipSpace(y))) {
			effects |= Shifted
		}
	}
}

// clipsAll reports whether value is a rect() whose bottom edge is at its top.
func clipsAll(value string) bool {
	arguments, ok := strings.CutPrefix(value, "rect(")
	if !ok {
		return false
	}
	edges := strings.FieldsFunc(arguments, func(r rune) bool { return r == ' ' || r == ',' })
	return len(edges) >= 4 && isNothing(edges[2])
}
