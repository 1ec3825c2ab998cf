package markup

import (
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// change is what a diff says of a line. Its value is the line's sign.
type change byte

const (
	unchanged change = 0
	added     change = '+'
	removed   change = '-'
	// header marks a hunk's or a file's header, which has no sign.
	header change = '@'
)

// changeOf returns what an element's name, class or data attributes say of the line that it is or holds.
func changeOf(n *html.Node) change {
	switch n.DataAtom {
	case atom.Ins:
		return added
	case atom.Del:
		return removed
	}
	for i := range n.Attr {
		switch key, value := n.Attr[i].Key, n.Attr[i].Val; {
		case key == "class", strings.HasPrefix(key, "data-") && (strings.HasSuffix(key, "type") || strings.Contains(key, "diff")):
			for name := range tree.Words(value) {
				if c := changeNamed(name, name != value); c != unchanged {
					return c
				}
			}
		}
	}
	return unchanged
}

// changeNamed reads a name such as "blob-code-addition" or "del-code". "old" and "new" count only beside
// other names, as in "line_content new": alone or inside a name they mean a side of the diff.
func changeNamed(name string, hasOtherNames bool) (c change) {
	switch {
	case name == "new" && hasOtherNames:
		return added
	case name == "old" && hasOtherNames:
		return removed
	}
	for word := range tree.NameParts(name) {
		switch word {
		case "add", "added", "addition", "addedline", "ins", "insert", "inserted", "insertion":
			c = added
		case "del", "delete", "deleted", "deletion", "deletedline", "rem", "remove", "removed":
			c = removed
		case "comment", "button", "btn", "side":
			return unchanged
		}
	}
	return c
}

// signOf returns the change that a lone sign stands for.
func signOf(text string) change {
	switch strings.Trim(text, " \t\n\u00A0") {
	case "+":
		return added
	case "-", "−":
		return removed
	}
	return unchanged
}

// isDiffHeader reports whether text starts a hunk or a file of a unified diff.
func isDiffHeader(text string) bool {
	text = strings.TrimLeft(text, " \t\n")
	return strings.HasPrefix(text, "@@ -") || strings.HasPrefix(text, "diff --git ") || text == "@@ "
}

// isSecondCopy reports whether n is the new side of unchanged lines whose old side is just before it.
func isSecondCopy(n *html.Node) bool {
	return attr(n, "class") == "new" && n.PrevSibling != nil && attr(n.PrevSibling, "class") == "old" &&
		n.FirstChild != nil && changeOf(n.FirstChild) == unchanged && firstText(n) == firstText(n.PrevSibling)
}

func isChanged(l codeLine) bool { return l.change == added || l.change == removed }

// lacksSign reports whether a changed line's text does not start with its sign.
func lacksSign(l codeLine) bool { return isChanged(l) && l.text != "" && change(l.text[0]) != l.change }

// addSigns starts each line with its sign, or a space.
func addSigns(lines []codeLine) {
	for i := range lines {
		if l := &lines[i]; isChanged(*l) {
			l.text = string(rune(l.change)) + l.text
		} else if l.change != header && l.text != "" {
			l.text = " " + strings.ReplaceAll(l.text, "\n", "\n ")
		}
	}
}

// markGaps puts a header where a diff that has none passes over unchanged lines.
func markGaps(lines []codeLine) []codeLine {
	if !slices.ContainsFunc(lines, isChanged) {
		return lines
	}
	isContext := func(l codeLine) bool { return l.change == unchanged && l.number > 0 }
	marked := make([]codeLine, 0, len(lines))
	for i, l := range lines {
		if i > 0 && isContext(l) && isContext(lines[i-1]) && l.number > lines[i-1].number+1 {
			marked = append(marked, codeLine{text: "@@ line " + strconv.Itoa(l.number) + " @@", change: header})
		}
		marked = append(marked, l)
	}
	return marked
}
