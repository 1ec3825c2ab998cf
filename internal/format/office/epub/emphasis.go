package epub

import (
	"strings"

	"github.com/safefetch/safefetch/internal/format/office/compose"
	"github.com/safefetch/safefetch/internal/format/page/css"
)

// The kinds of emphasis.
const (
	bold = iota
	italic
	struck
	kinds
)

// emphasis has, for each kind, 1 if it is on, -1 if it is off and 0 if it is not stated.
type emphasis [kinds]int8

func (e emphasis) with(later emphasis) emphasis {
	for i, stated := range later {
		if stated != 0 {
			e[i] = stated
		}
	}
	return e
}

func parseEmphasis(declarations string) (e emphasis) {
	state := func(i int, on bool) {
		e[i] = -1
		if on {
			e[i] = 1
		}
	}
	for declaration := range strings.SplitSeq(declarations, ";") {
		key, value, _ := strings.Cut(declaration, ":")
		value = strings.TrimSpace(value)
		switch strings.TrimSpace(key) {
		case "font-weight":
			state(bold, compose.IsBold(value))
		case "font-style":
			state(italic, value != "normal")
		case "text-decoration", "text-decoration-line":
			state(struck, strings.Contains(value, "line-through"))
		}
	}
	return e
}

// tags returns the HTML that starts and ends the emphasis.
func (e emphasis) tags() (start, end string) {
	for i, name := range [...]string{bold: "b", italic: "i", struck: "s"} {
		if e[i] > 0 {
			start, end = start+"<"+name+">", "</"+name+">"+end
		}
	}
	return start, end
}

// classes holds the emphasis of selectors such as ".italic" and "span.c3". Books that were
// made in InDesign or by Calibre have all their italics so, and none in i or em.
type classes map[string]emphasis

func (c classes) read(sheet string) {
	for rule := range css.Rules(sheet, css.ParseMedia("")) {
		if e := parseEmphasis(rule.Declarations); e != (emphasis{}) {
			for selector := range css.Split(rule.Selectors) {
				selector = strings.TrimSpace(selector)
				c[selector] = c[selector].with(e)
			}
		}
	}
}

// of returns the emphasis of an element with those class and style attributes.
func (c classes) of(tag, class, style string) (e emphasis) {
	for _, prefix := range [...]string{".", tag + "."} {
		for name := range strings.FieldsSeq(class) {
			e = e.with(c[prefix+name])
		}
	}
	return e.with(parseEmphasis(style))
}
