package document

import "unsafe"

// append grows a large slice by a quarter, which leaves four times its final size
// as garbage. These functions keep a large document's peak memory near its size.

// Expect says that the source has size bytes. The Markdown is seldom longer.
func (w *Writer) Expect(size int) { w.expected = size }

// room returns s with space for more elements.
func room[T any](s []T, more int) []T {
	if len(s)+more <= cap(s) {
		return s
	}
	return append(make([]T, 0, max(2*len(s), len(s)+more)), s...)
}

// textRoom is like room, but takes text that outgrows the pool straight to the
// expected size. The system backs only the part that is written.
func (w *Writer) textRoom(text []byte, more int) []byte {
	if need := len(text) + more; need > cap(text) && need > maxPooled && need < w.expected {
		more = w.expected - len(text)
	}
	return room(text, more)
}

// markdown returns the output, without a copy if the buffer is nearly full and will not be reused.
func (w *Writer) markdown() string {
	if len(w.out) > maxPooled && len(w.out) >= cap(w.out)/4*3 {
		return unsafe.String(unsafe.SliceData(w.out), len(w.out))
	}
	return string(w.out)
}
