package made

import (
	"archive/zip"
	"bytes"
	"fmt"
	"image"
	"image/png"
	"math"
	"slices"
)

const (
	anyBytes      = "application/octet-stream"
	officeSchemas = "http://schemas.openxmlformats.org/"
	relationTypes = officeSchemas + "officeDocument/2006/relationships"
)

// archive takes each member's name and then its text.
func archive(members ...string) File {
	var file bytes.Buffer
	packer := zip.NewWriter(&file)
	for member := range slices.Chunk(members, 2) {
		must(must(packer.Create(member[0])).Write([]byte(member[1])))
	}
	must(0, packer.Close())
	return File{ContentType: anyBytes, Body: file.Bytes()}
}

func relationship(kind, target string) string {
	return fmt.Sprintf(`<Relationships xmlns="%spackage/2006/relationships"><Relationship Id="r1" Type="%s/%s" Target="%s"/>`+
		`</Relationships>`,
		officeSchemas, relationTypes, kind, target)
}

func body(before, format, after string, parts int) string {
	return string(records("", before, format, after)(parts).Body)
}

// DOCX has a heading and two paragraphs for each part.
func DOCX(parts int) File {
	const section = `<w:p><w:pPr><w:outlineLvl w:val="1"/></w:pPr><w:r><w:t>Station %d</w:t></w:r></w:p>` +
		`<w:p><w:r><w:t>%s %s</w:t></w:r></w:p><w:p><w:r><w:rPr><w:b/></w:rPr><w:t>%s</w:t></w:r><w:r><w:t>%s</w:t></w:r></w:p>`
	return archive("[Content_Types].xml", "<Types/>", "_rels/.rels", relationship("officeDocument", "word/document.xml"),
		"word/document.xml", body(`<w:document xmlns:w="`+officeSchemas+`wordprocessingml/2006/main"><w:body>`,
			section, "</w:body></w:document>", parts))
}

// XLSX has a row for each part.
func XLSX(parts int) File {
	const namespace = `xmlns="` + officeSchemas + `spreadsheetml/2006/main"`
	const cell = `<c t="inlineStr"><is><t>%s</t></is></c>`
	return archive("[Content_Types].xml", "<Types/>", "_rels/.rels", relationship("officeDocument", "xl/workbook.xml"),
		"xl/workbook.xml",
		`<workbook `+namespace+` xmlns:r="`+relationTypes+`"><sheets><sheet name="Tides" r:id="r1"/></sheets></workbook>`,
		"xl/_rels/workbook.xml.rels", relationship("worksheet", "sheet.xml"),
		"xl/sheet.xml", body(`<worksheet `+namespace+`><sheetData>`, "<row><c><v>%d</v></c>"+cell+cell+cell+cell+"</row>",
			"</sheetData></worksheet>", parts))
}

// PPTX has one slide, with a text box for each part.
func PPTX(parts int) File {
	const namespaces = `xmlns:p="` + officeSchemas + `presentationml/2006/main" xmlns:a="` +
		officeSchemas + `drawingml/2006/main" xmlns:r="` + relationTypes + `"`
	const box = `<p:sp><p:txBody><a:p><a:r><a:t>%d %s %s</a:t></a:r></a:p><a:p><a:r><a:t>%s %s</a:t></a:r></a:p></p:txBody></p:sp>`
	return archive("[Content_Types].xml", "<Types/>", "_rels/.rels", relationship("officeDocument", "ppt/presentation.xml"),
		"ppt/presentation.xml", `<p:presentation `+namespaces+`><p:sldIdLst><p:sldId r:id="r1"/></p:sldIdLst></p:presentation>`,
		"ppt/_rels/presentation.xml.rels", relationship("slide", "slide.xml"),
		"ppt/slide.xml", body(`<p:sld `+namespaces+`><p:cSld><p:spTree>`, box, "</p:spTree></p:cSld></p:sld>", parts))
}

// ODT has a heading and two paragraphs for each part.
func ODT(parts int) File {
	const schemas = "urn:oasis:names:tc:opendocument:xmlns:"
	const start = `<office:document-content xmlns:office="` + schemas + `office:1.0" xmlns:text="` +
		schemas + `text:1.0"><office:body><office:text>`
	const section = `<text:h text:outline-level="2">Station %d</text:h><text:p>%s %s</text:p><text:p>%s %s</text:p>`
	return archive("mimetype", "application/vnd.oasis.opendocument.text",
		"content.xml", body(start, section, "</office:text></office:body></office:document-content>", parts))
}

// EPUB has a [Manual] as its one chapter.
func EPUB(parts int) File {
	return archive("mimetype", "application/epub+zip",
		"META-INF/container.xml",
		`<container xmlns="urn:oasis:names:tc:opendocument:xmlns:container"><rootfiles><rootfile full-path="book.opf"/>`+
			`</rootfiles></container>`,
		"book.opf", `<package xmlns="http://www.idpf.org/2007/opf"><manifest><item id="a" href="a.xhtml" `+
			`media-type="application/xhtml+xml"/></manifest>`+
			`<spine><itemref idref="a"/></spine></package>`,
		"a.xhtml", string(Manual(parts).Body))
}

// PNG is a square with 500 pixels for each part.
func PNG(parts int) File {
	side := int(math.Sqrt(500 * float64(parts)))
	picture := image.NewGray(image.Rect(0, 0, side, side))
	for i := range picture.Pix {
		picture.Pix[i] = byte(i % side * (i / side) / 64)
	}
	var file bytes.Buffer
	must(0, png.Encode(&file, picture))
	return File{ContentType: "image/png", Body: file.Bytes()}
}
