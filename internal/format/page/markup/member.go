package markup

import (
	"strings"
	"unicode"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/ascii"
	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// A member is an entry of an API reference: a function, a class, a setting or an option.

// term writes a dt. One that declares a member is a heading, one level below
// its section or the member around it, so that the outline lists it.
func (c *converter) term(n *html.Node, a attributes) {
	isMember := declaresMember(n, a)
	if isMember {
		c.w.Heading(max(c.sectionLevel, 1) + 1 + c.inMember)
		c.heading, c.headingStart = n, c.texts
	} else {
		c.w.Term()
	}
	switch {
	case tree.HasWord(a.class, "sig") || isMember && holdsSignature(n):
		c.signature(n)
	case isMember:
		c.children(n)
	default:
		c.label(n)
	}
	if isMember {
		c.heading = nil
		c.w.Paragraph()
	}
}

// definition writes a dd.
func (c *converter) definition(n *html.Node) {
	term := n.PrevSibling
	for i := 0; i < nearby && term != nil && !declaresMember(term, readAttributes(term)) && term.DataAtom != atom.Dd; i++ {
		term = term.PrevSibling
	}
	outer, level := c.inMember, c.sectionLevel
	addIf(&c.inMember, term != nil && declaresMember(term, readAttributes(term)))
	c.children(n)
	if c.inMember > outer {
		c.inMember, c.sectionLevel = outer, level
	}
}

// declaresMember reports whether n is a term that can be linked to and starts with code: <dt id="os.open"><code>open</code>(path).
func declaresMember(n *html.Node, a attributes) bool {
	if n.DataAtom != atom.Dt {
		return false
	}
	isTarget := func(n *html.Node) bool { return attr(n, "id") != "" || attr(n, "name") != "" }
	if a.id == "" && (firstElement(n) == nil || !isTarget(firstElement(n))) {
		return false
	}
	const maxName = 80
	text := find(n, 2*nearby, isText)
	for part := text; part != nil && part != n; part = part.Parent {
		if isCodeSpan(part) {
			return true
		}
	}
	name, _, hasArguments := strings.Cut(tree.Text(n, maxName), "(")
	isCall := hasArguments && name != "" && !strings.Contains(name, " ") && !strings.HasSuffix(name, "\u00A0") // open(path)
	return text != nil && (isCall || strings.Contains(a.class, "sig") || holdsSignature(n))
}

func isCodeSpan(n *html.Node) bool { return n.DataAtom == atom.Code || n.DataAtom == atom.Tt }

func holdsSignature(term *html.Node) bool {
	return find(term, 2*nearby, func(n *html.Node) bool { return hasClass(n, "descname") || hasClass(n, "sig-name") }) != nil
}

// declaration writes a member that pdoc declares in a box, as in <div class="attr function">, and reports whether n is one.
func (c *converter) declaration(n *html.Node, a attributes) bool {
	isNamed := tree.HasWord(a.class, "function") || tree.HasWord(a.class, "class") || tree.HasWord(a.class, "variable")
	if !isNamed || n.Parent == nil || attr(n.Parent, "id") == "" {
		return false
	}
	level := 2
	addIf(&level, hasClass(n.Parent, "classattr"))
	c.w.Heading(level)
	c.heading, c.headingStart = n, c.texts
	c.signature(n)
	c.heading = nil
	return true
}

// isFoldedSource tells the source of a module or member from an example in its description.
func isFoldedSource(n *html.Node) bool {
	return n.Parent != nil && (n.Parent.DataAtom == atom.Section || hasClass(n.Parent, "classattr"))
}

// writeSources writes the folded sources last. In their places they would put the whole module before its
// first member, and each member's code between its name and its description.
func (c *converter) writeSources() {
	if len(c.sources) > 0 && !c.done {
		c.w.Heading(2)
		c.w.Text("Source")
		c.w.Paragraph()
	}
	for i := 0; i < len(c.sources); i++ { // One may hold another.
		c.children(c.sources[i])
	}
	c.w.Paragraph()
}

// signatureTable writes a declaration that Doxygen lays out as a table, with a row for each parameter.
func (c *converter) signatureTable(table *html.Node) {
	for row := range rows(table) {
		for cell := range row.ChildNodes() {
			c.w.Open(document.Code)
			c.w.Gap()
			c.signature(cell)
			c.w.Close(document.Code)
		}
	}
}

// signature writes a declaration as code. Links to its types would cut it into pieces, so it has none.
func (c *converter) signature(n *html.Node) {
	links := c.links
	c.links = false
	c.codeSpan(n)
	c.links = links
}

// leadsToMember reports whether a link within the page is the way to a member: its text is code, or its
// fragment is a name in a program, such as #harbour.close_gate or #openNorth(int), and not #usage or #S2.SS1.
func leadsToMember(link *html.Node, fragment string) bool {
	text := find(link, nearby, isText)
	isName := fragment != "" && !strings.ContainsAny(fragment, " #") && !strings.HasPrefix(fragment, "javascript:")
	if text == nil || !isName || !strings.ContainsFunc(text.Data, unicode.IsLetter) {
		return false
	}
	if isCodeSpan(link.Parent) || find(link, nearby/2, isCodeSpan) != nil && !hasOwnText(link) {
		return true
	}
	isDotted := strings.Contains(strings.Trim(fragment, "."), ".") && !strings.ContainsAny(fragment, "0123456789-")
	isTitle := ascii.ContainsAny(fragment, "_(", "._") // a wiki's "#Mercury_(planet)" or "#St._Ives"
	isQualified := strings.Contains(fragment, "::") || (isDotted || strings.HasSuffix(fragment, ")")) && !isTitle
	isCamelCase := strings.ToLower(fragment[1:]) != fragment[1:] && strings.ToUpper(fragment) != fragment
	isIdentifier := strings.TrimSuffix(strings.TrimSpace(text.Data), "()") == fragment && (isCamelCase || strings.Contains(fragment, "_"))
	return isQualified || isIdentifier
}
