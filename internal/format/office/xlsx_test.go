package office

import "testing"

func TestExcel(t *testing.T) { check(t, excelSamples()) }

func excelSamples() []sample {
	styles := parts{"xl/styles.xml": `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="0.0%"/>` +
		`<numFmt numFmtId="165" formatCode=";;;"/></numFmts>
		<fonts><font/><font><color rgb="FFFFFFFF"/></font></fonts>
		<cellXfs><xf/><xf numFmtId="164"/><xf numFmtId="14"/><xf numFmtId="165"/><xf fontId="1"/><xf fontId="1" fillId="2"/></cellXfs>` +
		`</styleSheet>`}
	text := func(attributes, value string) string { return `<c t="str" ` + attributes + "><v>" + value + "</v></c>" }
	return []sample{
		{
			"cells as they are shown",
			workbook(`<sheetData><row><c t="s"><v>0</v></c><c t="s"><v>1</v></c><c t="b"><v>1</v></c><c t="e"><v>#N/A</v></c></row>
				<row><c s="1"><v>0.155</v></c><c s="2"><v>46096</v></c><c><f>0.1+0.2</f><v>0.30000000000000004</v></c><c>` +
				`<f>SUM(A1:A2)</f>` +
				`<v/></c></row>
				</sheetData>`).with(styles).with(parts{"xl/sharedStrings.xml": `<sst><si><t>a_x000D_|b</t><rPh><t>reading</t></rPh></si>
				<si><r><t>2022</t></r><r><rPr><vertAlign val="superscript"/></rPr><t>1</t></r></si></sst>`}),
			"## Cargo\n\n| a \\|b | 2022^1 | TRUE | #N/A |\n| --- | --- | --- | --- |\n| 15.5% | 2026-03-15 | 0.3 | =SUM(A1:A2) |",
		},
		{
			"dates from 1904",
			workbook(`<sheetData><row><c s="2"><v>1</v></c></row><row><c s="2" t="d"><v>2026-03-15T00:00:00Z</v></c></row></sheetData>`).
				with(styles).
				with(parts{"xl/workbook.xml": `<workbook><workbookPr date1904="1"/><sheets><sheet name="Mac" r:id="r1"/></sheets>` +
					`</workbook>`}),
			"## Mac\n\n| 1904-01-02 |\n| --- |\n| 2026-03-15 |",
		},
		{
			"titles, notes and a second table",
			workbook(sheetData("Table 1", "", "Port,Tonnes", "Oslo,1", "", "Kiel,2", "", "Staff", "Role,Count", "Pilot,7", "",
				"Source: us")),
			"## Cargo\n\nTable 1\n\n| Port | Tonnes |\n| --- | --- |\n| Oslo | 1 |\n| Kiel | 2 |\n\n" +
				"Staff\n\n| Role | Count |\n| --- | --- |\n| Pilot | 7 |\n\nSource: us",
		},
		{
			"labels and values above a table",
			workbook(sheetData("By,Finance", "From,March", "", "Town,2025,2026", "Hull,1,2")),
			"## Cargo\n\n| By | Finance |\n| --- | --- |\n| From | March |\n\n" +
				"| Town | 2025 | 2026 |\n| --- | --- | --- |\n| Hull | 1 | 2 |",
		},
		{
			"a label directly above a table",
			workbook(sheetData("To:,Jane", "Item,Qty,Price", "Oar,1,2")),
			"## Cargo\n\n| To: | Jane |\n| --- | --- |\n\n| Item | Qty | Price |\n| --- | --- | --- |\n| Oar | 1 | 2 |",
		},
		{
			"labels above a header with no corner",
			workbook(sheetData("By:,Finance", "", ",2025,2026", "Hull,1,2")),
			"## Cargo\n\n| By: | Finance |\n| --- | --- |\n\n| | 2025 | 2026 |\n| --- | --- | --- |\n| Hull | 1 | 2 |",
		},
		{
			"an empty row under a merged header",
			workbook(sheetData("Name,Mon,", "", "Ann,In,Out", "Bob,Out,In") + `<mergeCells><mergeCell ref="B1:C1"/></mergeCells>`),
			"## Cargo\n\n| Name | Mon | Mon |\n| --- | --- | --- |\n| Ann | In | Out |\n| Bob | Out | In |",
		},
		{
			"a header with colons",
			workbook(sheetData("Name:,Port:", "Ann,Hull,away", "Bob,Kiel,ill")),
			"## Cargo\n\n| Name: | Port: | |\n| --- | --- | --- |\n| Ann | Hull | away |\n| Bob | Kiel | ill |",
		},
		{
			"an empty row under a header with no corner",
			workbook(sheetData(",Mon,Tue", "", "Ann,Early,Late", "Bob,Late,Early")),
			"## Cargo\n\n| | Mon | Tue |\n| --- | --- | --- |\n| Ann | Early | Late |\n| Bob | Late | Early |",
		},
		{
			"merges, links and comments",
			workbook(sheetData(",Year,", "North,1,2", "SECRET,3,4") + `<mergeCells><mergeCell ref="B1:C1"/><mergeCell ref="A2:A1048576"/>` +
				`</mergeCells>` +
				`<hyperlinks><hyperlink ref="B2" r:id="r1"/></hyperlinks>`).with(parts{
				"xl/_rels/one.xml.rels": related("hyperlink https://example.net/", "comments notes.xml"),
				"xl/notes.xml": `<comments><commentList><comment ref="C3"><text><t>Provisional</t></text></comment></commentList>` +
					`</comments>`,
			}),
			"## Cargo\n\n| | Year | Year |\n| --- | --- | --- |\n| North | [1](https://example.net/) | 2 |\n| North | 3 | 4[^1] |\n\n" +
				"[^1]: Comment: Provisional",
		},
		{
			"text in the colour of its fill",
			workbook(`<sheetData><row>` + text(`s="0"`, "Seen") + text(`s="1"`, "SECRET") +
				`<c s="1" t="inlineStr"><is><r><rPr><color rgb="FFFFFF00"/></rPr><t>yellow</t></r></is></c></row></sheetData>`).with(parts{
				"xl/styles.xml": `<styleSheet><fonts><font><color rgb="FF000080"/></font></fonts>` +
					`<fills><fill/><fill><patternFill patternType="solid"><fgColor rgb="FF000080"/></patternFill></fill></fills>` +
					`<cellXfs><xf/><xf fillId="1"/></cellXfs></styleSheet>`,
			}),
			"## Cargo\n\n| Seen | yellow |\n| --- | --- |",
		},
		{
			"a number format's colour overrules the font's",
			workbook(`<sheetData><row><c s="1"><v>-5</v></c>` + text(`s="2"`, "SECRET") + `</row></sheetData>`).with(parts{
				"xl/styles.xml": `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="0;[Red]-0"/></numFmts>` +
					`<fonts><font><color rgb="FFFFFFFF"/></font></fonts><cellXfs><xf/><xf numFmtId="164"/><xf/></cellXfs></styleSheet>`,
			}),
			"## Cargo\n\n| -5 |\n| --- |",
		},
		{
			"far cells",
			workbook(`<sheetData><row r="1">` + text(`r="A1"`, "a") + text(`r="XFD1"`, "b") + `</row><row r="1048576">` +
				text(`r="A1048576"`, "c") + text(`r="XFD1048576"`, "d") + "</row></sheetData>"),
			"## Cargo\n\n| a | b |\n| --- | --- |\n| c | d |",
		},
		{
			"hidden cells and sheets",
			workbook(`<cols><col min="2" max="2" hidden="1"/></cols><sheetData><row>` + text(`s="5"`, "Port") + text("", "SECRET") +
				text("", "Depth") +
				text(`s="3"`, "SECRET") + text(`s="4"`, "SECRET") + `</row><row hidden="1">` + text("", "SECRET") + "</row></sheetData>").
				with(styles).with(parts{
				"xl/workbook.xml": `<workbook><sheets><sheet name="Pay" state="veryHidden" r:id="r2"/><sheet name="Cargo" r:id="r1"/>` +
					`</sheets></workbook>`,
				"xl/two.xml": "<worksheet>" + sheetData("SECRET") + "</worksheet>",
			}),
			"## Cargo\n\n| Port | Depth |\n| --- | --- |\n\nHidden rows, left out: 1\n\nHidden columns, left out: 1\n\n" +
				"Hidden sheets, left out: Pay",
		},
	}
}
