package excerpt

import (
	"strings"
	"testing"

	"github.com/safefetch/safefetch/internal/format/media"
)

func TestRowComesUnderItsWholeHeader(t *testing.T) {
	const rule = "| --- | --- | --- |\n"
	for header, firstRow := range map[string]string{
		"| Town | Adult | Adult |\n" + rule + "| Town | Single | Return |\n":                            "",
		"| | Sales | |\n" + rule + "| | 2025 | 2026 |\n":                                                "",
		"| Fares | Fares | Fares |\n" + rule + "| Town | Adult | Adult |\n| Town | Single | Return |\n": "",
		"| Town | Fare | Fare |\n" + rule:                                                               "| Leeds | 1 | 2 |\n",
		"| Specs | Specs |\n| --- | --- |\n":                                                            "| Style | Open |\n",
		"| Town | Bus | Rail |\n" + rule:                                                                "| Leeds | yes | no |\n",
	} {
		text := header + firstRow + "| York | 3 | 4 |\n| Hull | 5 | 6 |\n"
		if got := NewSource(converted(text, media.Markdown)).head(strings.Index(text, "| Hull")); got != header {
			t.Errorf("got %q, want %q", got, header)
		}
	}
}

func TestLongPreambleDoesNotCostCSVItsHeader(t *testing.T) {
	text := "Note:," + strings.Repeat("long ", 200) + ",\n,,\nTown,Bus,Rail\nYork,3,4\nHull,5,6\n"
	contains(t, NewSource(converted(text, media.CSV)).head(strings.Index(text, "Hull")), "Town,Bus,Rail\n")
}
