package compose

import (
	"strings"

	"github.com/safefetch/safefetch/internal/format/page/css"
)

// TinyPoints is the font size up to which text cannot be read, and counts as hidden.
const TinyPoints = 1.5

const colourDigits = len("RRGGBB")

// Blends reports whether text cannot be told from its background. Both colours are in hexadecimal, or else unknown.
func Blends(text, background string) bool {
	if len(text) < colourDigits || len(background) < colourDigits {
		return false
	}
	parse := func(hex string) css.Colour {
		return css.ParseColour("#" + strings.ToLower(hex[len(hex)-colourDigits:]))
	}
	return parse(text).Blends(parse(background))
}

// IsWhite reports whether a colour in hexadecimal, such as "FFFFFF", "#fefefe" or "FFFFFFFF", is as white as paper: F0 or more in each part.
func IsWhite(colour string) bool {
	if len(colour) < colourDigits {
		return false
	}
	rgb := colour[len(colour)-colourDigits:]
	isFull := func(highDigit byte) bool { return highDigit == 'f' || highDigit == 'F' }
	return isFull(rgb[0]) && isFull(rgb[2]) && isFull(rgb[4])
}

// IsOffSlide reports whether a shape that starts at and has length lies well outside a slide that has
// extent, all in one direction. One that has only slipped over the edge is still read.
func IsOffSlide(at, length, extent float64) bool {
	const slip = 0.2
	return extent > 0 && (at > (1+slip)*extent || at+length < -slip*extent)
}
