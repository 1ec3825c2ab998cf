package excerpt

import (
	"strings"
	"unicode/utf8"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"

	"github.com/safefetch/safefetch/internal/ascii"
	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/excerpt/tokens"
)

const (
	// kinStrength is what a word counts for that only begins like the term, and farKinStrength
	// if one is under half as long as the other, as "auto" is beside "autoincrement".
	kinStrength    = 0.7
	farKinStrength = 0.25
)

func kinship(a, b string) float32 {
	if 2*min(len(a), len(b)) < max(len(a), len(b)) {
		return farKinStrength
	}
	return kinStrength
}

// areKin reports whether two stems differ only in their endings. It stands in
// for stemming in languages other than English. Numbers and codes have no kin.
func areKin(a, b string) bool {
	shared := 0
	for shared < len(a) && shared < len(b) && a[shared] == b[shared] {
		shared++
	}
	shared = tokens.CharStart(a, shared)
	chars, left := document.CountChars(a[:shared]), min(document.CountChars(a[shared:]), document.CountChars(b[shared:]))
	// One may be the other's start, as with "Haus" and "Hauses", or both end differently, as "puerta" and "puertos" do.
	const leastWord, leastStem, longestEnding = 4, 5, 2
	sharesStem := chars >= leastWord && left == 0 || chars >= leastStem && left <= longestEnding
	return sharesStem && !strings.ContainsAny(a+b, "0123456789")
}

func stem(word string) string {
	if !ascii.IsLower(word[len(word)-1]) { // no English ending
		return word
	}
	env := snowballstem.NewEnv(word)
	english.Stem(env)
	return env.Current()
}

// opening hashes the first two bytes of a word, or three beyond ASCII.
func opening(word []byte) uint32 {
	size := 2
	if word[0] >= utf8.RuneSelf {
		size = 3
	}
	var h uint32
	for _, b := range word[:min(size, len(word))] {
		h = h<<8 | uint32(b)
	}
	return h * 0x9e3779b1 >> 20
}
