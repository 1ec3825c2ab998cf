package compose

import "github.com/safefetch/safefetch/internal/fault"

// A file can say a string or a cell once and show it a million times, so the text that is written has a budget as large as
// that for unpacking. Cells and notes take from a second one, about what they cost in memory.
const cellCharge, noteCharge = 16, 128

// Spend counts text that is made from the file, and reports whether it is within the budget.
func (c *Composer) Spend(bytes int) bool { return c.spend(&c.textLeft, bytes) }

func (c *Composer) spend(left *int64, bytes int) bool {
	*left -= int64(bytes)
	if *left < 0 && !c.Stopped() {
		c.file.Fail(fault.Hintf(fault.TooComplex,
			"The file has more cells or repeated text than can be written out safely; look for a smaller version."))
	}
	return *left >= 0
}

// Hold counts cells or the like that a reader holds before it writes them, and reports whether to go on.
func (c *Composer) Hold(count int) bool { return c.spend(&c.partsLeft, 2*cellCharge*count) }

// Keep counts something small that a reader keeps or steps over, such as a string for cells to share, and reports whether to go on.
func (c *Composer) Keep() bool { return c.spend(&c.partsLeft, cellCharge/2) }
