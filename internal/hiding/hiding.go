// Package hiding holds the thresholds at which text counts as hidden. A plain fetch
// applies them to declared styles and the browser to computed ones, so both give the
// same answer about a page. The cases in hidingtest are run through both.
package hiding

import "fmt"

// Mark is the attribute that the browser puts on each element that it found invisible.
const Mark = "data-safefetch-hidden"

// The values of Mark that say how an element is hidden. Most marks have none.
const (
	// Sliding is a box of no height that grows with a transition, as an accordion does.
	Sliding = "sliding"
	// Unreadable is text that is tiny or in its background's colour, which no widget opens.
	Unreadable = "unreadable"
)

// Each threshold is inclusive, and each length is in CSS pixels.
const (
	// FaintOpacity is the opacity, alpha or scale up to which nothing can be read.
	FaintOpacity = 0.05
	// TinyFont is the size of type up to which nothing can be read.
	TinyFont = 2
	// NoSize is the width or height up to which a box shows nothing. Text for screen readers has a box of 1×1.
	NoSize = 1
	// SameColour is how far each channel of two colours, out of 255, may differ for them to look alike.
	SameColour = 8

	// OffScreen is an offset to the left or above, where no one can scroll, that puts text out of sight.
	OffScreen = 500
	// FarIndent is a negative text-indent that does.
	FarIndent = 900
	// PastScreen is an offset that leaves a wide screen.
	PastScreen = 1800
	// PastLayout is an offset in any direction that no layout uses to place something.
	PastLayout = 4500
)

// Script returns JavaScript that declares the mark and thresholds as the constant HIDING.
func Script() string {
	return fmt.Sprintf("const HIDING = {mark: %q, sliding: %q, unreadable: %q, "+
		"faintOpacity: %v, tinyFont: %v, noSize: %v, sameColour: %v, offScreen: %v, farIndent: %v, pastScreen: %v, pastLayout: %v};\n",
		Mark, Sliding, Unreadable, FaintOpacity, TinyFont, NoSize, SameColour, OffScreen, FarIndent, PastScreen, PastLayout)
}
