package excerpt

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"

	"github.com/safefetch/safefetch/internal/excerpt/tokens"
)

const (
	// mostTerms bounds the work that a long query causes. Later words are ignored.
	mostTerms = 128
	// minorWeight is that of a word that says little: "the", or one Chinese character.
	minorWeight = 0.15
	// kinStrength is what a word counts for that only begins like the term.
	kinStrength = 0.7
	// mostRemembered bounds the memory that a document of endless distinct words takes.
	mostRemembered = 1 << 16
)

const minorWords = " a about an and any are as at be been but by can could did do does for from get had has have how i if in into is it its " +
	"many me much my of on or our s should so some t than that the their them there these they this to us was we were what when where which " +
	"who whom whose why will with would you your "

type term struct {
	stem   string
	weight float64
}

// match says that a word counts toward a term.
type match struct {
	term     int
	strength float32
}

// matcher finds a query's terms in text.
type matcher struct {
	splitter
	terms []term
	// openings holds the terms' openings. Stemming keeps those, so most of a
	// document's words are passed over without it.
	openings [1 << 12]bool
	known    map[string][]match
}

func newMatcher(query string) *matcher {
	m := &matcher{known: map[string][]match{}}
	m.split(query, func(word []byte) {
		if len(m.terms) == mostTerms {
			return
		}
		t := term{stem: stem(string(word)), weight: 1}
		if r, size := utf8.DecodeRune(word); size == len(word) && isUnspaced(r) || strings.Contains(minorWords, " "+string(word)+" ") {
			t.weight = minorWeight
		}
		m.openings[opening(word)], m.openings[opening([]byte(t.stem))] = true, true
		if !slices.Contains(m.terms, t) {
			m.terms = append(m.terms, t)
		}
	})
	return m
}

// count adds to counts, by term, the matches in text. It returns the number of words.
func (m *matcher) count(text string, counts []float32) (words int) {
	m.split(text, func(word []byte) {
		words++
		if !m.openings[opening(word)] {
			return
		}
		matches, seen := m.known[string(word)]
		if !seen {
			matches = m.compare(string(word))
			if len(m.known) < mostRemembered {
				m.known[string(word)] = matches
			}
		}
		for _, found := range matches {
			counts[found.term] += found.strength
		}
	})
	return words
}

func (m *matcher) compare(word string) (matches []match) {
	root := stem(word)
	for i, t := range m.terms {
		if root == t.stem {
			matches = append(matches, match{i, 1})
		} else if areKin(root, t.stem) {
			matches = append(matches, match{i, kinStrength})
		}
	}
	return matches
}

// areKin reports whether two stems differ only in their endings. It stands in
// for stemming in languages other than English. Numbers and codes have no kin.
func areKin(a, b string) bool {
	shared := 0
	for shared < len(a) && shared < len(b) && a[shared] == b[shared] {
		shared++
	}
	shared = tokens.CharStart(a, shared)
	chars, left := charStarts(a[:shared]), min(charStarts(a[shared:]), charStarts(b[shared:]))
	return (chars >= 4 && left == 0 || chars >= 5 && left <= 2) && !strings.ContainsAny(a+b, "0123456789")
}

func stem(word string) string {
	if last := word[len(word)-1]; last < 'a' || last > 'z' { // no English ending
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
