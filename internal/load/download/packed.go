package download

import (
	"bytes"
	"cmp"
	"io"
	"mime"
	"path"
	"strings"

	"github.com/safefetch/safefetch/internal/fault"
	"github.com/safefetch/safefetch/internal/format/media"
	"github.com/safefetch/safefetch/internal/guard/policy"
)

// IsGzip reports whether a file that starts with head is gzipped.
func IsGzip(head []byte) bool { return bytes.HasPrefix(head, []byte("\x1f\x8b\x08")) }

// unpackFile reads on through gzip, under the same limit, a body that is still
// packed once its content encodings are undone, such as sitemap.xml.gz. head has been read already.
func (in *incomingBody) unpackFile(body *decodedBody, head []byte, target policy.Target) error {
	response := in.response
	body.meters[len(body.meters)-1].count, response.DecompressedBytes = new(response.DecompressedBytes), 0
	body.Reader, body.layers = io.MultiReader(bytes.NewReader(head), body.Reader), append(body.layers, "gzip")
	if err := body.decode("gzip", body.buffer()); err != nil {
		return err
	}
	body.limit(&response.DecompressedBytes, in.maxDecompressed, fault.DecompressedSize)
	// The label is the archive's, and servers give it every kind.
	if inner := media.TypeByName(response.FileName(target)); inner != "" || strings.Contains(response.ContentType(), "zip") {
		response.Header.Set("Content-Type", cmp.Or(inner, "application/octet-stream"))
	}
	return nil
}

// FileName returns the name that a browser would save the response to target under, less any ".gz".
func (r *Response) FileName(target policy.Target) string {
	_, parameters, _ := mime.ParseMediaType(r.Header.Get("Content-Disposition")) // a bad header names nothing
	name := parameters["filename"]
	if location, _, _ := strings.Cut(target.Path, "?"); name == "" && !strings.HasSuffix(location, "/") {
		name = path.Base(location)
	}
	return strings.TrimSuffix(strings.ToLower(name), ".gz")
}
