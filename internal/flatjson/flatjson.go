// Package flatjson is the one encoding of results and audit lines, so that a size that was measured
// is the size that is sent.
package flatjson

import (
	"encoding/json"
	"io"
	"strings"
)

// Line returns value as one line of JSON, with its newline. value holds only strings, numbers and booleans.
func Line[T any](value T) string {
	var line strings.Builder
	write(&line, value)
	return line.String()
}

// Size returns the length of value's Line.
func Size[T any](value T) int {
	var size byteCounter
	write(&size, value)
	return int(size)
}

func write[T any](w io.Writer, value T) {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false) // \u003c costs an agent more tokens than <
	_ = encoder.Encode(value)    // neither such a value nor our writers can fail
}

type byteCounter int

func (n *byteCounter) Write(data []byte) (int, error) {
	*n += byteCounter(len(data))
	return len(data), nil
}
