package document

// index collects the named places, links and pictures of a document. Their strings
// share one buffer, so that they cost one allocation however many there are.
type index struct {
	text    []byte
	entries []entry
	// placed counts the entries that know their place. The others wait for the next block.
	placed int
	counts [entryKinds]int
	// headings and markup become the document's Headings and LinkMarkup.
	headings, markup []Span
}

type entryKind uint8

const (
	anchorEntry entryKind = iota
	linkEntry
	pictureEntry
	entryKinds
)

// entry has its name and then its target in the index's text, after those of the entry before.
type entry struct {
	kind               entryKind
	nameEnd, targetEnd int32
	start              int32
}

// add makes an entry, and returns its number.
func (x *index) add(kind entryKind, name, target []byte) int32 {
	x.text = append(x.text, name...)
	nameEnd := len(x.text)
	x.text = append(x.text, target...)
	x.entries = append(x.entries, entry{kind: kind, nameEnd: int32(nameEnd), targetEnd: int32(len(x.text))})
	return int32(len(x.entries) - 1)
}

// emptied returns an empty index that reuses the memory.
func (x *index) emptied() index {
	return index{text: x.text[:0], entries: x.entries[:0], headings: x.headings[:0], markup: x.markup[:0]}
}

// place gives the waiting entries their offset in the Markdown.
func (x *index) place(start int) {
	for ; x.placed < len(x.entries); x.placed++ {
		x.entries[x.placed].start = int32(start)
		x.counts[x.entries[x.placed].kind]++
	}
}

// fill sets the document's lists of places.
func (x *index) fill(doc *Document) {
	doc.Headings = append(sized[Span](len(x.headings)), x.headings...)
	doc.LinkMarkup = append(sized[Span](len(x.markup)), x.markup...)
	doc.Anchors = sized[Anchor](x.counts[anchorEntry])
	doc.Links, doc.Pictures = sized[Link](x.counts[linkEntry]), sized[Link](x.counts[pictureEntry])
	text, from := string(x.text), int32(0)
	for _, e := range x.entries[:x.placed] {
		name, target := text[from:e.nameEnd], text[e.nameEnd:e.targetEnd]
		from = e.targetEnd
		switch e.kind {
		case anchorEntry:
			doc.Anchors = append(doc.Anchors, Anchor{ID: name, Start: int(e.start)})
		case linkEntry:
			doc.Links = append(doc.Links, Link{Start: int(e.start), Text: name, Target: target})
		default:
			doc.Pictures = append(doc.Pictures, Link{Start: int(e.start), Text: name, Target: target})
		}
	}
}

// sized returns an empty slice with room for count elements, or nil if that is 0.
func sized[T any](count int) []T {
	if count == 0 {
		return nil
	}
	return make([]T, 0, count)
}

// Anchor names the block that holds the next content.
func (w *Writer) Anchor(id string) {
	if id != "" {
		w.index.add(anchorEntry, []byte(id), nil)
	}
}
