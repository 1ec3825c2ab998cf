package document

// mark is a piece of link markup in a text that is still to be copied: "[", "![" or "](target)".
// A link that shows only its address has an empty one.
type mark struct {
	piece
	// entry is the index's entry of the link or picture that starts here, or noEntry.
	entry int32
}

const noEntry = -1

// shift moves the marks that start before the byte end, and returns the others.
func shift(marks []mark, end, by int) []mark {
	for ; len(marks) > 0 && int(marks[0].start) < end; marks = marks[1:] {
		marks[0].start += int32(by)
		marks[0].end += int32(by)
	}
	return marks
}

// appendMarkup adds link markup to the escaped text.
func (in *inline) appendMarkup(markup string, entry int32) {
	start := len(in.escaped)
	in.escaped = append(in.escaped, markup...)
	in.marks = append(in.marks, mark{tail(in.escaped, start), entry})
}

// appendDestination ends a link or a picture.
func (in *inline) appendDestination(target []byte) {
	start := len(in.escaped)
	in.escaped = append(append(append(in.escaped, "]("...), target...), ')')
	in.marks = append(in.marks, mark{tail(in.escaped, start), noEntry})
}

// placeMarks records marks whose text now starts at the byte offset of the Markdown.
// A merged cell is written several times, and its links stand at the first.
func (x *index) placeMarks(marks []mark, offset int, isFirst bool) {
	for _, m := range marks {
		at := Span{m.start + int32(offset), m.end + int32(offset)}
		if at.End > at.Start {
			x.markup = append(x.markup, at)
		}
		if m.entry != noEntry && isFirst {
			x.entries[m.entry].start = at.Start
		}
	}
}
