package pdfium

import (
	"encoding/binary"
	"unicode/utf16"
)

// PDFium writes a string as UTF-16 and a closing NUL. If that does not fit, it writes nothing and says the size.
const unitSize = 2

// afterKey is a place among the results that no key reaches.
const afterKey = 32

// key puts a dictionary's key where PDFium can read it, and returns its address. It lasts until a result is written over it.
func (s *sandbox) key(name string) uint32 {
	copy(s.results(), name+"\x00")
	return s.scratch
}

// text calls a function whose last arguments are a buffer and its size, and returns the start of the string.
func (s *sandbox) text(name string, args ...uint32) string {
	const longest = 2000 // bytes
	size := s.call(name, append(args, s.scratch, scratchSize)...)
	if size > scratchSize {
		return ""
	}
	return s.results()[:min(size, longest+unitSize)].utf16()
}

// wholeText is like [sandbox.text], for a string that is content. Many annotations can share
// one, so all such strings of a page may come to no more than mostGlyphs.
func (f *File) wholeText(name string, args ...uint32) string {
	size := f.call(name, append(args, 0, 0)...)
	if size <= unitSize {
		return ""
	}
	f.annotationChars += int64(size / unitSize)
	if f.annotationChars > mostGlyphs {
		f.err = ErrTooLarge
		return ""
	}
	buffer := f.call("malloc", size)
	defer f.call("free", buffer)
	f.call(name, append(args, buffer, size)...)
	return f.view(buffer, size).utf16()
}

// markText is like [sandbox.text], for the functions of marks, which take a place for the size.
func (s *sandbox) markText(name string, args ...uint32) string {
	const longest = 256 // bytes
	found := s.call(name, append(args, s.scratch, longest, s.scratch+longest)...) != 0
	size := s.results().uint(longest)
	if !found || size > longest {
		return ""
	}
	return s.results()[:size].utf16()
}

// utf16 decodes all but the last unit.
func (v view) utf16() string {
	units := make([]uint16, max(len(v)/unitSize-1, 0))
	for i := range units {
		units[i] = binary.LittleEndian.Uint16(v[unitSize*i:])
	}
	return string(utf16.Decode(units))
}
