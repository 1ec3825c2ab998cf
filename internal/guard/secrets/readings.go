package secrets

import (
	"bytes"
	"sync"

	"github.com/safefetch/safefetch/internal/ascii"
)

const (
	// mostLayers is how many encodings, such as hex inside base64, are undone.
	mostLayers = 2
	// mostEscapings is how many times percent-encoding is undone within one layer.
	mostEscapings = 3
	// shortestSecret is the fewest bytes that are looked for.
	shortestSecret = 8
)

// Readings calls visit with text and with all that it may stand for: unescaped,
// with the values of its parameters joined, and decoded. visit must not keep its argument.
func Readings(text string, visit func(reading []byte)) { read([]byte(text), mostLayers, visit) }

func read(text []byte, layers int, visit func([]byte)) {
	readUnescaped(text, mostEscapings, layers, visit)
	if joined := withoutNames(text); len(joined) < len(text) {
		readUnescaped(joined, mostEscapings, layers, visit)
	}
}

// readUnescaped visits the plainest form first. The others count too, or a "%6"
// before a key would swallow its first letter.
func readUnescaped(text []byte, escapings, layers int, visit func([]byte)) {
	if plain := unescape(text); len(plain) < len(text) && escapings > 0 {
		readUnescaped(plain, escapings-1, layers, visit)
		visit(text)
		return
	}
	visit(text)
	if layers == 0 {
		return
	}
	digits, decoded := make([]byte, 0, len(text)), make([]byte, 0, len(text))
	for _, e := range encodings() {
		digits = e.digitsOf(digits[:0], text)
		// The secret may start at any digit of a group, since other text comes before it.
		for start := 0; start < e.group && (len(digits)-start)*e.bits >= shortestSecret*8; start++ {
			decoded = pack(decoded[:0], digits[start:], e.bits)
			eachPrintableRun(decoded, func(run []byte) { read(run, layers-1, visit) })
		}
	}
}

// unescape undoes each %XX, even if a separator splits it, and leaves any other
// "%", where net/url would give up.
func unescape(text []byte) []byte {
	if bytes.IndexByte(text, '%') < 0 {
		return text
	}
	digitAfter := func(at int) (value, position int) {
		at++
		if at < len(text) && !ascii.IsAlphanumeric(text[at]) && text[at] != '%' {
			at++
		}
		if at >= len(text) {
			return -1, at
		}
		return hexDigit(text[at]), at
	}
	plain := make([]byte, 0, len(text))
	for i := 0; i < len(text); i++ {
		c := text[i]
		if c == '%' {
			high, middle := digitAfter(i)
			if low, end := digitAfter(middle); high >= 0 && low >= 0 {
				c, i = byte(high<<4|low), end
			}
		}
		plain = append(plain, c)
	}
	return plain
}

// withoutNames turns "?a=ghp_12&b=34" into "?ghp_12&34".
func withoutNames(text []byte) []byte {
	if bytes.IndexByte(text, '=') < 0 {
		return text
	}
	joined := make([]byte, 0, len(text))
	nameStart := -1
	for i, c := range text {
		// An "=" with nothing after it is base64's padding, and ends a value.
		if c == '=' && nameStart >= 0 && i+1 < len(text) && text[i+1] != '=' && text[i+1] != '&' {
			joined, nameStart = joined[:nameStart], -1
			continue
		}
		joined = append(joined, c)
		if c == '?' || c == '&' || c == ';' || c == '#' {
			nameStart = len(joined)
		}
	}
	return joined
}

// encoding writes bytes as digits. Decoding passes over all that is no digit, so
// separators between the digits hide nothing. The standard decoders stop there.
type encoding struct {
	bits int
	// group is the number of digits after which digits and bytes line up again.
	group int
	// values holds what each character stands for, or -1.
	values *[256]int8
}

var encodings = sync.OnceValue(func() []encoding {
	tableOf := func(value func(c byte) int) *[256]int8 {
		var values [256]int8
		for c := range values {
			values[c] = int8(value(byte(c)))
		}
		return &values
	}
	return []encoding{
		{4, 2, tableOf(hexDigit)},
		{5, 8, tableOf(base32Digit)},
		{6, 4, tableOf(base64Digit)},
		// In a URL, "/" and "-" are separators far more often than digits.
		{6, 4, tableOf(base64Alphanumeric)},
	}
})

func (e encoding) digitsOf(digits, text []byte) []byte {
	for _, c := range text {
		if value := e.values[c]; value >= 0 {
			digits = append(digits, byte(value))
		}
	}
	return digits
}

func pack(packed, digits []byte, bits int) []byte {
	var pending uint
	count := 0
	for _, digit := range digits {
		pending = pending<<(bits&7) | uint(digit) // the masks spare a check on each shift
		count += bits
		if count >= 8 {
			count -= 8
			packed = append(packed, byte(pending>>(count&7)))
		}
	}
	return packed
}

// eachPrintableRun looks first at where a run would have to end, which passes over most of a decoding that is noise.
func eachPrintableRun(data []byte, visit func(run []byte)) {
	for start := 0; start+shortestSecret <= len(data); {
		last := start + shortestSecret - 1
		for last >= start && isPrintable(data[last]) {
			last--
		}
		if last >= start {
			start = last + 1
			continue
		}
		end := start + shortestSecret
		for end < len(data) && isPrintable(data[end]) {
			end++
		}
		visit(data[start:end])
		start = end + 1
	}
}

func isPrintable(c byte) bool { return c-' ' <= '~'-' ' || c == '\n' || c == '\r' || c == '\t' }

func hexDigit(c byte) int {
	switch {
	case ascii.IsDigit(c):
		return int(c - '0')
	case (c|0x20)-'a' < 6:
		return int((c|0x20)-'a') + 10
	}
	return -1
}

func base32Digit(c byte) int {
	switch {
	case ascii.IsLetter(c):
		return int((c | 0x20) - 'a')
	case '2' <= c && c <= '7':
		return int(c-'2') + 26
	}
	return -1
}

func base64Alphanumeric(c byte) int {
	switch {
	case ascii.IsUpper(c):
		return int(c - 'A')
	case ascii.IsLower(c):
		return int(c-'a') + 26
	case ascii.IsDigit(c):
		return int(c-'0') + 52
	}
	return -1
}

// base64Digit reads both alphabets at once.
func base64Digit(c byte) int {
	switch c {
	case '+', '-':
		return 62
	case '/', '_':
		return 63
	}
	return base64Alphanumeric(c)
}
