package document

import (
	"encoding/binary"
	"math/bits"
	"unicode/utf8"
)

// Most text is printable ASCII, which needs no cleaning. These pass over it eight bytes at a time.

const (
	wordBytes = 8
	// eachByte times a byte repeats it through a word, and topBits has the top bit of each byte.
	eachByte uint64 = 0x0101010101010101
	topBits         = 0x80 * eachByte
)

func wordAt[T string | []byte](s T, i int) uint64 {
	return binary.LittleEndian.Uint64([]byte(s[i : i+wordBytes]))
}

// isPrintable reports whether each byte of a word is from ' ' to '~'. One below borrows, and one above carries, into its top bit.
func isPrintable(word uint64) bool { return (word|(word-' '*eachByte)|(word+eachByte))&topBits == 0 }

// spacesIn returns the top bits of the bytes of a printable word that are spaces.
func spacesIn(word uint64) uint64 { return ^(word + (0x80-'!')*eachByte) & topBits }

// CountChars counts the characters that start in s, which may be cut in the middle of one.
func CountChars[T string | []byte](s T) int {
	count, i := len(s), 0
	for ; i+wordBytes <= len(s); i += wordBytes {
		word := wordAt(s, i)
		count -= bits.OnesCount64(word &^ (word << 1) & topBits) // A character's later bytes are 10xxxxxx.
	}
	for ; i < len(s); i++ {
		if !utf8.RuneStart(s[i]) {
			count--
		}
	}
	return count
}

// skipPrintable moves i over some of the printable ASCII that follows it in s.
func skipPrintable(s string, i int) int {
	for i+wordBytes <= len(s) && isPrintable(wordAt(s, i)) {
		i += wordBytes
	}
	return i
}

// skipPhrase is like skipPrintable, but passes over a space only if a printable character other than a space follows.
func skipPhrase(s string, i int) int {
	for i+wordBytes <= len(s) {
		word := wordAt(s, i)
		if spaces := spacesIn(word); !isPrintable(word) || spaces&(spaces>>8) != 0 {
			break
		}
		i += wordBytes - 1 // The last byte is judged with what follows it.
	}
	return i
}
