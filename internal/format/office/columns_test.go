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
	const spaced, long = "Item\t\tDebit\t\tCredit", "A description that runs past the first stop"
	check(t, []sample{
		{"Word", inWord(stops, "Before", header, "Rent\t900", "", "Pay\t\t2000", "After"), "Before\n\n" + ledger + "\n\nAfter"},
		{"one line", inWord(stops, header), "Item Debit Credit"},
		{"default stops", inWord("", spaced, "Rent\t\t900", "Pay\t\t\t\t2000"), ledger},
		{"default stops that leave a doubt", inWord("", spaced, "Rent\t\t\t900"), "Item Debit Credit\n\nRent 900"},
		{"default stops after an indent", inWord(`<w:ind w:left="1440"/>`, spaced, "Pay\t\t9"), "Item Debit Credit\n\nPay 9"},
		{"labels", inWord("", "To:\t\tAnn", "From:\t\tBob"), "To: Ann\n\nFrom: Bob"},
		{"blocks", inWord("", "Buyer\t\t\t\t\t\tSeller", "Ann\t\t\t\t\t\tBob"), "| Buyer | Seller |\n| --- | --- |\n| Ann | Bob |"},
		{"an item below blocks", inWord("", "Clerk\t\t\t\t\t\tHull", "•\tKept books"), "Clerk Hull\n\n• Kept books"},
		{"a row that would pass for a header", inWord("", "Pay\t\t\t\t5\t\t9", "Tax\t\t1\t\t\t\t8"), "Pay 5 9\n\nTax 1 8"},
		{"clauses", inWord(stops, "\t(a)\tPay rent", "\t(b)\tKeep order"), "(a) Pay rent\n\n(b) Keep order"},
		{"a sign-off", inWord(stops, header, "Rent\t900", "Pay\t\t2000", "", "\tYours"), ledger + "\n\nYours"},
		{"a subheading", inWord(stops, header, "Rent\t900", "Pay\t\t2000", "Tax", "VAT\t5"), ledger + "\n| Tax | | |\n| VAT | 5 | |"},
		{
			"two tables", inWord(stops, header, "Rent\t900", "Pay\t\t2000", "Plan", "Item\t2026\t2027", "Tax\t1\t2"),
			ledger + "\n\nPlan\n\n| Item | 2026 | 2027 |\n| --- | --- | --- |\n| Tax | 1 | 2 |",
		},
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
		{"a longer column", deck(in + out + left + right + box(400, 240, "d")), title + table + "| a<br>b | c |\n| | d |"},
		{"a note below", deck(in + out + left + right + box(60, 240, "d")), title + table + "| a<br>b | c |\n\nd"},
		{
			"no corner", deck(in + out + box(-290, 120, "Fee") + left + right),
			title + "| | In | Out |\n| --- | --- | --- |\n| Fee | a<br>b | c |",
		},
		{"not aligned", deck(in + out + left + box(700, 120, "c")), title + "In\n\nOut\n\na\n\nb\n\nc"},
		{"no headings", deck(left + right + box(0, 240, "d") + box(400, 240, "e")), title + "a\n\nb\n\nc\n\nd\n\ne"},
		{
			"OpenDocument",
			open("presentation", "", "<draw:page>"+frame(0, 0, "In")+frame(5, 0, "Out")+frame(0, 2, "a")+frame(5, 2, "c")+"</draw:page>"),
			title + table + "| a | c |",
		},
	})
}
