package xmltree

import (
	"encoding/xml"
	"strings"
	"testing"

	"github.com/safefetch/safefetch/internal/fault"
)

const example = `<?xml version="1.0"?><!DOCTYPE a><!-- <b> --><w:a xmlns:id="x" id = '1>' r:id="&lt;2">` +
	`x &amp;&#xE9;<b val="7"/><c><b><![CDATA[<&amp;>]]></b ></c></w:a>`

func TestReading(t *testing.T) {
	root, err := Parse(t.Context(), example)
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range [][2]string{
		{root.Name(), "a"}, {root.Attr("id"), "1>"}, {root.PrefixedAttr("id"), "<2"}, {root.Attr("d"), ""},
		{root.Text(), "x &é<&amp;>"}, {root.First().Attr("val"), "7"}, {root.Child("c", "b").Text(), "<&amp;>"},
		{root.Child("none", "b").Find("b").Text(), ""}, {root.Child("c").Find("b").Name(), "b"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}

func TestRefusals(t *testing.T) {
	for source, want := range map[string]fault.Reason{
		"":                                       fault.Unreadable,
		"<a><b></a></b>":                         fault.Unreadable,
		`<a b="></a>`:                            fault.Unreadable,
		"<a>text":                                fault.Unreadable,
		`<!DOCTYPE a [<!ENTITY b "c">]><a/>`:     fault.TooComplex,
		strings.Repeat("<a>", MaxDepth+1):        fault.TooComplex,
		"<a>" + strings.Repeat("<", 3*freeNodes): fault.TooComplex,
	} {
		if _, err := Parse(t.Context(), source); !fault.Is(err, want) {
			t.Errorf("%.40q: got %v, want %s", source, err, want)
		}
	}
}

func outline(n Node) string {
	_ = n.Attr("id")
	if n.IsText() {
		return ""
	}
	text := "("
	for child := range n.Children() {
		text += outline(child)
	}
	return text + ")"
}

// FuzzParse checks that what encoding/xml accepts has the same shape here.
func FuzzParse(f *testing.F) {
	f.Add(example)
	f.Add(`<a x="1"><b/>text<c y='2'></c><?p i?><!-- c --></a>`)
	f.Fuzz(func(t *testing.T, source string) {
		root, err := Parse(t.Context(), source)
		got, want := outline(root), ""
		_ = root.Text()
		for tokens := xml.NewDecoder(strings.NewReader(source)); want == "" || strings.Count(want, "(") > strings.Count(want, ")"); {
			token, err := tokens.Token()
			switch token := token.(type) {
			case xml.StartElement:
				want += "("
				if strings.Contains(token.Name.Local, ":") || len(token.Name.Local) > 1000 {
					return
				}
			case xml.EndElement:
				want += ")"
			case xml.Directive:
				return
			}
			if err != nil {
				return
			}
		}
		if got != want && !fault.Is(err, fault.TooComplex) {
			t.Fatalf("got %s (%v), want %s", got, err, want)
		}
	})
}
