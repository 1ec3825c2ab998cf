package document

import (
	"slices"
	"strings"
	"unicode"
)

// MostHeaderRows is how many rows a table's header is taken to have at most.
const MostHeaderRows = 4

// Cells are the texts of one row of a table, with no space around them.
type Cells []string

// HasFigure reports whether a cell holds a number, an amount or a date. "£500" is one, and "Q1" is not.
func (c Cells) HasFigure() bool {
	return slices.ContainsFunc(c, func(cell string) bool {
		digit := strings.IndexFunc(cell, unicode.IsDigit)
		return digit >= 0 && !strings.ContainsFunc(cell[:digit], unicode.IsLetter)
	})
}

// NamesEachColumn reports whether a header row tells its columns apart. The first column needs no
// name. "Town | Adult | Adult" does not, and nor does "Town | Adult | (empty)".
func (c Cells) NamesEachColumn() bool {
	for i := 1; i < len(c); i++ {
		if c.isUnnamed(i) {
			return false
		}
	}
	return true
}

func (c Cells) isUnnamed(column int) bool { return c[column] == "" || c[column] == c[column-1] }

// ContinuesHeader reports whether a row names a column that the header row above it does
// not, as "Town | Single | Return" does under "Town | Adult | Adult".
func (c Cells) ContinuesHeader(above Cells) bool {
	for i := 1; i < min(len(c), len(above)); i++ {
		if above.isUnnamed(i) && !c.isUnnamed(i) {
			sharesCorner := c[0] == "" || c[0] == above[0]
			isUnderTitle := above[0] != "" && !slices.ContainsFunc(above, func(cell string) bool { return cell != above[0] })
			mayBeLabelAndValue := len(c) == 2 // as "Price | $999" is under "Specifications"
			return sharesCorner || !mayBeLabelAndValue && (isUnderTitle || !c.HasFigure())
		}
	}
	return false
}
