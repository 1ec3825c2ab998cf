package css

import (
	"cmp"
	"math"
	"strings"

	"github.com/safefetch/safefetch/internal/hiding"
)

const (
	// never is a limit that no length reaches.
	never = math.MaxFloat64
	// A relative font size under these hides text, whatever it is relative to. Some pages make 1rem 100px.
	tinyRem, tinyEm, tinyPercent = 0.03, 0.15, 15
)

// declare applies one declaration, and reports whether its property matters here.
func (s *Style) declare(name, raw string) bool {
	switch name {
	case "display":
		s.put(NoDisplay, clean(raw) == "none")
	case "content-visibility":
		s.put(NoContent, clean(raw) == "hidden")
	case "visibility":
		if value := clean(raw); !s.putInherited(Invisible, value) {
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
		s.put(FarLeft, isOutside(raw, -hiding.OffScreen, hiding.PastScreen))
	case "right":
		s.put(FarRight, isOutside(raw, -hiding.PastLayout, hiding.PastLayout))
	case "top":
		s.put(FarTop, isOutside(raw, -hiding.OffScreen, never))
		s.put(PastBottom, isOutside(raw, -never, hiding.PastScreen))
	case "bottom":
		s.add(FarTop, isOutside(raw, -hiding.PastLayout, hiding.PastLayout))
	case "inset":
		s.add(FarLeft, leavesScreen(raw, -hiding.OffScreen))
	case "margin-left":
		s.put(FarMargin, isOutside(raw, -hiding.PastScreen, never))
	case "margin-top":
		s.add(FarMargin, isOutside(raw, -hiding.PastLayout, never))
	case "margin":
		s.add(FarMargin, leavesScreen(raw, -hiding.PastLayout))
	case "text-indent":
		s.put(FarIndent, isOutside(raw, -hiding.FarIndent, hiding.PastLayout) || clean(raw) == "100%")
	case "zoom":
		s.add(ScaledAway, isFaint(clean(raw)) && hasNonZeroDigit(raw)) // 0 means 1
	case "translate":
		s.add(ScaledAway, isOutside(raw, -hiding.PastScreen, hiding.PastScreen))
		s.add(Shifted, isScreenBack(clean(raw)))
		s.add(Transformed, clean(raw) != "none")
	case "transform", "scale":
		value := clean(raw)
		effects := transformEffects(value)
		s.put(ScaledAway, value == "0" || effects&ScaledAway != 0)
		s.put(Shifted, effects&Shifted != 0)
		s.put(Transformed, value != "none")
	case "clip":
		s.put(Clipped, isEmptyRect(clean(raw)))
	case "clip-path":
		s.put(ClippedByPath, isEmptyShape(clean(raw)))
	case "height":
		s.put(NoHeight, isNoSize(raw))
	case "max-height":
		s.put(NoMaxHeight, isNoSize(raw))
	case "width":
		s.put(NoWidth, isNoSize(raw))
	case "max-width":
		s.put(NoMaxWidth, isNoSize(raw))
	case "overflow", "overflow-x", "overflow-y":
		s.put(OverflowCut, clean(raw) != "visible")
	case "position":
		value := clean(raw)
		s.put(Positioned, value != "static")
		s.put(Fixed, value == "fixed")
	case "padding":
		top, _, bottom, _ := sides(raw)
		s.add(Padded, mayHaveSize(top) || mayHaveSize(bottom))
	case "padding-top", "padding-bottom", "min-height", "min-width", "flex", "flex-grow":
		s.add(Padded, mayHaveSize(raw))
	case "animation", "animation-name", "-webkit-animation", "will-change":
		s.put(Animated, !strings.HasPrefix(clean(raw), "none"))
	case "transition", "transition-property":
		value := clean(raw)
		onlyColours := strings.Contains(value, "color") && !strings.Contains(value, "opacity")
		s.put(Transitions, !strings.HasPrefix(value, "none") && !onlyColours)
	case "background-clip", "-webkit-background-clip", "text-shadow", "-webkit-text-stroke", "-webkit-text-fill-color":
		if value := clean(raw); value == "transparent" && name == "-webkit-text-fill-color" {
			s.declare("color", value)
		} else {
			s.add(PaintedText, value != "none" && !strings.HasSuffix(value, "box"))
		}
	case "color":
		if value := clean(raw); !s.putInherited(TextColour, value) {
			s.put(TextColour, true)
			s.Text = ParseColour(value)
		}
	case "background", "background-color":
		s.put(BackgroundColour, true)
		value := clean(raw)
		s.Background = ParseColour(value)
		s.add(BackgroundImage, strings.Contains(value, "url(") || strings.Contains(value, "gradient("))
	case "color-scheme":
		s.add(BackgroundImage, strings.Contains(raw, "dark")) // The page is no longer known to be white.
	case "background-image":
		s.put(BackgroundImage, clean(raw) != "none")
	case "text-decoration", "text-decoration-line":
		value := clean(raw) // A list of tasks fades its line in from transparent.
		s.put(Struck, strings.Contains(value, "line-through") && !strings.Contains(value, "transparent"))
	default:
		return false
	}
	return true
}

func (s *Style) declareFontSize(name, value string) {
	size, unit, isNumber := cutNumber(value)
	length, _ := pixels(value)
	switch {
	case isNumber && strings.HasPrefix(unit, "rem"):
		s.put(TinyFont, size < tinyRem)
	case isNumber && strings.HasPrefix(unit, "em"): // It undoes nothing: twice an inherited 0 is still 0.
		s.add(TinyFont, size < tinyEm)
	case isNumber && strings.HasPrefix(unit, "%"):
		s.add(TinyFont, size < tinyPercent)
	case !s.putInherited(TinyFont, value):
		isSize := name == "font-size" || size == 0 // the shorthand may start with a weight
		s.put(TinyFont, isNumber && isSize && length <= hiding.TinyFont)
	}
}

// isFaint reports whether a clean value is an opacity or scale of next to nothing: "0.01" or "1%".
func isFaint(value string) bool {
	amount, unit, ok := cutNumber(value)
	if strings.HasPrefix(unit, "%") {
		amount /= 100
	}
	return ok && amount <= hiding.FaintOpacity
}

// isOutside reports whether a length is at or past one of two limits.
func isOutside(raw string, lower, upper float64) bool {
	length, ok := pixels(clean(raw))
	return ok && (length <= lower || length >= upper)
}

// isScreenBack reports whether a clean length leads over a screen up or to the left, where no one can scroll: "-200vw".
func isScreenBack(value string) bool {
	amount, rest, ok := cutNumber(value)
	unit, _ := cutName(rest)
	length, _ := pixels(value)
	return ok && (length <= -hiding.PastScreen || amount < -100 && (unit == "vw" || unit == "vh"))
}

func isNoSize(raw string) bool { return isOutside(raw, hiding.NoSize, never) }

func hasNonZeroDigit(value string) bool { return strings.ContainsAny(value, "123456789") }

// mayHaveSize reports whether a length is not plainly 0: "56%" or "var(--gap)".
func mayHaveSize(length string) bool { return hasNonZeroDigit(length) || strings.Contains(length, "(") }

// sides expands a shorthand of one to four lengths.
func sides(raw string) (top, right, bottom, left string) {
	top, rest, _ := strings.Cut(strings.TrimSpace(raw), " ")
	right, rest, _ = strings.Cut(rest, " ")
	bottom, left, _ = strings.Cut(rest, " ")
	return top, cmp.Or(right, top), cmp.Or(bottom, top), cmp.Or(left, right, top)
}

// leavesScreen reports whether a shorthand moves a box far up or to the left, as
// "0 0 0 -9999px" does. "0 -9999px" pulls both sides out, which only widens it.
func leavesScreen(raw string, limit float64) bool {
	if !strings.Contains(raw, "-") {
		return false
	}
	top, right, _, left := sides(raw)
	return isOutside(top, limit, never) || left != right && isOutside(left, limit, never)
}

// transformEffects returns which of ScaledAway and Shifted a list such as "rotate(1deg) scale(1, 0)" has.
func transformEffects(value string) (effects Effects) {
	for {
		name, rest := cutName(skipSpace(value))
		if !strings.HasPrefix(rest, "(") {
			return effects
		}
		var arguments string
		arguments, value = cutTop(rest[1:], ')')
		x, y := cutTop(arguments, ',')
		if strings.HasPrefix(name, "scale") && (isFaint(x) || isFaint(skipSpace(y))) {
			effects |= ScaledAway
		}
		if !strings.HasPrefix(name, "translate") {
			continue
		}
		if isOutside(x, -hiding.PastLayout, hiding.PastLayout) || isOutside(y, -hiding.PastLayout, never) {
			effects |= ScaledAway
		}
		if isScreenBack(skipSpace(x)) || isScreenBack(skipSpace(y)) {
			effects |= Shifted
		}
	}
}

// isEmptyRect reports whether a clip has its bottom edge at its top: "rect(1px, 1px, 1px, 1px)".
func isEmptyRect(value string) bool {
	arguments, ok := strings.CutPrefix(value, "rect(")
	if !ok {
		return false
	}
	edges := strings.FieldsFunc(arguments, func(r rune) bool { return r == ' ' || r == ',' })
	return len(edges) >= 4 && isNoSize(edges[2])
}

// isEmptyShape reports whether a clip-path has no area: "inset(50%)", "inset(0 0 100% 0)", "circle(0)" or "polygon(0 0, 0 0)".
func isEmptyShape(value string) bool {
	switch shape, arguments, _ := strings.Cut(value, "("); shape {
	case "inset":
		cutsOneSideWhole := strings.Contains(arguments, " 100%") && !strings.Contains(arguments, "round")
		return arguments == "50%)" || strings.HasPrefix(arguments, "100%") || cutsOneSideWhole
	case "circle":
		return arguments == "0)" || strings.HasPrefix(arguments, "0px") || strings.HasPrefix(arguments, "0%")
	case "polygon":
		return !hasNonZeroDigit(arguments) && !strings.Contains(arguments, "-")
	}
	return false
}
