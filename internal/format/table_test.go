package format

import (
	"reflect"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/safefetch/safefetch/internal/capacity"
	"github.com/safefetch/safefetch/internal/format/media"
	"github.com/safefetch/safefetch/internal/resource"
	"github.com/safefetch/safefetch/internal/testkit/made"
)

func (r row) String() string {
	name := runtime.FuncForPC(reflect.ValueOf(r.convert).Pointer()).Name()
	return name[strings.LastIndexByte(name, '.')+1:]
}

func inputOf(file made.File, view View) input {
	in := identify(resource.Resource{Data: file.Body, ContentType: file.ContentType})
	in.View, in.converter = view, &Converter{Room: capacity.NewRoom(), MaxUnpacked: 32 << 20}
	return in
}

func readerOf(in input) string {
	if in.file != nil {
		return in.file.String()
	}
	in.text = media.Decode(in.Data, in.ContentType, in.kind)
	return in.confirmedRow().String()
}

func inUTF16(file made.File) made.File {
	file.Body, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(file.Body)
	return file
}

func TestEveryRowHasAGenerator(t *testing.T) {
	isReached := map[string]bool{}
	for _, f := range made.Formats {
		for _, view := range []View{Main, Raw} {
			isReached[readerOf(inputOf(f.Make(1), view))] = true
		}
	}
	for _, r := range append(files(), texts()...) {
		if !isReached[r.String()] {
			t.Errorf("no document of made.Formats is read by %s", r)
		}
	}
}

func TestContentIsConfirmedOnceDecoded(t *testing.T) {
	for want, file := range map[string]made.File{
		"convertNotebook": inUTF16(made.Notebook(9)),
		"convertSVG":      inUTF16(made.SVG(9)),
		"convertXML":      inUTF16(made.XML(9)),
		"convertText":     {ContentType: "application/json", Body: []byte(`{"field": "nbformat"}`)},
		"convertPage":     {ContentType: "text/html", Body: []byte(`<svg></svg><p>A page with an icon`)},
	} {
		if got := readerOf(inputOf(file, Main)); got != want {
			t.Errorf("%.40q is read by %s, want %s", file.Body, got, want)
		}
	}
}

func TestLittleMemoryIsTakenBeforeThereIsRoom(t *testing.T) {
	const parts, mostBytes = 4000, 64 << 10
	for name, file := range map[string]made.File{
		"notebook": made.Notebook(parts), "UTF-16": inUTF16(made.Notebook(parts)), "DOCX": made.DOCX(parts),
	} {
		in := inputOf(file, Main)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		r, _ := in.row()
		claim := r.cost(in)
		runtime.ReadMemStats(&after)
		if taken := after.TotalAlloc - before.TotalAlloc; taken > mostBytes {
			t.Errorf("%s: %d bytes were taken to claim %d", name, taken, claim.Weight)
		}
	}
}
