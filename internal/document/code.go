package document

import (
	"strings"

	"github.com/safefetch/safefetch/internal/ascii"
)

// LineAnchor names a line of a code block.
type LineAnchor struct {
	// Line counts from 0 in the code as it is given.
	Line int
	ID   string
}

// CodeBlock writes code exactly, less the blank lines around it. The language may be "".
// The anchors are in the order of their lines.
func (w *Writer) CodeBlock(language, code string, anchors ...LineAnchor) {
	w.Paragraph()
	code = w.accept(code)
	if strings.Contains(code, "\r") {
		code = strings.ReplaceAll(strings.ReplaceAll(code, "\r\n", "\n"), "\r", "\n")
	}
	code = strings.TrimRight(code, " \t\n")
	leadingSpace := code[:len(code)-len(strings.TrimLeft(code, " \t\n"))]
	code = code[strings.LastIndexByte(leadingSpace, '\n')+1:]
	switch {
	case strings.TrimSpace(code) == "":
	case w.table.depth > 0:
		w.writeCodeInCell(code)
	default:
		anchors = w.writeFence(language, code, strings.Count(leadingSpace, "\n"), anchors)
	}
	for _, a := range anchors {
		w.Anchor(a.ID)
	}
}

func (w *Writer) writeCodeInCell(code string) {
	w.Open(Code)
	for line := range strings.Lines(code) {
		w.Text(line)
		w.Paragraph()
	}
	w.Close(Code)
}

// writeFence writes code whose first line has the index first, and returns the anchors that come after its last.
func (w *Writer) writeFence(language, code string, first int, anchors []LineAnchor) []LineAnchor {
	fence := max(len("```"), longestRun(code, '`')+1)
	w.startBlock(CodeBlock, len(code))
	w.out = appendRepeat(w.out, '`', fence)
	if isLanguage(language) {
		w.out = append(w.out, language...)
	}
	w.endHead()
	index := first
	for line := range strings.SplitSeq(code, "\n") {
		for ; len(anchors) > 0 && anchors[0].Line <= index; anchors = anchors[1:] {
			w.Anchor(anchors[0].ID)
		}
		w.index.place(len(w.out) + len("\n"))
		w.newLine(line == "")
		w.out = append(w.out, line...)
		index++
	}
	w.newLine(false)
	w.out = appendRepeat(w.out, '`', fence)
	return anchors
}

// maxLanguage is the most bytes in the name of a language.
const maxLanguage = 32

func isLanguage(name string) bool {
	for _, c := range []byte(name) {
		if !ascii.IsAlphanumeric(c) && strings.IndexByte("+#-_.", c) < 0 {
			return false
		}
	}
	return len(name) <= maxLanguage
}
