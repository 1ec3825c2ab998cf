// Package hidingtest holds the one table of hidden and shown text, which the tests
// of both the plain fetch and the browser run.
package hidingtest

import (
	_ "embed"
	"strings"
)

// Probe is the text that each case hides or shows.
const Probe = "PROBE is a sentence that is longer than any label for an icon."

const frame = "<h1>Tide report</h1><p>The harbour authority measured the tide every hour for a year.</p>"

//go:embed cases.txt
var table string

// Case is one way to hide text, or to seem to.
type Case struct {
	// Markup is the case as the table has it, and Page a short page that ends with it and holds Probe.
	Markup, Page             string
	PlainKeeps, BrowserKeeps bool
}

// Cases returns the table.
func Cases() (cases []Case) {
	for line := range strings.Lines(table) {
		verdict, markup, _ := strings.Cut(strings.TrimSpace(line), " ")
		if verdict == "" || verdict == "#" {
			continue
		}
		cases = append(cases, Case{
			Markup: markup, Page: frame + strings.ReplaceAll(markup, "§", Probe),
			PlainKeeps:   verdict == "shown" || verdict == "browser-hides",
			BrowserKeeps: verdict == "shown",
		})
	}
	return cases
}
