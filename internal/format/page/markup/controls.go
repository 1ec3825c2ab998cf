package markup

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/ascii"
	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// What follows the label of a choice.
const selectedState, disabledState = "(selected)", "(disabled)"

// maxValue is the most bytes of a field's value that its box is taken to show.
const maxValue = 200

// input writes what a field shows: its value, or its box.
func (c *converter) input(n *html.Node, a attributes) {
	c.w.Gap()
	switch strings.ToLower(tree.Attr(n, "type")) {
	case "checkbox", "radio":
		c.choiceBox(n)
	case "", "text", "number", "email", "tel", "url", "date", "time", "datetime-local", "month", "week":
		if value := tree.Attr(n, "value"); showsValue(n, a, value) && !c.isIdleCounter(n, value) {
			if c.texts > c.blockStart && endsWithDigit(textBefore(n)) { // "$45 100" would read as one number.
				value = "· " + value
			}
			c.apart(value)
		}
	}
}

// textBefore returns the nearest text among the few nodes before n, or "".
func textBefore(n *html.Node) string {
	if text := tree.FindBefore(n, 2*nearby, isText); text != nil {
		return text.Data
	}
	return ""
}

func endsWithDigit(text string) bool {
	last, _ := utf8.DecodeLastRuneInString(strings.TrimSpace(text))
	return unicode.IsDigit(last)
}

// showsValue reports whether a field's value is there to be read, and is no secret, prompt, search, template or HTML to embed.
func showsValue(input *html.Node, a attributes, value string) bool {
	if value == "" || len(value) > maxValue || ascii.HasAnyPrefix(value, "<", "{{") || a.decorative || mayBeHiddenField(input) {
		return false
	}
	isMasked := strings.Contains(tree.Attr(input, "autocomplete"), "password") || strings.Contains(a.style, "text-security")
	// <input value="Your name" onfocus="this.value=''">
	isCleared := strings.Contains(tree.Attr(input, "onfocus")+tree.Attr(input, "onclick"), "value")
	isPrompt := isCleared || value == tree.Attr(input, "placeholder") ||
		isControlNamed(input, "default", "placeholder", "search", "searchbox")
	return !isMasked && !isPrompt
}

// mayBeHiddenField reports whether a linked sheet is likely to hide a field or its box. A trap for spam is one that Tab skips.
func mayBeHiddenField(input *html.Node) bool {
	for n, depth := input, 0; n != nil && depth < nearby/2; n, depth = n.Parent, depth+1 {
		// class="hidden md:block" shows on a wide screen.
		if class := attr(n, "class"); isNamedHidden(class) && !ascii.ContainsAny(class, ":", "d-sm-", "d-md-", "d-lg-") {
			return true
		}
	}
	return attr(input, "tabindex") == "-1" && !tree.HasAttr(input, "readonly") && !tree.HasAttr(input, "disabled")
}

// isIdleCounter reports whether a field is the 0 or 1 of a shop's quantity box, with nothing to say what it counts.
func (c *converter) isIdleCounter(input *html.Node, value string) bool {
	if !isOneOf(value, "0", "1") || c.inCell > 0 || c.texts > c.blockStart {
		return false
	}
	label := labelFor(input)
	return label == nil || find(label, nearby, isText) == nil
}

// choiceBox writes the box of a task, and any other that is ticked and has no label to say so.
func (c *converter) choiceBox(n *html.Node) {
	isChecked := tree.HasAttr(n, "checked")
	box := "[ ] "
	if isChecked {
		box = "[x] "
	}
	switch {
	case isTaskBox(n) && c.inCell == 0:
		c.w.Prefix(box)
	case isTaskBox(n), isChecked && (c.inCell > 0 || n.NextSibling != nil && isText(n.NextSibling)):
		c.w.Text(box)
	}
}

func isTaskBox(input *html.Node) bool {
	return tree.Attr(input, "type") == "checkbox" && (tree.HasAttr(input, "disabled") || is(input.Parent, atom.Li))
}

// markChoice gives the state of a radio button or a checkbox to its label. A page often hides the
// control and colours the label, so this is done before hidden elements are removed.
func markChoice(input *html.Node) {
	kind := strings.ToLower(tree.Attr(input, "type"))
	if kind != "radio" && kind != "checkbox" || isTaskBox(input) {
		return
	}
	var state string
	switch {
	case tree.HasAttr(input, "checked"):
		state = selectedState
	case tree.HasAttr(input, "disabled"):
		state = disabledState
	default:
		return
	}
	if label := labelFor(input); label != nil {
		tree.SetMark(input, tree.WordsMark, "")
		if !opensPanel(input) {
			tree.SetMark(label, tree.StateMark, state)
		}
	}
}

// opensPanel reports whether a control only works tabs, a menu or the like by style rules.
func opensPanel(input *html.Node) bool {
	return isControlNamed(input, "tab", "tabs", "tabbed", "tabset", "toggle", "accordion", "menu", "nav", "collapse", "slide", "slider")
}

// isControlNamed is tree.IsNamed for a control, whose name attribute counts too.
func isControlNamed(input *html.Node, words ...string) bool {
	return tree.IsNamed(input, words...) || tree.HasNamePart(attr(input, "name"), words...)
}

// labelFor returns the label that is around a control or beside it, or nil.
func labelFor(input *html.Node) *html.Node {
	id := attr(input, "id")
	for n, depth := input, 0; n != nil && depth < nearby/2; n, depth = n.Parent, depth+1 {
		if n.DataAtom == atom.Label {
			return n
		}
		for _, beside := range [...]*html.Node{nextElement(n), previousElement(n)} {
			if is(beside, atom.Label) && id != "" && attr(beside, "for") == id {
				return beside
			}
		}
	}
	return nil
}

// controlLabel writes a label and the state of its control. The state of a label with blocks
// goes first, because after them it would stand between two choices.
func (c *converter) controlLabel(n *html.Node) {
	state := tree.Attr(n, tree.StateMark)
	if state != "" && find(n, 8*nearby, isText) == nil {
		state = ""
	}
	c.w.Gap()
	if state != "" && find(n, 8*nearby, func(n *html.Node) bool { return tree.IsBlock(n.DataAtom) }) != nil {
		c.w.Prefix(state + " ")
		state = ""
	}
	c.children(n)
	if state != "" {
		c.w.Text(" " + state)
	}
	c.w.Gap()
}

// dropDown writes the options of a select element: "Red · Blue (selected) · Green (disabled)".
func (c *converter) dropDown(list *html.Node) {
	var options []*html.Node
	var chosen *html.Node
	for n := list.FirstChild; n != nil; {
		if n.DataAtom != atom.Option && n.Type != html.TextNode {
			n = tree.Next(n, list)
			continue
		}
		if isText(n) || find(n, nearby, isText) != nil {
			options = append(options, n)
		}
		if tree.HasAttr(n, "selected") {
			chosen = n
		}
		n = tree.After(n, list)
	}
	isMultiple := tree.HasAttr(list, "multiple")
	if chosen == nil && c.inCell > 0 && !isMultiple && len(options) > 0 { // It is the cell's value.
		chosen = options[0]
	}
	c.w.Gap()
	for i, option := range options {
		if i > 0 {
			c.w.Text(" · ")
		}
		c.node(option)
		switch {
		case len(options) == 1 || tree.HasAttr(option, "value") && tree.Attr(option, "value") == "": // "Choose a size"
		case option == chosen || isMultiple && tree.HasAttr(option, "selected"):
			c.w.Text(" " + selectedState)
		case tree.HasAttr(option, "disabled"):
			c.w.Text(" " + disabledState)
		}
	}
	c.w.Gap()
}

// progress writes a bar that has no text as a percentage. One at 0 mostly waits for a
// script, and one after its own figure, as in "Showing 24 of 514" or "70% done", adds nothing.
func (c *converter) progress(n *html.Node) {
	value, _ := strconv.ParseFloat(tree.Attr(n, "value"), 64)
	whole, err := strconv.ParseFloat(tree.Attr(n, "max"), 64)
	if err != nil {
		whole = 1
	}
	share := value / whole
	before := textBefore(n)
	numbers := strings.FieldsFunc(before, func(c rune) bool { return !unicode.IsDigit(c) })
	isSaid := strings.Contains(before, "%") || len(numbers) > 1
	if share > 0 && share <= 1 && find(n, nearby, isText) == nil && !isSaid {
		c.apart(strconv.FormatFloat(100*share, 'g', 4, 64) + "%")
	} else {
		c.children(n)
	}
}
