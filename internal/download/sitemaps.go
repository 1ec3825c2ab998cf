package download

import (
	"net/http"
	"strings"

	"github.com/safefetch/safefetch/internal/policy"
)

// relabelPackedSitemap has a gzipped XML file read as XML in the gzip encoding,
// and so under the same limits. Sitemap indexes mostly point at such files.
func relabelPackedSitemap(target policy.Target, header http.Header) {
	kind := strings.ToLower(header.Get("Content-Type"))
	isArchive := strings.Contains(kind, "gzip") || strings.Contains(kind, "octet-stream")
	if !isArchive || !strings.HasSuffix(strings.ToLower(target.URL().Path), ".xml.gz") {
		return
	}
	header.Set("Content-Type", "application/xml")
	// A server that names gzip as the encoding too almost always means the file's own.
	if layers := strings.Join(header.Values("Content-Encoding"), ","); !strings.Contains(strings.ToLower(layers), "gzip") {
		header.Set("Content-Encoding", "gzip,"+layers)
	}
}
