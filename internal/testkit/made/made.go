// Package made generates documents of any size, for tests and benchmarks. Each has
// a given number of parts, of about 500 bytes of text.
package made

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

// File is a document as a site would send it.
type File struct {
	ContentType, Encoding string
	Body                  []byte
}

// must is for writes to memory, which cannot fail.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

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

// Manual is a page of many short sections.
func Manual(parts int) File {
	return File{ContentType: "text/html; charset=utf-8", Body: []byte(htmlPage(repeated(parts, func(n int, s func() string) string {
		return fmt.Sprintf(`<h2 id="s%d">Station %[1]d</h2><p>%s %s <a href="/s/%[1]d">More</a></p><ul><li>%[4]s</li></ul>`+
			`<pre>read --station %[1]d</pre><p class="note">%[5]s</p>`, n, s(), s(), s(), s())
	})))}
}

// Chinese is a page in GBK.
func Chinese(parts int) File {
	page := htmlPage(repeated(parts, func(n int, _ func() string) string {
		return fmt.Sprintf("<h2>第%d站</h2><p>%s</p>", n, strings.Repeat("港口每小时记录一次水位，并把结果送交工程师核对。", 10))
	}))
	return File{ContentType: "text/html; charset=gbk", Body: must(simplifiedchinese.GBK.NewEncoder().Bytes([]byte(page)))}
}

// App is a shell whose script draws a [Manual].
func App(parts int) File {
	return File{ContentType: "text/html",
		Body: fmt.Appendf(nil, `<!doctype html><div id="root"></div><script>root.innerHTML = %q</script>`, Manual(parts).Body)}
}

// Text is plain paragraphs.
func Text(parts int) File { return records("text/plain", "", "%d. %s\n%s\n\n%s %s\n\n", "")(parts) }

// Markdown has a comment in each section.
func Markdown(parts int) File {
	return records("text/markdown", "", "## Station %d\n\n%s %s\n\n<!-- %s -->\n\n- %s\n\n", "")(parts)
}

// JSON is one array of records.
func JSON(parts int) File {
	return records("application/json", "[", `{"id":%d,"a":%q,"b":[%q,%q],"c":{"d":%q}},`, "null]")(parts)
}

// CSV has a header and a record for each part.
func CSV(parts int) File { return records("text/csv", "id,a,b,c,d\n", "%d,%q,%s,%s,%s\n", "")(parts) }

// XML is no feed.
func XML(parts int) File {
	return records("application/xml", "<stations>", `<station id="%d"><a>%s</a><b>%s</b><c>%s %s</c></station>`, "</stations>")(parts)
}

// RSS has HTML in each entry.
func RSS(parts int) File {
	const item = "<item><link>https://site.test/%d</link><title>%s</title><description>&lt;p&gt;%s %s %s&lt;/p&gt;</description></item>"
	return records("application/rss+xml", `<rss version="2.0"><channel><title>Tides</title>`, item, "</channel></rss>")(parts)
}

// Notebook has a cell of prose and a cell of code for each part.
func Notebook(parts int) File {
	const cells = `{"cell_type":"markdown","source":["## Station %d\n","%s %s"]},` +
		`{"cell_type":"code","source":["print('%s')"],"outputs":[{"output_type":"stream","name":"stdout","text":["%s"]}]},`
	return records("application/json", `{"cells":[`, cells, `{"cell_type":"raw","source":[]}],"metadata":{},"nbformat":4}`)(parts)
}

// SVG is a drawing with labels.
func SVG(parts int) File {
	const labels = `<g><text y="%d">%s %s</text><text>%s %s</text></g>`
	return records("image/svg+xml", `<svg xmlns="http://www.w3.org/2000/svg">`, labels, "</svg>")(parts)
}

// records returns a maker of documents in which format takes a number and four sentences.
func records(contentType, before, format, after string) func(int) File {
	return func(parts int) File {
		return File{ContentType: contentType, Body: []byte(before + repeated(parts, func(n int, s func() string) string {
			return fmt.Sprintf(format, n, s(), s(), s(), s())
		}) + after)}
	}
}

// Packed returns a maker of a [Manual] in a content encoding.
func Packed(encoding string) func(int) File {
	return func(parts int) File {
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
		d := Manual(parts)
		must(packer.Write(d.Body))
		must(0, packer.Close())
		d.Encoding, d.Body = encoding, body.Bytes()
		return d
	}
}

// PDF returns one with a page for every 20 parts.
func PDF(parts int) File {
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
	return File{ContentType: "application/pdf", Body: fmt.Appendf(file,
		"xref\n0 %d\n0000000000 65535 f \n%strailer<</Size %[1]d/Root 1 0 R>>\n"+
			"startxref\n%[3]d\n%%%%EOF\n", len(objects)+1, index, len(file))}
}
