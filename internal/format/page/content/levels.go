package content

import "math/bits"

// These functions turn measurements into feature values below Levels.

// ratio is linear from 0 to 1, and 0 only when part is.
func ratio(part, whole int32) uint8 {
	if part <= 0 {
		return 0
	}
	if part >= whole {
		return Levels - 1
	}
	return uint8(1 + int64(part)*(Levels-2)/int64(whole))
}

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

// certain is a chance of 1.
const certain = 256

// chance is the logistic function of a score, by linear interpolation.
func chance(score int32) int32 {
	const step = Unit / 2
	curve := [...]int32{128, 159, 187, 209, 225, 237, 244, 248, 251, 253, 254, 255, 256, 256}
	distance := min(max(score, -score), 12*step)
	low, high := curve[distance/step], curve[distance/step+1]
	value := low + (high-low)*(distance%step)/step
	if score < 0 {
		return certain - value
	}
	return value
}
