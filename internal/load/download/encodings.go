package download

import (
	"bufio"
	"context"
	"errors"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zlib"
	"github.com/klauspost/compress/zstd"

	"github.com/safefetch/safefetch/internal/capacity"
	"github.com/safefetch/safefetch/internal/fault"
)

const (
	acceptEncoding = "gzip, deflate, br, zstd"
	// maxLayers allows for a server and a CDN that both compress.
	maxLayers = 2
	// maxZstdWindow is RFC 9659's. Without it a tiny frame can allocate 512 MiB.
	maxZstdWindow   = 8 << 20
	maxBrotliWindow = 16 << 20
)

// decodedBody is a body read through its content encodings, with a limit before
// and after each.
type decodedBody struct {
	io.Reader
	layers  []string
	meters  []*meter // the wire's first
	closers []func()
}

func (b *decodedBody) close() {
	for _, closeOne := range slices.Backward(b.closers) {
		closeOne()
	}
}

func (b *decodedBody) limit(count *int64, limit int64, reason fault.Reason) {
	m := &meter{source: b.Reader, count: count, limit: limit, reason: reason}
	b.Reader, b.meters = m, append(b.meters, m)
}

func (in *incomingBody) open(ctx context.Context) (*decodedBody, error) {
	response := in.response
	layers, err := contentEncodings(response.Header)
	if err == nil {
		response.lease, err = in.room.Body(0).Take(ctx)
	}
	if err != nil {
		return nil, err
	}
	b := &decodedBody{Reader: in, layers: layers}
	b.limit(&response.RawBytes, in.maxRaw, fault.RawSize)
	for i, layer := range slices.Backward(layers) {
		source := b.buffer()
		if i == len(layers)-1 {
			err = b.reserveWindows(ctx, in, source)
		}
		if err == nil {
			err = b.decode(layer, source)
		}
		if err != nil {
			defer b.close()
			return nil, b.finish(ctx, err)
		}
		if i > 0 {
			b.limit(new(int64), in.maxDecompressed, fault.DecompressedSize)
		}
	}
	b.limit(&response.DecompressedBytes, in.maxDecompressed, fault.DecompressedSize)
	return b, nil
}

// contentEncodings lists a response's encodings in the order they were applied.
func contentEncodings(header http.Header) ([]string, error) {
	var layers []string
	for name := range strings.SplitSeq(strings.Join(header.Values("Content-Encoding"), ","), ",") {
		name = strings.ToLower(strings.TrimSpace(name))
		switch name {
		case "gzip", "x-gzip", "deflate", "br", "zstd":
			layers = append(layers, name)
		case "compress", "x-compress", "dcb", "dcz", "aes128gcm", "exi", "pack200-gzip", "sdch", "bzip2", "lzma", "xz", "lz4", "snappy":
			return nil, fault.New(fault.UnsupportedEncoding)
		default: // as in browsers, a label such as aws-chunked, binary or utf-8 stands for nothing
		}
	}
	if len(layers) > maxLayers {
		return nil, fault.Hintf(fault.UnsupportedEncoding, "The response is packed more than %d times over; use another source.", maxLayers)
	}
	return layers, nil
}

var (
	buffers     = sync.Pool{New: func() any { return bufio.NewReaderSize(nil, 128<<10) }}
	gzipReaders = sync.Pool{New: func() any { return new(gzip.Reader) }}
)

func (b *decodedBody) buffer() *bufio.Reader {
	source := buffers.Get().(*bufio.Reader)
	source.Reset(b.Reader)
	b.closers = append(b.closers, func() {
		source.Reset(nil)
		buffers.Put(source)
	})
	return source
}

// reserveWindows waits for room for the history that brotli and zstd decoders
// keep. It fills source's buffer first, so most pages hold that room only while
// they are decoded, and not while they arrive.
func (b *decodedBody) reserveWindows(ctx context.Context, in *incomingBody, source *bufio.Reader) error {
	var size int64
	for _, layer := range b.layers {
		switch layer {
		case "br":
			size += maxBrotliWindow
		case "zstd":
			size += maxZstdWindow
		}
	}
	if size == 0 {
		return nil
	}
	// By RFC 7932, section 9.1, only these first bits ask for more than 4 MiB.
	if start, _ := source.Peek(source.Size()); slices.Equal(b.layers, []string{"br"}) && len(start) > 0 && start[0]&0b1101 != 0b1101 {
		size = 4 << 20
	}
	windows, err := in.reserve(ctx, capacity.Claim{Queue: in.room.Windows, Weight: size})
	b.closers = append(b.closers, windows.Release)
	return err
}

// decode puts the decoder for one encoding, which reads source, in front of b.
func (b *decodedBody) decode(encoding string, source *bufio.Reader) (err error) {
	start, _ := source.Peek(2)
	switch {
	case len(start) == 0: // servers label empty bodies too
	case encoding == "br":
		b.Reader = brotli.NewReader(source)
	case encoding == "zstd":
		decoder, err := zstd.NewReader(source, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxZstdWindow))
		if err != nil {
			return err
		}
		b.Reader, b.closers = zstdFrames{decoder}, append(b.closers, decoder.Close)
	case encoding == "deflate" && isZlibHeader(start):
		b.Reader, err = zlib.NewReader(source)
	case encoding == "deflate":
		b.Reader = flate.NewReader(source)
	default:
		members := gzipMembers{gzipReaders.Get().(*gzip.Reader), source}
		b.Reader, b.closers = members, append(b.closers, func() { gzipReaders.Put(members.decoder) })
		err = members.next()
	}
	return err
}

// isZlibHeader tells RFC 1950's wrapping from the bare stream that some servers send.
func isZlibHeader(start []byte) bool {
	return len(start) == 2 && start[0]&0x0f == 8 && start[0]>>4 <= 7 && (uint(start[0])<<8|uint(start[1]))%31 == 0
}

// gzipMembers reads every member, and like browsers passes over padding after the last.
type gzipMembers struct {
	decoder *gzip.Reader
	source  *bufio.Reader
}

func (g gzipMembers) next() error {
	err := g.decoder.Reset(g.source)
	g.decoder.Multistream(false)
	if err == io.EOF { //nolint:errorlint // a header that was cut off, not the end
		return io.ErrUnexpectedEOF
	}
	return err
}

func (g gzipMembers) Read(p []byte) (int, error) {
	n, err := g.decoder.Read(p)
	if err == io.EOF { //nolint:errorlint // readers return io.EOF itself
		if more, _ := g.source.Peek(1); len(more) == 1 && more[0] == 0x1f {
			err = g.next()
		}
	}
	return n, err
}

// zstdFrames names the one failure that a retry cannot mend.
type zstdFrames struct{ decoder *zstd.Decoder }

func (z zstdFrames) Read(p []byte) (int, error) {
	n, err := z.decoder.Read(p)
	if errors.Is(err, zstd.ErrWindowSizeExceeded) || errors.Is(err, zstd.ErrDecoderSizeExceeded) {
		err = fault.Hintf(fault.DecompressedSize,
			"The response needs a zstd window larger than the %d MiB that HTTP allows; use another source.", maxZstdWindow>>20)
	}
	return n, err
}
