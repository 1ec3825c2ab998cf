package devtools

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
)

const (
	readSize = 64 << 10
	// tailSize is enough of a message's end to hold its session id.
	tailSize = 128
)

// readMessages passes each message of r to deliver until r ends. A message over
// limit becomes an [Oversized] event, and one that is not JSON is skipped.
func readMessages(r io.Reader, limit int, deliver func(message)) {
	reader := bufio.NewReaderSize(r, readSize)
	for {
		data, whole, err := readFrame(reader, limit)
		if err != nil {
			return
		}
		var m message
		if !whole {
			deliver(message{Method: Oversized, Session: sessionAtEnd(data)})
		} else if json.Unmarshal(data, &m) == nil {
			deliver(m)
		}
	}
}

// readFrame returns the bytes before the next zero, or only the last of them
// when there are more than limit.
func readFrame(reader *bufio.Reader, limit int) (data []byte, whole bool, err error) {
	whole = true
	for {
		part, err := reader.ReadSlice(0)
		data = append(data, bytes.TrimSuffix(part, []byte{0})...)
		whole = whole && len(data) <= limit
		if !whole {
			data = append(data[:0], data[max(0, len(data)-tailSize):]...)
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			return data, whole, err
		}
	}
}

// sessionAtEnd reads the session id that Chromium writes as a message's last
// member. A page cannot forge it: the quotes in its strings arrive escaped.
func sessionAtEnd(tail []byte) string {
	const key = `,"sessionId":"`
	start := bytes.LastIndex(tail, []byte(key))
	if start < 0 {
		return ""
	}
	id, rest, _ := bytes.Cut(tail[start+len(key):], []byte(`"`))
	if string(rest) != "}" {
		return ""
	}
	return string(id)
}
