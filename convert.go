package safefetch

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"io/fs"
	"sync"

	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/fault"
	"github.com/safefetch/safefetch/internal/format/media"
	"github.com/safefetch/safefetch/internal/guard/policy"
)

// inputs holds the buffers that sources are read into, which would otherwise be
// most of a conversion's garbage. None of more than pooledInput bytes is kept.
var inputs = sync.Pool{New: func() any { return new(bytes.Buffer) }}

const pooledInput = 4 << 20

// Convert reads a document that the caller already has, as Fetch would have
// read it. It opens no connection and renders nothing. An empty contentType is
// sniffed. request.URL, if set, is what relative links resolve against.
func (c *Client) Convert(ctx context.Context, source io.Reader, contentType string, request Request) Result {
	local := call{outcome: outcome{isLocal: true}}
	if err := c.convert(ctx, source, contentType, request, &local); err != nil {
		local.failure = fault.From(err)
	}
	part := local.cut(local.request.MaxTokens)
	return local.result(part)
}

func (c *Client) convert(ctx context.Context, source io.Reader, contentType string, request Request, local *call) (err error) {
	defer survive(&local.failure)
	if local.request, err = request.normalized(); err != nil {
		return err
	}
	if request.URL != "" {
		base, err := policy.Parse(request.URL)
		if err != nil {
			return err
		}
		local.Hops = []string{base.String()}
	}
	input := inputs.Get().(*bytes.Buffer)
	input.Reset()
	input.Grow(int(min(sizeOf(source), c.options.MaxDecompressedBytes)) + bytes.MinRead)
	_, err = input.ReadFrom(io.LimitReader(source, c.options.MaxDecompressedBytes+1))
	data := input.Bytes()
	local.ContentType, local.RawBytes, local.DecompressedBytes = document.Line(contentType), int64(len(data)), int64(len(data))
	switch {
	case err != nil:
		return fault.Hintf(fault.Unreadable, "The input cannot be read: %v.", err)
	case local.RawBytes > c.options.MaxDecompressedBytes:
		return fault.Hintf(fault.DecompressedSize, "The input is larger than the %d bytes that WEBFETCH_MAX_DECOMPRESSED_BYTES allows.", c.options.MaxDecompressedBytes)
	}
	b, err := newBody(data, contentType, local.finalURL())
	if err != nil {
		return fault.Hintf(fault.MIMENotAllowed, "The input is not HTML, text, JSON, XML or PDF; if it is UTF-16 with no byte order mark, give its charset.")
	}
	if b.kind == media.HTML && len(data) <= pooledInput { // a page keeps nothing of its source
		defer inputs.Put(input)
	}
	ctx, cancel := context.WithTimeout(ctx, c.options.Timeout)
	defer cancel()
	r, err := c.read(ctx, local.request, b)
	local.Source, local.ShellOnly, local.JSRequired, local.IsGarbled = r.source, r.isShell, r.isShell, r.isGarbled
	if r.isShell {
		local.Hint = "The page needs JavaScript, which a conversion does not run; fetch its URL instead."
		return err
	}
	return cmp.Or(err, r.miss)
}

// sizeOf returns how much source is likely to hold, or 0 if it does not say.
func sizeOf(source io.Reader) int64 {
	switch source := source.(type) {
	case interface{ Len() int }:
		return int64(max(source.Len(), 0))
	case fs.File:
		if info, err := source.Stat(); err == nil {
			return max(info.Size(), 0)
		}
	}
	return 0
}
