package excerpt

import (
	"fmt"
	"sort"
	"unicode/utf8"
	"unsafe"

	"github.com/cespare/xxhash/v2"

	"github.com/safefetch/safefetch/internal/document"
)

// stride is the number of bytes from one of a Source's marks to the next.
const stride = 512

// Source is a document ready to be read in parts. It does not change, so calls may share it.
type Source struct {
	doc   *document.Document
	chars int
	hash  string
	// marks[i] counts the characters that start before byte i*stride. Callers
	// count characters and blocks count bytes; marks convert without a scan.
	marks []int
	// whole is the source of the document's Whole, or nil.
	whole *Source
}

// NewSource prepares doc, in one quick pass.
func NewSource(doc *document.Document) *Source {
	text := doc.Markdown
	s := &Source{doc: doc, hash: fmt.Sprintf("%016x", xxhash.Sum64String(text)), marks: make([]int, len(text)/stride+1)}
	for i := range s.marks {
		s.marks[i] = s.chars
		s.chars += document.CountChars(text[i*stride : min((i+1)*stride, len(text))])
	}
	if doc.Whole != nil {
		s.whole = NewSource(doc.Whole)
	}
	return s
}

// Document returns the whole document.
func (s *Source) Document() *document.Document { return s.doc }

// Chars returns the length of the document in code points.
func (s *Source) Chars() int { return s.chars }

// Hash identifies the document's text, alike in every process. It shows change, and is no proof against forgery.
func (s *Source) Hash() string { return s.hash }

// Size returns the bytes of memory that the source and its document hold.
func (s *Source) Size() int {
	d := s.doc
	size := int(unsafe.Sizeof(*s)+unsafe.Sizeof(*d)) + len(d.Markdown) + len(d.Title) + len(d.Author) + len(d.NextURL) + len(d.Notice) +
		sizeOf(s.marks) + sizeOf(d.Blocks) + sizeOf(d.Headings) + sizeOf(d.Anchors) +
		sizeOf(d.LinkMarkup) + sizeOf(d.Links) + sizeOf(d.Pictures) + sizeOf(d.OmittedParts)
	for _, anchor := range d.Anchors {
		size += len(anchor.ID)
	}
	for _, links := range [...][]document.Link{d.Links, d.Pictures} {
		for _, link := range links {
			size += len(link.Text) + len(link.Target)
		}
	}
	for _, part := range d.OmittedParts {
		size += len(part.Name)
	}
	if d.Image != nil {
		size += cap(d.Image.Data)
	}
	if s.whole != nil {
		size += s.whole.Size()
	}
	return size
}

func sizeOf[T any](slice []T) int {
	var element T
	return cap(slice) * int(unsafe.Sizeof(element))
}

// offsetOf returns the offset, in characters, of the byte at.
func (s *Source) offsetOf(at int) int {
	return s.marks[at/stride] + document.CountChars(s.doc.Markdown[at-at%stride:at])
}

// byteOf is the inverse of offsetOf, for an offset inside the document.
func (s *Source) byteOf(offset int) int {
	mark := sort.SearchInts(s.marks, offset+1) - 1
	for at, chars := mark*stride, s.marks[mark]; ; at++ {
		if utf8.RuneStart(s.doc.Markdown[at]) {
			if chars == offset {
				return at
			}
			chars++
		}
	}
}

// blockAt returns the index of the block that holds the byte at.
func (s *Source) blockAt(at int) int {
	return sort.Search(len(s.doc.Blocks), func(i int) bool { return s.doc.Blocks[i].Start > at }) - 1
}
