package main

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/simplifiedchinese"
)

// The inputs below are made of any number of parts, each of about 500 bytes.

var vocabulary = strings.Fields(`the a of and to in is that for with as on by it from harbour gauge tide reading
	station record engineer survey wall measured shows spring lower quay planned council figures height
	calibrated autumn sluice motor current pressure storm surge forecast channel dredging pilot vessel`)

// repeated joins parts, giving each its number and a seeded sentence maker.
func repeated(parts int, part func(n int, sentence func() string) string) string {
	random := rand.New(rand.NewPCG(1, 1))
	sentence := func() string {
		words := []string{"The"}
		for range 14 {
			words = append(words, vocabulary[random.IntN(len(vocabulary))])
		}
		return strings.Join(words, " ") + "."
	}
	var text strings.Builder
	for n := range parts {
		text.WriteString(part(n, sentence))
	}
	return text.String()
}

func htmlPage(inner string) string {
	return `<!doctype html><title>Tides</title><nav><a href="/">Home</a></nav><main><h1>Tides</h1>` + inner + `</main>`
}

func manual(parts int) document {
	return document{contentType: "text/html; charset=utf-8", body: []byte(htmlPage(repeated(parts, func(n int, s func() string) string {
		return fmt.Sprintf(`<h2 id="s%d">Station %[1]d</h2><p>%s %s <a href="/s/%[1]d">More</a></p><ul><li>%[4]s</li></ul><pre>read --station %[1]d</pre><p class="note">%[5]s</p>`, n, s(), s(), s(), s())
	})))}
}

func chinese(parts int) document {
	page := htmlPage(repeated(parts, func(n int, _ func() string) string {
		return fmt.Sprintf("<h2>第%d站</h2><p>%s</p>", n, strings.Repeat("港口每小时记录一次水位，并把结果送交工程师核对。", 10))
	}))
	return document{contentType: "text/html; charset=gbk", body: must(simplifiedchinese.GBK.NewEncoder().Bytes([]byte(page)))}
}

func app(parts int) document {
	return document{contentType: "text/html", body: fmt.Appendf(nil, `<!doctype html><div id="root"></div><script>root.innerHTML = %q</script>`, manual(parts).body)}
}

// records returns a maker of documents in which format takes a number and four sentences.
func records(contentType, before, format, after string) func(int) document {
	return func(parts int) document {
		return document{contentType: contentType, body: []byte(before + repeated(parts, func(n int, s func() string) string {
			return fmt.Sprintf(format, n, s(), s(), s(), s())
		}) + after)}
	}
}

func packed(encoding string) func(int) document {
	return func(parts int) document {
		var body bytes.Buffer
		var packer io.WriteCloser
		switch encoding {
		case "gzip":
			packer = gzip.NewWriter(&body)
		case "deflate":
			packer = zlib.NewWriter(&body)
		case "br":
			packer = brotli.NewWriter(&body)
		default:
			packer = must(zstd.NewWriter(&body))
		}
		d := manual(parts)
		must(packer.Write(d.body))
		check(packer.Close())
		d.encoding, d.body = encoding, body.Bytes()
		return d
	}
}

// report returns a PDF with a page for every 20 parts.
func report(parts int) document {
	pages := max(parts/20, 1)
	objects := []string{"<</Type/Catalog/Pages 2 0 R>>", "", "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>"}
	kids := ""
	for range pages {
		text := "BT /F 10 Tf 14 TL 50 750 Td " + repeated(48, func(_ int, s func() string) string { return "(" + s() + ")'" }) + " ET"
		kids += fmt.Sprintf("%d 0 R ", len(objects)+1)
		objects = append(objects,
			fmt.Sprintf("<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources<</Font<</F 3 0 R>>>>/Contents %d 0 R>>", len(objects)+2),
			fmt.Sprintf("<</Length %d>>\nstream\n%s\nendstream", len(text), text))
	}
	objects[1] = fmt.Sprintf("<</Type/Pages/Count %d/Kids[%s]>>", pages, kids)
	file, index := []byte("%PDF-1.4\n"), ""
	for i, object := range objects {
		index += fmt.Sprintf("%010d 00000 n \n", len(file))
		file = fmt.Appendf(file, "%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	return document{contentType: "application/pdf", body: fmt.Appendf(file,
		"xref\n0 %d\n0000000000 65535 f \n%strailer<</Size %[1]d/Root 1 0 R>>\nstartxref\n%[3]d\n%%%%EOF\n", len(objects)+1, index, len(file))}
}
