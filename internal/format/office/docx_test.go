package office

import (
	"fmt"
	"testing"
)

func TestWord(t *testing.T) { check(t, wordSamples()) }

func wordSamples() []sample {
	item := func(list, level int, text string) string {
		return para(fmt.Sprintf(`<w:numPr><w:ilvl w:val="%d"/><w:numId w:val="%d"/></w:numPr>`, level, list), text)
	}
	level := func(i int, format, pattern string) string {
		return fmt.Sprintf(`<w:lvl w:ilvl="%d"><w:start w:val="1"/><w:numFmt w:val="%s"/><w:lvlText w:val="%s"/></w:lvl>`, i, format,
			pattern)
	}
	styled := func(id, text string) string { return para(`<w:pStyle w:val="`+id+`"/>`, text) }
	cell := func(properties, text string) string {
		return "<w:tc><w:tcPr>" + properties + "</w:tcPr>" + para("", text) + "</w:tc>"
	}
	mark := func(kind string) string { return `<w:r><w:fldChar w:fldCharType="` + kind + `"/></w:r>` }
	math := func(text string) string { return "<m:r><m:t>" + text + "</m:t></m:r>" }
	const navy = `<w:color w:val="000080"/>`
	const raised, white = `<w:vertAlign w:val="superscript"/>`, `<w:color w:val="FFFFFF"/>`
	definitions := parts{
		"word/styles.xml": `<w:styles>
			<w:style w:styleId="U1"><w:name w:val="heading 1"/><w:rPr><w:b/></w:rPr></w:style>
			<w:style w:styleId="Clause"><w:basedOn w:val="U1"/><w:pPr><w:outlineLvl w:val="1"/><w:numPr><w:numId w:val="3"/></w:numPr>` +
			`</w:pPr></w:style>
			<w:style w:styleId="Q"><w:name w:val="Quote"/></w:style><w:style w:styleId="C"><w:name w:val="Source Code"/></w:style>
			<w:style w:styleId="Loop"><w:basedOn w:val="Loop"/></w:style>
			<w:style w:styleId="Ghost"><w:rPr><w:vanish/></w:rPr></w:style></w:styles>`,
		"word/numbering.xml": `<w:numbering><w:abstractNum w:abstractNumId="0">` +
			level(0, "decimal", "%1.") + level(1, "lowerLetter", "(%2)") + level(2, "decimal", "%1.%2.%3") + level(3, "bullet", "o") +
			`</w:abstractNum><w:abstractNum w:abstractNumId="1">` + level(0, "upperRoman", "Article %1") + `</w:abstractNum>
			<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num><w:num w:numId="3"><w:abstractNumId w:val="1"/></w:num>
			<w:num w:numId="2"><w:abstractNumId w:val="0"/><w:lvlOverride w:ilvl="0"><w:startOverride w:val="7"/></w:lvlOverride></w:num>` +
			`</w:numbering>`,
	}
	return []sample{
		{
			"styles",
			word(styled("U1", "Rules") + styled("Clause", "Scope") + styled("Clause", "Terms") + styled("Q", "So it") +
				styled("Q", "goes") +
				styled("C", "if x:") + styled("C", "") + styled("C", "    go()") + styled("Loop", "# not a heading &amp; &lt;b&gt;")).
				with(definitions),
			"# Rules\n\n## Article I Scope\n\n## Article II Terms\n\n> So it\n>\n> goes\n\n```\nif x:\n\n    go()\n```\n\n" +
				"\\# not a heading & \\<b>",
		},
		{
			"lists",
			word(item(1, 0, "a") + item(1, 1, "b") + item(1, 1, "c") + item(1, 2, "d") + item(1, 3, "e") + para("", "Between.") +
				item(1, 0, "f") + item(1, 1, "g") + item(2, 0, "h") + item(2, 0, "i")).with(definitions),
			"1. a\n   - (a) b\n   - (b) c\n     - 1.b.1 d\n       - e\n\nBetween.\n\n2. f\n   - (a) g\n7. h\n8. i",
		},
		{
			"runs",
			word("<w:p>" + run("<w:b/>", "Dose") + run(`<w:b w:val="0"/>`, ": 10") + run(raised, "-") + run(raised, "3") +
				run("", " or 5 ") +
				run(`<w:rFonts w:ascii="Symbol"/>`, "m") + run("", "g ") + `<w:r><w:sym w:font="Symbol" w:char="F0B3"/></w:r>` +
				run("<w:strike/>", " old") + `<w:r><w:br/><w:sym w:font="Wingdings" w:char="F0FC"/></w:r></w:p>`),
			"**Dose**: 10^-3 or 5 μg ≥ ~~old~~\n✓",
		},
		{
			"hidden text and tracked changes",
			word("<w:p>" + run("", "Opens ") + run("<w:vanish/>", "SECRET") + run(`<w:rStyle w:val="Ghost"/>`, "SECRET") +
				run(white, "SECRET") +
				run(`<w:sz w:val="2"/>`, "SECRET") + "<w:del><w:r><w:delText>SECRET</w:delText></w:r></w:del><w:moveFrom>" +
				run("", "SECRET") +
				"</w:moveFrom><w:ins>" + run("", "at ") + "</w:ins>" + run(white+`<w:shd w:fill="000080"/>`, "dawn") + "</w:p>" +
				styled("Ghost", "SECRET") + para(`<w:numPr><w:numId w:val="1"/></w:numPr><w:rPr><w:del/></w:rPr>`, "") +
				item(1, 0, "first")).with(definitions),
			"Opens at dawn\n\n1. first",
		},
		{
			"text in the colour of its run, paragraph or cell",
			word(para(`<w:shd w:fill="000080"/>`, "Seen") + `<w:p><w:pPr><w:shd w:fill="000080"/></w:pPr>` + run(navy, "SECRET") +
				run(navy+`<w:shd w:fill="FFFF00"/>`, "on yellow") + "</w:p><w:p>" + run(navy+`<w:shd w:fill="000082"/>`, "SECRET") +
				"</w:p>" +
				`<w:tbl><w:tr><w:tc><w:tcPr><w:shd w:fill="000080"/></w:tcPr><w:p>` + run(navy, "SECRET") + "</w:p></w:tc></w:tr></w:tbl>" +
				"<w:p>" + run(navy, "on paper") + "</w:p>"),
			"Seen\n\non yellow\n\non paper",
		},
		{
			"text in the colour of an outer cell",
			word(`<w:tbl><w:tr><w:tc><w:tcPr><w:shd w:fill="000080"/></w:tcPr>` +
				`<w:tbl><w:tr><w:tc><w:p>` + run(navy, "SECRET") + `</w:p></w:tc></w:tr></w:tbl>` +
				`<w:tbl><w:tblPr><w:shd w:fill="FFFFFF"/></w:tblPr><w:tr><w:tc><w:p>` + run(navy, "on white") + `</w:p></w:tc></w:tr></w:tbl>` +
				`<w:p>` + run(navy+`<w14:textFill><w14:solidFill/></w14:textFill>`, "painted over") + `</w:p></w:tc></w:tr></w:tbl>`),
			"on white\n\npainted over",
		},
		{
			"white text on a drawing",
			word(`<w:p><w:r><w:drawing><wp:anchor behindDoc="1"/></w:drawing></w:r>` + run(white, "Annual report") + "</w:p>"),
			"Annual report",
		},
		{
			"links and fields",
			word(`<w:p><w:hyperlink r:id="r1">` + run("", "one") + `</w:hyperlink>` + run("", " ") + mark("begin") +
				`<w:r><w:instrText> HYPERLINK "https://example.org/" \l "top"</w:instrText></w:r>` + mark("separate") + run("", "two") +
				mark("end") +
				mark("begin") + `<w:r><w:instrText>DDEAUTO calc</w:instrText></w:r>` + mark("separate") + run("", " three ") + mark("end") +
				`<w:hyperlink r:id="r2">` + run("", "four ") + `</w:hyperlink>` +
				`<w:r><w:fldChar w:fldCharType="begin"><w:ffData><w:checkBox><w:checked/></w:checkBox></w:ffData></w:fldChar></w:r></w:p>`).
				with(parts{"word/_rels/document.xml.rels": related("hyperlink https://example.net/a", "hyperlink javascript:x()")}),
			"[one](https://example.net/a) [two](https://example.org/#top) three four ☒",
		},
		{
			"notes, comments and margins",
			word("<w:p>" + run("", "In 2022") + `<w:r><w:footnoteReference w:id="5"/><w:commentReference w:id="5"/></w:r></w:p>` +
				`<w:sectPr><w:headerReference r:id="r1"/><w:footerReference r:id="r2"/></w:sectPr>`).with(parts{
				"word/_rels/document.xml.rels": related("header h.xml", "footer f.xml"),
				"word/h.xml":                   "<w:hdr>" + para("", "Draft 7") + "</w:hdr>",
				"word/f.xml": `<w:ftr><w:p>` + run("", "Page ") + `<w:fldSimple w:instr="PAGE">` + run("", "1") +
					"</w:fldSimple></w:p></w:ftr>",
				"word/comments.xml": `<w:comments><w:comment w:id="5" w:author="Bo">` + para("", "Sure?") + "</w:comment></w:comments>",
				"word/footnotes.xml": `<w:footnotes><w:footnote w:id="5"><w:p>` + run("", "See") +
					`<w:r><w:footnoteReference w:id="5"/></w:r></w:p></w:footnote></w:footnotes>`,
			}),
			"In 2022[^1][^2]\n\n> Header: Draft 7\n\n[^1]: See[^1]\n\n[^2]: Comment by Bo: Sure?",
		},
		{
			"tables",
			word("<w:tbl><w:tr>" + cell(`<w:gridSpan w:val="2"/>`, "Port") + cell("", "Depth") + "</w:tr><w:tr>" +
				cell(`<w:vMerge w:val="restart"/>`, "North") + cell("", "Oslo") + cell("", "12") + "</w:tr><w:tr>" +
				cell("<w:vMerge/>", "") + "<w:sdt><w:sdtContent>" + cell("", "Kiel") + "</w:sdtContent></w:sdt>" + cell("", "9") +
				"</w:tr><w:tr><w:trPr><w:del/></w:trPr>" + cell("", "SECRET") + "</w:tr></w:tbl><w:tbl><w:tr>" + cell("", "Boxed") +
				"</w:tr></w:tbl>"),
			"| Port | Port | Depth |\n| --- | --- | --- |\n| North | Oslo | 12 |\n| North | Kiel | 9 |\n\nBoxed",
		},
		{
			"equations",
			word("<w:p><m:oMath><m:f><m:num>" + math("a") + "</m:num><m:den><m:rad><m:deg/><m:e>" + math("b") +
				"</m:e></m:rad></m:den></m:f></m:oMath></w:p>" +
				`<w:p><m:oMathPara><m:oMath><m:sSup><m:e><m:d><m:e>` + math("x+1") + "</m:e></m:d></m:e><m:sup>" + math("2n") +
				"</m:sup></m:sSup></m:oMath></m:oMathPara></w:p>"),
			"$\\frac{a}{\\sqrt{b}}$\n\n$${(x+1)}^{2n}$$",
		},
		{
			"drawings",
			word("<w:p>" + run("", "See") +
				`<w:r><w:drawing><wp:inline><wp:docPr descr="A buoy"/><a:blip r:link="r2"/></wp:inline></w:drawing>` +
				`<mc:AlternateContent><mc:Choice Requires="wps"><w:drawing><w:txbxContent>` + para("", "In a box") +
				"</w:txbxContent></w:drawing></mc:Choice>" +
				"<mc:Fallback><w:pict><w:txbxContent>" + para("", "In a box") +
				"</w:txbxContent></w:pict></mc:Fallback></mc:AlternateContent>" +
				`<w:drawing><c:chart r:id="r1"/><dgm:relIds r:dm="r3"/></w:drawing></w:r>` + run("", "here.") + "</w:p>").with(parts{
				"word/_rels/document.xml.rels": related("chart chart.xml", "image https://example.net/buoy.png", "diagramData data.xml"),
				"word/chart.xml": `<c:chartSpace><c:chart><c:title><c:tx>` + line("", "Share") +
					`</c:tx></c:title><c:plotArea><c:pieChart>` +
					`<c:ser>` +
					`<c:tx><c:v>2025</c:v></c:tx><c:cat><c:pt idx="0"><c:v>North</c:v></c:pt></c:cat><c:val><c:numCache>` +
					`<c:formatCode>0%</c:formatCode>` +
					`<c:pt idx="0"><c:v>0.25</c:v></c:pt></c:numCache></c:val></c:ser></c:pieChart></c:plotArea></c:chart></c:chartSpace>`,
				"word/data.xml": `<dataModel><ptLst><pt modelId="0" type="doc"/><pt modelId="2"><t>` + line("", "Mate") +
					`</t></pt><pt modelId="1"><t>` +
					line("", "Captain") + `</t></pt></ptLst><cxnLst><cxn srcId="0" destId="1"/><cxn srcId="1" destId="2"/>` +
					`<cxn srcId="2" destId="1"/></cxnLst></dataModel>`,
			}),
			"See [Picture: A buoy] here.\n\nIn a box\n\n[Chart: Share]\n\n| | 2025 |\n| --- | --- |\n| North | 25% |\n\n- Captain\n" +
				"  - Mate",
		},
	}
}
