package document

import (
	"bytes"
	"unicode"
	"unicode/utf8"

	"github.com/safefetch/safefetch/internal/ascii"
)

// emphasis is a range of the escaped text that is emphasised or struck out.
// Emphases never nest or overlap, which keeps Markdown's pairing of delimiters
// predictable.
type emphasis struct {
	span
	style Style
	// startsWithMarkup and endsWithMarkup say that a delimiter cannot be moved inwards there.
	startsWithMarkup, endsWithMarkup bool
}

// render returns the Markdown of the block, which lasts until the next call.
// Its lines are yet to be checked for block markers. Its links and pictures are added to the index, and in.marks finds them.
func (in *inline) render(x *index, cell bool) []byte {
	in.escaped = grow(in.escaped[:0], len(in.text)+len(in.text)/4)
	in.emphases, in.marks = in.emphases[:0], in.marks[:0]
	e := escaper{text: in.text, cell: cell}
	for i := range in.runs {
		e.styles |= in.runs[i].style
		e.math = e.math || in.runs[i].kind >= inlineMath
	}
	for runs := in.runs; len(runs) > 0; {
		count := 1
		if link := runs[0].link; link == (piece{}) {
			in.renderRun(x, &e, &runs[0])
		} else {
			for count < len(runs) && runs[count].link == link {
				count++
			}
			in.renderLink(x, &e, runs[:count])
		}
		runs = runs[count:]
	}
	if len(in.emphases) == 0 {
		return in.escaped
	}
	return in.delimit()
}

func (in *inline) renderLink(x *index, e *escaper, runs []run) {
	first := &runs[0]
	target := in.targets[first.link.start:first.link.end]
	// A style that covers the whole link goes around it, where it can run on.
	around := first.style &^ Code
	for i := range runs {
		if runs[i].style&^Code != around {
			around = 0
		}
	}
	if n := len(in.escaped); n > 0 && in.escaped[n-1] == '!' {
		in.escaped = append(in.escaped[:n-1], `\!`...)
		if last := len(in.emphases) - 1; last >= 0 && in.emphases[last].end == n {
			in.emphases[last].end++
		}
	}
	start, entry := len(in.escaped), int32(noEntry)
	if target[0] != '#' {
		entry = x.add(linkEntry, in.text[first.start:runs[len(runs)-1].end], target)
	}
	if len(runs) == 1 && first.kind == textRun && isSpeltOut(in.text[first.start:first.end], target) {
		in.appendMarkup("", entry)
		in.escaped = append(append(append(in.escaped, '<'), target...), '>')
		in.emphasise(start, around, true)
		return
	}
	in.appendMarkup("[", entry)
	in.emphasise(start, around, true)
	for i := range runs {
		in.renderRun(x, e, &runs[i])
	}
	start = len(in.escaped)
	in.appendDestination(target)
	in.emphasise(start, around, true)
}

// isSpeltOut reports whether a link's text is its target, so that one will do for both.
func isSpeltOut(text, target []byte) bool {
	return bytes.HasPrefix(target, []byte("http")) && bytes.Contains(target, []byte("://")) &&
		(bytes.Equal(text, target) || bytes.Equal(text, bytes.TrimSuffix(target, []byte("/"))))
}

func (in *inline) renderRun(x *index, e *escaper, r *run) {
	start, isMarkup := len(in.escaped), true
	text, linked := in.text[r.start:r.end], r.link != piece{}
	switch {
	case r.kind == markerRun, r.kind == noteRun:
		in.escaped = append(in.escaped, text...)
	case r.kind == imageRun:
		source := in.targets[r.source.start:r.source.end]
		in.appendMarkup("![", x.add(pictureEntry, text, source))
		in.escaped = e.append(in.escaped, r.span(), true, true)
		in.appendDestination(source)
	case r.kind != textRun:
		in.escaped = appendMath(in.escaped, text, r.kind == displayMath, linked, e.cell)
	// A link's "]:" at the start of a paragraph makes a definition, even in a code span.
	case r.style&Code != 0 && (!linked || !bytes.Contains(text, []byte("]:"))):
		in.escaped = appendCode(in.escaped, text, e.cell)
	default:
		in.escaped, isMarkup = e.append(in.escaped, r.span(), linked, r.style&^Code != 0), false
		// Some readers miss a closing "~~" after a tilde, even an escaped one.
		if before, found := bytes.CutSuffix(in.escaped, []byte(`\~`)); found && r.style&Strike != 0 {
			in.escaped = append(before, "&#126;"...)
		}
	}
	in.emphasise(start, r.style&^Code, isMarkup)
}

// emphasise notes the style of the escaped text from start on.
func (in *inline) emphasise(start int, style Style, isMarkup bool) {
	if style == 0 {
		return
	}
	if n := len(in.emphases); n > 0 && in.emphases[n-1].end == start && in.emphases[n-1].style == style {
		in.emphases[n-1].end, in.emphases[n-1].endsWithMarkup = len(in.escaped), isMarkup
		return
	}
	in.emphases = append(in.emphases, emphasis{span{start, len(in.escaped)}, style, isMarkup, isMarkup})
}

// delimit puts the delimiters of the emphases into the escaped text.
func (in *inline) delimit() []byte {
	text, out, done := in.escaped, grow(in.rendered[:0], len(in.escaped)+len("******")*len(in.emphases)), 0
	marks := in.marks
	for _, s := range in.emphases {
		if !s.trim(text) {
			continue
		}
		touches := done > 0 && s.start == done && out[len(out)-1] != ' '
		delimiter, before, after := "~~", "", ""
		if s.style == Strike {
			// It changes the meaning, so it is given room rather than dropped.
			if touches || s.start > done && bytes.IndexByte([]byte(" \n(["), text[s.start-1]) < 0 {
				before = " "
			}
			if s.end < len(text) && bytes.IndexByte([]byte(" \n)].,:;!?"), text[s.end]) < 0 {
				after = " "
			}
		} else if s.fit(text, touches) {
			delimiter = "***"[:s.style]
		} else {
			continue
		}
		marks = shift(marks, s.start, len(out)-done)
		out = append(append(append(out, text[done:s.start]...), before...), delimiter...)
		marks = shift(marks, s.end, len(out)-s.start)
		out = append(append(append(out, text[s.start:s.end]...), delimiter...), after...)
		done = s.end
	}
	shift(marks, len(text), len(out)-done)
	in.rendered = append(out, text[done:]...)
	return in.rendered
}

// trim drops the space that s has at an edge when it was cut at a link, and
// reports whether anything is left. What the space hid may be markup.
func (s *emphasis) trim(text []byte) bool {
	if text[s.start] == ' ' {
		s.start, s.startsWithMarkup = s.start+1, true
	}
	if text[s.end-1] == ' ' {
		s.end, s.endsWithMarkup = s.end-1, true
	}
	return s.start < s.end
}

// fit narrows s until its delimiters would be read as such, and reports whether
// it could. They are not when they have punctuation inside and a letter outside,
// as in "**Note:**text", or when they touch other delimiters.
func (s *emphasis) fit(text []byte, touches bool) bool {
	first, size := utf8.DecodeRune(text[s.start:])
	before, _ := utf8.DecodeLastRune(text[:s.start])
	opensInsideWord := isMark(first) && s.start > 0 && !isBoundary(before)
	if touches || opensInsideWord {
		if s.startsWithMarkup || !isBoundary(first) {
			return false
		}
		s.start += size
		if first == '\\' {
			s.start++
		}
		if s.start < s.end && text[s.start] == ' ' {
			s.start++
		}
	}
	last, size := utf8.DecodeLastRune(text[:s.end])
	after, _ := utf8.DecodeRune(text[s.end:])
	closesInsideWord := isMark(last) && s.end < len(text) && !isBoundary(after)
	if closesInsideWord {
		if s.endsWithMarkup || !isBoundary(last) {
			return false
		}
		s.end -= size
		if backslashes := s.end - len(bytes.TrimRight(text[:s.end], `\`)); backslashes%2 == 1 {
			s.end--
		}
		if s.end > s.start && text[s.end-1] == ' ' {
			s.end--
		}
	}
	// Emphasis on punctuation alone says nothing.
	return s.start < s.end && bytes.ContainsFunc(text[s.start:s.end], func(r rune) bool { return !isBoundary(r) })
}

// Versions of CommonMark differ on whether symbols are punctuation. isMark is
// true for what any takes as punctuation, and isBoundary for white space and
// what all do.
func isMark(r rune) bool { return unicode.IsPunct(r) || unicode.IsSymbol(r) }

func isBoundary(r rune) bool {
	if r < utf8.RuneSelf {
		return !ascii.IsAlphanumeric(byte(r))
	}
	return unicode.IsPunct(r)
}
