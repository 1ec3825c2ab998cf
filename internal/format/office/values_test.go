package office

import "testing"

func TestStruckCells(t *testing.T) {
	const want = "## Cargo\n\n| ~~99~~ | 40 ~~was 50~~ | ~~old~~ new |\n| --- | --- | --- |"
	check(t, []sample{
		{
			"Excel",
			workbook(`<sheetData><row><c s="1"><v>99</v></c><c t="s"><v>0</v></c>` +
				`<c s="1" t="inlineStr"><is><r><t>old </t></r><r><rPr><strike val="0"/></rPr><t>new</t></r></is></c></row></sheetData>`).
				with(parts{
					"xl/sharedStrings.xml": `<sst><si><r><t>40 </t></r><r><rPr><strike/></rPr><t>was 50</t></r></si></sst>`,
					"xl/styles.xml": `<styleSheet><fonts><font/><font><strike/></font></fonts><cellXfs><xf/><xf fontId="1"/></cellXfs>` +
						`</styleSheet>`,
				}),
			want,
		},
		{
			"OpenDocument",
			open("spreadsheet", `<style name="C" family="table-cell"><text-properties text-line-through-style="solid"/></style>`+
				`<style name="On" family="text"><text-properties text-line-through-type="single"/></style>`+
				`<style name="Off" family="text"><text-properties text-line-through-type="none"/></style>`,
				`<table name="Cargo"><table-row><table-cell style-name="C"><p>99</p></table-cell>`+
					`<table-cell><p><s/>40 <span style-name="On">was 50</span></p></table-cell>`+
					`<table-cell style-name="C"><p>old <span style-name="Off">new</span></p></table-cell></table-row></table>`),
			want,
		},
	})
}

func TestNegativeThatOnlyColourMarks(t *testing.T) {
	format := func(name, marks string) string {
		return `<number-style name="N` + name + `"><text-properties color="#ff0000"/><number/>` + marks +
			`<map condition="value()&gt;=0" apply-style-name="Plain"/></number-style>` +
			`<style name="` + name + `" family="table-cell" data-style-name="N` + name + `"/>`
	}
	cell := func(style, value, text string) string {
		return `<table-cell style-name="` + style + `" value-type="float" value="` + value + `"><p>` + text + `</p></table-cell>`
	}
	check(t, []sample{{
		"OpenDocument",
		open("spreadsheet", `<number-style name="Plain"><number/></number-style>`+format("Red", "")+format("Debit", "<text> DR</text>"),
			`<table name="Cargo"><table-row>`+cell("Red", "-50", "50")+cell("Red", "50", "50")+cell("Red", "-0.1", "0")+
				cell("Debit", "-50", "50 DR")+`</table-row></table>`),
		"## Cargo\n\n| -50 | 50 | 0 | 50 DR |\n| --- | --- | --- | --- |",
	}})
}

func TestChartValuesAsTheyAreShown(t *testing.T) {
	const percent, heading = `<numFmt formatCode="0%" sourceLinked="0"/>`, "[Chart: untitled]\n\n| | Value |\n| --- | --- |\n"
	const axis = `<valAx><axId val="2"/>` + percent + `</valAx>`
	chart := func(inGroup, inSeries, inPlot string) parts {
		return word(`<w:p><w:r><w:drawing><c:chart r:id="r1"/></w:drawing></w:r></w:p>`).with(parts{
			"word/_rels/document.xml.rels": related("chart chart.xml"),
			"word/chart.xml": `<chartSpace><chart><plotArea><barChart>` + inGroup + `<ser>` + inSeries +
				`<cat><pt><v>N</v></pt></cat><val><numCache><pt><v>0.124</v></pt></numCache></val></ser>` +
				`<axId val="1"/><axId val="2"/></barChart>` + inPlot + `</plotArea></chart></chartSpace>`,
		})
	}
	check(t, []sample{
		{"labels", chart("", `<dLbls>`+percent+`<showVal val="1"/></dLbls>`, ""), heading + "| N | 12% |"},
		{"labels of shares", chart("", `<dLbls>`+percent+`<showPercent val="1"/></dLbls>`, ""), heading + "| N | 0.124 |"},
		{"axis", chart("", "", axis), heading + "| N | 12.4% |"},
		{"axis of shares", chart(`<grouping val="percentStacked"/>`, "", axis), heading + "| N | 0.124 |"},
		{
			"OpenDocument",
			open("text", "", `<p><frame><object><document><automatic-styles><percentage-style name="N"/>`+
				`<style name="S" family="chart" data-style-name="N"/></automatic-styles><body><chart><chart><plot-area>`+
				`<series style-name="S" values-cell-range-address="local-table.$B$2:.$B$2"/></plot-area><table>`+
				`<table-row><table-cell/><table-cell><p>Value</p></table-cell></table-row><table-row><table-cell><p>N</p></table-cell>`+
				`<table-cell value-type="float" value="0.124"><p>0.124</p></table-cell></table-row>`+
				`</table></chart></chart></body></document></object></frame></p>`),
			heading + "| N | 12.4% |",
		},
	})
}
