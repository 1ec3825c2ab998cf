package pdf

import (
	"fmt"
	"strings"
	"testing"
)

// across and down draw a line.
func across(y, from, to float64) string { return fmt.Sprintf("%g %g m %g %[2]g l S\n", from, y, to) }
func down(x, from, to float64) string   { return fmt.Sprintf("%g %g m %[1]g %[3]g l S\n", x, from, to) }

func shade(x, y, width, height float64) string {
	return fmt.Sprintf("q 0.8 g %g %g %g %g re f Q\n", x, y, width, height)
}

// row draws cells 100 points apart. A cell's lines are divided by "/".
func row(y float64, cells ...string) (content string) {
	for i, cell := range cells {
		if cell != "" {
			content += text(72+100*float64(i), y, strings.Split(cell, "/")...)
		}
	}
	return content
}

// onlyPage returns the Markdown of a file's only page.
func onlyPage(t *testing.T, s sample) string {
	t.Helper()
	return strings.TrimSpace(strings.TrimPrefix(convert(t, s.bytes()).Markdown, marker(1)))
}

func TestTables(t *testing.T) {
	box := across(712, 68, 268) + across(694, 68, 268) + across(640, 68, 268) +
		down(68, 640, 712) + down(168, 712, 640) + down(268, 640, 712)
	rota := row(700, "Name", "Mon", "Tue") + row(686, "Ann", "Early", "") + row(672, "Bob", "Off", "Late") + row(658, "Cy", "Late", "Off")
	const rotaTable = "| Name | Mon | Tue |\n| --- | --- | --- |\n| Ann | Early | |\n| Bob | Off | Late |\n| Cy | Late | Off |"
	for name, c := range map[string]struct{ content, want string }{
		"lines make the rows": {
			box + across(660, 68, 268) + row(700, "Name", "Use") + row(682, "Bolt", "Holds plates.") +
				row(670, "", "Takes a nut.") + row(646, "Nut", "Holds bolts."),
			"| Name | Use |\n| --- | --- |\n| Bolt | Holds plates. Takes a nut. |\n| Nut | Holds bolts. |",
		},
		"a line divides cells that nearly touch": {
			box + text(138, 700, "Count") + text(169, 700, "Part") + text(155, 682, "12") + text(169, 682, "bolts"),
			"| Count | Part |\n| --- | --- |\n| 12 | bolts |",
		},
		"a cell over two rows": {
			box + across(670, 168, 268) + row(700, "Kind", "Part") + row(682, "Steel", "Bolt") + row(656, "", "Nut"),
			"| Kind | Part |\n| --- | --- |\n| Steel | Bolt |\n| Steel | Nut |",
		},
		"a head over two columns": {
			across(712, 68, 330) + across(696, 170, 328) + across(680, 68, 330) + across(648, 68, 330) + text(200, 700, "Sales") +
				row(684, "Shop", "2024", "2025") + row(668, "North", "10", "12") + row(654, "South", "7", "9"),
			"| | Sales | Sales |\n| --- | --- | --- |\n| Shop | 2024 | 2025 |\n| North | 10 | 12 |\n| South | 7 | 9 |",
		},
		"a value is not spread over empty cells": {
			across(712, 68, 440) + across(696, 68, 440) + across(648, 68, 440) +
				row(700, "Fig", "", "Yes", "") + row(684, "Lime", "Yes", "No", "Yes") + row(668, "Plum", "No", "No", "Yes"),
			"| Fig | | Yes | |\n| --- | --- | --- | --- |\n| Lime | Yes | No | Yes |\n| Plum | No | No | Yes |",
		},
		"stripes, with the header and last row outside them": {
			shade(68, 680, 200, 16) + shade(68, 648, 200, 16) +
				row(700, "Part", "Count") + row(684, "Bolt", "1") + row(668, "Nut", "22") + row(652, "Pin", "3") + row(636, "Rod", "4"),
			"| Part | Count |\n| --- | --- |\n| Bolt | 1 |\n| Nut | 22 |\n| Pin | 3 |\n| Rod | 4 |",
		},
		"a name that is cut off at its cell's side": {
			box + across(660, 68, 268) + row(700, "Name", "Count") + text(250, 682, "12") + text(250, 646, "7") +
				"q 68 640 100 54 re W n " + row(682, "Bolt with a very long name") + row(646, "Nut with a very long name") + "Q",
			"| Name | Count |\n| --- | --- |\n| Bolt with a very long name | 12 |\n| Nut with a very long name | 7 |",
		},
		"shaded cells beside plain ones": {
			"q 0.7 g 168 696 100 14 re f 0.8 g 168 682 100 14 re f 0.9 g 168 668 100 14 re f Q " +
				row(700, "Bolt", "5") + row(686, "Nut") + row(672, "Pin", "8"),
			"| Bolt | 5 |\n| --- | --- |\n| Nut | |\n| Pin | 8 |",
		},
		"one shaded cell":            {shade(168, 654, 100, 14) + rota, rotaTable},
		"two shaded cells":           {shade(168, 668, 200, 14) + rota, rotaTable},
		"a box round one cell":       {"168 668 100 14 re S " + rota, rotaTable},
		"a shaded cell under a rule": {across(696, 68, 368) + shade(168, 682, 100, 14) + rota, rotaTable},
		"a form to fill in": {
			across(712, 68, 268) + across(650, 68, 268) + row(700, "Sample", "Result") + row(684, "Clay") + row(668, "Sand"),
			"| Sample | Result |\n| --- | --- |\n| Clay | |\n| Sand | |",
		},
		"a currency sign joins its figure": {
			row(700, "Cost", "$") + text(220, 700, "178") + row(686, "Research") + text(212, 686, "3,423") +
				row(672, "Total", "$") + text(212, 672, "3,601"),
			"| Cost | $ 178 |\n| --- | --- |\n| Research | 3,423 |\n| Total | $ 3,601 |",
		},
		"heads at the left of their cells, and figures at the right": {
			row(700, "Alpha", "Beta", "Gamma") + "1 0 0 1 86 0 cm " + row(686, "89", "82", "10") + row(672, "76", "89", "33"),
			"| Alpha | Beta | Gamma |\n| --- | --- | --- |\n| 89 | 82 | 10 |\n| 76 | 89 | 33 |",
		},
		"rows in lower case": {
			row(700, "Family", "Link") + row(688, "binomial", "logit") + row(676, "gaussian", "identity"),
			"| Family | Link |\n| --- | --- |\n| binomial | logit |\n| gaussian | identity |",
		},
		"leaders are no cells": {
			row(700, "1", "Methods . . . . . . . . .", "3") + row(686, "2", "Results . . . . . . . . .", "14"),
			"1 Methods … 3\n\n2 Results … 14",
		},
		"contents are no table": {
			row(700, "Preface", "vii") + row(686, "Methods", "3") + row(672, "Results", "14"),
			"Preface … vii\n\nMethods … 3\n\nResults … 14",
		},
		"lettered items are no table": {
			text(72, 700, "a.") + text(100, 700, "Stir the pot.") + text(72, 686, "b.") + text(100, 686, "Add the salt."),
			"a. Stir the pot.\n\nb. Add the salt.",
		},
		"equations are no table": {
			row(700, "x = a + b", "", "(1)") + row(680, "y = 2 c", "", "(2)") + row(660, "z = x + y", "", "(3)"),
			"x = a + b (1)\n\ny = 2 c (2)\n\nz = x + y (3)",
		},
		"a chart is no table": {
			shade(72, 500, 60, 80) + shade(172, 500, 60, 120) + shade(272, 500, 60, 160) +
				row(664, "", "", "40") + row(624, "", "30") + row(584, "20") + row(488, "May", "June", "July"),
			"40\n\n[Picture: view=image with #page=1 shows it]\n\n30\n\n20\n\nMay June July",
		},
	} {
		t.Run(name, func(t *testing.T) {
			if got := onlyPage(t, pages(c.content)); got != c.want {
				t.Errorf("got\n%s\nwant\n%s", got, c.want)
			}
		})
	}
}

func TestATableKeepsItsHeaderOnTheNextPage(t *testing.T) {
	rows := func(y float64) string { return row(y, "Nut", "12") + row(y-14, "Bolt", "7") + row(y-28, "Pin", "30") }
	const header = "| Part | Count |\n| --- | --- |\n"
	table := func(y float64) string { return row(y, "Part", "Count") + rows(y-14) }
	bold := func(content string) string { return strings.ReplaceAll(content, "/Text", "/Bold") }
	first, boldFirst := table(150), bold(row(150, "Part", "Count"))+rows(136)
	wider := text(72, 700, "Oak", "Elm", "Ash") + text(300, 700, "10", "20", "15")
	for _, c := range []struct{ first, next, want string }{
		{first, rows(700), header + "| Nut | 12 |"},
		{first, "1 0 0 1 40 0 cm " + rows(700), header + "| Nut | 12 |"},
		{first, table(700), header + "| Nut | 12 |"},
		{table(700), rows(700), "| Nut | 12 |"},
		{first, wider, "| Oak | 10 |"},
		{boldFirst, row(700, "Tool", "Weight") + rows(686), "| Tool | Weight |"},
		{first, bold(row(700, "Weight", "0.5")) + rows(686), "| Weight | 0.5 |"},
		{first, text(72, 700, "Another list follows, of parts that are sold out.") + rows(640), "Another list"},
	} {
		_, got, _ := strings.Cut(convert(t, pages(c.first, c.next).bytes()).Markdown, "[Page 2]\n\n")
		if !strings.HasPrefix(got, c.want) {
			t.Errorf("got %q, want %q first", got, c.want)
		}
	}
}

// A spreadsheet sets heads and words at the left of their cells and figures at the right, so that they all but touch.
func TestASpreadsheetKeepsItsColumns(t *testing.T) {
	content := text(72, 700, "Part name") + text(150, 700, "Q1") + text(210, 700, "Q2") + text(270, 700, "Note")
	want := "| Part name | Q1 | Q2 | Note |\n| --- | --- | --- | --- |"
	for i := range 8 {
		y, note := 686-14*float64(i), ""
		content += text(72, y, "Hex nut") + text(185.7, y, "1000") + text(251.3, y, "900")
		if i%4 == 0 {
			content, note = content+text(270, y, "Was late"), "Was late "
		}
		want += "\n| Hex nut | 1000 | 900 | " + note + "|"
	}
	if got := onlyPage(t, pages(content)); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestRowsWithRoomBetweenThem(t *testing.T) {
	content := row(600, "", "Free", "Pro") + row(560, "Users", "One", "Any") + row(520, "Support", "No", "Yes")
	const want = "| | Free | Pro |\n| --- | --- | --- |\n| Users | One | Any |\n| Support | No | Yes |"
	if got := onlyPage(t, pages(content)); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestSkippedWordSpacesMakeNoCells(t *testing.T) {
	const date = "BT /Text 10 Tf 72 572 Td [(May) -300 (1,) -300 (2026)] TJ ET\n"
	content := prose(700) + row(600, "Item", "Qty", "Price") + row(586, "Mail", "2", "$10") + date
	content += row(558, "Web", "1", "$5") + row(544, "Disk", "3", "$6") + row(530, "Help", "1", "$7")
	if got := onlyPage(t, pages(content)); !strings.Contains(got, "May 1, 2026") {
		t.Errorf("got\n%s", got)
	}
}
