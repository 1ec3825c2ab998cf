package page

import (
	"slices"
	"strings"
	"testing"
)

// look is a page whose facts are in how it is drawn, and its full view.
type look struct{ name, html, want string }

func checkLooks(t *testing.T, looks []look) {
	t.Helper()
	for _, l := range looks {
		if got := convert(t, l.html, Options{Full: true}).Document.Markdown; got != l.want {
			t.Errorf("%s: got %q, want %q", l.name, got, l.want)
		}
	}
}

func TestStruckText(t *testing.T) {
	const line = "{text-decoration:line-through}"
	checkLooks(t, []look{
		{"rule", `<style>.plan .na` + line + `</style><ul class=plan><li>A<li class=na>B</ul><p class=na>C`, "- A\n- ~~B~~\n\nC"},
		{"longhand", `<style>b{text-decoration-line:underline LINE-THROUGH}</style><p><b>$40</b> $30`, "~~$40~~ $30"},
		{"overruled", `<style>p` + line + `.b{text-decoration:none}</style><p>A<p class=b>B<p style="text-decoration:none">C`, "~~A~~\n\nB\n\nC"},
		{"state now", `<style>.t.checked,.t:hover` + line + `</style><p class="t checked">A<p class=t>B`, "~~A~~\n\nB"},
		{"not for this screen", `<style>@media print{p` + line + `}p::before` + line + `</style><p>A`, "A"},
		{"utility classes", `<ul><li class="line-through x">A<li class="hover:line-through">B</ul>` +
			`<p><a class=text-decoration-line-through>C</a>`, "- ~~A~~\n- B\n\n~~C~~"},
		{"blocks", `<div style="text-decoration:line-through"><h2>A</h2><p>B</div><p>C`, "## ~~A~~\n\n~~B~~\n\nC"},
		{"rows and cells", `<table><tr><th>A<th>B<tr class=line-through><td>1<td>2<tr><td class=line-through>3<td>4</table>`,
			"| A | B |\n| --- | --- |\n| ~~1~~ | ~~2~~ |\n| ~~3~~ | 4 |"},
		{"undone", `<style>i{text-decoration:line-through transparent}</style><p><i>A</i><p class="line-through md:no-underline">B` +
			`<p class=line-through style="text-decoration:none">C<p class="line-through hover:no-underline">D`, "*A*\n\nB\n\nC\n\n~~D~~"},
		{"Word", `<p><span style="text-decoration:none;text-line-through:none">A</span>`, "A"},
	})
}

func TestRatingsAndStatusMarks(t *testing.T) {
	icons := func(classes ...string) (row string) {
		for _, class := range classes {
			row += `<i class="` + class + `"></i> `
		}
		return "<p>" + row + "Ann</p>"
	}
	const full, plain = "bi bi-star-fill", "fa fa-star"
	const second = full + " text-secondary"
	checkLooks(t, []look{
		{"coloured characters", `<p><span class=on>★</span><span class=on>★</span><span class=off>★★★</span>`, "★★☆☆☆"},
		{"unrelated names", `<p><span class=css-1x>★</span><span class=css-2y>★★★★</span>`, "★☆☆☆☆"},
		{"a name for the place", `<p><span class=s>★★★★</span><span class="s last">★</span>`, "★★★★ ★"},
		{"half", icons(full, full, full, "bi bi-star-half", "bi bi-star"), "★★★½☆ Ann"},
		{"checked", icons(plain+" checked", plain+" checked", plain, plain, plain), "★★☆☆☆ Ann"},
		{"full by name", icons(full, full, full, full, full), "★★★★★ Ann"},
		{"full by another row", icons(plain, plain, plain, plain, plain) + icons(plain, plain, plain, plain, plain+"-o"),
			"★★★★★ Ann\n\n★★★★☆ Ann"},
		{"of unknown fill", icons(plain, plain, plain, plain, plain), "Ann"},
		{"cut to a width", `<div style="width:60%">` + icons(full, full, full, full, full) + `</div>`, "Ann"},
		{"spaced apart", `<p><span class="s mr-1">★★★★</span><span class="s mr-0">★</span>`, "★★★★ ★"},
		{"gold outlines", icons(slices.Repeat([]string{"bi bi-star text-warning"}, 5)...), "Ann"},
		{"gold, and outlines", icons(full+" gold", full+" gold", full+" gold", full+" gold", "bi bi-star gold"), "★★★★☆ Ann"},
		{"gold and grey", icons(full+" text-warning", full+" text-warning", second, second, second), "★★☆☆☆ Ann"},
		{"a brand's second colour", icons(second, second, second, second, full+" text-gray-300"), "★★★★☆ Ann"},
		{"grey", icons(slices.Repeat([]string{second}, 5)...), "Ann"},
		{"dimmed by the row", strings.Replace(icons(full, full, full, full, full), "<p>", "<p class=text-muted>", 1), "Ann"},
		{"counted by the row", strings.Replace(icons(full, full, full, full, full), "<p>", "<p class=rating-2>", 1), "Ann"},
		{"no status", `<p>Order <i class=status-help title="What is this?"></i>`, "Order"},
		{"six", icons(full, full, full, full, full, "bi bi-star"), "Ann"},
		{"labelled rating", `<p><span class=stars aria-label="Rated 3 out of 5">★★★★★</span>`, "Rated 3 out of 5"},
		{"status", `<ul><li>API <span class="dot red" title="Major outage"></span></ul>`, "- API (Major outage)"},
		{"status in words too", `<p><span class=dot title=Online></span> Online`, "Online"},
		{"hidden status", `<style>.red{display:none}</style><p>API <span class="dot red" title="Major outage"></span>`, "API"},
		{"a carousel's dots", `<p>A<span class=dot title="Slide 1"></span><span class=dot title="Slide 2"></span>`, "A"},
	})
}

func TestControls(t *testing.T) {
	checkLooks(t, []look{
		{"value", `<p>Serves<input type=number value=8>people`, "Serves 8 people"},
		{"secrets", `<p>A<input type=PASSWORD value=b><input type=hidden value=c><input hidden value=d>` +
			`<input style="display:none" value=e><input autocomplete=current-password value=f>`, "A"},
		{"unseen values", `<p>A<span style="visibility:hidden"><input value=b></span><input style="color:transparent" value=c>`, "A"},
		{"prompt", `<p>A<input value="Your name" onfocus="this.value=''">`, "A"},
		{"options", `<select><option value="">Colour<option selected>Dark red<optgroup><option disabled>Blue</select>`,
			"Colour · Dark red (selected) · Blue (disabled)"},
		{"cells", `<table><tr><th>A<th>B<th>C<tr><td><input value=2><td><select><option>1<option>2</select>` +
			`<td><input type=checkbox checked></table>`, "| A | B | C |\n| --- | --- | --- |\n| 2 | 1 (selected) · 2 | \\[x] |"},
		{"radio buttons", `<p><input type=radio id=s><label for=s>S</label><input type=radio id=m disabled><label for=m>M</label>` +
			`<label><input type=radio checked hidden>L</label>`, "S M (disabled) L (selected)"},
		{"label with blocks", `<label><input type=radio checked><p>Post<p>$5</p></label><label><input type=radio><p>Collect</p></label>`,
			"(selected) Post\n\n$5\n\nCollect"},
		{"idle counter", `<p>$45</p><div><input type=number value=1></div><p>Quantity <input value=1>`, "$45\n\nQuantity 1"},
		{"no label", `<p><input type=radio>S <input type=radio checked>L`, "S [x] L"},
		{"tabs", `<p><input type=radio id=tab1 checked><label for=tab1>Go</label>`, "Go"},
		{"after a number", `<p><b>$45</b><input value=100>`, "**$45** · 100"},
		{"traps and templates", `<p>A<input tabindex=-1 value=b><span class=hidden><input value=c></span><input value="{{ d }}">` +
			`<input tabindex=-1 readonly value=E>`, "A E"},
		{"progress after another figure", `<p>Disk 2: <progress value=0.4></progress>`, "Disk 2: 40%"},
		{"progress in figures", `<p>24 of 514 results</p><progress value=24 max=514></progress>`, "24 of 514 results"},
		{"progress", `<p>Packed: <progress value=70 max=100></progress>`, "Packed: 70%"},
	})
}

func TestFractionsDegreesAndBadges(t *testing.T) {
	checkLooks(t, []look{
		{"fractions", `<p>1<sup>1</sup>/<sub>2</sub> or 1 <sup>1</sup>&frasl;<sub>4</sub>`, "1 1/2 or 1 1⁄4"},
		{"power", `<p>x<sup>2</sup>/<sub>3</sub>`, "x^2/₃"},
		{"degrees", `<p>180<sup>o</sup>C, 1<sup>o</sup> Congreso`, "180°C, 1^o Congreso"},
		{"unit", `<p><span class=q>100</span><span class=u>g</span><span class=n>butter</span>`, "100 g butter"},
		{"tag", `<p><span class=tag>Fixed</span>A crash`, "Fixed A crash"},
		{"badge", `<p>API<span class="badge bg-warning">Degraded</span>since noon`, "API Degraded since noon"},
	})
}

func TestLooksSurviveInAProductsLead(t *testing.T) {
	const lit, unlit = `<i class="bi bi-star-fill"></i>`, `<i class="bi bi-star"></i>`
	src := `<meta property=og:type content=product><style>.a{text-decoration:line-through}</style><main><h1>Trail jacket</h1>` +
		`<div class=rating>` + lit + lit + lit + unlit + unlit + ` (128 reviews)</div>` +
		`<div class=price><div class=a>$120.00</div><div>$89.00</div></div><button>Add to cart</button><p>` + prose
	got := convert(t, src, Options{}).Document.Markdown
	if !strings.Contains(got, "★★★☆☆ (128 reviews)") || strings.Count(got, "★") != 3 || !strings.Contains(got, "~~$120.00~~") {
		t.Errorf("got %q", got)
	}
}

func TestComparisonInACSSGrid(t *testing.T) {
	grid := func(cells string) string {
		return "<div><div>" + strings.ReplaceAll(cells, "|", "</div><div>") + "</div></div>"
	}
	const yes, no = `<i class="fa fa-check"></i>`, `<i class="fa fa-times"></i>`
	const plans = "|Free|Pro|SSO||✓|Ads|<b>✓</b>|"
	checkLooks(t, []look{
		{"plans", grid(plans), "| | Free | Pro |\n| --- | --- | --- |\n| SSO | | ✓ |\n| Ads | **✓** | |"},
		{"icons", grid("|Free|Pro|SSO|" + no + "|" + yes + "|Ads|" + yes + "|"),
			"| | Free | Pro |\n| --- | --- | --- |\n| SSO | ✗ | ✓ |\n| Ads | ✓ | |"},
		{"a box for each row", "<div>" + grid("|Free|Pro") + "<div>Safety</div>" + grid("SSO|"+no+"|"+yes) + grid("Ads|✓|") + "</div>",
			"| | Free | Pro |\n| --- | --- | --- |\n| Safety | | |\n| SSO | ✗ | ✓ |\n| Ads | ✓ | |"},
		{"a hidden icon in a row", "<style>.fa-times{display:none}</style><div>" + grid("|A|B") + grid("C|"+no+"|"+yes) + grid("D||✓") + "</div>",
			"| | A | B |\n| --- | --- | --- |\n| C | | ✓ |\n| D | | ✓ |"},
		{"rows of two widths", "<div>" + grid("A|B|C|D") + grid("E|✓|✓") + grid("F|✓|✓") + "</div>",
			strings.ReplaceAll("A B C D E ✓ ✓ F ✓ ✓", " ", "\n\n")},
		{"notices to close", "<div>" + grid("Saved|now|"+no) + grid("Sent|now|"+no) + "</div>", "Saved\n\nnow\n\nSent\n\nnow"},
		{"features", grid(yes + "API|" + no + "SSO"), "API\n\n✗ SSO"},
		{"buttons", grid(`<i class="fa fa-bars"></i>Menu|` + no + "Close"), "Menu\n\nClose"},
		{"a hidden tick", `<style>b{display:none}</style>` + grid(plans), "Free\n\nPro\n\nSSO\n\n✓\n\nAds"},
		{"a row that spans", grid("|A|B|Group|C||✓|D|✓|"), "A\n\nB\n\nGroup\n\nC\n\n✓\n\nD\n\n✓"},
		{"a checklist", grid("A|✓|B|✓|C|✓|D|✓|E|✓|F|✓"), strings.ReplaceAll("A ✓ B ✓ C ✓ D ✓ E ✓ F ✓", " ", "\n\n")},
	})
}

func TestShopifyNotesThatALinkedSheetHides(t *testing.T) {
	const badges = `<span class="badge price__badge-sale">Sale</span><span class="badge price__badge-sold-out">Sold out</span></div>`
	variant := func(name, attributes string) string {
		return `<input type=radio form=product-form-1 ` + attributes + `><label>` + name + `<span class=visually-hidden>Sold out</span></label>`
	}
	checkLooks(t, []look{
		{"in stock", `<div class=price>$30` + badges, "$30"},
		{"on sale", `<div class="price price--on-sale">$30` + badges, "$30 Sale"},
		{"sold out", `<div class="price price--sold-out">$30` + badges, "$30 Sold out"},
		{"variants", variant("S", "") + variant("M", "class=disabled") + variant("<span class=visually-hidden>Red</span>", ""),
			"S M (Sold out) Red"},
	})
}
