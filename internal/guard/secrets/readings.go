package secrets

import "bytes"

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
	for range mostEscapings {
		text = unescape(text)
	}
	forms := [][]byte{text}
	if joined := withoutNames(text); len(joined) < len(text) {
		forms = append(forms, joined)
	}
	var digits, decoded []byte
	for _, form := range forms {
		visit(form)
		if layers == 0 {
			continue
		}
		if digits == nil {
			digits, decoded = make([]byte, 0, len(text)), make([]byte, 0, len(text))
		}
		for _, e := range encodings {
			digits = e.digitsOf(digits[:0], form)
			// The secret may start at any digit of a group, since other text comes before it.
			for start := 0; start < e.group && (len(digits)-start)*e.bits >= shortestSecret*8; start++ {
				decoded = pack(decoded[:0], digits[start:], e.bits)
				eachPrintableRun(decoded, func(run []byte) { read(run, layers-1, visit) })
			}
		}
	}
}

// unescape undoes each %XX and leaves any other "%", where net/url would give up.
func unescape(text []byte) []byte {
	if bytes.IndexByte(text, '%') < 0 {
		return text
	}
	plain := make([]byte, 0, len(text))
	for i := 0; i < len(text); i++ {
		if text[i] == '%' && i+2 < len(text) && hexDigit(text[i+1]) >= 0 && hexDigit(text[i+2]) >= 0 {
			plain = append(plain, byte(hexDigit(text[i+1])<<4|hexDigit(text[i+2])))
			i += 2
		} else {
			plain = append(plain, text[i])
		}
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
		if joined = append(joined, c); c == '?' || c == '&' || c == ';' || c == '#' {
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
	// value returns what a character stands for, or -1.
	value func(c byte) int
}

var encodings = [...]encoding{
	{4, 2, hexDigit},
	{5, 8, base32Digit},
	{6, 4, base64Digit},
	// In a URL, "/" and "-" are separators far more often than digits.
	{6, 4, base64Alphanumeric},
}

func (e encoding) digitsOf(digits, text []byte) []byte {
	for _, c := range text {
		if value := e.value(c); value >= 0 {
			digits = append(digits, byte(value))
		}
	}
	return digits
}

func pack(packed, digits []byte, bits int) []byte {
	var pending uint
	count := 0
	for _, digit := range digits {
		pending = pending<<bits | uint(digit)
		if count += bits; count >= 8 {
			count -= 8
			packed = append(packed, byte(pending>>count))
		}
	}
	return packed
}

func eachPrintableRun(data []byte, visit func(run []byte)) {
	start := 0
	for i := 0; i <= len(data); i++ {
		if i < len(data) && (data[i]-' ' <= '~'-' ' || data[i] == '\n' || data[i] == '\r' || data[i] == '\t') {
			continue
		}
		if i-start >= shortestSecret {
			visit(data[start:i])
		}
		start = i + 1
	}
}

func hexDigit(c byte) int {
	switch {
	case isDigit(c):
		return int(c - '0')
	case (c|0x20)-'a' < 6:
		return int((c|0x20)-'a') + 10
	}
	return -1
}

func base32Digit(c byte) int {
	switch {
	case isLower(c | 0x20):
		return int((c | 0x20) - 'a')
	case '2' <= c && c <= '7':
		return int(c-'2') + 26
	}
	return -1
}

func base64Alphanumeric(c byte) int {
	switch {
	case isUpper(c):
		return int(c - 'A')
	case isLower(c):
		return int(c-'a') + 26
	case isDigit(c):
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

func isDigit(c byte) bool        { return c-'0' < 10 }
func isLower(c byte) bool        { return c-'a' < 26 }
func isUpper(c byte) bool        { return c-'A' < 26 }
func isAlphanumeric(c byte) bool { return isDigit(c) || isLower(c|0x20) }
