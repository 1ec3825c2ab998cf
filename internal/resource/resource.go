// Package resource holds the values that pass from loading to converting, and on
// to the result: a document's bytes, and where they came from.
package resource

import "time"

// Resource is a whole document before conversion.
type Resource struct {
	// Data may be shared with the cache, so it must not be changed.
	Data []byte
	// ContentType is the label as it was sent, which may be wrong or missing.
	ContentType string
	// Name is the file's, from Content-Disposition or the URL. It may be empty.
	Name string
	// URL is what links resolve against. It has no fragment, and may be empty.
	URL string
	// Refresh is the header of that name.
	Refresh string
	// IsRendered says that Data comes from the browser: its DOM, or a screenshot that Caption describes.
	IsRendered bool
	Caption    string
}

// Origin is what a result says about how a document was come by.
type Origin struct {
	// Hops lists the URLs walked, from the one asked for to the final one.
	Hops                        []string
	Status                      int
	ContentType                 string
	FetchedAt                   time.Time
	RawBytes, DecompressedBytes int64
	// NextURL is the next page, as the Link header gives it.
	NextURL string

	Rendered, FallbackUsed, JSRequired bool
	// RenderHint says why a shell was not rendered, or what a render may lack.
	RenderHint string
	// Private means that the document is for its caller alone, and must not leave this process.
	Private bool
}

// FinalURL returns the last hop, or "".
func (o Origin) FinalURL() string {
	if len(o.Hops) == 0 {
		return ""
	}
	return o.Hops[len(o.Hops)-1]
}

// Caveats are what a conversion found amiss with its source.
type Caveats struct {
	// IsShell says that the content is yet to be brought by scripts, and IsPartial
	// that some of it is there already.
	IsShell, IsPartial bool
	// IsGarbled says that some bytes were not valid in the charset.
	IsGarbled bool
	// OtherCharset is the one that the document declares, if its header named another.
	OtherCharset string
}

// RenderMode is the result's field of that name. Its values are those of the Python tool.
func (o Origin) RenderMode() string {
	if o.Rendered {
		return ModeBrowser
	}
	return ModePlain
}

// The values of a result's render_mode. They name the libraries of the Python SafeFetch, and its users match on them.
const (
	ModePlain   = "httpx"
	ModeBrowser = "playwright"
)
