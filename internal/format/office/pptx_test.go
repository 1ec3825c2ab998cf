package office

import (
	"strings"
	"testing"
)

func TestPowerPoint(t *testing.T) { check(t, slideSamples()) }

func slideSamples() []sample {
	const numbered = `<a:pPr><a:buAutoNum type="arabicPeriod" startAt="3"/></a:pPr>`
	cell := func(attributes, text string) string {
		return "<a:tc " + attributes + "><a:txBody>" + line("", text) + "</a:txBody></a:tc>"
	}
	secret := shape("", line("", "SECRET"))
	inWhite := func(text string) string {
		return strings.Replace(shape("", line("", text)), "<a:t>",
			`<a:rPr><a:solidFill><a:srgbClr val="FFFFFF"/></a:solidFill></a:rPr><a:t>`, 1)
	}
	filled := func(shape, colour string) string {
		return strings.Replace(shape, "<p:txBody>", `<p:spPr><a:solidFill><a:srgbClr val="`+colour+`"/></a:solidFill></p:spPr><p:txBody>`,
			1)
	}
	whiteTheme := parts{
		"ppt/_rels/one.xml.rels":    related("slideLayout layout.xml"),
		"ppt/_rels/layout.xml.rels": related("slideMaster master.xml"),
		"ppt/_rels/master.xml.rels": related("theme theme.xml"),
		"ppt/layout.xml":            "<p:sldLayout/>",
		"ppt/master.xml": `<p:sldMaster><p:cSld><p:bg><p:bgRef idx="1001"><a:schemeClr val="bg1"/></p:bgRef></p:bg></p:cSld>` +
			`<p:clrMap bg1="lt1"/></p:sldMaster>`,
		"ppt/theme.xml": `<a:theme><a:themeElements><a:clrScheme><a:lt1><a:sysClr lastClr="FFFFFF"/></a:lt1>` +
			`</a:clrScheme><a:fmtScheme><a:bgFillStyleLst><a:solidFill><a:schemeClr val="phClr"/></a:solidFill></a:bgFillStyleLst>` +
			`</a:fmtScheme></a:themeElements></a:theme>`,
	}
	darkened := parts{
		"ppt/theme.xml": strings.Replace(whiteTheme["ppt/theme.xml"], `"phClr"/>`, `"phClr"><a:shade val="20000"/></a:schemeClr>`, 1),
	}
	connector := func(width string) string { return `<p:cxnSp><p:spPr><a:ln w="` + width + `"/></p:spPr></p:cxnSp>` }
	return []sample{
		{"white on a white slide", deck(inWhite("SECRET") + shape("", line("", "Seen"))).with(whiteTheme), "## Slide 1\n\nSeen"},
		{"white on a darkened theme", deck(inWhite("Seen")).with(whiteTheme).with(darkened), "## Slide 1\n\nSeen"},
		{"white on a broad line", deck(connector("600000") + inWhite("Seen")).with(whiteTheme), "## Slide 1\n\nSeen"},
		{"white by a thin line", deck(connector("12700") + inWhite("SECRET")).with(whiteTheme), "## Slide 1"},
		{
			"the fill of a line is not painted",
			deck(strings.Replace(filled(inWhite("Seen"), "FFFFFF"), "<p:spPr>", `<p:spPr><a:prstGeom prst="line"/>`, 1)).with(whiteTheme),
			"## Slide 1\n\nSeen",
		},
		{
			"white on shapes",
			deck(filled(inWhite("Seen"), "000080") + inWhite("Over it") + filled(inWhite("SECRET"), "FFFFFF")).with(whiteTheme),
			"## Slide 1\n\nSeen\n\nOver it",
		},
		{
			"title, inherited bullets and notes",
			deck(shape(`idx="1"`, line("", "One")+line(`<a:pPr lvl="1"/>`, "Two")+line("<a:pPr><a:buNone/></a:pPr>", "Plain")) +
				shape(`type="title"`, line("", "Goals")) + shape("", line(numbered, "Three")+line(numbered, "Four")) +
				shape(`type="sldNum"`, line("", "1"))).with(parts{
				"ppt/_rels/one.xml.rels":    related("slideLayout layout.xml", "notesSlide notes.xml"),
				"ppt/_rels/layout.xml.rels": related("slideMaster master.xml"),
				"ppt/layout.xml":            "<p:sldLayout/>",
				"ppt/master.xml": `<p:sldMaster><p:txStyles><p:bodyStyle><a:lvl1pPr><a:buChar/></a:lvl1pPr>` +
					`<a:lvl2pPr><a:buAutoNum type="alphaLcParenR"/></a:lvl2pPr></p:bodyStyle></p:txStyles></p:sldMaster>`,
				"ppt/notes.xml": slide("", shape(`type="body"`, line("", "Smile"))+shape(`type="sldNum"`, line("", "1"))),
			}),
			"## Slide 1: Goals\n\n- One\n  - a) Two\n\nPlain\n\n3. Three\n4. Four\n\n> Notes: Smile",
		},
		{
			"symbols and code",
			deck(shape("", strings.Replace(line("", "In \uf0e0 out"), "<a:t>", `<a:rPr><a:sym typeface="Wingdings"/></a:rPr><a:t>`, 1)+
				strings.Replace(line("", "  go()"), "<a:t>", `<a:rPr><a:latin typeface="Consolas"/></a:rPr><a:t>`, 1))),
			"## Slide 1\n\nIn → out\n\n```\n  go()\n```",
		},
		{
			"table in a group",
			deck("<p:grpSp><p:graphicFrame><a:graphic><a:graphicData><a:tbl><a:tr>" + cell(`gridSpan="2"`, "Port") +
				cell(`hMerge="1"`, "") +
				"</a:tr><a:tr>" + cell("", "Oslo") + cell("", "12") +
				"</a:tr></a:tbl></a:graphicData></a:graphic></p:graphicFrame></p:grpSp>"),
			"## Slide 1\n\n| Port | Port |\n| --- | --- |\n| Oslo | 12 |",
		},
		{
			"hidden slides, shapes and runs",
			deck(strings.Replace(secret, "<p:cNvPr/>", `<p:cNvPr hidden="1"/>`, 1) +
				strings.Replace(secret, "<p:txBody>", `<p:spPr><a:xfrm><a:off x="5000" y="0"/></a:xfrm></p:spPr><p:txBody>`, 1) +
				strings.Replace(secret, "<a:t>", `<a:rPr sz="100"/><a:t>`, 1) +
				strings.Replace(secret, "<a:t>", `<a:rPr><a:noFill/></a:rPr>`+
					`<a:t>`, 1) +
				shape("", line("", "Seen"))).with(parts{
				"ppt/presentation.xml": `<p:presentation><p:sldIdLst><p:sldId r:id="r2"/><p:sldId r:id="r1"/></p:sldIdLst>` +
					`<p:sldSz cx="1000" cy="800"/></p:presentation>`,
				"ppt/two.xml": slide(`show="0"`, secret),
			}),
			"## Slide 1 (hidden, left out)\n\n## Slide 2\n\nSeen",
		},
	}
}
