package office

import (
	"archive/zip"
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/safefetch/safefetch/internal/document"
)

// parts are those of a file, by name. Their XML has no namespaces, which the readers do not look at.
type parts map[string]string

func (p parts) with(more parts) parts {
	maps.Copy(p, more)
	return p
}

func (p parts) zip(method uint16) []byte {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for _, name := range slices.Sorted(maps.Keys(p)) {
		part, _ := w.CreateHeader(&zip.FileHeader{Name: name, Method: method})
		_, _ = part.Write([]byte(p[name]))
	}
	_ = w.Close()
	return out.Bytes()
}

// related returns relationships, each given as "kind target". Their ids are r1, r2 and so on.
func related(all ...string) string {
	xml := "<Relationships>"
	for i, one := range all {
		kind, target, _ := strings.Cut(one, " ")
		mode := ""
		if strings.Contains(target, ":") {
			mode = "External"
		}
		xml += fmt.Sprintf(`<Relationship Id="r%d" Type="urn:x/%s" Target="%s" TargetMode="%s"/>`, i+1, kind, target, mode)
	}
	return xml + "</Relationships>"
}

func word(body string) parts {
	return parts{"_rels/.rels": related("officeDocument word/document.xml"), "word/document.xml": "<w:document><w:body>" + body +
		"</w:body></w:document>"}
}

// run returns a run of Word's, with properties.
func run(properties, text string) string {
	return "<w:r><w:rPr>" + properties + "</w:rPr><w:t>" + text + "</w:t></w:r>"
}

// para returns a paragraph of Word's, with properties.
func para(properties, text string) string {
	return "<w:p><w:pPr>" + properties + "</w:pPr>" + run("", text) + "</w:p>"
}

func workbook(sheet string) parts {
	return parts{
		"xl/workbook.xml":            `<workbook><sheets><sheet name="Cargo" r:id="r1"/></sheets></workbook>`,
		"xl/_rels/workbook.xml.rels": related("worksheet one.xml", "worksheet two.xml"),
		"xl/one.xml":                 "<worksheet>" + sheet + "</worksheet>",
	}
}

// sheetData returns rows whose cells are parted by commas.
func sheetData(rows ...string) string {
	var xml strings.Builder
	for _, row := range rows {
		xml.WriteString("<row>")
		for cell := range strings.SplitSeq(row, ",") {
			if strings.Trim(cell, "0123456789") == "" {
				xml.WriteString("<c><v>" + cell + "</v></c>")
			} else {
				xml.WriteString(`<c t="inlineStr"><is><t>` + cell + "</t></is></c>")
			}
		}
		xml.WriteString("</row>")
	}
	return "<sheetData>" + xml.String() + "</sheetData>"
}

func deck(shapes string) parts {
	return parts{
		"ppt/presentation.xml": `<p:presentation><p:sldIdLst><p:sldId id="9" r:id="r1"/></p:sldIdLst>` +
			`<p:sldSz cx="1000" cy="800"/></p:presentation>`,
		"ppt/_rels/presentation.xml.rels": related("slide one.xml", "slide two.xml"),
		"ppt/one.xml":                     slide("", shapes),
	}
}

func slide(attributes, shapes string) string {
	return "<p:sld " + attributes + "><p:cSld><p:spTree><p:nvGrpSpPr/>" + shapes + "</p:spTree></p:cSld></p:sld>"
}

// shape returns a shape of a slide. placeholder is the attributes of its p:ph, or "" for a text box.
func shape(placeholder, paragraphs string) string {
	if placeholder != "" {
		placeholder = "<p:ph " + placeholder + "/>"
	}
	return "<p:sp><p:nvSpPr><p:cNvPr/><p:nvPr>" + placeholder + "</p:nvPr></p:nvSpPr><p:txBody>" + paragraphs + "</p:txBody></p:sp>"
}

func line(properties, text string) string {
	return "<a:p>" + properties + "<a:r><a:t>" + text + "</a:t></a:r></a:p>"
}

func open(kind, styles, body string) parts {
	return parts{
		"mimetype": "application/vnd.oasis.opendocument." + kind,
		"content.xml": "<office:document-content><office:automatic-styles>" + styles + "</office:automatic-styles>" +
			"<office:body><office:" + kind + ">" + body + "</office:" + kind + "></office:body></office:document-content>",
	}
}

func book(head, body string) parts {
	return parts{
		"META-INF/container.xml": `<container><rootfiles><rootfile full-path="b/book.opf"/></rootfiles></container>`,
		"b/book.opf": `<package><metadata><dc:title>Tides</dc:title><dc:creator>A. Pilot</dc:creator><dc:date>2026-03-04</dc:date>` +
			`</metadata>` +
			`<manifest><item id="2" href="text/last%20one.xhtml"/><item id="1" href="text/first.xhtml"/>` +
			`<item href="toc.ncx" media-type="application/x-dtbncx+xml"/></manifest>` +
			`<spine><itemref idref="1"/><itemref idref="2"/></spine></package>`,
		"b/text/first.xhtml":    `<?xml version="1.0"?><html><head>` + head + "</head><body>" + body + "</body></html>",
		"b/text/last one.xhtml": "<html><body>The end.</body></html>",
	}
}

func options() Options {
	return Options{URL: "https://example.com/files/report", Links: true, MaxUnpacked: 32 << 20}
}

func convert(t testing.TB, data []byte) *document.Document {
	t.Helper()
	doc, err := Convert(t.Context(), data, options())
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

// sample is a file and its Markdown. Each word of it that a reader would not see is "SECRET".
type sample struct {
	name string
	file parts
	want string
}

func check(t *testing.T, samples []sample) {
	for _, s := range samples {
		t.Run(s.name, func(t *testing.T) {
			doc := convert(t, s.file.zip(zip.Store))
			if doc.Markdown != s.want {
				t.Errorf("got\n%s\nwant\n%s", doc.Markdown, s.want)
			}
			secrets := strings.Count(strings.Join(slices.Collect(maps.Values(s.file)), ""), "SECRET")
			if want := secrets * len("SECRET"); doc.HiddenChars != want {
				t.Errorf("counted %d hidden characters, want %d", doc.HiddenChars, want)
			}
		})
	}
}
