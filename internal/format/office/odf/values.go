package odf

import (
	"strconv"
	"strings"

	"github.com/safefetch/safefetch/internal/format/office/numfmt"
	"github.com/safefetch/safefetch/internal/format/office/xmltree"
)

// storedValue shows a cell that has a value but no text, as libraries write them.
func storedValue(n xmltree.Node, kind string) string {
	switch kind {
	case "":
		_, formula, _ := strings.Cut(n.Attr("formula"), ":")
		return formula
	case "string":
		return n.Attr("string-value")
	case "boolean":
		return strings.ToUpper(n.Attr("boolean-value"))
	case "date":
		return strings.Replace(strings.TrimSuffix(n.Attr("date-value"), "T00:00:00"), "T", " ", 1)
	case "time":
		return duration(n.Attr("time-value"))
	}
	value, err := strconv.ParseFloat(n.Attr("value"), 64)
	if err != nil {
		return n.Attr("value")
	}
	if kind == "percentage" {
		return numfmt.General(100*value) + "%"
	}
	return strings.TrimSpace(numfmt.General(value) + " " + n.Attr("currency"))
}

// duration shows an ISO 8601 duration such as "PT26H30M" as "26:30:00". One with months or years has no fixed length, and stays as it is.
func duration(stored string) string {
	const secondsPerDay, mostSeconds = 24 * 60 * 60, 1e11
	unsigned, negative := strings.CutPrefix(stored, "-")
	days, clock, _ := strings.Cut(strings.TrimPrefix(unsigned, "P"), "T")
	seconds := 0.0
	take := func(rest *string, unit string, length float64) {
		digits, after, found := strings.Cut(*rest, unit)
		if number, err := strconv.ParseFloat(digits, 64); found && err == nil {
			seconds, *rest = seconds+number*length, after
		}
	}
	take(&days, "W", 7*secondsPerDay)
	take(&days, "D", secondsPerDay)
	take(&clock, "H", 60*60)
	take(&clock, "M", 60)
	take(&clock, "S", 1)
	if days+clock != "" || stored == "" || seconds > mostSeconds {
		return stored
	}
	if negative {
		seconds = -seconds
	}
	return strings.TrimSuffix(numfmt.Parse("[h]:mm:ss.000").Number(seconds/secondsPerDay, false), ".000")
}
