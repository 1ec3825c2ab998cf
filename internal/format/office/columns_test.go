package office

import (
	"fmt"
	"strings"
	"testing"
)

func TestColumnsMadeWithTabs(t *testing.T) {
	const stops = `<w:tabs><w:tab w:val="left" w:pos="3000"/><w:tab w:val="right" w:pos="6000"/></w:tabs>`
	inWord := func(properties string, lines ...string) parts {
		var body strings.Builder
		for _, text := range lines {
			body.WriteString(para(properties, strings.ReplaceAll(text, "\t", "</w:t><w:tab/><w:t>")))
		}
		return word(body.String())
	}
	const header, ledger = "Item\tDebit\tCredit", "| Item | Debit | Credit |\n| --- | --- | --- |\n| Rent | 900 | |\n| Pay | | 2000 |"
	const long = "A description that runs past the first stop"
	check(t, []sample{
		{"Word", inWord(stops, "Before", header, "Rent\t900", "", "Pay\t\t2000", "After"), "Before\n\n" + ledger + "\n\nAfter"},
		{"one line", inWord(stops, header), "Item Debit Credit"},
		{"default stops", inWord("", header, "Rent\t900"), "Item Debit Credit\n\nRent 900"},
		{"text past a stop", inWord(stops, header, long+"\t5"), "Item Debit Credit\n\n" + long + " 5"},
		{
			"contents", inWord(strings.Replace(stops, `"right"`, `"right" w:leader="dot"`, 1), "1\tTides\t3", "2\tGates\t9"),
			"1 Tides 3\n\n2 Gates 9",
		},
		{
			"OpenDocument",
			open("text", `<style:style style:name="P" style:family="paragraph"><style:paragraph-properties><style:tab-stops>`+
				`<style:tab-stop style:position="5cm"/><style:tab-stop style:position="9cm"/></style:tab-stops>`+
				`</style:paragraph-properties></style:style>`,
				strings.NewReplacer("\t", "<text:tab/>", "[", `<text:p text:style-name="P">`, "]", "</text:p>").
					Replace("["+header+"][Rent\t900\t][Pay\t\t2000][After]")),
			ledger + "\n\nAfter",
		},
	})
}

func TestBoxesUnderHeadings(t *testing.T) {
	box := func(left, top int, lines ...string) string {
		var text strings.Builder
		for _, one := range lines {
			text.WriteString(line("", one))
		}
		frame := fmt.Sprintf(`<p:spPr><a:xfrm><a:off x="%d" y="%d"/><a:ext cx="300" cy="100"/></a:xfrm></p:spPr><p:txBody>`, left, top)
		return strings.Replace(shape("", text.String()), "<p:txBody>", frame, 1)
	}
	frame := func(left, top int, text string) string {
		return fmt.Sprintf(`<draw:frame svg:x="%dcm" svg:y="%dcm" svg:width="4cm" svg:height="1cm"><draw:text-box><text:p>%s</text:p>`+
			`</draw:text-box></draw:frame>`, left, top, text)
	}
	const title, table = "## Slide 1\n\n", "| In | Out |\n| --- | --- |\n"
	in, out, left, right := box(0, 0, "In"), box(400, 0, "Out"), box(0, 120, "a", "b"), box(400, 120, "c")
	check(t, []sample{
		{"along the rows", deck(in + out + box(0, 120) + right + left + box(0, 400, "End")), title + table + "| a<br>b | c |\n\nEnd"},
		{"down the columns", deck(in + left + out + right), title + "In\n\na\n\nb\n\nOut\n\nc"},
		{"not aligned", deck(in + out + left + box(700, 120, "c")), title + "In\n\nOut\n\na\n\nb\n\nc"},
		{"no headings", deck(left + right + box(0, 240, "d") + box(400, 240, "e")), title + "a\n\nb\n\nc\n\nd\n\ne"},
		{
			"OpenDocument",
			open("presentation", "", "<draw:page>"+frame(0, 0, "In")+frame(5, 0, "Out")+frame(0, 2, "a")+frame(5, 2, "c")+"</draw:page>"),
			title + table + "| a | c |",
		},
	})
}
