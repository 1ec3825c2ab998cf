package flight

import (
	"context"
	"io"

	"github.com/safefetch/safefetch/internal/fault"
)

// Reader returns source with reads that end when ctx does. One read of source may outlast that.
func Reader(ctx context.Context, source io.Reader) io.Reader { return stoppableReader{ctx, source} }

type stoppableReader struct {
	ctx    context.Context
	source io.Reader
}

func (r stoppableReader) Read(p []byte) (int, error) {
	const mostAtOnce = 64 << 10
	var n int
	done, chunk := make(chan error, 1), make([]byte, min(len(p), mostAtOnce)) // a read that is left behind must not write to p
	go func() {
		var err error
		defer func() { done <- err }()
		defer fault.Recover(&err)
		n, err = r.source.Read(chunk)
	}()
	select {
	case err := <-done:
		return copy(p, chunk[:n]), err
	case <-r.ctx.Done():
		return 0, r.ctx.Err()
	}
}
