package office

import "testing"

func TestOpenDocument(t *testing.T) { check(t, openSamples()) }

func openSamples() []sample {
	p := func(text string) string { return "<text:p>" + text + "</text:p>" }
	item := func(content string) string { return "<text:list-item>" + content + "</text:list-item>" }
	cell := func(attributes, content string) string {
		return "<table:table-cell " + attributes + ">" + content + "</table:table-cell>"
	}
	row := func(attributes, cells string) string {
		return "<table:table-row " + attributes + ">" + cells + "</table:table-row>"
	}
	style := func(family, name, properties string) string {
		return `<style:style style:family="` + family + `" style:name="` + name + `">` + properties + "</style:style>"
	}
	frame := func(attributes, content string) string {
		return "<draw:frame " + attributes + "><draw:text-box>" + content + "</draw:text-box></draw:frame>"
	}
	span := func(name, text string) string {
		return `<text:span text:style-name="` + name + `">` + text + "</text:span>"
	}
	styled := func(name, text string) string { return cell(`table:style-name="`+name+`"`, p(text)) }
	const (
		navyText = `<style:text-properties fo:color="#000080"/>`
		redText  = `<style:text-properties fo:color="#ff0000"/>`
		navyCell = `<style:table-cell-properties fo:background-color="#000080"/>`
	)
	return []sample{
		{
			"headings and lists",
			open("text", `<text:outline-style><text:outline-level-style text:level="1" style:num-format="1"/>
				<text:outline-level-style text:level="2" style:num-format="1" text:display-levels="2"/></text:outline-style>
				<text:list-style style:name="L"><text:list-level-style-number text:level="1" style:num-format="1" style:num-suffix="."/>
				<text:list-level-style-number text:level="2" style:num-format="i" style:num-suffix=")"/></text:list-style>`,
				`<text:h text:outline-level="1">Rules</text:h><text:h text:outline-level="2">Scope</text:h>`+
					`<text:list xml:id="a" text:style-name="L">`+
					item(p("a")+"<text:list>"+item(p("b"))+item(p("c"))+"</text:list>")+"</text:list>"+p("Between.")+
					`<text:list text:continue-list="a" text:style-name="L">`+item(p("d")+`<text:p text:style-name="Preformatted_20_Text">`+
					`<text:s text:c="2"/>go()</text:p>`)+"</text:list>"),
			"# 1 Rules\n\n## 1.1 Scope\n\n1. a\n   - i) b\n   - ii) c\n\nBetween.\n\n2. d\n\n   ```\n     go()\n   ```",
		},
		{
			"spans, links, notes and formulas",
			open("text", style("text", "B", `<style:text-properties fo:font-weight="bold"/>`)+style("text", "Up",
				`<style:text-properties style:text-position="super 58%"/>`),
				p(`<text:span text:style-name="B">Area</text:span> 5 m<text:span text:style-name="Up">2</text:span>`+
					`<text:note><text:note-citation>1</text:note-citation><text:note-body>`+p("Roughly.")+`</text:note-body></text:note> `+
					`<text:a xlink:href="../other.odt">more</text:a><office:annotation><dc:creator>Bo</dc:creator>`+p("Sure?")+
					`</office:annotation>`)+
					p(`<draw:frame><draw:object xlink:href="./F"/></draw:frame>`)).
				with(parts{"F/content.xml": `<math><semantics><mfrac><mi>a</mi><mi>b</mi></mfrac><annotation>a over b</annotation>` +
					`</semantics></math>`}),
			"**Area** 5 m^2[^1] [more](https://example.com/files/other.odt)[^2]\n\n$$\\frac{a}{b}$$\n\n[^1]: Roughly.\n\n" +
				"[^2]: Comment by Bo: Sure?",
		},
		{
			"hidden text and tracked changes",
			open("text", style("text", "Gone", `<style:text-properties text:display="none"/>`)+style("text", "White",
				`<style:text-properties fo:color="#ffffff"/>`),
				"<text:tracked-changes><text:changed-region><text:deletion><office:change-info><dc:creator>Bo</dc:creator>"+
					"</office:change-info>"+p("SECRET")+
					"</text:deletion></text:changed-region></text:tracked-changes>"+`<text:section text:display="none">`+p("SECRET")+
					"</text:section>"+
					p(`Seen<text:span text:style-name="Gone">SECRET</text:span><text:span text:style-name="White">SECRET</text:span>`+
						`<text:script>SECRET</text:script>`)),
			"Seen",
		},
		{
			"text in the colour of its paragraph",
			open("text", style("text", "Navy", `<style:text-properties fo:color="#000080"/>`)+
				style("paragraph", "Box", `<style:paragraph-properties fo:background-color="#000080"/>`),
				`<text:p text:style-name="Box">Seen<text:span text:style-name="Navy">SECRET</text:span></text:p>`+
					p(`<text:span text:style-name="Navy">on paper</text:span>`)),
			"Seen\n\non paper",
		},
		{
			"notes and comments do not stand on the fill of what cites them",
			open("text", style("text", "Navy", navyText)+style("paragraph", "Box", `<style:paragraph-properties fo:background-color="#000080"/>`),
				`<text:p text:style-name="Box">Price<text:note><text:note-body>`+p(span("Navy", "No VAT."))+`</text:note-body></text:note>`+
					`<office:annotation>`+p(span("Navy", "Sure?"))+`</office:annotation></text:p>`),
			"Price[^1][^2]\n\n[^1]: No VAT.\n\n[^2]: Comment: Sure?",
		},
		{
			"cells in the colour of their fill",
			open("spreadsheet", style("table-cell", "Navy", navyText+navyCell)+style("table-cell", "Ink", navyText)+
				style("table-cell", "White", `<style:text-properties fo:color="#ffffff"/>`)+
				style("text", "Red", redText)+style("text", "Bold", `<style:text-properties fo:font-weight="bold"/>`)+
				style("table-cell", "Mapped", navyText+navyCell+`<style:map style:apply-style-name="Ink"/>`)+
				`<number:number-style style:name="Loss">`+redText+`</number:number-style>`+
				`<number:number-style style:name="Sum"><style:map style:apply-style-name="Loss"/></number:number-style>`+
				`<style:style style:family="table-cell" style:name="Summed" style:parent-style-name="Navy" style:data-style-name="Sum"/>`,
				`<table:table table:name="Cargo">`+row("", styled("Ink", "Seen")+styled("Summed", "-5")+styled("Mapped", "mapped")+
					styled("Navy", span("Red", "red"))+styled("White", span("Red", "too"))+
					styled("Navy", "SECRET")+styled("White", "SECRET")+styled("Navy", span("Bold", "SECRET")))+"</table:table>"),
			"## Cargo\n\n| Seen | -5 | mapped | red | too |\n| --- | --- | --- | --- | --- |",
		},
		{
			"table",
			open("text", "", "<table:table><table:table-header-rows>"+row("", cell(`table:number-columns-spanned="2"`, p("Port"))+
				"<table:covered-table-cell/>")+
				"</table:table-header-rows>"+row("", cell("", p("Oslo"))+cell("", p("12")))+"</table:table>"),
			"| Port | Port |\n| --- | --- |\n| Oslo | 12 |",
		},
		{
			"spreadsheet",
			open("spreadsheet", style("table", "Off", `<style:table-properties table:display="false"/>`),
				`<table:table table:name="Cargo"><table:table-column table:number-columns-repeated="2"/>`+
					`<table:table-column table:visibility="collapse"/>`+
					row("", cell(`table:number-columns-repeated="2"`, p("Share"))+cell("", p("SECRET")))+
					row(`table:number-rows-repeated="2"`, cell(`office:value-type="percentage" office:value="0.155"`, p("15,5 %"))+
						cell(`office:value-type="time" office:time-value="P1DT2H30M"`, ""))+
					row(`table:visibility="filter"`, cell("", p("SECRET")))+
					row(`table:number-rows-repeated="1048570"`, cell(`table:number-columns-repeated="16384"`, ""))+
					`</table:table><table:table table:name="Pay" table:style-name="Off">`+row("", cell("", p("SECRET")))+"</table:table>"),
			"## Cargo\n\n| Share | Share |\n| --- | --- |\n| 15,5 % | 26:30:00 |\n| 15,5 % | 26:30:00 |\n\n" +
				"Hidden rows, left out: 1\n\nHidden columns, left out: 1\n\nHidden sheets, left out: Pay",
		},
		{
			"presentation",
			open("presentation", style("drawing-page", "Off", `<style:drawing-page-properties presentation:visibility="hidden"/>`),
				"<draw:page><draw:g>"+frame("", "<text:list>"+item(p("One"))+"</text:list>")+"</draw:g>"+frame(`presentation:class="title"`,
					p("Goals"))+
					"<presentation:notes>"+frame("", p("Smile"))+`</presentation:notes></draw:page><draw:page draw:style-name="Off">`+
					frame("", p("SECRET"))+"</draw:page>"),
			"## Slide 1: Goals\n\n- One\n\n> Notes: Smile\n\n## Slide 2 (hidden, left out)",
		},
	}
}
