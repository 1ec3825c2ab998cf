package layout

import (
	"context"
	"iter"
	"slices"
	"strings"
	"unicode"

	"github.com/safefetch/safefetch/internal/document"
)

// joinLines joins the lines of each paragraph and cell. Whether a hyphen at the end
// of a line belongs to its word is judged by how the document spells it elsewhere.
func joinLines(ctx context.Context, pages []Page) {
	v := vocabulary{uses: map[string]int{}}
	var broken []string
	wraps := 0
	for text := range texts(ctx, pages) {
		wraps += strings.Count(*text, "\n")
		for before, after := range breaks(*text) {
			if head, tail := brokenWord(before, after); head != "" {
				v.uses[head], v.uses[tail], v.uses[head+tail], v.uses[head+"-"+tail] = 0, 0, 0, 0
				for _, form := range inflections(head + tail) {
					v.uses[form] = 0
				}
				broken = append(broken, head+tail)
			}
		}
	}
	if len(broken) > 0 {
		for text := range texts(ctx, pages) {
			v.count(*text)
		}
	}
	const rare = 50 // lines that wrap, for each that ends in a hyphen
	v.splitsWords = len(broken)*rare > wraps || slices.ContainsFunc(broken, func(whole string) bool { return v.uses[whole] > 0 })
	for text := range texts(ctx, pages) {
		if strings.Contains(*text, "\n") {
			*text = v.join(*text)
		}
	}
}

// texts yields all text but code, until ctx ends.
func texts(ctx context.Context, pages []Page) iter.Seq[*string] {
	return func(yield func(*string) bool) {
		for _, page := range pages {
			if ctx.Err() != nil {
				return
			}
			for i := range page.Blocks {
				for text := range page.Blocks[i].texts {
					if !yield(text) {
						return
					}
				}
			}
		}
	}
}

// texts yields the block's text, unless it is code, and that of its cells.
func (b *Block) texts(yield func(*string) bool) {
	if b.Kind != Code && !yield(&b.Text) {
		return
	}
	for _, row := range b.Rows {
		for j := range row {
			if !yield(&row[j].Text) {
				return
			}
		}
	}
}

// breaks yields each line of text with the next, which for the last is empty.
func breaks(text string) iter.Seq2[string, string] {
	return func(yield func(before, after string) bool) {
		before, rest, more := strings.Cut(text, "\n")
		for more {
			var after string
			after, rest, more = strings.Cut(rest, "\n")
			if !yield(before, after) {
				return
			}
			before = after
		}
		yield(before, "")
	}
}

func isHyphen(char rune) bool { return char == '-' || char == '‐' }

// brokenWord returns, in lower case, the letters on either side of a hyphen that
// ends a line, or nothing.
func brokenWord(before, after string) (head, tail string) {
	if !isHyphen(lastRune(before)) {
		return "", ""
	}
	before = strings.TrimSuffix(before, string(lastRune(before)))
	head = before[len(strings.TrimRightFunc(before, unicode.IsLetter)):]
	tail = after[:len(after)-len(strings.TrimLeftFunc(after, unicode.IsLetter))]
	if head == "" || tail == "" {
		return "", ""
	}
	return strings.ToLower(head), strings.ToLower(tail)
}

// vocabulary is how a document spells the words that are in question.
type vocabulary struct {
	uses map[string]int
	// splitsWords is false if, like most that word processors and browsers print, it breaks lines only at a word's own hyphen.
	splitsWords bool
}

func (v vocabulary) count(text string) {
	add := func(word string) {
		if n, asked := v.uses[word]; asked {
			v.uses[word] = n + 1
		}
	}
	// A broken word is no evidence, so a letter that no text has is put into it.
	text = strings.ReplaceAll(strings.ReplaceAll(strings.ToLower(text), "‐", "-"), "-\n", "ʬ")
	for compound := range strings.FieldsFuncSeq(text, func(c rune) bool { return c != '-' && !unicode.IsLetter(c) }) {
		previous := ""
		for word := range strings.SplitSeq(compound, "-") {
			add(word)
			if previous != "" {
				add(previous + "-" + word)
			}
			previous = word
		}
	}
}

func (v vocabulary) join(text string) string {
	var joined strings.Builder
	joined.Grow(len(text))
	for before, after := range breaks(text) {
		last := lastRune(before)
		if v.isSplit(before, after) {
			before = strings.TrimSuffix(before, string(last))
		}
		joined.WriteString(before)
		if after != "" && needsSpace(before, after, last) {
			joined.WriteByte(' ')
		}
	}
	return joined.String()
}

// isSplit reports whether a line ends in a hyphen that is there only to break a word:
// "inter-" before "national", but not "Anglo-" before "Saxon", nor "well-" before "known"
// in a document that has "well-known" elsewhere.
func (v vocabulary) isSplit(before, after string) bool {
	head, tail := brokenWord(before, after)
	if head == "" {
		return false
	}
	if whole, hyphenated := v.uses[head+tail], v.uses[head+"-"+tail]; whole+hyphenated > 0 {
		return whole >= hyphenated
	}
	if slices.ContainsFunc(inflections(head+tail), func(form string) bool { return v.uses[form] > 0 }) {
		return true
	}
	wasUpper := unicode.IsUpper(lastRune(strings.TrimRightFunc(before, isHyphen)))
	keepsCase := unicode.IsUpper(firstRune(after)) == wasUpper
	return v.splitsWords && keepsCase && len(head) > 1 && !v.isCompound(head, tail)
}

// inflections returns the forms that an English word may have: "highlight" and "highlighted" for "highlights".
func inflections(word string) []string {
	stem := word
	for _, ending := range []string{"s", "ed", "ing"} {
		stem = strings.TrimSuffix(stem, ending)
	}
	return []string{stem, stem + "s", stem + "ed", stem + "ing"}
}

// isCompound reports whether two parts are likelier words than syllables, as in "token-level", "fine-tuned" or "self-service".
func (v vocabulary) isCompound(head, tail string) bool {
	// A short part, such as "in" or "able", may be a word only by chance.
	const shortestWord, shortestSureWord = 3, 5
	if isPrefix := slices.Contains([]string{"sub", "pre", "over", "under", "inter", "out", "super"}, head); isPrefix {
		return false
	}
	isLong := len(tail) >= shortestSureWord
	isHeadWord := len(head) >= shortestWord && (v.uses[head] > 0 || isLong)
	// "high-level" qualifies a noun, so it has no plural as "highlights" has.
	isQualifier := slices.Contains([]string{"high", "low", "long", "short"}, head) && !strings.HasSuffix(tail, "s")
	opensCompounds := isQualifier || slices.Contains([]string{"self", "well", "non", "cost", "half", "cross"}, head)
	isTailWord := len(tail) >= shortestWord && v.uses[tail] > 0
	return isHeadWord && isTailWord || opensCompounds && isLong
}

// needsSpace reports whether a line break stood for a space. last is the line's
// last character as it was printed.
func needsSpace(before, after string, last rune) bool {
	word := lastWord(before)
	switch {
	case isHyphen(last) || last == '—' || last == '–':
		return word == string(last)
	case document.IsChineseOrJapanese(last) || document.IsChineseOrJapanese(firstRune(after)):
		return false
	case strings.Contains(word, "://"): // a URL that wraps
		return !strings.ContainsRune("/._=?&#", last) || !unicode.IsLower(firstRune(after))
	}
	return true
}
