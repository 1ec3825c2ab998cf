package document

// index collects the named places, links and pictures of a document. Their strings
// share one buffer, so that they cost one allocation however many there are.
type index struct {
	text    []byte
	entries []entry
	// placed counts the entries that know their place. The others wait for the next block.
	placed int
	counts [entryKinds]int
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

// add makes an entry whose name is all that was appended to the text since the last one.
func (x *index) add(kind entryKind, target []byte) {
	nameEnd := len(x.text)
	x.text = append(x.text, target...)
	x.entries = append(x.entries, entry{kind: kind, nameEnd: int32(nameEnd), targetEnd: int32(len(x.text))})
}

// place gives the waiting entries their offset in the Markdown.
func (x *index) place(start int) {
	for ; x.placed < len(x.entries); x.placed++ {
		x.entries[x.placed].start = int32(start)
		x.counts[x.entries[x.placed].kind]++
	}
}

// fill sets the document's Anchors, Links and Pictures.
func (x *index) fill(doc *Document) {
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
		w.index.text = append(w.index.text, id...)
		w.index.add(anchorEntry, nil)
	}
}

// addLinks notes the links and pictures of a block.
func (x *index) addLinks(in *inline) {
	if len(in.targets) == 0 {
		return
	}
	first := 0 // the run at which the current link starts
	for i := range in.runs {
		r := &in.runs[i]
		if r.kind == imageRun {
			x.text = append(x.text, in.text[r.start:r.end]...)
			x.add(pictureEntry, in.targets[r.source.start:r.source.end])
		}
		if i+1 < len(in.runs) && in.runs[i+1].link == r.link {
			continue
		}
		if r.link != (piece{}) && in.targets[r.link.start] != '#' {
			x.text = append(x.text, in.text[in.runs[first].start:r.end]...)
			x.add(linkEntry, in.targets[r.link.start:r.link.end])
		}
		first = i + 1
	}
}
