package load

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/klauspost/compress/gzip"

	"github.com/safefetch/safefetch/internal/fault"
	"github.com/safefetch/safefetch/internal/flight"
	"github.com/safefetch/safefetch/internal/load/download"
	"github.com/safefetch/safefetch/internal/resource"
)

// Local reads a document that the caller has, of at most limit bytes once any gzip is undone.
// A source that is a file gives the resource its name.
func Local(ctx context.Context, source io.Reader, limit int64) (r resource.Resource, err error) {
	var size int64
	mayStall := true
	switch source := source.(type) {
	case interface{ Len() int }:
		size, mayStall = int64(source.Len()), false
	case fs.File:
		if info, err := source.Stat(); err == nil {
			size, r.Name = info.Size(), strings.TrimSuffix(filepath.Base(info.Name()), ".gz")
			mayStall = !info.Mode().IsRegular()
		}
	}
	if mayStall {
		source = flight.Reader(ctx, source)
	}
	r.Data, err = readAtMost(source, size, limit)
	err = cmp.Or(ctx.Err(), err)
	if err != nil || !download.IsGzip(r.Data) {
		return r, err
	}
	unpacked, err := gzip.NewReader(bytes.NewReader(r.Data))
	if err != nil {
		return r, unreadable(err)
	}
	r.Data, err = readAtMost(unpacked, 0, limit)
	return r, err
}

func readAtMost(source io.Reader, likelySize, limit int64) ([]byte, error) {
	data := bytes.NewBuffer(make([]byte, 0, min(max(likelySize, 0), limit)+bytes.MinRead))
	size, err := data.ReadFrom(io.LimitReader(source, limit+1))
	switch {
	case err != nil:
		err = unreadable(err)
	case size > limit:
		err = fault.Hintf(fault.DecompressedSize, "The input is larger than the %d bytes that WEBFETCH_MAX_DECOMPRESSED_BYTES allows.",
			limit)
	}
	return data.Bytes(), err
}

func unreadable(err error) error {
	return fault.Hintf(fault.Unreadable, "The input cannot be read: %v.", err)
}
