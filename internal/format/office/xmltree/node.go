package xmltree

import (
	"iter"
	"strconv"
	"strings"

	"golang.org/x/net/html"
)

// Node is an element or a piece of text. The zero Node is none: it has no name,
// attributes or children, so that a path can be followed without checks.
type Node struct {
	tree  *tree
	index uint32
}

// Exists reports whether n is not the zero Node.
func (n Node) Exists() bool { return n.tree != nil }

// IsText reports whether n is a piece of text.
func (n Node) IsText() bool { return n.tree != nil && n.tree.entries[n.index].kind != element }

// Name returns an element's local name, and "" for text.
func (n Node) Name() string {
	if n.tree == nil {
		return ""
	}
	e := &n.tree.entries[n.index]
	return n.tree.source[e.start : e.start+uint32(e.nameLength)]
}

// Size counts the nodes inside n.
func (n Node) Size() int { return int(n.after() - n.index - 1) }

func (n Node) after() uint32 {
	if n.tree == nil {
		return 1
	}
	return n.tree.entries[n.index].after
}

// Children yields the elements and text directly inside n.
func (n Node) Children() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		for i, end := n.index+1, n.after(); i < end && yield(Node{n.tree, i}); {
			i = n.tree.entries[i].after
		}
	}
}

// All yields the children of that name.
func (n Node) All(name string) iter.Seq[Node] {
	return func(yield func(Node) bool) {
		for child := range n.Children() {
			if child.Name() == name && !yield(child) {
				return
			}
		}
	}
}

// Child follows a path of names, taking the first child of each.
func (n Node) Child(path ...string) Node {
	for _, name := range path {
		i, end := n.index+1, n.after()
		for i < end && (Node{n.tree, i}).Name() != name {
			i = n.tree.entries[i].after
		}
		if i >= end {
			return Node{}
		}
		n.index = i
	}
	return n
}

// First returns the first element directly inside n.
func (n Node) First() Node {
	for child := range n.Children() {
		if !child.IsText() {
			return child
		}
	}
	return Node{}
}

// Descendants yields the outermost elements of that name inside n.
func (n Node) Descendants(name string) iter.Seq[Node] {
	return func(yield func(Node) bool) {
		for i, end := n.index+1, n.after(); i < end; {
			inner := Node{n.tree, i}
			if inner.Name() != name {
				i++
				continue
			}
			i = inner.after()
			if !yield(inner) {
				return
			}
		}
	}
}

// Find returns the first element of that name inside n.
func (n Node) Find(name string) Node {
	for found := range n.Descendants(name) {
		return found
	}
	return Node{}
}

// Text returns all the text in n.
func (n Node) Text() string {
	switch {
	case n.IsText():
		e := n.tree.entries[n.index]
		if e.kind == literalText {
			return n.tree.source[e.start:e.end]
		}
		return unescape(n.tree.source[e.start:e.end])
	case n.Size() == 1:
		return Node{n.tree, n.index + 1}.Text()
	}
	var text strings.Builder
	for i, end := n.index+1, n.after(); i < end; i++ {
		if inner := (Node{n.tree, i}); inner.IsText() {
			text.WriteString(inner.Text())
		}
	}
	return text.String()
}

// unescape reads XML's references as HTML's, which include them.
func unescape(s string) string {
	if strings.IndexByte(s, '&') < 0 {
		return s
	}
	return html.UnescapeString(s)
}

// Attr returns the value of the first attribute with that local name, or "".
func (n Node) Attr(name string) string {
	value, _ := n.attr(name, false)
	return value
}

// Lookup is like Attr, and also reports whether there is one.
func (n Node) Lookup(name string) (value string, found bool) { return n.attr(name, false) }

// PrefixedAttr is like Attr for an attribute with a prefix: r:id and not id.
func (n Node) PrefixedAttr(name string) string {
	value, _ := n.attr(name, true)
	return value
}

// Int returns an attribute as a number, or otherwise if it is missing or not one.
func (n Node) Int(name string, otherwise int) int {
	value := n.Attr(name)
	if value == "" {
		return otherwise
	}
	number, err := strconv.ParseInt(strings.TrimSpace(value), 10, 32)
	if err != nil {
		return otherwise
	}
	return int(number)
}

// Bool reports whether an attribute is true, in any of the formats' spellings.
func (n Node) Bool(name string) bool {
	value := n.Attr(name)
	return value == "1" || value == "true" || value == "on"
}

func (n Node) attr(name string, prefixed bool) (value string, found bool) {
	if n.tree == nil || n.IsText() {
		return "", false
	}
	e := &n.tree.entries[n.index]
	for rest := n.tree.source[e.start+uint32(e.nameLength) : e.end]; ; {
		quote := 0
		for quote < len(rest) && rest[quote] != '"' && rest[quote] != '\'' {
			quote++
		}
		if quote == len(rest) {
			return "", false
		}
		keyEnd := quote
		for keyEnd > 0 && (rest[keyEnd-1] == '=' || rest[keyEnd-1] <= ' ') {
			keyEnd--
		}
		// The parser saw to it that every quote is closed.
		length := strings.IndexByte(rest[quote+1:], rest[quote])
		if before, ok := strings.CutSuffix(rest[:keyEnd], name); ok && before != "" {
			if last := before[len(before)-1]; last == ':' && !strings.HasSuffix(before, "xmlns:") || last <= ' ' && !prefixed {
				return unescape(rest[quote+1 : quote+1+length]), true
			}
		}
		rest = rest[quote+length+2:]
	}
}
