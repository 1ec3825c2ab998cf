package api

import (
	"context"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// endpoint is a method's badge and the path beside it.
type endpoint struct {
	method, path string
	// line is the element that holds both, and perhaps a summary.
	line *html.Node
	// under is the last heading before it, or nil, and level that heading's.
	under *html.Node
	level int
}

func isMethod(text string) bool {
	switch text {
	case "GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS", "get", "post", "put", "patch", "delete", "head", "options":
		return true
	}
	return false
}

const (
	// maxLine is the most bytes in an endpoint's line, and maxLineNodes the most nodes between its method and its path.
	maxLine, maxLineNodes = 400, 12
	// lineDepth is how far above its method a line may be.
	lineDepth = 5
)

// readEndpoint reads the path that follows a method. It may be in several pieces, so that it can wrap.
func readEndpoint(method, body *html.Node) (e endpoint, ok bool) {
	path := tree.Next(method, body)
	for visits := 0; path != nil && (path.Type != html.TextNode || tree.IsBlank(path.Data)) && visits < maxLineNodes; visits++ {
		path = tree.Next(path, body)
	}
	if path == nil || path.Type != html.TextNode {
		return e, false
	}
	if start := strings.TrimSpace(path.Data); !strings.HasPrefix(start, "/") && !strings.HasPrefix(start, "https://") {
		return e, false
	}
	for line, up := method.Parent, 0; line != body && up < lineDepth; line, up = line.Parent, up+1 {
		for side, down := path, 0; side != body && down <= lineDepth; side, down = side.Parent, down+1 {
			if side.Parent != line {
				continue
			}
			e.method, e.line = strings.ToUpper(strings.TrimSpace(method.Data)), line
			e.path, _, _ = strings.Cut(strings.ReplaceAll(tree.Text(side, maxLine), "\u200b", ""), " ")
			return e, len(tree.Text(line, maxLine)) <= maxLine
		}
	}
	return e, false
}

// addOperations keeps each endpoint with its record: the most of the page that holds no other endpoint.
func (f *Found) addOperations(ctx context.Context, endpoints []endpoint, body *html.Node) {
	held := map[*html.Node]int{} // 1, or 2 for more
	for _, e := range endpoints {
		for n := e.line; n != body && held[n] < 2; n = n.Parent {
			held[n]++
		}
	}
	var last *html.Node
	lastLevel := 0
	for _, e := range endpoints {
		if ctx.Err() != nil {
			return
		}
		record := e.line
		for held[record.Parent] == 1 && len(endpoints) > 1 {
			record = record.Parent
		}
		if held[record] == 1 && !isInMenu(e.line) {
			// The last heading may be one such as "Responses", in the operation before.
			if last != nil && tree.IsWithin(e.under, last) {
				e.level = lastLevel
			}
			f.addOperation(e, record)
			last, lastLevel = record, e.level
		}
	}
}

// isInMenu reports whether a line is an entry of a sidebar, which repeats the operations or leads to those of other pages.
func isInMenu(line *html.Node) bool {
	const reach = 10
	for n, up := line, 0; n != nil && n.DataAtom != atom.Body && n.DataAtom != atom.Main && up < reach; n, up = n.Parent, up+1 {
		if role := tree.Attr(n, "role"); role == "menu" || role == "navigation" || tree.HasWord(tree.Attr(n, "class"), "sidebar") {
			return true
		}
		if href := tree.Attr(n, "href"); href != "" && !strings.Contains(href, "#") {
			return true
		}
	}
	return false
}

func (f *Found) addOperation(e endpoint, record *html.Node) {
	var title *html.Node // the last of the record's highest headings before the line
	var sections, controls []*html.Node
	afterLine := false
	for n := record; n != nil; {
		switch level := tree.HeadingLevel(n); {
		case n == e.line:
			afterLine = true
		case level == 1, n.DataAtom == atom.Main, n.DataAtom == atom.Nav: // a column of the page, and no record
			f.Kept = append(f.Kept, e.line)
			return
		case level > 0 && afterLine:
			sections = append(sections, n)
		case level > 0 && (title == nil || level <= tree.HeadingLevel(title)):
			title = n
		case level > 0:
		case isControl(n):
			controls = append(controls, n)
		default:
			n = tree.Next(n, record)
			continue
		}
		n = tree.After(n, record)
	}
	f.Kept = append(f.Kept, record)
	for _, control := range controls {
		if !tree.IsBlock(control.DataAtom) {
			control = tree.Wrap(atom.Div, control, control)
		}
		f.Furniture = append(f.Furniture, control)
	}
	name := e.method + " " + e.path
	if hasSummary := len(tree.Text(e.line, maxLine)) > len(name); title != nil && !hasSummary {
		title.AppendChild(&html.Node{Type: html.TextNode, Data: " · " + name})
		f.Furniture = append(f.Furniture, tree.Wrap(atom.Div, e.line, e.line))
		return
	}
	f.promote(e, record, sections)
}

// promote gives an operation that has no heading one made of its line: "DELETE /gates/{id} · Remove a gate · deprecated".
func (f *Found) promote(e endpoint, record *html.Node, sections []*html.Node) {
	text := e.method + " " + e.path
	_, summary, _ := strings.Cut(strings.ReplaceAll(tree.Text(e.line, maxLine), "\u200b", ""), e.path)
	summary = strings.TrimSpace(summary)
	if summary != "" {
		text += " · " + summary
	}
	for n, up := e.line, 0; n != record.Parent && up < lineDepth; n, up = n.Parent, up+1 {
		if strings.Contains(tree.Attr(n, "class"), "deprecated") {
			text += " · deprecated"
			break
		}
	}
	heading, line := tree.NewElement(tree.Heading(e.level+1), text), tree.Wrap(atom.Div, e.line, e.line)
	line.Parent.InsertBefore(heading, line)
	f.Kept, f.Furniture = append(f.Kept, heading), append(f.Furniture, line)
	for _, section := range sections {
		tree.Rename(section, tree.Heading(max(tree.HeadingLevel(section), tree.HeadingLevel(heading)+1)))
	}
}

// isControl reports whether n serves to try an operation out or to work its examples, and says nothing of it.
func isControl(n *html.Node) bool {
	switch n.DataAtom {
	case atom.Select: // for a parameter's value
		return n.Parent.DataAtom == atom.Td
	case atom.Button, atom.I, atom.Small:
		const longest = 30
		switch tree.Text(n, longest) {
		case "Try it out", "Try it", "Execute", "Copy", "Schema", "Expand all", "Collapse all",
			"No links", "Controls Accept header.", "Media type":
			return true
		}
	}
	return false
}
