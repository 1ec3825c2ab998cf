package text

import (
	"encoding/csv"
	"slices"
	"strings"

	"github.com/safefetch/safefetch/internal/document"
)

const (
	separators = ",;\t|"
	// sampledRecords is how many are looked at to find the separator and the header.
	sampledRecords = 16
)

// divideCSV starts a block at each record, and makes all up to the end of the header the first block's head.
func divideCSV(watch *watch, doc *document.Document) {
	startBlock(doc, 0)
	text := doc.Markdown
	var best sample
	for i := range len(separators) {
		if s := newSample(watch, text, separators[i]); i == 0 || s.agreeing > best.agreeing {
			best = s
		}
	}
	if len(best.records) == 0 {
		return
	}
	doc.Blocks[0].Kind, doc.Blocks[0].Head = document.TableBlock, int32(best.header().end)
	for at := 0; at < len(text) && !watch.isOver(); {
		at = readRecord(watch, text, at, best.separator).end
		startBlock(doc, at)
	}
}

// record is a line of CSV: the byte after it, its count of fields, and how many of those have something in them.
type record struct{ end, fields, filled int }

// readRecord reads the record at start. A quote opens only at the start of a field, so that 5" in a bare field is just text.
func readRecord(watch *watch, text string, start int, separator byte) record {
	r := record{end: len(text), fields: 1}
	quoted, inField := false, false
	for i := start; i < len(text) && !watch.isOver(); i++ {
		switch c := text[i]; {
		case c == '"' && quoted && strings.HasPrefix(text[i+1:], `"`):
			i++
		case c == '"':
			quoted = !quoted && !inField
		case c == separator && !quoted:
			r.fields++
			inField = false
		case c > ' ':
			if !inField {
				r.filled++
			}
			inField = true
			i += plainLen(text[i+1:], separator)
		case !quoted && (c == '\n' || c == '\r' && !strings.HasPrefix(text[i+1:], "\n")):
			r.end = i + 1
			return r
		}
	}
	return r
}

// plainLen counts the bytes before the next quote, separator or control character.
func plainLen(text string, separator byte) int {
	for i := range len(text) {
		if c := text[i]; c == separator || c == '"' || c < ' ' {
			return i
		}
	}
	return len(text)
}

// sample is the first records of a text, as one separator divides them.
type sample struct {
	text      string
	separator byte
	records   []record
	// width is the commonest count of fields above one, and agreeing how many records have it. In
	// "Lat;Lon" over rows such as "50,5;8,2", one more record agrees by semicolons than by commas.
	width, agreeing int
}

func newSample(watch *watch, text string, separator byte) sample {
	s := sample{text: text, separator: separator}
	byWidth := map[int]int{}
	for at := 0; at < len(text) && len(s.records) < sampledRecords; {
		r := readRecord(watch, text, at, separator)
		s.records = append(s.records, r)
		byWidth[r.fields]++
		if r.fields > 1 && byWidth[r.fields] > s.agreeing {
			s.width, s.agreeing = r.fields, byWidth[r.fields]
		}
		at = r.end
	}
	return s
}

// header returns the last record of the header. That starts no earlier than the first record that fills more than
// half as many fields as the fullest. Those before it are a title, a note or a line such as "sep=;".
func (s sample) header() record {
	const leastAgreeingShare = 0.25
	if isOneColumn := float64(s.agreeing) < leastAgreeingShare*float64(len(s.records)); isOneColumn {
		return s.records[0]
	}
	fullest := slices.MaxFunc(s.records, func(a, b record) int { return a.filled - b.filled }).filled
	fullest = min(fullest, s.width) // a stray row may have unquoted separators
	first := slices.IndexFunc(s.records, func(r record) bool { return 2*r.filled > fullest })
	first = s.afterPreamble(max(first, 0))
	last := first
	for last+1 < min(len(s.records), first+document.MostHeaderRows) && s.continuesHeader(last+1) {
		last++
	}
	return s.records[last]
}

// continuesHeader reports whether record i is a further row of the header.
func (s sample) continuesHeader(i int) bool {
	cells := s.cells(i)
	return cells.ContinuesHeader(s.cells(i-1)) && !hasRemark(cells)
}

// hasRemark reports whether a field is too long to name a column.
func hasRemark(cells document.Cells) bool {
	const longestName = 100 // bytes
	return slices.ContainsFunc(cells, func(cell string) bool { return len(cell) > longestName })
}

// mayBePreamble reports whether record i is at most a label and its value, or starts with a label as "From:,May,To:,June" does.
func (s sample) mayBePreamble(i int) bool {
	const labelAndValue = 2 // fields
	cells := s.cells(i)
	return s.records[i].filled <= labelAndValue || len(cells) > 0 && strings.HasSuffix(cells[0], ":")
}

// afterPreamble returns the index of a header that follows lines such as "Account:,1234,", of
// which first is one. If there is none, first is the header.
func (s sample) afterPreamble(first int) int {
	fullest, hasGaps := s.records[first].filled, !s.cells(first).NamesEachColumn()
	for i := first + 1; i+1 < len(s.records) && s.mayBePreamble(i-1); i++ {
		filled := s.records[i].filled
		isFuller, followsBlank := filled > fullest, s.records[i-1].filled == 0
		fullest = max(fullest, filled)
		isWords := filled > 1 && (followsBlank || isFuller) && !s.cells(i).HasFigure() && !hasRemark(s.cells(i))
		headsFigures := isWords && followsBlank && s.cells(i+1).HasFigure()
		if isFuller && (followsBlank || hasGaps && isWords) || headsFigures {
			return i
		}
	}
	return first
}

// cells returns the fields of record i, or none if it is too long for a header or cannot be read.
func (s sample) cells(i int) document.Cells {
	const longest = 4 << 10
	start := 0
	if i > 0 {
		start = s.records[i-1].end
	}
	if s.records[i].end-start > longest {
		return nil
	}
	reader := csv.NewReader(strings.NewReader(s.text[start:s.records[i].end]))
	reader.Comma, reader.LazyQuotes = rune(s.separator), true
	fields, err := reader.Read()
	if err != nil {
		return nil
	}
	for i := range fields {
		fields[i] = strings.TrimSpace(fields[i])
	}
	return fields
}
