package layout

import "math"

func abs(x float32) float32 { return max(x, -x) }

func rounded(x float32) int { return int(math.Round(float64(x))) }

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

func countFunc[T any](items []T, matches func(T) bool) (n int) {
	for _, item := range items {
		if matches(item) {
			n++
		}
	}
	return n
}

// share is part over whole. Of nothing it is NaN, which fails every comparison.
func share(part, whole int) float64 { return float64(part) / float64(whole) }

// isMost reports whether part is more than half of whole.
func isMost(part, whole int) bool { return 2*part > whole }
