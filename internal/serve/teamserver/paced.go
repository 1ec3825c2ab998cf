package teamserver

import (
	"errors"
	"net/http"
	"slices"
	"time"
)

// An answer holds memory until it is read, so a client that takes longer than
// chunkTime over one chunk is dropped. While others wait for that memory, so is
// one that reads less than a chunk in each hurriedChunkTime, past a first grace.
const (
	chunkBytes       = 256 << 10
	chunkTime        = 3 * time.Second
	hurriedChunkTime = 50 * time.Millisecond
	hurriedGrace     = 2 * time.Second
)

var errTooSlow = errors.New("the client reads too slowly while others wait")

type pacedWriter struct {
	http.ResponseWriter
	latest    time.Time
	isCrowded func() bool
}

func (w pacedWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }

func (w pacedWriter) Write(data []byte) (written int, err error) {
	due := time.Now().Add(hurriedGrace)
	for chunk := range slices.Chunk(data, chunkBytes) {
		due = due.Add(hurriedChunkTime)
		if time.Now().After(due) && w.isCrowded() {
			_ = http.NewResponseController(w.ResponseWriter).SetWriteDeadline(due) // so that the answer cannot end as if whole
			return written, errTooSlow
		}
		deadline := time.Now().Add(min(chunkTime, time.Until(w.latest)))
		_ = http.NewResponseController(w.ResponseWriter).SetWriteDeadline(deadline) // both of net/http's writers support it
		n, err := w.ResponseWriter.Write(chunk)
		written += n
		if err != nil {
			return written, err
		}
	}
	return written, nil
}
