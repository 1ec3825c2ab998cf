package office

import (
	"archive/zip"
	"testing"
)

func TestBook(t *testing.T) { check(t, bookSamples()) }

func bookSamples() []sample {
	return []sample{
		{
			"XHTML is not read as HTML",
			book(`<title/><script src="x.js"/>`, `<h1><a id="p1"/>One</h1><p>a<br/><![CDATA[1 < 2]]></p>`),
			"# One\n\na\n1 < 2\n\nThe end.",
		},
		{
			"style sheets",
			book(`<link rel="stylesheet" href="../book.css"/><style>.old { text-decoration: line-through }</style>`,
				`<p>A <span class="c3">ship</span><span class="x">SECRET</span></p><p class="old">sank</p>`).
				with(parts{"b/book.css": "span.c3 { font-style: italic } .x { display: none } /* </style>not text */"}),
			"A *ship*\n\n~~sank~~\n\nThe end.",
		},
		{
			"chapters without headings, and a plain entity",
			book("", "").with(parts{
				"b/text/first.xhtml": `<!DOCTYPE html [<!ENTITY eacute "&#233;">]><html><h1>Caf&eacute;</h1></html>`,
				"b/toc.ncx": `<ncx><navMap><navPoint><navLabel><text>First</text></navLabel><content src="text/first.xhtml"/>` +
					`<navPoint><navLabel><text>Last</text></navLabel><content src="text/last%20one.xhtml#top"/></navPoint></navPoint>` +
					`</navMap></ncx>`,
			}),
			"# Café\n\n## Last\n\nThe end.",
		},
		{
			"only outside links are kept",
			book("", `<p><a href="last%20one.xhtml">On</a> <a href="https://example.net/">out</a> <img alt="A buoy" src="buoy.png"/></p>`).
				with(parts{"META-INF/encryption.xml": `<encryption><CipherReference URI="b/font.otf"/></encryption>`}),
			"On [out](https://example.net/) A buoy\n\nThe end.",
		},
	}
}

func TestBookProperties(t *testing.T) {
	doc := convert(t, book("", "").zip(zip.Deflate))
	if doc.Title != "Tides" || doc.Author != "A. Pilot" || doc.Published != "2026-03-04" {
		t.Errorf("got %q by %q on %q", doc.Title, doc.Author, doc.Published)
	}
}
