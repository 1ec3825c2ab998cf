package excerpt

import (
	"strings"

	"github.com/safefetch/safefetch/internal/document"
)

// longestHead is the most bytes of a fence or a header that are repeated.
const longestHead = 600

// head returns what text that starts at the byte at needs before it to be read
// as it was meant: a code block's opening fence, or the header of a table or of CSV.
func (s *Source) head(at int) string {
	text, block := s.doc.Markdown, s.doc.Blocks[s.blockAt(at)]
	start, end := block.Start, block.Start+int(block.Head)
	if s.doc.Syntax == document.CSV {
		start, end = s.csvHead(block.Start)
	}
	if at < end || start >= end || end-start > longestHead {
		return ""
	}
	if block.Kind == document.TableBlock && s.doc.Syntax != document.CSV {
		end += moreHeaderLen(text[start:end], text[end:min(at, start+longestHead)])
	}
	return strings.TrimRight(text[start:end], "\r\n") + "\n"
}

// csvHead returns the records of the head that come before the byte at. If they are too long, it drops the first, which are notes.
func (s *Source) csvHead(at int) (start, end int) {
	end = min(int(s.doc.Blocks[0].Head), at)
	for i := 0; end-start > longestHead; i++ {
		start = s.doc.BlockEnd(i)
	}
	return start, end
}

// moreHeaderLen counts the bytes of the first rows that belong to a table's header, of which Markdown marks only one row.
func moreHeaderLen(header, rows string) (length int) {
	first, _, _ := strings.Cut(header, "\n")
	above := cellsOf(first)
	for range document.MostHeaderRows - 1 {
		line, _, isWhole := strings.Cut(rows[length:], "\n")
		row := cellsOf(line)
		if !isWhole || !row.ContinuesHeader(above) {
			break
		}
		above, length = row, length+len(line)+len("\n")
	}
	return length
}

func cellsOf(row string) document.Cells {
	row = strings.ReplaceAll(strings.TrimSpace(row), `\|`, "/")
	cells := strings.Split(strings.TrimSuffix(strings.TrimPrefix(row, "|"), "|"), "|")
	for i := range cells {
		cells[i] = strings.TrimSpace(cells[i])
	}
	return cells
}

// Quote returns the text between two bytes, with the fences or the header that it needs.
func (s *Source) Quote(from, to int) string {
	text := s.head(from) + strings.TrimRight(s.doc.Markdown[from:to], "\r\n")
	i := s.blockAt(to - 1)
	if block := s.doc.Blocks[i]; block.Kind == document.CodeBlock && strings.TrimSpace(s.doc.Markdown[to:s.doc.BlockEnd(i)]) != "" {
		opening := s.doc.Markdown[block.Start:min(block.Start+int(block.Head), to)]
		if at := strings.IndexAny(opening, "`~"); at >= 0 {
			text += "\n" + opening[at:len(opening)-len(strings.TrimLeft(opening[at:], opening[at:at+1]))]
		}
	}
	return text
}
