package compose

import (
	"unicode"
)

// IsPageNumber reports whether the text of a header that has a page's number in it says no more than "Page 2 of 7".
func IsPageNumber(text string) bool {
	const mostLetters = 10
	letters := 0
	for _, r := range text {
		if unicode.IsLetter(r) {
			letters++
		}
	}
	return letters <= mostLetters
}

// IsNew reports whether a running header or footer with this text has not been met before.
func (c *Composer) IsNew(text string) bool {
	if c.said == nil {
		c.said = map[string]bool{}
	}
	isNew := !c.said[text]
	c.said[text] = true
	return isNew
}
