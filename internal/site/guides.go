package site

import (
	"context"
	"encoding/xml"
	"io"
	"strings"

	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/format/text/syntax"
)

// guessGuides adds the files that may list the site's pages, beside the folder's and at the root.
func (f *frontier) guessGuides(sitemaps []string) {
	const mostNamed = 32
	for _, url := range sitemaps[:min(len(sitemaps), mostNamed)] {
		f.sitemap(document.ResolveURL(f.scope.origin, url))
	}
	hasNamed := len(sitemaps) > 0
	const rootShare = 2.0 / 3 // The root's files speak of the whole host, and less of one folder.
	for i, folder := range []string{f.scope.folder, "/"} {
		share := [...]float32{1, rootShare}[i]
		f.file(llmsKind, f.scope.origin+folder+"llms.txt", llmsPriority*share)
		if !hasNamed || folder != "/" {
			f.file(sitemapKind, f.scope.origin+folder+"sitemap.xml", guessedSitemapPriority*share)
		}
	}
}

// sitemap adds one that is known to exist. Of many, sitemap-docs.xml is the likeliest for /docs/.
func (f *frontier) sitemap(url string) {
	const otherSitemapShare = 0.9
	priority := float32(namedSitemapPriority)
	if p, _, _ := f.scope.split(url); !hasAny(pathWords(p), " "+strings.Join(pathWords(f.scope.folder), " ")+" ") {
		priority *= otherSitemapShare
	}
	f.file(sitemapKind, url, priority)
}

// addLLMs takes in an llms.txt: Markdown with lines such as "- [Name](url): what it is about", under headings.
func (f *frontier) addLLMs(ctx context.Context, text string, from *candidate) {
	base, heading := f.scope.origin+from.path, ""
	for line := range strings.Lines(text) {
		if ctx.Err() != nil {
			return
		}
		const longest = 2048
		line = line[:min(len(line), longest)]
		if syntax.HeadingLevel(line) > 1 {
			heading = line[:min(len(line), nearBytes)]
		}
		for l := range syntax.Links(line) {
			url := document.ResolveURL(base, l.Target)
			if strings.HasSuffix(url, "/llms.txt") {
				if p, _, _ := f.scope.split(url); f.scope.holds(p) {
					f.file(llmsKind, url, llmsPriority)
				}
			} else if c, fragment := f.page(url, l.Text, from); c != nil {
				about := syntax.WithoutTargets(line[l.End:min(len(line), l.End+3*nearBytes)])
				f.mention(c, fragment, description{l.Text, 1}, description{about, lineWeight}, description{heading, parentWeight})
			}
		}
	}
}

// addSitemap takes in a sitemap, an index of sitemaps, or a plain list of URLs. It stops at the first fault in the XML.
func (f *frontier) addSitemap(ctx context.Context, text string, from *candidate) {
	base := f.scope.origin + from.path
	if !strings.HasPrefix(strings.TrimSpace(text), "<") {
		for line := range strings.Lines(text) {
			if strings.HasPrefix(line, "http") && ctx.Err() == nil {
				f.page(document.ResolveURL(base, line), "", from)
			}
		}
		return
	}
	decoder := xml.NewDecoder(strings.NewReader(text))
	decoder.Strict = false
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	var location []byte
	for isIndex := false; ctx.Err() == nil; {
		token, err := decoder.RawToken()
		if err != nil {
			return
		}
		switch token := token.(type) {
		case xml.StartElement:
			isIndex, location = isIndex || token.Name.Local == "sitemapindex", location[:0]
		case xml.CharData:
			location = append(location, token...)
		case xml.EndElement:
			switch {
			case token.Name.Local != "loc":
			case isIndex:
				f.sitemap(document.ResolveURL(base, string(location)))
			default:
				f.page(document.ResolveURL(base, string(location)), "", from)
			}
		}
	}
}
