package pdf

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/safefetch/safefetch/internal/fault"
)

// annotated is a page with annotations, each given by its entries. The widgets among them make a form.
// Object 10 is a drawing of a word, and 11 of that word on black.
func annotated(content string, annotations ...string) sample {
	const word = "BT /Text 10 Tf 0 4 Td (Drawn) Tj ET"
	const form = "<< /Subtype /Form /BBox [0 0 95 16] /Resources 4 0 R /Length %d >>\nstream\n%s\nendstream"
	file := pages(content)
	for _, drawing := range []string{word, "0 0 95 16 re f " + word} {
		file.objects = append(file.objects, fmt.Sprintf(form, len(drawing), drawing))
	}
	var all, fields string
	for i, entries := range annotations {
		reference := fmt.Sprintf("%d 0 R ", firstObject+len(file.objects))
		all += reference
		if strings.Contains(entries, "/FT") {
			fields, entries = fields+reference, fmt.Sprintf("/Subtype /Widget /T (field%d) %s", i, entries)
		}
		file.objects = append(file.objects, "<< /Type /Annot "+entries+" >>")
	}
	file.page, file.catalog = "/Annots ["+all+"]", "/AcroForm << /Fields ["+fields+"] >>"
	return file
}

func TestAnnotations(t *testing.T) {
	const beside, drawn = " /Rect [105 696 200 712]", " /AP << /N 10 0 R >>"
	const link = "/Subtype /Link /Rect [70 696 102 712] /A << /S /URI /URI (https://example.com/) >>"
	const black, smallPicture = "105 696 95 16 re f ", "q 95 0 0 16 105 696 cm /Picture Do Q"
	label := text(72, 700, "Name:")
	for name, c := range map[string]struct {
		file sample
		want string
	}{
		"a value with no drawing":      {annotated(label, "/FT /Tx /V (Ada Quay)"+beside), "Name: Ada Quay"},
		"a value with a stale one":     {annotated(label, "/FT /Tx /V (Ada)"+beside+drawn), "Name: Ada"},
		"a value from right to left":   {annotated(label, "/FT /Tx /V <feff05e905dc05d505dd>"+beside), "Name: שלום"},
		"a hidden value":               {annotated(label, "/FT /Tx /V (Ada) /F 2"+beside+drawn), "Name:"},
		"a value off the page":         {annotated(label, "/FT /Tx /V (Ada) /Rect [700 696 800 712]"), "Name:"},
		"a tiny box":                   {annotated(label, "/FT /Tx /V (Ada) /Rect [105 700 106 701]"), "Name:"},
		"tiny type":                    {annotated(label, "/FT /Tx /V (Ada) /DA (/Text 0.2 Tf)"+beside), "Name:"},
		"white on white":               {annotated(label, "/FT /Tx /V (Ada) /DA (/Text 9 Tf 1 1 1 rg)"+beside), "Name:"},
		"white on black":               {annotated(label+black, "/FT /Tx /V (Ada) /DA (1 g)"+beside), "Name: Ada"},
		"white on a ground of its own": {annotated(label, "/FT /Tx /V (Ada) /DA (1 g) /MK << /BG [0] >>"+beside), "Name: Ada"},
		"black on black":               {annotated(label+black, "/FT /Tx /V (Ada)"+beside+drawn), "Name:"},
		"black on a black of its own":  {annotated(label, "/FT /Tx /V (Ada) /MK << /BG [0] >> /AP << /N 11 0 R >>"+beside), "Name:"},
		"black on a picture on black":  {annotated(label+black+smallPicture, "/FT /Tx /V (Ada)"+beside), "Name: Ada"},
		"black on white on black":      {annotated(label+black, "/FT /Tx /V (Ada) /MK << /BG [1] >>"+beside), "Name: Ada"},
		"white on a drawn ground":      {annotated(label, "/FT /Tx /V (Ada) /DA (1 g) /AP << /N 11 0 R >>"+beside), "Name: Ada"},
		"black on an undrawn black":    {annotated(label, "/FT /Tx /V (Ada) /DA (/Text 9 Tf 0 g) /MK << /BG [0] >>"+beside), "Name:"},
		"typed in white":               {annotated(label, "/Subtype /FreeText /Contents (Ada) /DA (0 0 0 0 k)"+beside), "Name:"},
		"typed in clear":               {annotated(label, "/Subtype /FreeText /Contents (Ada) /CA 0"+beside), "Name:"},
		"on a turned page": {
			annotated("0 1 -1 0 792 0 cm "+text(72, 700, "Name:")+text(72, 660, "Age:"),
				"/FT /Tx /V (Ada) /Rect [80 105 96 200]", "/FT /Tx /V (36) /Rect [120 97 136 200]"),
			"Name: Ada\n\nAge: 36",
		},
		"under a black box":  {annotated(label+text(110, 700, "Ada"), "/Subtype /Square /IC [0 0 0]"+beside), "Name:"},
		"under a tinted box": {annotated(label+text(104, 700, "Ada"), "/Subtype /Square /IC [1 1 0] /CA 0.4"+beside), "Name: Ada"},
		"a comment on some words": {
			annotated(label, "/Subtype /Highlight /Contents (Whose?) /QuadPoints [70 710 102 710 70 697 102 697]"+beside),
			"Name:\n\n[Comment on \"Name:\": Whose?]",
		},
		"a password": {annotated(label, "/FT /Tx /V (Ada) /Ff 8192"+beside), "Name:"},
		"a choice": {
			annotated(label, "/FT /Ch /Ff 131072 /V (NO) /Opt [[(SE) (Sweden)] [(NO) (Norway)]]"+beside), "Name: Norway",
		},
		"a signature":            {annotated(label, "/FT /Sig"+beside+drawn), "Name: Drawn"},
		"typed on the page":      {annotated(label, "/Subtype /FreeText /Contents (Ada)"+beside), "Name: Ada"},
		"a stamp, beside a link": {annotated(label, link, "/Subtype /Stamp"+beside+drawn), "[Name:](https://example.com/) Drawn"},
		"struck out": {
			annotated(label, "/Subtype /StrikeOut /QuadPoints [70 710 102 710 70 697 102 697]"+beside), "~~Name:~~",
		},
		"a comment": {
			annotated(label, "/Subtype /Text /T (Bo) /Contents (Sure?]\\n# No)"+beside), "Name:\n\n[Comment by Bo: Sure?) # No]",
		},
		"a hidden comment": {annotated(label, "/Subtype /Text /Contents (Sure?) /F 32"+beside), "Name:"},
		"several lines": {
			annotated(label, `/FT /Tx /V (The first line goes\ron here.) /Rect [105 660 300 712]`), "Name: The first line goes on here.",
		},
		"check boxes": {
			annotated(text(90, 700, "Card")+text(190, 700, "Cash"),
				"/FT /Btn /AS /Off /Rect [72 698 84 710]", "/FT /Btn /AS /Yes /Rect [172 698 184 710]"),
			"☐ Card ☒ Cash",
		},
	} {
		t.Run(name, func(t *testing.T) {
			if got := onlyPage(t, c.file); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestWhatIsNotReadIsNamed(t *testing.T) {
	for catalog, want := range map[string]string{
		"/Names << /EmbeddedFiles << /Names [(a.csv) << /F (a.csv) >>] >> >>": "files attached (1)",
		"/NeedsRendering true /AcroForm << /Fields [] /XFA [] >>":             "XFA form",
	} {
		doc := convert(t, sample{pages: []string{text(72, 700, "Please wait.")}, catalog: catalog}.bytes())
		if !strings.Contains(doc.Notice, want) {
			t.Errorf("got %q, want %q", doc.Notice, want)
		}
	}
}

func FuzzAnnotations(f *testing.F) {
	f.Add("/FT /Tx /V (Ada\\rQuay) /Rect [105 660 300 712]", "/FT /Btn /AS /Yes /Rect [60 698 70 710]")
	f.Add("/FT /Ch /V [(a) (b)] /Opt [(a) [(b) (B)]] /Rect [0 0 99999 1]", "/Subtype /Stamp /AP << /N 10 0 R >> /Rect [9 9 99 99]")
	f.Add("/Subtype /FreeText /Contents <feff05e9d800> /Rect [1 1 2 2]",
		"/Subtype /StrikeOut /QuadPoints [0 0 1 1 2 2 99 799] /Rect [1 1 9 9]")
	f.Fuzz(func(t *testing.T, first, second string) {
		doc, err := reader.Convert(t.Context(), annotated(text(72, 700, "Name:"), first, second).bytes())
		if err != nil {
			if reason := fault.From(err).Reason; reason != fault.Unreadable && reason != fault.TooComplex {
				t.Fatal(err)
			}
		} else if !utf8.ValidString(doc.Markdown) || strings.ContainsAny(doc.Markdown, "\x00\x1b") {
			t.Fatalf("%q", doc.Markdown)
		}
	})
}
