package pdf

import (
	"bytes"
	"compress/gzip"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/text/unicode/norm"

	"github.com/safefetch/safefetch/internal/testkit"
)

// manual is a PDF that a Debian package installs.
type manual struct{ debianPackage, path string }

var manuals = []manual{
	{"r-doc-pdf", "/usr/share/R/doc/manual/R-data.pdf"},                                  // pdfTeX, with an index in two columns
	{"bash-doc", "/usr/share/doc/bash/bash.pdf"},                                         // groff and Ghostscript
	{"debian-reference-zh-cn", "/usr/share/debian-reference/debian-reference.zh-cn.pdf"}, // XeTeX, in Chinese, with many tables
	{"debian-refcard", "/usr/share/doc/debian-refcard/refcard-ja-a4.pdf.gz"},             // Japanese, in three columns
}

// read takes the file from the system, or from packages unpacked in SAFEFETCH_MANUALS.
func (m manual) read(t testing.TB) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(os.Getenv("SAFEFETCH_MANUALS"), m.path))
	if err != nil {
		testkit.Missing(t, "the Debian package "+m.debianPackage)
	}
	if !strings.HasSuffix(m.path, ".gz") {
		return data
	}
	unzipped, err := gzip.NewReader(bytes.NewReader(data))
	if err == nil {
		data, err = io.ReadAll(unzipped)
	}
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestManualsAgreeWithPdftotext(t *testing.T) {
	if testing.Short() {
		t.Skip("reads 350 pages")
	}
	for _, m := range manuals {
		t.Run(m.debianPackage, func(t *testing.T) {
			data := m.read(t)
			pdftotext := exec.Command(testkit.Program(t, "pdftotext"), "-", "-")
			pdftotext.Stdin = bytes.NewReader(data)
			theirs, err := pdftotext.Output()
			if err != nil {
				t.Fatal(err)
			}
			doc, err := reader.ConvertWithoutLinks(t.Context(), data)
			if err != nil {
				t.Fatal(err)
			}
			ours := regexp.MustCompile(`(?m)^\[(Page|Picture)\b.*\]$`).ReplaceAllString(doc.Markdown, "")
			got, want := words(ours), words(string(theirs))
			// Pairs of neighbors check the order too.
			single, pairs := f1(got, want, 1), f1(got, want, 2)
			t.Logf("F1 of words %.3f, of pairs %.3f", single, pairs)
			if single < 0.95 || pairs < 0.9 {
				t.Error("want at least 0.95 and 0.9")
			}
		})
	}
}

// Chromium places each glyph by itself, and spells clusters with ActualText.
func TestAPagePrintedByChromium(t *testing.T) {
	want := []string{
		"שלום עולם, זהו מסמך (ראשון) משנת 2024 עם Linux Kernel 6.1 בתוכו.",
		"السلام عليكم، لا يوجد سوى 125 كتابًا في المكتبة الأولى.",
		"Here " + strings.Repeat("the office staff flows from one column into the next, and ", 14) + "stops.",
	}
	html := `<p dir=rtl>` + want[0] + `<p dir=rtl>` + want[1] +
		`<p style="columns:2;text-align:justify">` + want[2] + `<p style="color:white">unseen`
	if got := printed(t, html); got != strings.Join(want, "\n\n") {
		t.Error(got)
	}
}

// Nothing but its tags shows this page's heading, items and merged cell, or what its picture is.
func TestATaggedPage(t *testing.T) {
	const dot = "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg'%3E%3Ccircle cx='100' cy='100' r='99'/%3E%3C/svg%3E"
	got := printed(t, `<h2 style="font:inherit">Parts</h2><ul><li>Bolts<li>Nuts</ul>
		<table cellpadding=9><tr><th>Kind<th>Part<th>Count<tr><td rowspan=2>Steel<td>Bolt<td>1<tr><td>Nut<td>2<tr><td>Brass<td><td>3</table>
		<img width=200 height=200 alt="A [black] disc" src="`+dot+`">`)
	const want = "## Parts\n\n- Bolts\n- Nuts\n\n| Kind | Part | Count |\n| --- | --- | --- |\n" +
		"| Steel | Bolt | 1 |\n| Steel | Nut | 2 |\n| Brass | | 3 |\n\n[Picture: A (black) disc]"
	if got != want {
		t.Error(got)
	}
}

// printed returns the Markdown of a page of HTML that Chromium has printed.
func printed(t *testing.T, html string) string {
	t.Helper()
	if testing.Short() {
		t.Skip("starts Chromium")
	}
	dir := t.TempDir()
	page, file := filepath.Join(dir, "page.html"), filepath.Join(dir, "page.pdf")
	if err := os.WriteFile(page, []byte(`<meta charset=utf-8><body style="font-family:DejaVu Sans">`+html), 0o600); err != nil {
		t.Fatal(err)
	}
	flags := []string{
		"--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND", "--user-data-dir=" + dir,
		"--no-pdf-header-footer", "--print-to-pdf=" + file, page,
	}
	if os.Geteuid() == 0 {
		flags = append(flags, "--no-sandbox")
	}
	if out, err := exec.CommandContext(t.Context(), testkit.Program(t, "chromium-headless-shell"), flags...).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	return strings.TrimSpace(strings.TrimPrefix(convert(t, data).Markdown, marker(1)))
}

// words takes each Chinese or Japanese character for a word.
func words(text string) []string {
	const unspaced = `\x{2e80}-\x{9fff}`
	return regexp.MustCompile(`[`+unspaced+`]|[^\pP\pS\pZ\pC`+unspaced+`]+`).FindAllString(strings.ToLower(norm.NFKC.String(text)), -1)
}

// f1 compares the runs of n words in two texts.
func f1(got, want []string, n int) float64 {
	wanted := map[string]int{}
	for i := n; i <= len(want); i++ {
		wanted[strings.Join(want[i-n:i], " ")]++
	}
	shared := 0
	for i := n; i <= len(got); i++ {
		if run := strings.Join(got[i-n:i], " "); wanted[run] > 0 {
			wanted[run]--
			shared++
		}
	}
	return 2 * float64(shared) / float64(len(got)+len(want))
}

// BenchmarkManuals reports the time for a page. Long documents use several cores,
// so run it with -cpu 1 for the cost in CPU.
func BenchmarkManuals(b *testing.B) {
	for _, m := range append(manuals, manual{"r-doc-pdf", "/usr/share/R/doc/manual/fullrefman.pdf"}) {
		b.Run(filepath.Base(m.path), func(b *testing.B) {
			data, count := m.read(b), 0
			convert(b, hello())
			for b.Loop() {
				count += len(convert(b, data).Anchors)
			}
			b.ReportMetric(b.Elapsed().Seconds()*1000/float64(count), "ms/page")
		})
	}
}

// BenchmarkStart measures a new reader's first document, with PDFium compiled and cached.
func BenchmarkStart(b *testing.B) {
	data := hello()
	convert(b, data)
	for b.Loop() {
		r := New(Options{CacheDir: cacheDir})
		if _, err := r.Convert(b.Context(), data); err != nil {
			b.Fatal(err)
		}
		r.Close()
	}
}

// BenchmarkSamples reports the time for each one-page PDF in the folder that SAFEFETCH_PDFS names.
func BenchmarkSamples(b *testing.B) {
	names, _ := filepath.Glob(filepath.Join(os.Getenv("SAFEFETCH_PDFS"), "*.pdf"))
	if len(names) == 0 {
		b.Skip("SAFEFETCH_PDFS names no folder of PDFs")
	}
	var files [][]byte
	for _, name := range names {
		data, err := os.ReadFile(name)
		if err != nil {
			b.Fatal(err)
		}
		files = append(files, data)
	}
	convert(b, hello())
	for b.Loop() {
		for _, data := range files {
			convert(b, data)
		}
	}
	b.ReportMetric(b.Elapsed().Seconds()*1000/float64(b.N*len(files)), "ms/file")
}
