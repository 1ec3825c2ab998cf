package excerpt

import (
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	// mostWords and mostTerms bound the work that a long query causes. What comes later is ignored.
	mostWords = 128
	mostTerms = 160
	// minorWeight is that of a word that says little: "the", or one Chinese character.
	minorWeight = 0.15
	// pairWeight is what two neighbours in the query add when they are neighbours in the text too.
	pairWeight = 0.25
	// pairReach is how many words on the second of a pair may stand: "level of isolation".
	pairReach = 2
	// mostRemembered bounds the memory that a document of endless distinct words takes.
	mostRemembered = 1 << 12
)

const minorWords = " a about an and any are as at be been but by can could did do does for from get had has have how i if in into " +
	"is it its many me much my of on or our s should so some t than that the their them there these they this to us " +
	"was we were what when where which who whom whose why will with would you your "

// Term is one thing that a query looks for.
type Term struct {
	Kind TermKind
	// Weight is 1 for an ordinary word, and less for what says less.
	Weight float32
	// text is a word's stem, or an identifier in lower case.
	text string
	// parts are the terms of the words in a pair or an identifier.
	parts []int
	// synonyms are the stems that a word matches weakly.
	synonyms []string
}

// TermKind is what a term matches.
type TermKind uint8

// The kinds of term.
const (
	Word       TermKind = iota // "motors" matches "motor"
	Pair                       // two words that stand together
	Identifier                 // max_wal_size, os.path or --force, just as written
)

// match says that a word counts toward a term.
type match struct {
	term     int
	strength float32
}

// Query finds the terms of a query in text. It is for one goroutine at a time.
type Query struct {
	// Terms has the words first.
	Terms []Term
	words int

	splitter splitter
	// openings holds the words' openings. Stemming keeps those, so most of a
	// document's words are passed over without it.
	openings [1 << 12]bool
	known    map[string][]match
	pairs    map[[2]int]int
}

// NewQuery reads a query as a person or a model types it.
func NewQuery(query string) *Query {
	q := &Query{known: map[string][]match{}, pairs: map[[2]int]int{}, splitter: splitter{humps: true}}
	var sequence []int
	var identifiers []Term
	for field := range strings.FieldsSeq(query) {
		first := len(sequence)
		q.splitter.split(field, func(word []byte) {
			if len(q.Terms) < mostWords {
				sequence = append(sequence, q.addWord(word))
			}
		})
		if name := identifierIn(field); name != "" && len(sequence) > first {
			identifiers = append(identifiers, Term{Kind: Identifier, Weight: 1, text: name, parts: slices.Clone(sequence[first:])})
		}
	}
	q.words = len(q.Terms)
	for _, t := range identifiers {
		if len(q.Terms) < mostTerms {
			q.add(t)
		}
	}
	sequence = slices.DeleteFunc(sequence, func(t int) bool {
		first, _ := utf8.DecodeRuneInString(q.Terms[t].text)
		return q.Terms[t].Weight < 1 || isUnspaced(first) // its words are pairs already
	})
	for i := 1; i < len(sequence) && len(q.Terms) < mostTerms; i++ {
		a, b := sequence[i-1], sequence[i]
		if _, isKnown := q.pairs[[2]int{a, b}]; !isKnown && a != b {
			q.pairs[[2]int{a, b}], q.pairs[[2]int{b, a}] = len(q.Terms), len(q.Terms)
			q.Terms = append(q.Terms, Term{Kind: Pair, Weight: pairWeight, parts: []int{a, b}})
		}
	}
	return q
}

func (q *Query) addWord(word []byte) int {
	t := Term{Kind: Word, Weight: 1, text: stem(string(word))}
	if r, size := utf8.DecodeRune(word); size == len(word) && isUnspaced(r) || strings.Contains(minorWords, " "+string(word)+" ") {
		t.Weight = minorWeight
	} else {
		t.synonyms = synonymsOf(t.text)
	}
	for _, synonym := range t.synonyms {
		q.openings[opening([]byte(synonym))] = true
	}
	q.openings[opening(word)], q.openings[opening([]byte(t.text))] = true, true
	return q.add(t)
}

// add returns the index of t, which it adds if it is new.
func (q *Query) add(t Term) int {
	i := slices.IndexFunc(q.Terms, func(u Term) bool { return u.Kind == t.Kind && u.text == t.text && u.Weight == t.Weight })
	if i < 0 {
		i, q.Terms = len(q.Terms), append(q.Terms, t)
	}
	return i
}

// Count adds to counts, by term, the matches in text. It returns the number of words.
func (q *Query) Count(text string, counts []float32) (words int) {
	lastTerm, lastAt := -1, 0
	q.splitter.split(text, func(word []byte) {
		words++
		if !q.openings[opening(word)] {
			return
		}
		before, isNear := lastTerm, words-lastAt <= pairReach
		for _, found := range q.matches(word) {
			counts[found.term] += found.strength
			if q.Terms[found.term].Weight < 1 {
				continue
			}
			if pair, isPair := q.pairs[[2]int{before, found.term}]; isPair && isNear {
				counts[pair] += found.strength
			}
			lastTerm, lastAt = found.term, words
		}
	})
	for i := q.words; i < len(q.Terms) && q.Terms[i].Kind == Identifier; i++ {
		if !slices.ContainsFunc(q.Terms[i].parts, func(part int) bool { return counts[part] == 0 }) {
			counts[i] += float32(countIdentifier(text, q.Terms[i].text))
		}
	}
	return words
}

func (q *Query) matches(word []byte) []match {
	matches, seen := q.known[string(word)]
	if seen {
		return matches
	}
	root := stem(string(word))
	for i, t := range q.Terms[:q.words] {
		if root == t.text {
			matches = append(matches, match{i, 1})
		} else if areKin(root, t.text) {
			matches = append(matches, match{i, kinship(root, t.text)})
		} else if slices.Contains(t.synonyms, root) {
			matches = append(matches, match{i, synonymStrength})
		}
	}
	if len(q.known) == mostRemembered {
		clear(q.known)
	}
	q.known[string(word)] = matches
	return matches
}
