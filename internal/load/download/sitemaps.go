package download

import (
	"strings"

	"github.com/safefetch/safefetch/internal/fault"
	"github.com/safefetch/safefetch/internal/guard/policy"
)

// namesPackedXML matches the files that sitemap indexes mostly point at.
func namesPackedXML(target policy.Target) bool {
	return strings.HasSuffix(strings.ToLower(target.URL().Path), ".xml.gz")
}

// unpackXML reads on through gzip, under the same limit, if the body is still
// packed once its content encodings are undone. Servers label such files in every way.
func (b *decodedBody) unpackXML(response *Response, limit int64) error {
	if len(b.layers) > 0 {
		b.limit(new(int64), limit, fault.DecompressedSize)
	}
	source := b.buffer()
	b.Reader = source
	if !strings.Contains(response.ContentType(), "html") { // which is the site's page for a missing file
		response.Header.Set("Content-Type", "application/xml")
	}
	if start, _ := source.Peek(2); string(start) != "\x1f\x8b" {
		return nil
	}
	b.layers = append(b.layers, "gzip")
	return b.decode("gzip", source)
}
