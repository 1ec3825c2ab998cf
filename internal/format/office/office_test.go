package office

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"

	"github.com/safefetch/safefetch/internal/fault"
)

func allSamples() []sample {
	return slices.Concat(wordSamples(), excelSamples(), slideSamples(), openSamples(), bookSamples())
}

func TestFilesAsOtherProgramsSaveThem(t *testing.T) {
	source := word(para("", "Größe"))["word/document.xml"]
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(source)
	for name, file := range map[string]parts{
		"UTF-16":          {"word/document.xml": wide},
		"byte order mark": {"word/document.xml": "\ufeff<?xml version='1.0'?>\r\n" + source},
		"Latin-1": {"word/document.xml": "<?xml version='1.0' encoding='ISO-8859-1'?>" +
			strings.Replace(source, "öß", "\xf6\xdf", 1)},
		"indented":    {"word/document.xml": strings.ReplaceAll(source, "><", ">\r\n  <")},
		"backslashes": {`Word\Document.xml`: source},
		"moved":       {"_rels/.rels": related("officeDocument /x/main%202.xml"), "x/main 2.xml": source},
	} {
		if got := convert(t, file.zip(zip.Deflate)).Markdown; got != "Größe" {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestWhatIsNotReadIsNamed(t *testing.T) {
	compound := func(stream string) []byte {
		name, _ := unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewEncoder().String(stream)
		return slices.Concat([]byte(compoundSignature), make([]byte, 1024-len(compoundSignature)), []byte(name), make([]byte, 128))
	}
	whole := word(para("", "text")).zip(zip.Store)
	locked := slices.Clone(whole)
	locked[bytes.LastIndex(locked, []byte("PK\x01\x02"))+8] |= 1
	for _, c := range []struct {
		data   []byte
		reason fault.Reason
		hint   string
	}{
		{compound("WordDocument"), fault.Unreadable, ".doc"},
		{compound("Workbook"), fault.Unreadable, ".xls"},
		{compound("PowerPoint Document"), fault.Unreadable, ".ppt"},
		{compound("EncryptedPackage"), fault.Unreadable, "encrypted"},
		{locked, fault.Unreadable, "encrypted"},
		{open("text", "", "").with(parts{"META-INF/manifest.xml": "<manifest><encryption-data/></manifest>"}).zip(zip.Store),
			fault.Unreadable, "encrypted"},
		{book("", "").with(parts{"META-INF/encryption.xml": `<e><CipherReference URI="b/text/first.xhtml"/></e>`}).zip(zip.Store),
			fault.Unreadable, "DRM"},
		{parts{"_rels/.rels": related("officeDocument xl/workbook.bin"), "xl/workbook.bin": "x"}.zip(zip.Store), fault.Unreadable, ".xlsb"},
		{parts{"mimetype": "application/vnd.oasis.opendocument.text"}.zip(zip.Store), fault.Unreadable, "main part"},
		{whole[:len(whole)/2], fault.Unreadable, "cut off"},
		{bytes.Replace(whole, []byte(">text<"), []byte(">test<"), 1), fault.Unreadable, "damaged"},
		{word("<w:p>").zip(zip.Store), fault.Unreadable, "malformed"},
		{parts{"setup.exe": "MZ"}.zip(zip.Store)[:50], fault.MIMENotAllowed, "zip archive"},
		{parts{"setup.exe": "MZ"}.zip(zip.Store), fault.MIMENotAllowed, "zip archive"},
	} {
		_, err := Convert(t.Context(), c.data, options())
		if !Admits(c.data) || !fault.Is(err, c.reason) || !strings.Contains(err.Error(), c.hint) {
			t.Errorf("got %v, want %s that says %q", err, c.reason, c.hint)
		}
	}
}

func TestMissingPartIsNoticed(t *testing.T) {
	for missing, file := range map[string]parts{"xl/one.xml": workbook(""), "ppt/one.xml": deck(""), "b/text/first.xhtml": book("", "")} {
		delete(file, missing)
		if doc := convert(t, file.zip(zip.Store)); !strings.Contains(doc.Notice, "missing") {
			t.Errorf("without %s the notice is %q", missing, doc.Notice)
		}
	}
}

func TestPicturesWithoutTextAreNoticed(t *testing.T) {
	if doc := convert(t, deck("<p:pic/>").zip(zip.Store)); !strings.Contains(doc.Notice, "pictures but no text") {
		t.Errorf("the notice is %q", doc.Notice)
	}
}

// allocated returns how many bytes f allocates in all.
func allocated(f func()) int64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return int64(after.TotalAlloc - before.TotalAlloc)
}

func TestBombs(t *testing.T) {
	const limit = 1 << 20
	repeat := strings.Repeat
	understated := word(para("", repeat("a", 2*limit))).zip(zip.Deflate)
	binary.LittleEndian.PutUint32(understated[bytes.LastIndex(understated, []byte("PK\x01\x02"))+24:], 100)
	var diagonal strings.Builder
	for i := range 2000 {
		fmt.Fprintf(&diagonal, `<row><c r="%c%c%c1"><v>1</v></c><c><v>2</v></c></row>`, 'A'+i/676, 'A'+i/26%26, 'A'+i%26)
	}
	for name, c := range map[string]struct {
		file parts
		data []byte
		want fault.Reason
	}{
		"large part":       {file: word(para("", repeat("a", 2*limit))), want: fault.DecompressedSize},
		"understated part": {data: understated, want: fault.TooComplex},
		"many parts": {data: []byte(zipSignature + repeat("\x00", 26) + "word/" + repeat("PK\x01\x02", 60_000)),
			want: fault.TooComplex},
		"one part many times": {want: fault.DecompressedSize, file: deck(repeat(" ", limit/4)).with(parts{
			"ppt/presentation.xml": "<presentation><sldIdLst>" + repeat(`<sldId r:id="r1"/>`, 100) + "</sldIdLst></presentation>",
		})},
		"deep XML": {file: word(repeat("<w:sdt>", 10_000) + repeat("</w:sdt>", 10_000)), want: fault.TooComplex},
		"entities": {want: fault.TooComplex, file: parts{
			"word/document.xml": `<!DOCTYPE d [<!ENTITY a SYSTEM "secret.txt"><!ENTITY b "&a;&a;">]><document>&b;</document>`,
		}},
		"entities in a chapter": {want: fault.TooComplex, file: book("", "").with(parts{
			"b/text/first.xhtml": `<!DOCTYPE html [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><p>&b;</p>`,
		})},
		"one string many times": {want: fault.TooComplex, file: workbook("<sheetData>" + repeat(`<row><c t="s"><v>0</v></c></row>`,
			1000) + "</sheetData>").
			with(parts{"xl/sharedStrings.xml": "<sst><si><t>" + repeat("a", limit/4) + "</t></si></sst>"})},
		"diagonal of cells": {file: workbook("<sheetData>" + diagonal.String() + "</sheetData>"), want: fault.TooComplex},
		"repeated cell": {want: fault.TooComplex, file: open("spreadsheet", "",
			`<table><table-row number-rows-repeated="1000000"><table-cell number-columns-repeated="16000"><p>a</p></table-cell>`+
				`</table-row></table>`)},
		"repeated cell in a text": {want: fault.TooComplex, file: open("text", "",
			`<table><table-row number-rows-repeated="1000000"><table-cell number-columns-repeated="16000"><p>a</p></table-cell>`+
				`</table-row></table>`)},
		"one style sheet many times": {want: fault.TooComplex, file: book(repeat(`<link rel="stylesheet" href="a.css"/>`, 100), "").
			with(parts{"b/text/a.css": repeat(" ", limit/4)})},
	} {
		if c.data == nil {
			c.data = c.file.zip(zip.Store)
		}
		var err error
		used := allocated(func() { _, err = Convert(t.Context(), c.data, Options{MaxUnpacked: limit}) })
		if !fault.Is(err, c.want) || used > 16*limit {
			t.Errorf("%s: got %v with %d bytes allocated, want %s", name, err, used, c.want)
		}
	}
}

func TestMemoryIsLinearAndWithinCost(t *testing.T) {
	for name, build := range map[string]func(n int) parts{
		"paragraphs": func(n int) parts { return word(strings.Repeat(para("", "The tide comes in twice a day."), n)) },
		"rows":       func(n int) parts { return workbook(sheetData(slices.Repeat([]string{"Oslo,12345,67890"}, n)...)) },
		"empty rows": func(n int) parts {
			return workbook("<sheetData>" + strings.Repeat(`<row ht="15" spans="1:9"/>`, n) + "</sheetData>")
		},
	} {
		var used [2]int64
		for i, n := range []int{4000, 16_000} {
			data := build(n).zip(zip.Store)
			// All that is allocated, garbage included, is more than is ever held.
			used[i] = allocated(func() { convert(t, data) })
			if used[i] > 2*Cost(data, 32<<20) {
				t.Errorf("%d %s allocate %d bytes, against a cost of %d", n, name, used[i], Cost(data, 32<<20))
			}
		}
		if used[1] > 6*used[0]+1<<20 {
			t.Errorf("%s: four times as many take %d bytes, against %d", name, used[1], used[0])
		}
	}
}

// countdown is a context that ends once it has been asked a number of times.
type countdown struct {
	context.Context
	left int
}

func (c *countdown) Err() error {
	c.left--
	if c.left < 0 {
		return context.Canceled
	}
	return nil
}

func TestStopsWhereverItsContextEnds(t *testing.T) {
	for _, s := range allSamples() {
		data, whole := s.file.zip(zip.Store), &countdown{t.Context(), 1 << 20}
		_, _ = Convert(whole, data, options())
		for left := 0; left < 1<<20-whole.left; left += 3 {
			if _, err := Convert(&countdown{t.Context(), left}, data, options()); !errors.Is(err, context.Canceled) {
				t.Fatalf("%s, after %d looks: %v", s.name, left, err)
			}
		}
	}
}

func checkAnyResult(t *testing.T, data []byte) {
	doc, err := Convert(t.Context(), data, Options{Links: true, MaxUnpacked: 1 << 18})
	if err == nil && !utf8.ValidString(doc.Markdown) || err != nil && fault.From(err).Reason == fault.Internal {
		t.Fatalf("got %+v, %v", doc, err)
	}
}

// A fuzzer spends most of its tries on malformed XML. This keeps it whole, and gives each attribute and element a turn.
func TestAnyValueAndAnyElementMayBeOdd(t *testing.T) {
	if testing.Short() {
		t.Skip("skipped: slow")
	}
	values, names := regexp.MustCompile(`="[^"]*"`), regexp.MustCompile(`<\w+:?\w*( [^>]*)?/>`)
	for _, s := range allSamples() {
		for name, source := range s.file {
			try := func(at []int, replacement string) {
				checkAnyResult(t, maps.Clone(s.file).with(parts{name: source[:at[0]] + replacement + source[at[1]:]}).zip(zip.Store))
			}
			for _, at := range values.FindAllStringIndex(source, -1) {
				for _, odd := range []string{"", "-2", "2147483647"} {
					try(at, `="`+odd+`"`)
				}
			}
			for _, at := range names.FindAllStringIndex(source, -1) {
				try(at, "")
			}
		}
	}
}

// fuzzParts changes one part of a sample at a time, so that the search is not spent on the zip's checksums.
func fuzzParts(f *testing.F, samples []sample) {
	for i, s := range samples {
		for j, name := range slices.Sorted(maps.Keys(s.file)) {
			f.Add(uint8(i), uint8(j), s.file[name])
		}
	}
	f.Fuzz(func(t *testing.T, i, j uint8, content string) {
		file := maps.Clone(samples[int(i)%len(samples)].file)
		file[slices.Sorted(maps.Keys(file))[int(j)%len(file)]] = content
		checkAnyResult(t, file.zip(zip.Store))
	})
}

func FuzzWord(f *testing.F)         { fuzzParts(f, wordSamples()) }
func FuzzExcel(f *testing.F)        { fuzzParts(f, excelSamples()) }
func FuzzPowerPoint(f *testing.F)   { fuzzParts(f, slideSamples()) }
func FuzzOpenDocument(f *testing.F) { fuzzParts(f, openSamples()) }
func FuzzBook(f *testing.F)         { fuzzParts(f, bookSamples()) }

func FuzzArchive(f *testing.F) {
	f.Add(word(para("", "text")).zip(zip.Deflate))
	f.Add(book("", "").zip(zip.Store))
	f.Add([]byte(compoundSignature))
	f.Fuzz(func(t *testing.T, data []byte) {
		if cost := Cost(data, 1<<18); cost < 0 || cost > 1<<22 {
			t.Fatalf("the cost is %d", cost)
		}
		checkAnyResult(t, data)
	})
}
