package css

import (
	"hash/crc32"
	"strings"

	"github.com/safefetch/safefetch/internal/hiding"
)

// Colour is 0xRRGGBB with a bit that says how it is known.
type Colour uint32

const (
	// Unknown is an image, a variable or a notation that is not read.
	Unknown Colour = 0
	// Transparent lets what is behind it show.
	Transparent Colour = 1 << 24
	// White is a page's background until a style says otherwise.
	White = rgb | 0xFFFFFF

	rgb Colour = 2 << 24
	// named is a keyword whose value is not listed here. It matches only itself.
	named Colour = 4 << 24
)

// Blends reports whether text in c cannot be told from a background in other, as #fff from #fefefe.
func (c Colour) Blends(other Colour) bool {
	if c&other&rgb == 0 {
		return c == other && c != Unknown
	}
	for shift := 0; shift < 24; shift += 8 {
		if gap := int(c>>shift&0xFF) - int(other>>shift&0xFF); max(gap, -gap) > hiding.SameColour {
			return false
		}
	}
	return true
}

// ParseColour reads a value in lower case that is one colour and nothing else.
func ParseColour(value string) Colour {
	if digits, ok := strings.CutPrefix(value, "#"); ok {
		return hexColour(digits)
	}
	name, rest := cutName(value)
	if rest != "" {
		if arguments, after := cutTop(rest[1:], ')'); rest[0] == '(' && after == "" {
			return functionColour(strings.TrimSuffix(name, "a"), arguments)
		}
		return Unknown
	}
	switch name {
	case "transparent", "none":
		return Transparent
	case "white", "snow", "ghostwhite":
		return White
	case "black":
		return rgb
	case "red":
		return rgb | 0xFF0000
	case "blue":
		return rgb | 0x0000FF
	case "", "inherit", "initial", "unset", "revert", "currentcolor":
		return Unknown
	}
	return named | Colour(crc32.ChecksumIEEE([]byte(name))&0xFFFFFF)
}

func hexColour(digits string) Colour {
	var value Colour
	for _, c := range []byte(digits) {
		digit := strings.IndexByte("0123456789abcdef", c)
		if digit < 0 {
			return Unknown
		}
		value = value<<4 | Colour(digit)
		if len(digits) <= 4 {
			value = value<<4 | Colour(digit)
		}
	}
	switch len(digits) {
	case 3, 6:
		return rgb | value
	case 4, 8:
		return withAlpha(rgb|value>>8, float64(value&0xFF)/0xFF)
	}
	return Unknown
}

func functionColour(name, arguments string) Colour {
	parts := [4]float64{3: 1}
	for i := range parts {
		arguments = strings.TrimLeft(arguments, " ,/")
		if arguments == "" && i == 3 {
			break
		}
		var ok bool
		if parts[i], arguments, ok = cutNumber(arguments); !ok {
			return Unknown
		}
		if rest, percent := strings.CutPrefix(arguments, "%"); percent {
			parts[i] /= 100
			if i < 3 {
				parts[i] *= 0xFF
			}
			arguments = rest
		}
	}
	channel := func(i int) Colour { return Colour(min(max(parts[i], 0), 0xFF)) }
	colour := Unknown
	if name == "rgb" {
		colour = rgb | channel(0)<<16 | channel(1)<<8 | channel(2)
	} else if name == "hsl" && (parts[1] == 0 || parts[2] == 0xFF) { // a grey
		colour = rgb | channel(2)*0x010101
	}
	return withAlpha(colour, parts[3])
}

func withAlpha(c Colour, alpha float64) Colour {
	switch {
	case alpha <= hiding.FaintOpacity:
		return Transparent
	case alpha < 1:
		return Unknown
	}
	return c
}
