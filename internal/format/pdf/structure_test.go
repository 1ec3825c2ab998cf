package pdf

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// prose is a paragraph of two lines at y, which reads as proseText.
func prose(y float64) string {
	return text(72, y, "The body is what most of the text is set in, and it runs", "over more than one line before it comes to its end.")
}

const proseText = "The body is what most of the text is set in, and it runs over more than one line before it comes to its end."

// raise draws a superscript where the last string ended.
func raise(mark string) string { return "/Text 6 Tf 4 Ts (" + mark + ") Tj 0 Ts /Text 10 Tf " }

func TestStructure(t *testing.T) {
	cited := slices.Repeat([]string{"A. Writer, a long title of a paper that is cited here, in a journal, in some year"}, 4)
	references := show("Text", 8, 72, 400, cited...)
	for name, c := range map[string]struct{ content, want string }{
		"a bold heading":     {show("Bold", 10, 72, 700, "What we found") + prose(684), "# What we found\n\n" + proseText},
		"a heading in color": {"q 0 0.5 0 rg " + text(72, 700, "What we found") + "Q " + prose(684), "# What we found\n\n" + proseText},
		"a caption is none":  {show("Bold", 14, 72, 700, "Table 2: Costs") + prose(680), "Table 2: Costs\n\n" + proseText},
		"small references are not the body": {
			prose(700) + references,
			proseText + "\n\n" + strings.Join(cited, " "),
		},
		"a footnote": {
			"BT /Text 10 Tf 72 700 Td (As of 28 April 2022) Tj " + raise("15") + "(, it had 4 m) Tj " + raise("2") + "( of land.) Tj ET " +
				show("Text", 8, 72, 120, "15 By the register."),
			"As of 28 April 2022[^15], it had 4 m² of land.\n\n[^15]: By the register.",
		},
		"exponents": {
			"BT /Text 10 Tf 72 700 Td (The 1) Tj " + raise("st") + "( has 10) Tj " + raise("-3") +
				"( or e) Tj " + raise("x") + "( parts.) Tj ET",
			"The 1st has 10⁻³ or e^x parts.",
		},
		"scripts drawn last": {
			text(72, 700, "Add H") + text(103.2, 700, "O to 4 m") + text(145, 700, " of soil.") + text(77.5, 670, "Each way.") +
				text(72, 640, "It is so.") + show("Text", 6, 99.8, 698, "2") + show("Text", 6, 141.6, 704, "3") + show("Text", 6, 72, 674, "1"),
			"Add H2O to 4 m³ of soil.\n\n¹ Each way.\n\nIt is so.",
		},
		"a script that is kerned into its line": {
			text(72, 700, "L") + show("Text", 7, 74, 702, "A") + text(77.2, 700, "T") + text(81.7, 698, "E") + text(87.2, 700, "X"), "L^ATEX",
		},
		"a raised reference": {"BT /Text 10 Tf 72 700 Td (It is so.) Tj " + raise("[4]") + "ET", `It is so.[4]`},
		"a fraction": {
			text(72, 700, "So y =") + "BT /Text 10 Tf 104 707 Td (a + b) Tj " + raise("3") + "ET 0.4 w " + across(702.6, 104, 130) +
				text(114, 693, "2") + text(134, 700, "holds."),
			"So y = (a + b³)/2 holds.",
		},
		"an accent drawn out of turn": {
			text(72, 700, "Niels Mundler wrote it") + `BT /Text 10 Tf 106.5 700 Td (\250) Tj ET`, "Niels Mündler wrote it",
		},
		"an underscore that is a rule": {
			text(72, 700, "Use user") + "0.4 w " + across(700.2, 112.5, 116.5) + text(117, 700, "id here."), "Use user_id here.",
		},
		"a picture": {
			prose(700) + "q 300 0 0 200 72 450 cm /Picture Do Q q 20 0 0 20 500 750 cm /Picture Do Q " + text(72, 430, "Table 1: Costs"),
			proseText + "\n\n[Picture: view=image with #page=1 shows it]\n\nTable 1: Costs",
		},
	} {
		t.Run(name, func(t *testing.T) {
			if got := onlyPage(t, pages(c.content)); got != c.want {
				t.Errorf("got\n%s\nwant\n%s", got, c.want)
			}
		})
	}
}

func TestLinks(t *testing.T) {
	link := func(left, right int, target string) string {
		return fmt.Sprintf("<< /Subtype /Link /Rect [%d 697 %d 710] /A << /S /URI /URI (%s) >> >> ", left, right, target)
	}
	s := sample{
		pages: []string{text(72, 700, "See here or") + text(128, 700, "here") + text(151, 700, "or") + text(163, 700, "this")},
		page:  "/Annots [" + link(127, 149, "https://example.com/a") + link(162, 180, "javascript:run") + "]",
	}
	if got := onlyPage(t, s); got != "See here or [here](https://example.com/a) or this" {
		t.Error(got)
	}
	if doc, err := reader.ConvertWithoutLinks(t.Context(), s.bytes()); err != nil || strings.Contains(doc.Markdown, "example.com") {
		t.Errorf("got %v, %v", doc, err)
	}
}

func TestRunningHeadsAreSaidOnce(t *testing.T) {
	var contents []string
	for i := range 4 {
		total := text(72, 60, fmt.Sprint("Total ", 10*i))
		contents = append(contents, text(72, 760, "Annual report")+prose(700)+total+text(300, 30, fmt.Sprint(i+11)))
	}
	got := convert(t, pages(contents...).bytes()).Markdown
	if strings.Count(got, "Annual report") != 1 || strings.Count(got, "Total ") != 4 || strings.Count(got, proseText) != 4 ||
		!strings.Contains(got, "[Page 3: numbered 13]") || strings.Count(got, "13") != 1 {
		t.Error(got)
	}
}

func TestHeadingsByTypeStandUnderBookmarks(t *testing.T) {
	s := sample{
		pages: []string{
			show("Bold", 16, 72, 700, "Methods") + prose(680) + show("Bold", 12, 72, 630, "Tools") + prose(610) +
				show("Bold", 16, 72, 560, "Results") + prose(540),
		},
		catalog: "/Outlines 10 0 R",
		objects: []string{
			"<< /First 11 0 R >>",
			"<< /Title (Methods) /Dest [100 0 R /Fit] /Next 12 0 R >>",
			"<< /Title (Results) /Dest [100 0 R /Fit] >>",
		},
	}
	if got := onlyPage(t, s); got != "# Methods\n\n"+proseText+"\n\n## Tools\n\n"+proseText+"\n\n# Results\n\n"+proseText {
		t.Error(got)
	}
}
