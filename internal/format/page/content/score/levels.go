package score

import (
	"math/bits"

	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/format/page/content/segment"
)

// Levels is the number of values of a feature. The functions here turn measurements into such values.
const Levels = segment.Levels

func ratio(part, whole int32) uint8 { return segment.Ratio(part, whole) }

func wordingLevel(wording int32) uint8 { return centred(wording, WordingUnit/4) }

// magnitude is exact up to 8, and then has four steps for each doubling.
func magnitude(n int32) uint8 {
	if n < 8 {
		return uint8(max(n, 0))
	}
	shift := bits.Len32(uint32(n)) - 3
	return uint8(min(4*shift+int(n>>shift), Levels-1))
}

// offset is a magnitude with a sign.
func offset(n int32) uint8 {
	if n < 0 {
		return Levels/2 - (magnitude(-n)+1)/2
	}
	return min(Levels/2+(magnitude(n)+1)/2, Levels-1)
}

// centred is linear around 0, in steps of the given size.
func centred(n, step int32) uint8 {
	return uint8(min(max(n+Levels/2*step, 0)/step, Levels-1))
}

// on is a yes or no as a feature. The network would hardly notice a step of one.
func on(set bool) uint8 { return 3 * flag(set) }

func flag(set bool) uint8 {
	if set {
		return 1
	}
	return 0
}

// Certain is a chance of 1.
const Certain = 256

// chance is the logistic function of a score, by linear interpolation.
func chance(score int32) int32 {
	const step = Unit / 2
	// The function at each step from 0, out of Certain. The last value is there to interpolate with.
	curve := [...]int32{128, 159, 187, 209, 225, 237, 244, 248, 251, 253, 254, 255, 256, 256}
	distance := min(max(score, -score), 12*step)
	low, high := curve[distance/step], curve[distance/step+1]
	value := low + (high-low)*(distance%step)/step
	if score < 0 {
		return Certain - value
	}
	return value
}

// tagLevel orders tags roughly from prose to structure, so that they fit on one scale.
func tagLevel(tag atom.Atom) uint8 {
	switch tag {
	case atom.P:
		return 0
	case atom.Pre, atom.Blockquote:
		return 1
	case atom.Dd, atom.Dt, atom.Dl:
		return 2
	case atom.Td, atom.Th, atom.Tr, atom.Tbody, atom.Thead, atom.Table:
		return 3
	case atom.Ol:
		return 4
	case atom.Li, atom.Ul:
		return 5
	case atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
		return 6
	case atom.Article, atom.Main:
		return 7
	case atom.Section:
		return 8
	case atom.Div:
		return 9
	}
	return 10
}
