package markup

import (
	"cmp"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/format/page/css"
	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// Green and red behind the lines of a listing may be all that marks a diff. They also mark coverage, test results and balances.

// tintOf returns the change that the background of a line suggests: style="background:#e6ffec" or class="bg-red-50".
func tintOf(n *html.Node) change {
	for name := range tree.Words(attr(n, "class")) {
		colour, isBackground := strings.CutPrefix(name, "bg-")
		colour, _, _ = strings.Cut(colour, "-")
		switch {
		case isBackground && isOneOf(colour, "green", "emerald", "success"):
			return added
		case isBackground && isOneOf(colour, "red", "rose", "danger"):
			return removed
		}
	}
	style := attr(n, "style")
	return tintOfColour(strings.ToLower(cmp.Or(property(style, "background-color"), property(style, "background"))))
}

func tintOfColour(value string) change {
	switch value {
	case "":
		return unchanged
	case "green", "lightgreen", "palegreen", "honeydew":
		return added
	case "pink", "lightpink", "mistyrose", "lightcoral", "salmon":
		return removed
	}
	// A hue shows once its channel leads both others by this much, as in #f0fff4. The others must be near, or it is yellow.
	const leastLead, channels = 8, 0xFFFFFF
	colour := css.ParseColour(opaque(value))
	red, green, blue := int(colour>>16&0xFF), int(colour>>8&0xFF), int(colour&0xFF)
	switch isKnown := colour|channels == css.White; {
	case isKnown && green-max(red, blue) >= leastLead:
		return added
	case isKnown && red-max(green, blue) >= max(leastLead, green-blue):
		return removed
	}
	return unchanged
}

// opaque drops the alpha of a colour such as #2ea04326 or rgba(46, 160, 67, 0.15).
func opaque(colour string) string {
	switch {
	case colour[0] == '#' && len(colour) == len("#rrggbbaa"):
		return colour[:len("#rrggbb")]
	case strings.Contains(colour, "/"):
		return colour[:strings.Index(colour, "/")] + ")"
	case strings.Count(colour, ",") == 3:
		return colour[:strings.LastIndex(colour, ",")] + ")"
	}
	return colour
}

// applyTints puts into words the tints of a listing that has both. One colour alone only highlights. The tints
// become signs only if something else says that the listing is a diff, or "45.00 Bob" on pink would read as
// "-45.00 Bob". Otherwise a line ends with its colour: "45.00 Bob [red]".
func applyTints[Line codeLine | tableLine](listing *html.Node, lines []Line, codeOf func(*Line) *codeLine) {
	var hasGreen, hasRed, hasChanges, hasHeader, lacksSigns bool
	for i := range lines {
		l := codeOf(&lines[i])
		hasGreen, hasRed = hasGreen || l.tint == added, hasRed || l.tint == removed
		hasChanges = hasChanges || isChanged(*l)
		hasHeader = hasHeader || isDiffHeader(l.text)
		lacksSigns = lacksSigns || lacksSign(codeLine{text: l.text, change: l.tint})
	}
	if !hasGreen || !hasRed {
		return
	}
	isDiff := hasChanges || hasHeader || !lacksSigns || isAmidDiffNames(listing)
	for i := range lines {
		l := codeOf(&lines[i])
		switch {
		case isDiff:
			l.change = cmp.Or(l.change, l.tint)
		case tree.IsBlank(l.text):
		case l.tint == added:
			l.text += " [green]"
		case l.tint == removed:
			l.text += " [red]"
		}
	}
}

// isAmidDiffNames reports whether the language of a listing, or a class on it or just around it, is such as "diff" or "code-diff".
func isAmidDiffNames(listing *html.Node) bool {
	names := language(listing)
	for n, up := listing, 0; n != nil && n.DataAtom != atom.Body && up < nearby/2; n, up = n.Parent, up+1 {
		names += " " + attr(n, "class")
	}
	for word := range tree.NameParts(names) {
		if isOneOf(word, "diff", "udiff", "patch", "hunk") {
			return true
		}
	}
	return false
}
