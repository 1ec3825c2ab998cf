package pdf

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func marker(page int) string { return fmt.Sprintf("[Page %d]", page) }

// seen reverses text, into the order in which right-to-left letters stand on a page.
func seen(text string) string {
	chars := []rune(text)
	slices.Reverse(chars)
	return string(chars)
}

func TestLayout(t *testing.T) {
	left := []string{"The left column starts here and it", "runs down the page for some lines", "before the sentence goes over to"}
	right := []string{"the right column, where it carries on", "for about as long as it did before", "and then comes to its end."}
	columns := "# A title across both of the columns\n\n" + strings.Join(slices.Concat(left, right), " ")
	title := show("Bold", 20, 72, 740, "A title across both of the columns")
	var interleaved, byRow, byColumn string
	cells := [][]string{{"Part", "Count", "Price"}, {"Hex bolt", "12", "0.40"}, {"Nut", "", "0.15"}, {"Washer", "7", "0.05"}}
	for i := range 3 {
		interleaved += text(72, 700-12*float64(i), left[i]) + text(250, 700-12*float64(i), right[i])
	}
	for i := range 12 {
		byRow += text(72+100*float64(i%3), 700-14*float64(i/3), cells[i/3][i%3])
		byColumn += text(72+100*float64(i/4), 700-14*float64(i%4), cells[i%4][i/4])
	}
	const table = "| Part | Count | Price |\n| --- | --- | --- |\n| Hex bolt | 12 | 0.40 |\n| Nut | | 0.15 |\n| Washer | 7 | 0.05 |"

	for name, c := range map[string]struct{ content, want string }{
		"paragraphs": {
			text(72, 700, "The first paragraph has a line that wraps", "and then ends.",
				"The second follows at once, and it wraps too", "before it ends.") + text(72, 630, "The third stands apart."),
			"The first paragraph has a line that wraps and then ends.\n\n" +
				"The second follows at once, and it wraps too before it ends.\n\nThe third stands apart.",
		},
		"hyphens": {
			text(72, 700, "A well-known rule of inter-", "national trade is the well-", "known one about Anglo-", "Saxon weights."),
			"A well-known rule of international trade is the well-known one about Anglo-Saxon weights.",
		},
		"a compound at a line's end": {text(72, 700, "The plan is for a self-", "service berth."), "The plan is for a self-service berth."},
		"no words are split": {
			text(72, 750, slices.Repeat([]string{"all of these lines end in a whole word"}, 55)...) +
				text(72, 90, "and so does this one, which is hard-", "fought."),
			strings.Repeat("all of these lines end in a whole word ", 55) + "and so does this one, which is hard-fought.",
		},
		"struck out": {
			text(72, 700, "Pay 31 or 31 24 now.") + "0.5 w " + across(703, 117, 128.5), "Pay 31 or ~~31~~ 24 now.",
		},
		"struck out in white": {
			"60 690 200 30 re f 1 g 1 G " + text(72, 700, "Pay 31 24 now.") + "0.5 w " + across(703, 92, 103), "Pay ~~31~~ 24 now.",
		},
		"struck out in large type": {show("Text", 40, 72, 700, "31 24") + "72 710 44.5 4 re f", "~~31~~ 24"},
		"struck out in code":       {show("Mono", 10, 72, 700, "x = 3 4") + "0.5 w " + across(703, 96, 102), "x = ~~3~~ 4"},
		"on a white line":          {"1 G 0.5 w " + across(703, 72, 83) + text(72, 700, "31 24"), "31 24"},
		"on a dimension line":      {text(72, 700, "25 mm") + "0.5 w " + across(703, 67.5, 107), "25 mm"},
		"hyphens after prefixes": {
			text(72, 700, "A system has a sub-", "system, which high-", "lights what is high-", "level."),
			"A system has a subsystem, which highlights what is high-level.",
		},
		"mostly clipped": {"0 0 78 792 re W n " + text(72, 700, "All of these words stay apart"), "All of these words stay apart"},
		"a hyphen in another form of a word": {
			text(72, 700, "One backquote is like two back-", "quotes, or other quotes."), "One backquote is like two backquotes, or other quotes.",
		},
		"crossed by a long line": {text(72, 700, "A label") + "0.5 w " + across(703, 20, 400), "A label"},
		"spaces by position": {
			"BT /Text 10 Tf 72 700 Td [(W) 80 (ords) -250 (are) -250 (k) 20 (erned.)] TJ ET", "Words are kerned.",
		},
		"spaced-out letters":         {"BT /Text 10 Tf 3 Tc 72 700 Td (ANNUAL REPORT) Tj ET", "ANNUAL REPORT"},
		"ligatures":                  {show("Narrow", 10, 72, 700, "oﬃce ﬂoor"), "office floor"},
		"accents drawn apart":        {`BT /Text 10 Tf 72 700 Td [(caf) -110 (\264) 445 (e au lait)] TJ ET`, "café au lait"},
		"columns":                    {title + text(72, 700, left...) + text(250, 700, right...), columns},
		"columns drawn backward":     {text(250, 700, right...) + text(72, 700, left...) + title, columns},
		"columns drawn line by line": {title + interleaved, columns},
		"footer drawn first":         {text(72, 40, "The foot.") + text(72, 700, "The body."), "The body.\n\nThe foot."},
		"turned text": {
			"0 1 -1 0 612 0 cm " + text(72, 500, "This page lies on its side, and its", "lines are joined."),
			"This page lies on its side, and its lines are joined.",
		},
		"table by rows":    {byRow, table},
		"table by columns": {byColumn, table},
		"cells that wrap": {
			text(72, 700, "Name") + text(200, 700, "Use") +
				text(72, 684, "Hex", "bolt") + text(200, 684, "Holds the two", "plates together"),
			"| Name | Use |\n| --- | --- |\n| Hex bolt | Holds the two plates together |",
		},
		"lists": {
			text(72, 700, "• An item that is long enough to wrap") + text(79, 688, "to a second line") +
				text(92, 676, "• Inner") + text(72, 664, "• Last") + text(72, 630, "Steps:", "3. Third", "4. Fourth"),
			"- An item that is long enough to wrap to a second line\n  - Inner\n- Last\n\nSteps:\n\n3. Third\n4. Fourth",
		},
		"code": {
			text(72, 720, "Run this:") + show("Mono", 10, 72, 700, "if a < b {", "    swap(a,  *b)", "", "}"),
			"Run this:\n\n```\nif a < b {\n    swap(a,  *b)\n\n}\n```",
		},
		"text stays text": {text(72, 700, "# not <b>markup</b>"), `\# not \<b>markup\</b>`},
		"leaders":         {text(72, 700, "Preface . . . . . . . . . 3", "Index . . . . . . . . . . 40"), "Preface … 3\n\nIndex … 40"},
		"headings by size": {
			show("Bold", 20, 72, 740, "Title") + show("Bold", 14, 72, 700, "1. Part") +
				text(72, 680, "The body is what most of the text is set in.") + show("Bold", 10, 72, 650, "1.1 Detail"),
			"# Title\n\n## 1. Part\n\nThe body is what most of the text is set in.\n\n### 1.1 Detail",
		},
		"Japanese": {"3 Tc " + show("Wide", 10, 72, 700, "日本語の文章は行をまたい", "でも空白が入らない。"), "日本語の文章は行をまたいでも空白が入らない。"},
		"vertical writing": {
			show("Wide", 10, 300, 700, strings.Split("縦書きの文章は右から", "")...) +
				show("Wide", 10, 286, 700, strings.Split("左へ進む。", "")...), "縦書きの文章は右から左へ進む。",
		},
		"Hebrew": {
			show("Narrow", 10, 72, 700, seen("שלום עולם, 4202 עם xuniL UNG בתוכו.")), "שלום עולם, 2024 עם GNU Linux בתוכו.",
		},
		"shaped Arabic":     {show("Narrow", 10, 72, 700, seen("ﺍﻟﺴﻼﻡ ﻋﻠﻴﻜﻢ")), "السلام عليكم"},
		"Hebrew in English": {show("Narrow", 10, 72, 700, "He says "+seen("שלום עולם")+" to me."), "He says שלום עולם to me."},
	} {
		t.Run(name, func(t *testing.T) {
			if got := onlyPage(t, pages(c.content)); got != c.want {
				t.Errorf("got\n%s\nwant\n%s", got, c.want)
			}
		})
	}
}

func TestHiddenText(t *testing.T) {
	word := text(72, 600, "doubtful")
	const box, whitePage = "60 590 100 30 re f ", "1 g 0 0 612 792 re f "
	const inOnLayer = "/OC /On BDC BT /Text 10 Tf 72 500 Td (Shown.) Tj ET EMC "
	manyBoxes := "0 g " + strings.Repeat("0 0 9 9 re f ", 2000)
	for name, c := range map[string]struct {
		content string
		hidden  bool
	}{
		"white":                            {"1 g " + word, true},
		"white on white":                   {"1 g 0 0 612 792 re f " + word, true},
		"white beside a box":               {"0 0 50 50 re f 1 g " + word, true},
		"unpainted":                        {"3 Tr " + word, true},
		"off the page":                     {text(700, 600, "doubtful"), true},
		"tiny":                             {show("Text", 0.2, 72, 600, "doubtful"), true},
		"under a box":                      {word + "1 g 60 590 100 30 re f", true},
		"black on black":                   {"60 590 100 30 re f " + word, true},
		"nearly white":                     {"0.96 g " + word, true},
		"on white over black":              {"0 0 612 650 re f 1 g 60 590 100 30 re f " + word, true},
		"clipped":                          {"0 0 50 50 re W n " + word, true},
		"in a layer that is off":           {"/OC /Off BDC " + word + "EMC", true},
		"in a layer that is on":            {"/OC /On BDC " + word + "EMC", false},
		"white in a layer that is on":      {"60 590 100 30 re f /OC /On BDC 1 g " + word + "EMC", false},
		"white in a layer that is off":     {box + "/OC /Off BDC 1 g " + word + "EMC", true},
		"in an off layer of the same name": {inOnLayer + "/OC /Off BDC " + word + "EMC", true},
		"in an on layer in an off one":     {inOnLayer + "/OC /Off BDC /OC /On BDC " + word + "EMC EMC", true},
		"in an off layer after eight others": {
			strings.Repeat("/OC /On BDC "+text(72, 500, "Shown."), 8) + strings.Repeat("EMC ", 8) + "/OC /Off BDC " + word + "EMC", true,
		},
		"white on a fade":                     {"/Pattern cs /Fade scn " + box + "1 g " + word, false},
		"white on a round fade":               {"/Pattern cs /Fade scn 0 500 m 0 800 300 800 300 500 c f 1 g " + word, false},
		"white on round white":                {"1 g 0 500 m 0 800 300 800 300 500 c f " + word, true},
		"white on a veiled picture":           {photo + "q /Half gs " + whitePage + "Q 1 g " + word, false},
		"white on a picture after many boxes": {whitePage + manyBoxes + photo + "1 g " + word, false},
		"white after many boxes":              {whitePage + manyBoxes + "1 g " + word, true},
		"clear on white":                      {whitePage + "0 g /Clear gs " + word, true},
		"clear on a box":                      {"1 0 0 rg " + box + "0 g /Clear gs " + word, true},
		"clear over its drawn shapes":         {whitePage + "0 g 73 600 4 7 re 80 600 4 5 re f /Clear gs " + word, false},
		"partly clipped":                      {"0 0 80 700 re W n " + word, false},
		"under a clipped box":                 {word + "0 0 50 50 re W n 1 g 0 0 612 650 re f", false},
		"under a box in a layer that is off":  {word + "/OC /Off BDC 1 g 60 590 100 30 re f EMC", false},
		"in a frame":                          {word + "60 590 100 30 re 62 592 96 26 re f*", false},
		"pale on a picture":                   {photo + "0.96 g " + word, false},
		"painted under a scan":                {word + "1 g 0 0 612 792 re f " + photo, false},
		"drawn again on a box":                {word + "1 1 0 rg 60 590 100 30 re f 0 g " + word, false},
		"white on black":                      {"60 590 100 30 re f 1 g " + word, false},
		"white on a picture":                  {photo + "1 g " + word, false},
		"outlined":                            {"1 g 2 Tr " + word, false},
		"filled with a fade":                  {"/Pattern cs /Fade scn " + word, false},
		"OCR over a picture":                  {photo + "3 Tr " + word, false},
		"OCR under a picture":                 {"3 Tr " + word + photo, false},
		"scaled up":                           {"BT /Text 0.1 Tf 100 0 0 100 72 600 Tm (doubtful) Tj ET", false},
	} {
		t.Run(name, func(t *testing.T) {
			file := pages("q " + c.content + " Q " + text(72, 700, "Plain."))
			file.catalog = "/OCProperties << /OCGs [10 0 R 11 0 R] /D << /OFF [11 0 R] >> >>"
			file.objects = []string{"<< /Type /OCG /Name (Layer 1) >>", "<< /Type /OCG /Name (Layer 1) >>"}
			doc := convert(t, file.bytes())
			want := 0
			if c.hidden {
				want = len("doubtful")
			}
			if strings.Contains(doc.Markdown, "doubtful") == c.hidden || doc.HiddenChars != want {
				t.Errorf("%d hidden in %q", doc.HiddenChars, doc.Markdown)
			}
		})
	}
}

func TestWhatIsPrintedOverIsNotRead(t *testing.T) {
	letterByLetter := func(line string) (content string) {
		for i, char := range line {
			content += show("Mono", 10, 72+6*float64(i), 700, string(char))
		}
		return content
	}
	const cover = "1 g 60 690 200 30 re f 0 g "
	for want, content := range map[string]string{
		"The fee is 900 dollars.":    text(72, 700, "The fee is 500 dollars.") + cover + text(72, 700, "The fee is 900 dollars."),
		"```\nFee: 900 dollars\n```": letterByLetter("Fee: 500 dollars") + cover + letterByLetter("Fee: 900 dollars"),
		"On the photo":               "1 g 0 0 612 792 re f q 72 0 0 20 60 695 cm /Picture Do Q " + text(72, 700, "On the photo   and off it"),
		"It was who told.":           text(72, 700, "It was Ada Quay who told.") + "99 696 46 14 re f",
	} {
		for _, turned := range []string{"", "/Rotate 90 /CropBox [50 100 500 750]"} {
			if got := onlyPage(t, sample{pages: []string{content}, page: turned}); got != want {
				t.Errorf("%s: got %q, want %q", turned, got, want)
			}
		}
	}
}

func TestEveryPageHasAMarker(t *testing.T) {
	doc := convert(t, pages(text(72, 700, "First."), photo, "", text(72, 700, "Last."), photo+text(72, 20, "Stamp")).bytes())
	for i, want := range []string{
		"[Page 1]\n\nFirst.", "[Page 2: an image with no text", "[Page 3: no text]", "[Page 4]\n\nLast.", "[Page 5: mostly an image",
	} {
		if anchor := doc.Anchors[i]; anchor.ID != fmt.Sprint("page=", i+1) || !strings.HasPrefix(doc.Markdown[anchor.Start:], want) {
			t.Errorf("%s leads to %q", anchor.ID, doc.Markdown[anchor.Start:])
		}
	}
	if !strings.HasPrefix(doc.Notice, "2 of 5 pages, the first being page 2,") || !strings.Contains(doc.Notice, "view=image") {
		t.Error(doc.Notice)
	}
}

func TestAMissingPageSaysSo(t *testing.T) {
	data := strings.Replace(string(pages(text(72, 700, "First."), text(72, 700, "Lost.")).bytes()), "101 0 R", "999 0 R", 1)
	if got := convert(t, []byte(data)).Markdown; !strings.Contains(got, "[Page 2: damaged") {
		t.Error(got)
	}
}

func TestHeadingsFromBookmarks(t *testing.T) {
	doc := convert(t, sample{
		pages: []string{
			text(72, 760, "Methods") + text(72, 700, "2 Methods", "We counted.") + text(72, 600, "Tools", "We used an abacus."),
			text(72, 700, "It came to ten."),
		},
		catalog: "/Outlines 10 0 R",
		objects: []string{
			"<< /First 11 0 R >>",
			"<< /Title (Methods) /Dest [100 0 R /XYZ 0 712 0] /First 12 0 R /Next 13 0 R >>",
			"<< /Title (Tools) /A << /S /GoTo /D [100 0 R /Fit] >> >>",
			"<< /Title (Results) /Dest [101 0 R /Fit] /Next 11 0 R >>", // a circle
		},
	}.bytes())
	want := "[Page 1]\n\nMethods\n\n# 2 Methods\n\nWe counted.\n\n## Tools\n\nWe used an abacus.\n\n" +
		"[Page 2]\n\n# Results\n\nIt came to ten."
	if strings.TrimSpace(doc.Markdown) != want {
		t.Error(doc.Markdown)
	}
}

func TestMetadata(t *testing.T) {
	for info, want := range map[string][3]string{
		`/Title (Two\nlines) /Author <feff00c50073006100> /CreationDate (D:20240229101500+01'00')`: {"Two lines", "Åsa", "2024-02-29"},
		`/Title (` + strings.Repeat("x", 5000) + `) /CreationDate (D:20241399)`:                    {strings.Repeat("x", 500), "", ""},
		`/CreationDate (2021-03-04)`: {"The heading", "", "2021-03-04"},
	} {
		content := show("Bold", 20, 72, 740, "The heading") + text(72, 700, "The body of the document.")
		doc := convert(t, sample{pages: []string{content}, info: info}.bytes())
		if got := [3]string{doc.Title, doc.Author, doc.Published}; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
