package role

import (
	"bytes"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/safefetch/safefetch/internal/ascii"
	"github.com/safefetch/safefetch/internal/format/page/content/segment"
)

// text is the start of a block, in lower case, with single spaces. It lasts until the next is read.
type text struct {
	lower   []byte
	classes wordClass
}

func (t text) has(classes wordClass) bool { return t.classes&classes != 0 }

func (r *Reader) read(b *segment.Block) text {
	const maxBytes = 300
	lower := r.text[:0]
	for _, piece := range r.page.Texts[b.Texts.First:b.Texts.End] {
		for at, c := range piece.Node.Data {
			if len(lower) > maxBytes {
				break
			}
			last, isSpace := byte(' '), unicode.IsSpace(c)
			if len(lower) > 0 {
				last = lower[len(lower)-1]
			}
			// Two elements may hold two words or numbers with no space between them.
			startsAnother := at == 0 && ascii.IsAlphanumeric(last) && (unicode.IsLetter(c) || unicode.IsDigit(c))
			if (isSpace || startsAnother) && last != ' ' {
				lower = append(lower, ' ')
			}
			if !isSpace {
				lower = utf8.AppendRune(lower, unicode.ToLower(c))
			}
		}
	}
	r.text = lower
	return classify(lower)
}

func classify(lower []byte) text {
	t, hasIdeographs := text{lower: lower}, bytes.ContainsFunc(lower, isIdeograph)
	// A denial counts only just before its word, as in "out of stock" or "no longer available", and not in "4 out of 5".
	const denialReach = 2
	sinceDenial := denialReach
	for word := range bytes.FieldsFuncSeq(lower, isNotLetter) {
		class := classOfWord(string(word))
		if class&(stockWord|availableWord) != 0 && sinceDenial < denialReach {
			class |= soldOutWord
		}
		t.classes, sinceDenial = t.classes|class, sinceDenial+1
		if class == negativeWord {
			sinceDenial = 0
		}
	}
	if bytes.Contains(lower, []byte("sold out")) {
		t.classes |= soldOutWord
	}
	for i := 0; hasIdeographs && i < len(unspacedWords); i++ {
		if bytes.Contains(lower, []byte(unspacedWords[i].text)) {
			t.classes |= unspacedWords[i].class
		}
	}
	return t
}

func isNotLetter(c rune) bool { return !unicode.IsLetter(c) }
func isIdeograph(c rune) bool { return 0x3040 <= c && c <= 0x9fff }

func (t text) endsIn(class wordClass) bool {
	lower := bytes.TrimRightFunc(t.lower, isNotLetter)
	return classOfWord(string(lower[len(bytes.TrimRightFunc(lower, unicode.IsLetter)):])) == class
}

// isLabelled reports whether the text is a short label, a colon and a value.
func (t text) isLabelled() bool {
	const labelWords, labelBytes = 5, 60
	name, value, found := bytes.Cut(t.lower, []byte(": "))
	if !found {
		name, value, _ = bytes.Cut(t.lower, []byte("："))
	}
	return len(value) > 0 && len(name) > 1 && len(name) <= labelBytes && bytes.Count(name, []byte(" ")) < labelWords
}

// isOutOfFive finds "4.6 out of 5" and "4.6/5", but not the date 4/5/2026.
func (t text) isOutOfFive() bool {
	for _, scale := range [...]string{" out of 5", " von 5", " sur 5", " su 5", "/5", " / 5"} {
		before, after, found := bytes.Cut(t.lower, []byte(scale))
		isDecimal := len(before) >= 3 && ascii.IsDigit(before[len(before)-1]) && strings.IndexByte(".,", before[len(before)-2]) >= 0
		if found && isDecimal && (len(after) == 0 || after[0] == ' ') {
			return true
		}
	}
	return false
}

// hasPageNumbers finds 1 and 2 in turn, or any three numbers in turn, as in "1 … 7 8 9 Next".
func (t text) hasPageNumbers() bool {
	last, run := -1, 0
	for digits := range bytes.FieldsFuncSeq(t.lower, func(c rune) bool { return !unicode.IsDigit(c) }) {
		const longest = 3 // an archive's years are in turn too
		n, _ := strconv.Atoi(string(digits))
		run++
		if n != last+1 || len(digits) > longest {
			run = 1
		}
		last = n
		if run == 3 || run == 2 && n == 2 {
			return true
		}
	}
	return false
}

// hasDecimal finds a number such as 4.6 or 4,6.
func (t text) hasDecimal() bool {
	for at := 1; at+1 < len(t.lower); at++ {
		if (t.lower[at] == '.' || t.lower[at] == ',') && ascii.IsDigit(t.lower[at-1]) && ascii.IsDigit(t.lower[at+1]) {
			return at+3 >= len(t.lower) || !ascii.IsDigit(t.lower[at+2]) || !ascii.IsDigit(t.lower[at+3])
		}
	}
	return false
}

// hasTelephone finds ten to fourteen digits in three or more groups, as in (800) 424-9595 or +44 20 7946 0000.
func (t text) hasTelephone() bool {
	const fewestDigits, mostDigits, fewestGroups, lastGroup = 10, 14, 3, 4
	for run := range bytes.FieldsFuncSeq(t.lower, func(c rune) bool { return !strings.ContainsRune("0123456789+()-. ", c) }) {
		run = bytes.Trim(run, " .-")
		digits, groups, last := 0, 0, 0
		for group := range bytes.FieldsFuncSeq(run, func(c rune) bool { return !unicode.IsDigit(c) }) {
			digits, groups, last = digits+len(group), groups+1, len(group)
		}
		if digits < fewestDigits || digits > mostDigits || groups < fewestGroups {
			continue
		}
		if isAmerican := last == lastGroup && digits <= fewestDigits+1; isAmerican || run[0] == '+' || run[0] == '0' {
			return true
		}
	}
	return false
}

// Amounts returns the sums of money in block i, and whether its words call them
// something other than a price, as in "Save $5" or "Free delivery over $50".
func (r *Reader) Amounts(i int32) (amounts []float64, areExtras bool) {
	b := &r.page.Blocks[i]
	t := r.read(b)
	amounts = t.amounts()
	if len(amounts) == 0 && len(t.lower) > 0 && ascii.IsDigit(t.lower[0]) {
		amount, _ := readNumber(t.lower) // a price by its class name alone
		amounts = []float64{amount}
	}
	// "$87.11 + $9.23 shipping" starts with its price.
	if first := bytes.IndexAny(t.lower, "0123456789"); first >= 0 && len(amounts) > 1 {
		t = classify(t.lower[:first])
	}
	areExtras = t.has(extraWord | deliveryWord)
	if i > 0 && !areExtras {
		before := &r.page.Blocks[i-1] // "List price:" in a cell of its own
		isLabel := before.Size <= label && before.Numbers+before.Linked == 0 && before.Rank == 0
		areExtras = isLabel && r.read(before).has(extraWord)
	}
	return amounts, areExtras
}

// amounts returns the numbers that have a currency's sign or name beside them.
func (t text) amounts() (amounts []float64) {
	for at := 0; at < len(t.lower); at++ {
		if !ascii.IsDigit(t.lower[at]) {
			continue
		}
		amount, length := readNumber(t.lower[at:])
		if endsInCurrency(t.lower[:at]) || startsWithCurrency(t.lower[at+length:]) {
			amounts = append(amounts, amount)
		}
		at += length
	}
	return amounts
}

func endsInCurrency(before []byte) bool {
	before = bytes.TrimRight(before, " .")
	last, _ := utf8.DecodeLastRune(before)
	word := before[len(bytes.TrimRightFunc(before, unicode.IsLetter)):]
	return unicode.Is(unicode.Sc, last) || classOfWord(string(word)) == currencyWord
}

func startsWithCurrency(after []byte) bool {
	after = bytes.TrimLeft(after, " ,.-–") // as in 49,- €
	first, width := utf8.DecodeRune(after)
	if isIdeograph(first) {
		return classOfWord(string(after[:width])) == currencyWord
	}
	// In "2 $5.99" the sign is the next number's.
	isSign := unicode.Is(unicode.Sc, first) && (len(after) == width || !ascii.IsDigit(after[width]))
	return isSign || classOfWord(string(after[:len(after)-len(bytes.TrimLeftFunc(after, unicode.IsLetter))])) == currencyWord
}

// readNumber reads 1,299.50, 1.299,50 or 1 299,50 at the start of text. A mark before three digits parts thousands.
func readNumber(text []byte) (value float64, length int) {
	digitsAt := func(at int) (n int) {
		for at+n < len(text) && ascii.IsDigit(text[at+n]) {
			n++
		}
		return n
	}
	length = digitsAt(0)
	plain := append(make([]byte, 0, 24), text[:length]...)
	for length < len(text) && strings.IndexByte(".,' ", text[length]) >= 0 {
		mark, n := text[length], digitsAt(length+1)
		isIndian := mark == ',' && n == 2 && length+3 < len(text) && text[length+3] == ',' // 1,29,999
		if n == 3 || isIndian {
			plain, length = append(plain, text[length+1:length+1+n]...), length+1+n
			continue
		}
		if n > 0 && (mark == '.' || mark == ',') {
			plain, length = append(append(plain, '.'), text[length+1:length+1+n]...), length+1+n
		}
		break
	}
	value, _ = strconv.ParseFloat(string(plain), 64)
	return value, length
}
