package document

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/safefetch/safefetch/internal/ascii"
)

// escaper escapes the characters of one block that would otherwise be markup,
// and no others.
type escaper struct {
	text []byte
	cell bool
	// styles are all that the block uses, and math says that it has a formula.
	styles Style
	math   bool
	// counts holds one more than the number of each of countedBytes, once known.
	counts [len(countedBytes)]int
	// closers says for each whether anything in the text can close it.
	closers [len(countedBytes)]answer
}

type answer uint8

const unknown, no, yes answer = 0, 1, 2

const (
	countedBytes = "*_~@"
	// longestReference is the length of the longest character reference.
	longestReference = 34
	// maxAddress is the length of the longest email address.
	maxAddress = 256
)

var mayBeMarkup = [256]bool{
	'\\': true, '*': true, '_': true, '~': true, '`': true, '[': true, ']': true, '(': true, '<': true, '&': true, '|': true, '\n': true,
}

// append escapes a part of the text, which may be in brackets or between delimiters.
func (e *escaper) append(dst []byte, part span, bracketed, emphasised bool) []byte {
	done := part.start
	for i := done; i < part.end; i++ {
		c := e.text[i]
		if !mayBeMarkup[c] {
			continue
		}
		dst, done = append(dst, e.text[done:i]...), i
		escape := false
		switch c {
		case '\n':
			if e.cell {
				dst, done = append(dst, "<br>"...), i+1
			}
		case '\\':
			escape = emphasised || i+1 == part.end || isPunctuation(e.text[i+1]) || e.text[i+1] == '\n'
		case '_':
			if end := e.wordUnderscores(i, part); end > i {
				i = end - 1
				continue
			}
			fallthrough
		case '*', '~':
			escape = emphasised || e.mayDelimit(i, part)
		case '`':
			escape = true
		case '[':
			escape = bracketed || e.opensLabel(i) || noteMarkLength(e.text[i:]) > 0
		case ']':
			escape = bracketed
		case '(': // With no definitions in the document, brackets are a link only before this.
			escape = len(dst) > 0 && dst[len(dst)-1] == ']'
		case '<':
			escape = i+1 == part.end || opensTag(e.text[i+1]) || e.text[i+1] != ' ' && e.mayHoldAddress()
		case '&':
			escape = isReference(e.text[i:])
		case '|':
			escape = e.cell
		}
		if escape {
			dst = append(dst, '\\')
		}
	}
	return append(dst, e.text[done:part.end]...)
}

func (e *escaper) count(c byte) int {
	known := &e.counts[strings.IndexByte(countedBytes, c)]
	if *known == 0 {
		*known = 1 + bytes.Count(e.text, []byte{c})
	}
	return *known - 1
}

// mayHoldAddress reports whether "<" could start an email autolink.
func (e *escaper) mayHoldAddress() bool { return e.count('@') > 0 }

// wordUnderscores returns the end of the underscores at i if they are inside a
// word, where they mean nothing, and else i.
func (e *escaper) wordUnderscores(i int, part span) int {
	if before, _ := utf8.DecodeLastRune(e.text[part.start:i]); !IsWordRune(before) {
		return i
	}
	rest := bytes.TrimLeft(e.text[i:part.end], "_")
	if after, _ := utf8.DecodeRune(rest); !IsWordRune(after) {
		return i
	}
	return part.end - len(rest)
}

// mayDelimit reports whether the *, _ or ~ at i could pair with another, or start a block.
func (e *escaper) mayDelimit(i int, part span) bool {
	c := e.text[i]
	spaceBefore := i > part.start && e.text[i-1] == ' '
	spaceAfter := i+1 == len(e.text) || i+1 < part.end && e.text[i+1] <= ' '
	switch {
	case spaceBefore && spaceAfter:
		return false
	case spaceAfter && (i == 0 || e.text[i-1] == '\n'), e.math:
		return true
	case c == '*' && e.styles&(Emphasis|Strong) != 0, c == '~' && e.styles&Strike != 0:
		return true
	case c == '~' && spaceBefore && i+1 < part.end && ascii.IsAlphanumeric(e.text[i+1]): // "~5" can only open
		return false
	case spaceBefore || i > part.start+1 && e.text[i-1] == c && e.text[i-2] == ' ': // so can "*args, **kwargs"
		return e.hasCloser(c)
	}
	return e.count(c) > 1
}

// hasCloser reports whether any run of c follows something other than a space, apart from underscores in words.
func (e *escaper) hasCloser(c byte) bool {
	known := &e.closers[strings.IndexByte(countedBytes, c)]
	for i := 1; *known == unknown && i < len(e.text); i++ {
		startsRun := e.text[i] == c && e.text[i-1] != c
		if startsRun && e.text[i-1] != ' ' && (c != '_' || e.wordUnderscores(i, span{0, len(e.text)}) == i) {
			*known = yes
		}
	}
	if *known == unknown {
		*known = no
	}
	return *known == yes
}

// opensLabel reports whether the bracket at i could start a link definition, a
// task's box, an alert or a footnote: "[a]: b", "[x]", "[!NOTE]" or "[^a]".
func (e *escaper) opensLabel(i int) bool {
	rest := e.text[i+1:]
	if i > 0 || len(rest) == 0 {
		return false
	}
	isTaskBox := len(rest) > 1 && rest[1] == ']' && strings.IndexByte(" \nxX", rest[0]) >= 0
	return isTaskBox || rest[0] == '!' || rest[0] == '^' || bytes.Contains(rest, []byte("]:"))
}

func opensTag(c byte) bool { return ascii.IsLetter(c) || c == '/' || c == '!' || c == '?' }

// isReference reports whether text starts with what could be a character reference.
func isReference[T string | []byte](text T) bool {
	for i := 1; i < min(len(text), longestReference); i++ {
		if c := text[i]; !ascii.IsAlphanumeric(c) && (c != '#' || i > 1) {
			return c == ';' && i > 2
		}
	}
	return false
}

// blockMarker returns the index of the character that would make a paragraph's
// line into something else, or -1.
func blockMarker(line []byte) int {
	endsAt := func(i int) bool { return i == len(line) || line[i] == ' ' }
	switch c := line[0]; {
	case c == '>', (c == '-' || c == '+') && endsAt(1):
		return 0
	case c == '#':
		if hashes := len(line) - len(bytes.TrimLeft(line, "#")); hashes <= maxLevel && endsAt(hashes) {
			return 0
		}
	case c == '[': // A footnote's mark before a colon would start the note.
		if end := noteMarkLength(line); end > 0 && end < len(line) && line[end] == ':' {
			return end
		}
	case c == '=' && len(bytes.TrimLeft(line, "=")) == 0:
		return 0
	case c == '-' || c == '|' || c == ':': // a rule, an underline or a table's second row
		if len(bytes.TrimLeft(line, "-|: ")) == 0 && bytes.IndexByte(line, '-') >= 0 {
			return 0
		}
	case ascii.IsDigit(c):
		digits := len(line) - len(bytes.TrimLeft(line, "0123456789"))
		hasDelimiter := digits < len(line) && (line[digits] == '.' || line[digits] == ')')
		if digits <= maxNumberDigits && hasDelimiter && endsAt(digits+1) {
			return digits
		}
	}
	return -1
}

// closingHashes returns the index of the hashes that a heading would lose from its end, or -1.
func closingHashes(text []byte) int {
	if i := len(bytes.TrimRight(text, "#")); i < len(text) && (i == 0 || text[i-1] == ' ') {
		return i
	}
	return -1
}

func appendCode(dst, code []byte, cell bool) []byte {
	ticks, padding := longestRun(code, '`')+1, ""
	if code[0] == '`' || code[len(code)-1] == '`' {
		padding = " "
	}
	dst = append(appendRepeat(dst, '`', ticks), padding...)
	for _, c := range code {
		if c == '|' && cell {
			dst = append(dst, '\\')
		}
		dst = append(dst, c)
	}
	return appendRepeat(append(dst, padding...), '`', ticks)
}

// appendMath writes TeX as it is, but for changes that TeX ignores and that keep
// a reader who knows no math from finding a tag, a link or code in it.
func appendMath(dst, tex []byte, display, bracketed, cell bool) []byte {
	delimiter := "$"
	if display {
		delimiter = "$$"
	}
	dst = append(dst, delimiter...)
	escaped := false
	for i, c := range tex {
		var next byte
		if i+1 < len(tex) {
			next = tex[i+1]
		}
		endsFormulaOrLink := c == '$' || c == '`' || bracketed && (c == '[' || c == ']')
		startsTag := c == '<' && (opensTag(next) || next != ' ' && bytes.IndexByte(tex[i:min(len(tex), i+maxAddress)], '@') >= 0)
		endsLabel := c == ']' && (next == '(' || next == ':')
		escapesDelimiter := c == '\\' && !escaped && next == 0
		switch {
		case c == '|' && cell && escaped:
			dst = append(dst, "Vert "...)
		case c == '|' && cell:
			dst = append(dst, `\|`...)
		case endsFormulaOrLink && !escaped:
			dst = append(dst, '\\', c)
		case startsTag, endsLabel, escapesDelimiter:
			dst = append(dst, c, ' ')
		default:
			dst = append(dst, c)
		}
		escaped = c == '\\' && !escaped
	}
	return append(dst, delimiter...)
}

func isPunctuation(c byte) bool { return c > ' ' && c < 0x7F && !ascii.IsAlphanumeric(c) }

// IsWordRune reports whether r is a letter or a digit of any script.
func IsWordRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
