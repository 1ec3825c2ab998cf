package content

import (
	"unicode"
	"unicode/utf8"
)

// tally holds counts that can be added up over blocks.
type tally [counts]int32

const (
	size     = iota // in half words: a Chinese or Japanese character is one, a word two
	linked          // the size of the text in links
	prose           // the size of the text that reads as sentences
	strong          // … that is bold, or a heading
	coded           // … that is code
	repeated        // … that also stands elsewhere on the page
	capitals        // … of words that start with a capital
	numbers         // … of words that start with a digit
	topical         // … of words that are also in the title or description
	wording         // the lexicon's score for the text, times its size
	stops
	commas
	prices
	dates
	images
	fields
	headings
	teasers // blocks that are a long link, or that trail off
	counts
)

// Classes of the character that opens or ends a block.
const (
	charLower = iota
	charUpper
	charDigit
	charOther
	charPrice
	charEllipsis
	charColon
	charComma
	charQuote
	charQuestion
	charStop
	charSpace
	charIdeograph
)

const (
	// maxTokens is how many words of a block the lexicon reads.
	maxTokens = 48
	// telling is set in the token of a word long enough to say what a text is about.
	telling = 1 << 31

	hashStart = 2166136261
	hashPrime = 16777619
)

func mix(hash, value uint32) uint32 { return (hash ^ value) * hashPrime }

// token spreads a hash over the low bits, which index tables.
func token(hash uint32) uint32 { return (hash ^ hash>>15) &^ telling }

// scan adds text to the block's counts, and appends its words to tokens.
func (b *block) scan(text string, tokens []uint32) []uint32 {
	if b.chars == 0 {
		first, _ := utf8.DecodeRuneInString(text)
		b.opening = classOf(first)
	} else {
		b.chars++ // the space that trimming took
	}
	class, previous := uint8(charSpace), rune(0)
	for i := 0; i < len(text); {
		r, width := rune(text[i]), 1
		if r == ' ' && class != charSpace {
			class, i, b.chars = charSpace, i+1, b.chars+1
			continue
		}
		if r >= utf8.RuneSelf {
			r, width = utf8.DecodeRuneInString(text[i:])
		}
		before := class
		class = classOf(r)
		i += width
		var word uint32
		switch class {
		case charLower, charUpper, charDigit:
			var length int
			word, i, length = readWord(text, i-width)
			b.chars += int32(length)
			b.tally[size] += 2
			switch class {
			case charUpper:
				b.tally[capitals] += 2
			case charDigit:
				b.tally[numbers] += 2
				if looksDated(text[i-min(i, length):], length) {
					b.tally[dates]++
				}
			}
			b.hash = mix(b.hash, word)
			if word = token(word); class == charDigit {
				word = token(mix(hashStart, uint32(length))) // only a number's length generalises
			} else if length > 4 {
				word |= telling
			}
		case charIdeograph:
			b.chars++
			b.tally[size]++
			b.hash = mix(b.hash, uint32(r))
			word, previous = token(mix(mix(hashStart, uint32(previous)), uint32(r)))|telling, r
		case charSpace:
			if before != charSpace {
				b.chars++
			}
			continue
		default:
			b.chars++
			class = b.punctuate(class, before, text[i:])
			if class != charOther && class != charPrice && class != charColon {
				continue
			}
			word = token(mix(hashStart, uint32(r)))
		}
		if int32(len(tokens))-b.tokens.first < maxTokens {
			tokens = append(tokens, word)
		}
	}
	b.ending, b.tokens.end = class, int32(len(tokens))
	return tokens
}

// punctuate counts a mark of punctuation, and returns its class in context.
func (b *block) punctuate(class, before uint8, rest string) uint8 {
	switch class {
	case charStop, charQuestion:
		if class == charStop && (before == charStop || before == charEllipsis) {
			return charEllipsis
		}
		if rest == "" || rest[0] <= ' ' || rest[0] >= utf8.RuneSelf {
			b.tally[stops]++
		}
	case charComma:
		b.tally[commas]++
	case charPrice:
		b.tally[prices]++
	}
	return class
}

// looksDated reports whether the number of this length that starts text is a year or an hour.
func looksDated(text string, length int) bool {
	if length == 4 {
		return text[0] == '2' && text[1] == '0'
	}
	return length <= 2 && len(text) > length+2 && text[length] == ':' && text[length+1]-'0' < 6
}

// readWord hashes the word at text[i:], ignoring case, and returns its end and its length in characters.
func readWord(text string, i int) (hash uint32, end, length int) {
	hash = hashStart
	for ; i < len(text); length++ {
		c := text[i]
		if c|0x20-'a' < 26 || c-'0' < 10 {
			hash, i = mix(hash, uint32(c|0x20)), i+1
			continue
		}
		if c < utf8.RuneSelf {
			break
		}
		r, width := utf8.DecodeRuneInString(text[i:])
		// Thai, Lao, Tibetan, Burmese and Khmer put no spaces between words.
		unspaced := 0xe00 <= r && r < 0x10a0 || 0x1780 <= r && r < 0x1800
		if classOf(r) > charDigit || unspaced && length >= 5 {
			break
		}
		hash, i = mix(hash, uint32(unicode.ToLower(r))), i+width
	}
	return hash, i, length
}

func classOf(r rune) uint8 {
	switch {
	case 'a' <= r && r <= 'z':
		return charLower
	case 'A' <= r && r <= 'Z':
		return charUpper
	}
	return classOfRare(r)
}

func classOfRare(r rune) uint8 {
	switch r {
	case '.', '!', '。', '！', '।', '۔', '։', '።', '။', '។':
		return charStop
	case '?', '？', '؟':
		return charQuestion
	case ',', ';', '，', '、', '；', '،':
		return charComma
	case ':', '：':
		return charColon
	case '…':
		return charEllipsis
	case '"', '\'', '“', '”', '’', '„', '」':
		return charQuote
	case '$', '€', '£', '¥', '₹', '￥', '₩', '₽':
		return charPrice
	case '\u00a0', '\u3000':
		return charSpace
	}
	switch {
	case r <= ' ':
		return charSpace
	case '0' <= r && r <= '9':
		return charDigit
	case r < utf8.RuneSelf:
		return charOther
	case 0x3040 <= r && r <= 0x30ff, 0x3400 <= r && r <= 0x9fff:
		return charIdeograph
	case unicode.IsUpper(r):
		return charUpper
	case unicode.IsLetter(r), unicode.IsMark(r):
		return charLower
	}
	return charOther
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
