package segment

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/safefetch/safefetch/internal/ascii"
)

// CharClass is a kind of character.
type CharClass uint8

// The classes of characters. Those of words come first.
const (
	Lower CharClass = iota
	Upper
	Digit
	Symbol
	CurrencySign
	Ellipsis
	Colon
	Comma
	QuoteMark
	QuestionMark
	FullStop
	Space
	Ideograph
)

const (
	// maxTokens is how many words of a block the lexicon reads.
	maxTokens = 48
	// Telling is set in the token of a word long enough to say what a text is about.
	Telling = 1 << 31
	// shortestTelling is that length, in characters.
	shortestTelling = 5

	// These are FNV-1a's.
	hashStart = 2166136261
	hashPrime = 16777619
)

func mix(hash, value uint32) uint32 { return (hash ^ value) * hashPrime }

// token spreads a hash over the low bits, which index tables.
func token(hash uint32) uint32 { return (hash ^ hash>>15) &^ Telling }

// scan adds text to the block's counts, and appends its words to tokens.
func (b *Block) scan(text string, tokens []uint32) []uint32 {
	if b.Chars == 0 {
		first, _ := utf8.DecodeRuneInString(text)
		b.Opening = classOf(first)
	} else {
		b.Chars++ // the space that trimming took
	}
	class, previous := Space, rune(0)
	for i := 0; i < len(text); {
		if text[i] == ' ' && class != Space {
			class, i, b.Chars = Space, i+1, b.Chars+1
			if i == len(text) {
				break
			}
		}
		r, width := rune(text[i]), 1
		if r >= utf8.RuneSelf {
			r, width = utf8.DecodeRuneInString(text[i:])
		}
		before := class
		class = classOf(r)
		i += width
		var word uint32
		switch class {
		case Lower, Upper, Digit:
			var length int
			word, i, length = readWord(text, i-width)
			b.Chars += int32(length)
			b.Size += Word
			switch class {
			case Upper:
				b.Capitals += Word
			case Digit:
				b.Numbers += Word
				if looksDated(text[i-min(i, length):], length) {
					b.Dates++
				}
			}
			b.hash = mix(b.hash, word)
			word = token(word)
			if class == Digit {
				word = token(mix(hashStart, uint32(length))) // only a number's length generalises
			} else if length >= shortestTelling {
				word |= Telling
			}
		case Ideograph:
			b.Chars++
			b.Size++
			b.hash = mix(b.hash, uint32(r))
			word, previous = token(mix(mix(hashStart, uint32(previous)), uint32(r)))|Telling, r
		case Space:
			if before != Space {
				b.Chars++
			}
			continue
		default:
			b.Chars++
			class = b.punctuate(class, before, text[i:])
			if class != Symbol && class != CurrencySign && class != Colon {
				continue
			}
			word = token(mix(hashStart, uint32(r)))
		}
		if int32(len(tokens))-b.tokens.First < maxTokens {
			tokens = append(tokens, word)
		}
	}
	b.Ending, b.tokens.End = class, int32(len(tokens))
	return tokens
}

// punctuate counts a mark of punctuation, and returns its class in context.
func (b *Block) punctuate(class, before CharClass, rest string) CharClass {
	switch class {
	case FullStop, QuestionMark:
		if class == FullStop && (before == FullStop || before == Ellipsis) {
			return Ellipsis
		}
		if rest == "" || rest[0] <= ' ' || rest[0] >= utf8.RuneSelf {
			b.Stops++
		}
	case Comma:
		b.Commas++
	case CurrencySign:
		b.Prices++
	}
	return class
}

// looksDated reports whether the number of this length that starts text is a year or an hour.
func looksDated(text string, length int) bool {
	if length == 4 {
		return text[0] == '2' && text[1] == '0'
	}
	minutes, hasColon := strings.CutPrefix(text[min(length, len(text)):], ":")
	return length <= len("23") && hasColon && len(minutes) >= len("59") && '0' <= minutes[0] && minutes[0] <= '5'
}

// readWord hashes the word at text[i:], ignoring case, and returns its end and its length in characters.
func readWord(text string, i int) (hash uint32, end, length int) {
	const unspacedWord = 5 // characters
	hash = hashStart
	for {
		start := i
		for ; i < len(text) && byteClasses[text[i]] <= Digit; i++ {
			hash = mix(hash, uint32(text[i]|0x20))
		}
		length += i - start
		if i == len(text) || text[i] < utf8.RuneSelf {
			return hash, i, length
		}
		r, width := utf8.DecodeRuneInString(text[i:])
		// Thai, Lao, Tibetan, Burmese and Khmer put no spaces between words.
		isUnspaced := 0xe00 <= r && r < 0x10a0 || 0x1780 <= r && r < 0x1800
		if classOf(r) > Digit || isUnspaced && length >= unspacedWord {
			return hash, i, length
		}
		hash, i, length = mix(hash, uint32(unicode.ToLower(r))), i+width, length+1
	}
}

func classOf(r rune) CharClass {
	if r < utf8.RuneSelf {
		return byteClasses[byte(r)]
	}
	return findClass(r)
}

// byteClasses has the class of each ASCII character. Any other byte is a Symbol.
var byteClasses = func() (classes [256]CharClass) {
	for c := range classes {
		classes[c] = Symbol
		if c < utf8.RuneSelf {
			classes[c] = findClass(rune(c))
		}
	}
	return classes
}()

func findClass(r rune) CharClass {
	switch r {
	case '.', '!', '。', '！', '।', '۔', '։', '።', '။', '។':
		return FullStop
	case '?', '？', '؟':
		return QuestionMark
	case ',', ';', '，', '、', '；', '،':
		return Comma
	case ':', '：':
		return Colon
	case '…':
		return Ellipsis
	case '"', '\'', '“', '”', '’', '„', '」':
		return QuoteMark
	case '$', '€', '£', '¥', '₹', '￥', '₩', '₽':
		return CurrencySign
	case '\u00a0', '\u3000':
		return Space
	}
	switch {
	case r <= ' ':
		return Space
	case ascii.IsDigit(r):
		return Digit
	case 0x3040 <= r && r <= 0x30ff, 0x3400 <= r && r <= 0x9fff: // kana, and Chinese characters
		return Ideograph
	case unicode.IsUpper(r):
		return Upper
	case unicode.IsLetter(r), unicode.IsMark(r):
		return Lower
	}
	return Symbol
}

func trimSpace(s string) string {
	for s != "" && s[0] <= ' ' {
		s = s[1:]
	}
	for s != "" && s[len(s)-1] <= ' ' {
		s = s[:len(s)-1]
	}
	if s == "\u00a0" {
		return ""
	}
	return s
}
