package download

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"
	"time"

	"github.com/safefetch/safefetch/internal/fault"
)

const (
	// A body that is not the answer gets little room and little time.
	drainBytes     = 16 << 10
	drainTime      = 50 * time.Millisecond
	errorPageBytes = 256 << 10
	errorPageTime  = 500 * time.Millisecond

	headBytes = 1024
)

// meter counts what passes, and fails at the first byte past its limit.
type meter struct {
	source io.Reader
	count  *int64
	limit  int64
	reason fault.Reason
	// err is kept because decoders hide or reword their source's errors.
	err error
}

func (m *meter) Read(p []byte) (int, error) {
	if m.err != nil {
		return 0, m.err
	}
	if room := m.limit - *m.count; int64(len(p)) > room {
		p = p[:room+1]
	}
	n, err := m.source.Read(p)
	*m.count += int64(n)
	if *m.count > m.limit {
		err = fault.New(m.reason)
	}
	m.err = err
	return n, err
}

func (in *incomingBody) readErrorPage(ctx context.Context) {
	if body, err := in.open(ctx); err == nil {
		defer body.close()
		in.response.Body, _ = io.ReadAll(io.LimitReader(body, errorPageBytes)) // the status is the answer
	}
}

// readAll reads a whole body, whose length on the wire may be -1 for unknown.
func (in *incomingBody) readAll(ctx context.Context, length int64, request Request) error {
	response, admit := in.response, request.Admit
	if admit == nil {
		admit = func(string, []byte) error { return nil }
	}
	if length > in.maxRaw {
		return cmp.Or(admit(response.ContentType(), nil), error(fault.New(fault.RawSize))) // no limit would let a video in
	}
	body, err := in.open(ctx)
	if err != nil {
		return err
	}
	defer body.close()

	data, err := fill(make([]byte, 0, headBytes), body)
	if request.Admit != nil && IsGzip(data) {
		if err = in.unpackFile(body, data, request.Target); err == nil {
			data, err = fill(make([]byte, 0, headBytes), body)
		}
	}
	if err == nil || err == io.EOF { //nolint:errorlint // readers return io.EOF itself
		if refusal := admit(response.ContentType(), data); refusal != nil {
			return refusal
		}
	}
	expected := int64(-1)
	if len(body.layers) == 0 && length >= 0 {
		expected = min(length, in.maxDecompressed)
	}
	for err == nil {
		if data, err = in.grow(ctx, data, expected); err == nil {
			data, err = fill(data, body)
		}
	}
	if err = body.finish(ctx, err); err == nil {
		response.Body = data
	}
	return err
}

// fill reads until data is full or r fails.
func fill(data []byte, r io.Reader) ([]byte, error) {
	for len(data) < cap(data) {
		n, err := r.Read(data[len(data):cap(data)])
		data = data[:len(data)+n]
		if err != nil {
			return data, err
		}
	}
	return data, nil
}

// drain reads each layer to its end, since a decoder stops at its own end mark.
func (b *decodedBody) drain() error {
	for _, m := range slices.Backward(b.meters) {
		if _, err := io.Copy(io.Discard, m); err != nil {
			return err
		}
	}
	return nil
}

// finish returns nil only if the whole body arrived and was decoded.
func (b *decodedBody) finish(ctx context.Context, stopped error) error {
	if stopped == io.EOF { //nolint:errorlint // readers return io.EOF itself
		stopped = b.drain()
	}
	if stopped == nil {
		return nil
	}
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	for _, m := range b.meters {
		if exceeded, ok := errors.AsType[*fault.Error](m.err); ok {
			return exceeded
		}
	}
	if named, ok := errors.AsType[*fault.Error](stopped); ok {
		return named
	}
	return fault.New(fault.IncompleteBody).Because(stopped)
}
