package document

import "strconv"

const (
	// maxNesting is the depth past which lists and quotes are indented no further.
	maxNesting = 20
	// maxNumber is the largest number that Markdown reads as that of an item.
	maxNumber, maxNumberDigits = 999_999_999, 9
	bullet                     = -1
)

// nest is the lists and quotes around the open block. Their markers are written
// only when content comes, so that empty ones leave nothing.
type nest struct {
	levels [maxNesting]container
	depth  int
	// excess counts the containers that are open past maxNesting.
	excess int
	// afterParagraph says that the last block was a paragraph.
	afterParagraph bool
}

type container struct {
	quote bool
	// note is the marker of a footnote, or "".
	note string
	// due says that a marker is yet to be written: that of the quote, or of an item.
	due bool
	// number is that of the current item, or bullet.
	number int
	// width is that of the last marker written, and numbered its kind.
	width    int
	numbered bool
}

// StartList starts a list, inside the current item or quote if there is one.
func (w *Writer) StartList() { w.push(container{}) }

// EndList ends the list that StartList began.
func (w *Writer) EndList() { w.pop() }

// StartQuote starts a block quote.
func (w *Writer) StartQuote() { w.push(container{quote: true, due: true}) }

// EndQuote ends the quote that StartQuote began.
func (w *Writer) EndQuote() { w.pop() }

// Item starts a bulleted item of the innermost list, and ends the one before.
func (w *Writer) Item() { w.item(bullet) }

// NumberedItem is like Item for an item with a number.
func (w *Writer) NumberedItem(number int) { w.item(min(max(number, 0), maxNumber)) }

func (w *Writer) item(number int) {
	w.Paragraph()
	w.inline.marker = ""
	if w.table.depth > 0 {
		w.inline.marker = "- "
		if number != bullet {
			w.inline.marker = strconv.Itoa(number) + ". "
		}
	} else if n := &w.nest; n.depth > 0 && n.levels[n.depth-1].isList() {
		n.levels[n.depth-1].due, n.levels[n.depth-1].number = true, number
	}
}

func (w *Writer) push(c container) {
	w.Paragraph()
	if n := &w.nest; n.depth == maxNesting || w.table.depth > 0 {
		n.excess++
	} else {
		n.levels[n.depth] = c
		n.depth++
	}
}

func (w *Writer) pop() {
	w.Paragraph()
	w.inline.marker = ""
	if n := &w.nest; n.excess > 0 {
		n.excess--
	} else if n.depth > 0 {
		n.depth--
		n.afterParagraph = n.afterParagraph && n.levels[n.depth].width == 0
	}
}

// isTight reports whether the next block starts an item that needs no blank line before it.
func (n *nest) isTight() bool {
	inItem := false
	for _, c := range n.levels[:n.depth] {
		switch {
		case !c.due:
			inItem = !c.quote && (inItem || c.width > 0)
		case !c.isList():
			return false
		case c.width > 0:
			return c.numbered == (c.number != bullet)
		default: // Only these may interrupt a paragraph.
			return inItem && n.afterParagraph && (c.number == bullet || c.number == 1)
		}
	}
	return false
}

// outermost returns the first container that shows on the next line, or nil.
func (n *nest) outermost() *container {
	for i := range n.levels[:n.depth] {
		if c := &n.levels[i]; c.due || c.width > 0 {
			return c
		}
	}
	return nil
}

func (c *container) isList() bool { return !c.quote && c.note == "" }

func (c *container) kind() Kind {
	if c.quote {
		return QuoteBlock
	}
	return ItemBlock
}

// appendPrefix appends what starts a line. With begin, that includes the markers
// that are due; without, it stops at the first of them.
func (n *nest) appendPrefix(dst []byte, begin bool) []byte {
	for i := range n.levels[:n.depth] {
		c, start := &n.levels[i], len(dst)
		switch {
		case c.due && !begin:
			return dst
		case c.quote:
			dst = append(dst, "> "...)
		case !c.due:
			dst = appendRepeat(dst, ' ', c.width)
			continue
		case c.note != "":
			dst = append(dst, c.note...)
			c.due, c.width = false, noteIndent
			continue
		case c.number == bullet:
			dst = append(dst, "- "...)
		default:
			dst = append(strconv.AppendInt(dst, int64(c.number), 10), ". "...)
		}
		c.due, c.width, c.numbered = false, len(dst)-start, c.number != bullet
	}
	return dst
}
