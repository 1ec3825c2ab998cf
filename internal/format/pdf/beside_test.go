package pdf

import "testing"

func TestShortTextsSideBySide(t *testing.T) {
	headed := func(x, y float64, head string, lines ...string) string {
		return show("Bold", 10, x, y, head) + text(x, y-12, lines...)
	}
	figure := func(x float64, value, label string) string {
		return show("Text", 30, x, 600, value) + text(x, 580, label)
	}
	const lists = "# Pros\n\n- Cheap\n- Fast\n\n# Cons\n\n- Risky\n- Slow\n- Loud"
	pros, cons := text(72, 586, "• Cheap", "• Fast"), text(250, 586, "• Risky", "• Slow", "• Loud")
	prosHead, consHead := show("Bold", 12, 72, 600, "Pros"), show("Bold", 12, 250, 600, "Cons")
	for name, c := range map[string]struct{ content, want string }{
		"lists":                   {prosHead + pros + consHead + cons, lists},
		"lists, drawn backward":   {consHead + cons + prosHead + pros, lists},
		"lists, after both heads": {prosHead + consHead + pros + cons, lists},
		"addresses": {
			headed(72, 600, "From", "Acme", "Leeds", "England") + headed(250, 600, "To", "Roe"),
			"# From\n\nAcme\n\nLeeds\n\nEngland\n\n# To\n\nRoe",
		},
		"lines at other heights": {
			text(72, 600, "Acme", "Leeds", "England") + text(250, 594, "Invoice 7", "Net 30"),
			"Acme\n\nLeeds\n\nEngland\n\nInvoice 7\n\nNet 30",
		},
		"values a little under their labels": {
			text(72, 600, "Name", "City") + text(250, 594, "Jane", "York"), "Name\n\nJane\n\nCity\n\nYork",
		},
		"figures over their labels": {
			figure(72, "318", "Clients") + figure(250, "2%", "Churn"), "| 318 | 2% |\n| --- | --- |\n| Clients | Churn |",
		},
		"labels beside their values": {
			text(72, 600, "Name", "City") + text(250, 600, "Jane", "York"), "| Name | Jane |\n| --- | --- |\n| City | York |",
		},
		"labels and values over a table": {
			text(72, 600, "Number", "Date due") + text(172, 600, "A-42", "April 2") + row(570, "Bolt", "Steel") + row(556, "Nut", "Brass"),
			"| Number | A-42 |\n| --- | --- |\n| Date due | April 2 |\n| Bolt | Steel |\n| Nut | Brass |",
		},
		"a list beside its prices": {
			text(72, 600, "1. Bolts", "2. Nuts", "3. Pins") + text(250, 600, "$4", "$5", "$6"),
			"| 1. Bolts | $4 |\n| --- | --- |\n| 2. Nuts | $5 |\n| 3. Pins | $6 |",
		},
		"a table's row whose two lines have digits": {
			row(600, "Post", "Held") + text(72, 582, "Clerk", "Acme") + text(172, 582, "May 2024 to", "June 2026") + row(552, "Cook", "Now"),
			"| Post | Held |\n| --- | --- |\n| Clerk Acme | May 2024 to June 2026 |\n| Cook | Now |",
		},
		"a table's row whose cells have two lines": {
			row(600, "Term", "Meaning") + row(582, "Gross/Margin", "Sales Less/Costs") + row(552, "Churn", "Loss"),
			"| Term | Meaning |\n| --- | --- |\n| Gross Margin | Sales Less Costs |\n| Churn | Loss |",
		},
	} {
		t.Run(name, func(t *testing.T) {
			if got, want := onlyPage(t, pages(prose(700)+c.content+prose(480))), proseText+"\n\n"+c.want+"\n\n"+proseText; got != want {
				t.Errorf("got\n%s\nwant\n%s", got, want)
			}
		})
	}
}

func TestTaggedHeadingsSideBySide(t *testing.T) {
	const pros, cons = "<h3>Pros</h3><ul><li>Cheap<li>Fast</ul>", "<h3>Cons</h3><ul><li>Risky</ul>"
	const want = "### Pros\n\n- Cheap\n- Fast\n\n### Cons\n\n- Risky"
	got := printed(t, `<div style="display:flex;gap:9em"><div>`+pros+`</div><div>`+cons+`</div></div>`)
	if got != want {
		t.Error(got)
	}
}
