package markup

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/safefetch/safefetch/internal/format/page/css"
	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// Some diffs have no signs and no telling names, only green and red behind their lines.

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

// applyTints takes the tints of lines for their changes, if there are both kinds. One colour alone only highlights.
func applyTints(lines []*codeLine) {
	has := func(tint change) bool {
		return slices.ContainsFunc(lines, func(l *codeLine) bool { return l.tint == tint })
	}
	if has(added) && has(removed) {
		for _, l := range lines {
			l.change = cmp.Or(l.change, l.tint)
		}
	}
}
