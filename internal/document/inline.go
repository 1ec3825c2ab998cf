package document

import (
	"math/bits"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Style is a way to set text.
type Style uint8

// The styles. Struck-out text shows no other emphasis, and a heading is never strong.
const (
	Emphasis Style = 1 << iota
	Strong
	Strike
	Code
)

// separator is what is due between two pieces of content. The greater one wins.
type separator uint8

const (
	joined  separator = iota
	gap               // a space, if the neighbours would fuse without one
	space             // a space
	wrapped           // a space, except in Chinese and Japanese, whose lines wrap anywhere
	lineBreak
)

type runKind uint8

const (
	textRun runKind = iota
	markerRun
	noteRun
	imageRun
	inlineMath
	displayMath
)

// span is a range of bytes in a buffer.
type span struct{ start, end int }

// piece is a span as it is stored, in half the space, since one block or table
// may have a million. The zero piece is none.
type piece struct{ start, end int32 }

// tail returns the piece of buffer from start on.
func tail(buffer []byte, start int) piece { return piece{int32(start), int32(len(buffer))} }

func (p piece) span() span { return span{int(p.start), int(p.end)} }

// run is a stretch of a block's text that is all written in one way.
type run struct {
	piece
	kind  runKind
	style Style
	// link, and an image's source, are in targets.
	link, source piece
}

// inline collects the open block. How a character is written depends on what
// comes after it, so nothing is rendered until the block ends.
type inline struct {
	buffers
	// opened counts the Open calls of each style, and style has those above 0.
	opened [4]int
	style  Style
	link   piece
	due    separator
	// dueOutsideCode says that the separator does not belong to a code span.
	dueOutsideCode bool
	// marker is written before the next content: a Prefix, or an item's marker in a table cell.
	marker string
}

type buffers struct {
	text, targets     []byte
	runs              []run
	escaped, rendered []byte
	emphases          []emphasis
	marks             []mark
}

// clear empties the block. A link carries over only if it has had no content,
// so that its target is written once.
func (in *inline) clear() {
	for i := len(in.runs) - 1; i >= 0 && in.link != (piece{}); i-- {
		if in.runs[i].link == in.link {
			in.link = piece{}
		}
	}
	if in.link == (piece{}) {
		in.targets = in.targets[:0]
	}
	in.text, in.runs, in.due = in.text[:0], in.runs[:0], joined
}

// Open sets the content that follows in a style, across blocks, until Close.
func (w *Writer) Open(style Style) {
	w.inline.opened[bits.TrailingZeros8(uint8(style))]++
	w.inline.style |= style
}

// Close undoes one Open.
func (w *Writer) Close(style Style) {
	count := &w.inline.opened[bits.TrailingZeros8(uint8(style))]
	*count = max(*count-1, 0)
	if *count == 0 {
		w.inline.style &^= style
	}
}

// Gap keeps apart two things that stand apart with no white space between them,
// such as buttons. It writes a space only where they would otherwise fuse.
func (w *Writer) Gap() { w.inline.separate(gap) }

// Prefix puts a label, such as a task's "[x] ", before the next content of the
// item, in whatever block that comes. The label is Markdown, so never a page's text.
func (w *Writer) Prefix(label string) {
	if len(w.inline.marker) <= maxNumberDigits+len(". ") {
		w.inline.marker += label
	}
}

// Break starts a line. Two in a row start a paragraph. In a heading it is a space.
func (w *Writer) Break() {
	switch {
	case w.level > 0:
		w.inline.separate(space)
	case w.inline.due == lineBreak:
		w.Paragraph()
	default:
		w.inline.separate(lineBreak)
	}
}

func (in *inline) separate(s separator) {
	in.dueOutsideCode = in.style&Code == 0 || in.due != joined && in.dueOutsideCode
	in.due = max(in.due, s)
}

// Text writes text, with its white space collapsed.
func (w *Writer) Text(s string) {
	// Half of a page's texts are only the indentation of its source.
	if isIndentation(s) {
		w.spare += repeatsPerByte * len(s)
		w.separateBy(s)
		return
	}
	s = w.accept(s)
	for s != "" {
		end := spaceEnd(s)
		if end > 0 {
			w.separateBy(s[:end])
		} else {
			end = phraseEnd(s)
			w.add(s[:end], textRun, piece{})
		}
		s = s[end:]
	}
}

func (w *Writer) separateBy(whiteSpace string) {
	if whiteSpace[0] == '\n' || strings.Contains(whiteSpace, "\n") {
		w.inline.separate(wrapped)
	} else {
		w.inline.separate(space)
	}
}

func isIndentation(s string) bool {
	for _, c := range []byte(s) {
		if c != ' ' && c != '\t' && c != '\n' {
			return false
		}
	}
	return s != ""
}

// spaceEnd returns the end of the white space that starts s.
func spaceEnd(s string) (end int) {
	for end < len(s) {
		if s[end] <= ' ' {
			end++
		} else if size := spaceAt(s[end:]); size > 0 {
			end += size
		} else {
			break
		}
	}
	return end
}

// spaceAt returns the size of the white space character that starts s, or 0.
func spaceAt(s string) int {
	switch c := s[0]; {
	case c <= ' ':
		return 1
	case c == 0xC2 || c >= 0xE1 && c <= 0xE3: // the first bytes of all white space beyond ASCII
		if r, size := utf8.DecodeRuneInString(s); unicode.IsSpace(r) {
			return size
		}
	}
	return 0
}

func mayStartSpace(c byte) bool { return c <= ' ' || c >= 0xC2 }

// phraseEnd returns the end of the words at the start of s that single spaces part.
func phraseEnd(s string) int {
	for i := 0; i < len(s); i++ {
		i = skipPhrase(s, i)
		for i < len(s) && !mayStartSpace(s[i]) {
			i++
		}
		if i == len(s) {
			break
		}
		isSingleSpace := s[i] == ' ' && i+1 < len(s) && (!mayStartSpace(s[i+1]) || spaceAt(s[i+1:]) == 0)
		if !isSingleSpace && spaceAt(s[i:]) > 0 {
			return i
		}
	}
	return len(s)
}

// Math writes a formula in the line.
func (w *Writer) Math(tex string) { w.formula(tex, inlineMath) }

func (w *Writer) formula(tex string, kind runKind) {
	tex = oneLine(withoutComments(w.accept(tex)))
	if tex != "" {
		w.add(tex, kind, piece{})
	}
}

// withoutComments removes TeX's comments, which on one line would swallow the rest.
func withoutComments(tex string) string {
	if !strings.Contains(tex, "%") || !strings.Contains(tex, "\n") {
		return tex
	}
	var kept strings.Builder
	for line := range strings.Lines(tex) {
		for i := 0; i < len(line); i++ {
			switch line[i] {
			case '\\':
				i++
			case '%':
				line = line[:i] + " "
			}
		}
		kept.WriteString(line)
	}
	return kept.String()
}

func oneLine(s string) string {
	s = strings.TrimSpace(s)
	if phraseEnd(s) == len(s) {
		return s
	}
	return strings.Join(strings.Fields(s), " ")
}

// add appends content that neither starts nor ends with white space.
func (w *Writer) add(content string, kind runKind, source piece) {
	in := &w.inline
	next := run{kind: kind, style: in.style, link: in.link, source: source}
	if next.style&Strike != 0 {
		next.style &^= Emphasis | Strong
	} else if w.level > 0 {
		next.style &^= Strong
	}
	if kind != textRun {
		next.style &^= Code
	}
	if len(in.runs) > 0 {
		in.writeSeparator(&next, content)
	}
	in.due = joined
	if in.marker != "" {
		// In the middle of a link it would cut the link in two.
		if n := len(in.runs); n == 0 || in.runs[n-1].link == (piece{}) {
			in.append(in.marker, run{kind: markerRun})
		}
		in.marker = ""
	}
	in.append(content, next)
}

// writeSeparator writes the separator that is due before next. It takes on only what
// both neighbours share, so that no markup starts or ends with white space.
func (in *inline) writeSeparator(next *run, content string) {
	last := &in.runs[len(in.runs)-1]
	between := run{}
	if last.link == next.link {
		between.link = next.link
	}
	if in.due == lineBreak && between.link == (piece{}) {
		in.append("\n", between)
		return
	}
	partlyStruck := last.style&next.style&Code != 0 && (last.style^next.style)&Strike != 0
	if !partlyStruck && !in.needsSpace(content) {
		// Two code spans cannot touch.
		if last.link == next.link && last.style&next.style&Code != 0 {
			next.style = last.style
		}
		return
	}
	if last.style&^Code == next.style&^Code {
		between.style = next.style &^ Code
		if !in.dueOutsideCode && last.link == next.link {
			between.style = last.style & next.style
		}
	}
	in.append(" ", between)
}

func (in *inline) needsSpace(content string) bool {
	if in.due != gap && in.due != wrapped {
		return in.due != joined
	}
	before, _ := utf8.DecodeLastRune(in.text)
	after, _ := utf8.DecodeRuneInString(content)
	if IsChineseOrJapanese(before) && IsChineseOrJapanese(after) {
		return false
	}
	if in.due == wrapped {
		return true
	}
	leansForward := unicode.In(before, unicode.Ps, unicode.Pi) || strings.ContainsRune("$£€¥#@/-", before)
	leansBack := unicode.In(after, unicode.Pe, unicode.Pf) || strings.ContainsRune(".,:;!?%/'、。，", after)
	return !leansForward && !leansBack
}

// IsChineseOrJapanese reports whether r is of those scripts, which have no spaces between words. Korean has them.
func IsChineseOrJapanese(r rune) bool {
	const firstRadical = 0x2E80
	if r < firstRadical {
		return false
	}
	return r <= 0x312F || // radicals, punctuation and kana
		inRange(r, 0x3190, 0x9FFF) || inRange(r, 0xF900, 0xFAFF) || inRange(r, 0x20000, 0x3FFFF) || // strokes and ideographs
		inRange(r, 0xFE10, 0xFE1F) || inRange(r, 0xFE30, 0xFE4F) || inRange(r, 0xFF01, 0xFF9F) // vertical and full-width forms
}

func (in *inline) append(content string, r run) {
	start := len(in.text)
	in.text = append(grow(in.text, len(content)), content...)
	r.piece = tail(in.text, start)
	if n := len(in.runs); n > 0 && r.kind == textRun {
		if last := &in.runs[n-1]; last.kind == textRun && last.style == r.style && last.link == r.link {
			last.end = r.end
			return
		}
	}
	in.runs = append(in.runs, r)
}
